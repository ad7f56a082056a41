"""The widget for the large chart, which has a line for each arm."""

from collections.abc import Callable

from PySide6.QtGui import QResizeEvent

from gadesk.drawing.shapes import Shape
from gadesk.figures.charts.line_chart import ChartLayout, LineChart, chart_shapes, lay_out
from gadesk.figures.comparisons.arm_chart import arm_chart, has_bands
from gadesk.figures.comparisons.title import chart_title
from gadesk.gui.compare.chart import Chart
from gadesk.gui.theme.appearance import Appearance
from gadesk.presenters.comparisons.charts import ArmLines
from gadesk.presenters.comparisons.report import Report

BAND_NOTES = "line: the median · shaded: the middle 50% of the runs", "median, quartiles"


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
        return arm_chart(self.shown, self.report.clock.unit, self.styles, self.lit)

    @property
    def plan(self) -> ChartLayout:
        """Kept, since finding places for the names is slow."""
        if self._plan is None:
            under_title = self.inside.inset(0, 1.9 * self.unit, 0, 0)
            self._plan = lay_out(self._line_chart(), under_title, self.figure_font)
        return self._plan

    def shapes(self) -> list[Shape]:
        shown, box, font = self.shown, self.inside, self.figure_font
        if shown.excuse:
            excuse = font.styled(1.2).paragraph(
                box.grown(-2 * self.unit), shown.excuse, centred=True
            )
            return [*chart_title(box, font, shown.title), *excuse]
        notes = BAND_NOTES if has_bands(shown) else ()
        title = chart_title(box, font, shown.title, *notes, shown.note)
        return title + chart_shapes(self._line_chart(), self.plan)
