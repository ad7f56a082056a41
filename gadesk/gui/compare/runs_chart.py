"""The widget for each arm's runs. The mouse and the keys choose a dot, which opens its run."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent

from gadesk.drawing.shapes import Shape
from gadesk.figures.comparisons.run_dots import MOST_DOTS, Dot, RunDots
from gadesk.gui.compare.chart import MARGIN, Chart
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import ARROWS, keep_keys
from gadesk.presenters.comparisons.charts import ArmRows, run_rows
from gadesk.presenters.comparisons.report import Report

Key = Qt.Key


class RunsChart(Chart):
    pointed = Signal(object)  # A Dot, or None.
    chosen = Signal(object)
    row_pointed = Signal(object)  # An arm, or None.
    walked = Signal(QPointF)  # The keys have reached a dot here.
    invites = False  # To click a dot.

    def __init__(self, appearance: Appearance) -> None:
        super().__init__("Each run", appearance)
        self.shown = ArmRows("", [], "", False, False, False)
        self.dot: Dot | None = None
        self._plan: RunDots | None = None
        self.setMouseTracking(True)
        keep_keys(self, *ARROWS, Key.Key_Home, Key.Key_End, Key.Key_Space)

    def show_report(self, report: Report) -> None:
        self.shown = run_rows(report)
        medians = "; ".join(f"{row.name}: {row.figure}" for row in self.shown.rows)
        self.setAccessibleDescription(f"{self.shown.title}, medians. {medians}")
        if self.report and self.report.results.experiment is not report.results.experiment:
            self._point(None)
        super().show_report(report)

    def rearrange(self) -> None:
        self._plan = None
        self.setMinimumHeight(round(self.plan.least_height + MARGIN * self.unit))
        super().rearrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.rearrange()

    @property
    def plan(self) -> RunDots:
        if self._plan is None or self._plan.box != self.inside:
            self._plan = RunDots(self.shown, self.inside, self.figure_font)
        return self._plan

    def shapes(self) -> list[Shape]:
        hint = "press Enter to watch it" if self.hasFocus() else "click one to watch it"
        return self.plan.shapes(self.styles, hint if self.invites else "", self.dot)

    def _point(self, dot: Dot | None, arm: int | None = None) -> None:
        self.row_pointed.emit(dot[0] if dot else arm)
        if dot != self.dot:
            self.dot = dot
            self.pointed.emit(dot)
            self.redraw()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, y, cursors = event.position().x(), event.position().y(), Qt.CursorShape
        dot = self.plan.dot_at(x, y)
        self.setCursor(cursors.PointingHandCursor if dot else cursors.ArrowCursor)
        self._point(dot, self.plan.arm_at(y))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dot = self.plan.dot_at(event.position().x(), event.position().y())
        if dot and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(dot)

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self.shown.rows:
            self._walk(0, 0.5)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down go from row to row, and the other arrows from run to run."""
        arms, dots, index = (
            [row.arm for row in self.shown.rows],
            self.plan.dots,
            self.plan.index_of(self.dot),
        )
        moves: dict[int, tuple[int, float]] = {
            Key.Key_Up: (-1, 0),
            Key.Key_Down: (1, 0),
            Key.Key_Left: (0, -1),
            Key.Key_Right: (0, 1),
            Key.Key_Home: (0, -MOST_DOTS),
            Key.Key_End: (0, MOST_DOTS),
        }
        if event.key() in (Key.Key_Return, Key.Key_Enter, Key.Key_Space) and self.dot:
            self.chosen.emit(self.dot)
        elif event.key() not in moves or not arms:
            super().keyPressEvent(event)
        elif index is None:
            self._walk(0, 0.5)
        else:
            (down, onward), each = moves[event.key()], len(dots) // len(arms)
            self._walk(index // each + down, (index % each + onward) / max(each - 1, 1))

    def _walk(self, row: int, share: float) -> None:
        """Go to the dot that is so far through a row's runs."""
        rows, dots = len(self.shown.rows), self.plan.dots
        each = len(dots) // rows
        place = min(max(row, 0), rows - 1) * each + round(min(max(share, 0), 1) * (each - 1))
        x, y, arm, seed = dots[place]
        self._point((int(arm), int(seed)))
        self.walked.emit(QPointF(x, y))
