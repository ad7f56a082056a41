"""The widget for the large chart, which has a line for each arm."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QResizeEvent

from gadesk.figures.arm_chart import arm_chart, has_bands
from gadesk.figures.line_chart import ChartLayout, LineChart, chart_shapes, lay_out
from gadesk.gui.compare.chart import Chart, sized
from gadesk.gui.painting.shape_painter import paint, rect_of, window_font
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.charts import DASHES
from gadesk.gui.widgets.controls import CENTRE
from gadesk.presenters.comparisons.charts import ArmLines
from gadesk.presenters.comparisons.report import Report

BAND_NOTES = "median, and the middle half of the runs", "median, quartiles"


class ArmLinesChart(Chart):
    def __init__(
        self, name: str, make: Callable[[Report], ArmLines], appearance: Appearance
    ) -> None:
        super().__init__(name, appearance)
        self._make = make
        self.shown = ArmLines(name, "", [])
        self._plan: ChartLayout | None = None

    def show_report(self, report: Report) -> None:
        self.shown = shown = self._make(report)
        names = ", ".join(line.name for line in shown.lines)
        self.setAccessibleDescription(shown.excuse or f"{shown.title}: {names}")
        super().show_report(report)

    def rearrange(self) -> None:
        self._plan = None
        super().rearrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._plan = None

    def _line_chart(self) -> LineChart:
        assert self.report is not None
        looks = [(look.colour.name(), DASHES.index(look.dashes)) for look in self.looks]
        return arm_chart(self.shown, self.report.clock.unit, looks, self.lit)

    @property
    def plan(self) -> ChartLayout:
        """Kept, since finding places for the names is slow."""
        if self._plan is None:
            under_title = rect_of(self.inside).inset(0, 1.9 * self.unit, 0, 0)
            self._plan = lay_out(self._line_chart(), under_title, window_font(self.unit))
        return self._plan

    def draw(self, painter: QPainter) -> None:
        shown = self.shown
        if shown.excuse:
            self.write_title(painter, shown.title)
            painter.setFont(sized(1.2 * self.unit))
            painter.setPen(QColor(self.appearance.theme.ink))
            box = self.inside.adjusted(2 * self.unit, 0, -2 * self.unit, 0)
            painter.drawText(box, CENTRE | Qt.TextFlag.TextWordWrap, shown.excuse)
            return
        notes = BAND_NOTES if has_bands(shown) else ()
        self.write_title(painter, shown.title, *notes, shown.note)
        paint(painter, chart_shapes(self._line_chart(), self.plan), self.appearance.theme)
