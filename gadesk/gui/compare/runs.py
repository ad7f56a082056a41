"""A row an arm: a dot for each run, and the median with its range. A dot opens its run."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent

from gadesk.engine.arrays import Floats
from gadesk.figures.axes import Scale
from gadesk.figures.curves import limits
from gadesk.gui.compare.chart import MARGIN, Chart
from gadesk.gui.theme.appearance import Appearance, mix
from gadesk.gui.widgets.controls import ARROWS, CENTRE, LEFT, RIGHT, keep_keys
from gadesk.presenters.comparisons.charts import MOST_LINES, ArmRow, ArmRows, run_rows
from gadesk.presenters.comparisons.report import Report

MOST_DOTS = 6_000
GOLDEN = 0.6180339887  # Spreads any number of dots evenly across a row.
# In units.
HEAD, FOOT = 3.5, 1.8
TALLEST, WIDEST_SPREAD = 16, 6
NAME = 1.2
Key = Qt.Key
Dot = tuple[int, int]  # An arm and a seed.


@dataclass(frozen=True)
class RunsLayout:
    """Where everything goes."""

    x: Scale
    shelf: QRectF | None  # For the runs that have no place on the scale.
    tracks: list[QRectF]  # Where each row's dots are.
    names: list[QRectF]
    figures: list[QRectF]
    above: bool  # Whether names are over their rows, being too long to go before them.
    size: float  # Of the names and the figures.
    dots: Floats  # (n, 4): x, y, arm and seed, with each row from left to right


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
        self._plan: RunsLayout | None = None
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
        least = len(self.shown.rows) * (2.5 if self._names_above else 1.5)
        self.setMinimumHeight(round((self._head + least + FOOT + MARGIN) * self.unit))
        super().rearrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.rearrange()

    # Layout

    def _name_width(self, size: float) -> float:
        return max((self.text_width(row.name, size, True) for row in self.shown.rows), default=0)

    def _figure_width(self, size: float) -> float:
        return max((self.text_width(row.figure, size) for row in self.shown.rows), default=0)

    @property
    def _long(self) -> bool:
        """Then the foot may be out of sight, so the scale is also at the head."""
        return len(self.shown.rows) > MOST_LINES

    @property
    def _head(self) -> float:
        return HEAD + 1.5 * self._long

    @property
    def _names_above(self) -> bool:
        beside = self._name_width(NAME) + self._figure_width(NAME)
        return beside > 0.42 * self.width()

    @property
    def _seeds_shown(self) -> int:
        return MOST_DOTS // max(len(self.shown.rows), 1)

    @property
    def plan(self) -> RunsLayout:
        self._plan = self._plan or self._lay_out()
        return self._plan

    def _lay_out(self) -> RunsLayout:
        shown, unit, above = self.shown, self.unit, self._names_above
        area = self.inside.adjusted(0, self._head * unit, 0, -FOOT * unit)
        step = min(area.height() / max(len(shown.rows), 1), TALLEST * unit)
        size = NAME if step > (3.2 if above else 1.9) * unit else 1
        if self._name_width(size) + self._figure_width(size) + unit / 2 > area.width():
            size = 1
        figure = self._figure_width(size)
        left = area.left() + (0.5 * unit if above else self._name_width(size) + unit)
        right = area.right() - (0.5 * unit if above else figure + unit)
        outcomes = np.concatenate([[], *(row.outcomes for row in shown.rows)])
        shelf = None
        if np.isinf(outcomes).any():
            shelf = QRectF(right - 2.2 * unit, area.top(), 2.2 * unit, step * len(shown.rows))
        low, high = limits(np.log10(outcomes) if shown.logarithmic else outcomes)
        end = max(shelf.left() - 0.6 * unit if shelf else right, left + 1)
        x = Scale(0 if shown.from_zero else low, high, left, end, shown.logarithmic)
        tracks, names, figures, dots = [], [], [], [np.zeros((0, 4))]
        for place, row in enumerate(shown.rows):
            top, words = area.top() + place * step, 1.35 * size * unit
            spread = min(0.62 * (step - words * above), WIDEST_SPREAD * unit)
            if above:
                top += (step - words - spread) / 4
                names.append(QRectF(area.left(), top, area.width() - figure - unit / 2, words))
                top += words + 0.2 * unit
            else:
                top += (step - spread) / 2
                names.append(QRectF(area.left(), top, left - area.left() - unit, spread))
            tracks.append(QRectF(left, top, end - left, spread))
            figures.append(
                QRectF(area.right() - figure, names[-1].top(), figure, names[-1].height())
            )
            dots.append(self._dots_of(row, x, tracks[-1], shelf))
        return RunsLayout(x, shelf, tracks, names, figures, above, size, np.concatenate(dots))

    def _dots_of(self, row: ArmRow, x: Scale, track: QRectF, shelf: QRectF | None) -> Floats:
        seeds, outcomes = row.seeds[: self._seeds_shown], row.outcomes[: self._seeds_shown]
        across = x(outcomes)
        if shelf:
            scatter = shelf.left() + shelf.width() * (
                0.15 + 0.7 * ((seeds % 997) ** 2 * GOLDEN % 1)
            )
            across = np.where(np.isinf(outcomes), scatter, across)
        down = track.top() + track.height() * (seeds * GOLDEN % 1)
        dots = np.column_stack([across, down, np.full(len(seeds), row.arm), seeds])
        return dots[np.argsort(across, kind="stable")]

    # Drawing

    def draw(self, painter: QPainter) -> None:
        plan, shown, unit = self.plan, self.shown, self.unit
        cut = len(shown.rows[0].seeds) > self._seeds_shown
        self.write_title(painter, shown.title)
        notes = [f"dots: first {self._seeds_shown:,} seeds" if cut else "each dot is a run"]
        if shown.rows[0].range:
            notes = ["median, with 95% confidence interval", *notes]
        if self.invites:
            notes.append("Enter watches it" if self.hasFocus() else "click one to watch it")
        box = QRectF(
            self.inside.left(), self.inside.top() + 1.7 * unit, self.inside.width(), 1.4 * unit
        )
        while len(notes) > 1 and self.text_width(" · ".join(notes)) > box.width():
            notes.pop()
        self.write(painter, box, " · ".join(notes))
        self._draw_axis(painter, plan, plan.tracks[-1].bottom() + 0.5 * unit)
        if self._long:
            self._draw_axis(painter, plan, self.inside.top() + HEAD * unit)
        for row, track, name, figure in zip(
            shown.rows, plan.tracks, plan.names, plan.figures, strict=True
        ):
            colour, align = self.looks[row.arm].colour, LEFT if plan.above else RIGHT
            self.write(painter, name, row.name, align, colour, plan.size, bold=True)
            self.write(painter, figure, row.figure, RIGHT, self.appearance.theme.ink, plan.size)
            self._draw_row(painter, plan, row, track)
        if (ringed := self._index(self.dot)) is not None:
            painter.setPen(QPen(QColor(self.appearance.theme.ink), unit / 7))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(*plan.dots[ringed, :2]), unit / 2.4, unit / 2.4)

    def _draw_axis(self, painter: QPainter, plan: RunsLayout, top: float) -> None:
        unit, shelf, end = self.unit, plan.shelf, float(self.width())
        if shelf:
            width = self.text_width(self.shown.beyond)
            left = min(shelf.center().x() - width / 2, self.inside.right() - width)
            self.write(painter, QRectF(left, top, width, 1.4 * unit), self.shown.beyond)
            end = left - unit / 2
        widest = max((self.text_width(text) for _, text in plan.x.ticks(4 * unit)), default=0)
        start = 0.0
        for x, text in plan.x.ticks(widest + 1.5 * unit, whole=self.shown.whole):
            half = self.text_width(text) / 2
            if start <= x - half and x + half <= end:
                self.write(painter, QRectF(x - half, top, 2 * half, 1.4 * unit), text, CENTRE)
                start = x + half + unit / 2
            painter.setPen(QPen(QColor(self.appearance.theme.border), 1))
            for track in plan.tracks:
                painter.drawLine(
                    QLineF(round(x) + 0.5, track.top(), round(x) + 0.5, track.bottom())
                )

    def _draw_row(self, painter: QPainter, plan: RunsLayout, row: ArmRow, track: QRectF) -> None:
        theme, unit, y = self.appearance.theme, self.unit, track.center().y()
        colour, dots = self.looks[row.arm].colour, plan.dots[plan.dots[:, 2] == row.arm]
        painter.setPen(QPen(QColor(theme.border), 1))
        painter.drawLine(QLineF(track.left(), round(y) + 0.5, track.right(), round(y) + 0.5))
        painter.setPen(Qt.PenStyle.NoPen)
        if (shelf := plan.shelf) and np.isinf(row.outcomes).any():
            painter.setBrush(mix(theme.card, theme.border, 0.35))
            box = QRectF(shelf.left(), track.top(), shelf.width(), track.height())
            painter.drawRoundedRect(box.adjusted(0, -unit / 5, 0, unit / 5), unit / 4, unit / 4)
        faint = QColor(colour)
        faint.setAlphaF(0.42 if len(dots) > 60 else 0.65)
        painter.setBrush(faint)
        # About the same share of any row is inked.
        room = math.sqrt(track.width() * track.height() / max(len(dots), 1))
        radius = min(max(0.22 * room, 0.13 * unit), 0.26 * unit)
        for across, down in dots[:, :2].tolist():
            painter.drawEllipse(QPointF(across, down), radius, radius)
        if not math.isfinite(row.median):
            return
        if row.range:
            low, high = (
                float(plan.x(end))
                if math.isfinite(end)
                else track.right()
                if end > 0
                else track.left()
                for end in row.range
            )
            painter.setPen(QPen(QColor(theme.ink), unit / 7, c=Qt.PenCapStyle.FlatCap))
            painter.drawLine(QLineF(low, y, high, y))
            reach = min(0.8 * unit, track.height() / 2)  # So that the ends show behind the median.
            painter.setPen(QPen(QColor(theme.ink), unit / 9))
            painter.drawLines([QLineF(end, y - reach, end, y + reach) for end in (low, high)])
        painter.setPen(QPen(QColor(theme.card), unit / 8))
        painter.setBrush(colour)
        painter.drawEllipse(QPointF(float(plan.x(row.median)), y), unit / 2.4, unit / 2.4)

    # Pointing

    def _index(self, dot: Dot | None) -> int | None:
        found = np.flatnonzero((self.plan.dots[:, 2:] == (dot or -1)).all(axis=1))
        return int(found[0]) if len(found) else None

    def _point(self, dot: Dot | None, arm: int | None = None) -> None:
        self.row_pointed.emit(dot[0] if dot else arm)
        if dot != self.dot:
            self.dot = dot
            self.pointed.emit(dot)
            self.update()

    def _dot_at(self, point: QPointF) -> Dot | None:
        dots = self.plan.dots
        away = np.hypot(dots[:, 0] - point.x(), dots[:, 1] - point.y())
        if not len(dots) or away.min() > 0.6 * self.unit:
            return None
        return int(dots[away.argmin(), 2]), int(dots[away.argmin(), 3])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        dot, plan, shapes = self._dot_at(event.position()), self.plan, Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if dot else shapes.ArrowCursor)
        rows = zip(self.shown.rows, plan.names, plan.tracks, strict=True)
        y = event.position().y()
        over = (row.arm for row, name, track in rows if name.top() <= y <= track.bottom())
        self._point(dot, next(over, None))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (dot := self._dot_at(event.position())):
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
            self._index(self.dot),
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
