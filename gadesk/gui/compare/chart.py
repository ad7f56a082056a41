"""What Compare's charts share: a report, and a size of text that follows the room there is."""

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape
from gadesk.drawing.sizes import TextSize
from gadesk.drawing.text import Font
from gadesk.figures.charts.series import SeriesStyle
from gadesk.figures.comparisons.arm_styles import arm_styles
from gadesk.gui.painting.fonts import window_font
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.figure_widget import FigureWidget
from gadesk.presenters.comparisons.report import Report

MARGIN = 0.8  # In units, each of which is the height of an axis's numbers.


class Chart(FigureWidget):
    def __init__(self, name: str, appearance: Appearance) -> None:
        super().__init__(name, appearance)
        self.report: Report | None = None
        self.styles: list[SeriesStyle] = []
        self.unit = float(appearance.size(TextSize.BODY))
        self.lit: int | None = None  # The arm that is pointed at.
        appearance.changed.connect(self.rearrange)

    def show_report(self, report: Report) -> None:
        self.report = report
        self.rearrange()

    def set_unit(self, unit: float) -> None:
        if unit != self.unit:
            self.unit = unit
            self.rearrange()

    def light(self, arm: int | None) -> None:
        if arm != self.lit:
            self.lit = arm
            self.redraw()

    def rearrange(self) -> None:
        if self.report:
            self.styles = arm_styles(self.report.results.experiment, self.appearance.theme)
        self.redraw()

    @property
    def inside(self) -> Rect:
        margin = MARGIN * self.unit
        return self.box.inset(margin, margin / 2, margin, margin / 2)

    @property
    def figure_font(self) -> Font:
        return window_font(self.unit)

    def shapes(self) -> list[Shape]:
        raise NotImplementedError

    def figure(self) -> Drawing:
        return Drawing(self.shapes() if self.report and self.report.tallies else [])
