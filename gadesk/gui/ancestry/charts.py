"""A widget for a chart that is only looked at."""

from collections.abc import Callable

from PySide6.QtGui import QPainter

from gadesk.drawing.figure import FigureShape
from gadesk.drawing.rect import Rect
from gadesk.drawing.text import Font
from gadesk.gui.ancestry.figure import Figure
from gadesk.gui.painting.shape_painter import paint


class StaticChart(Figure):
    _figure: Callable[[Rect, Font], list[FigureShape]] | None = None

    def show_figure(self, figure: Callable[[Rect, Font], list[FigureShape]]) -> None:
        self._figure = figure
        self.update()

    def shapes(self) -> list[FigureShape]:
        return self._figure(self.figure_box, self.figure_font) if self._figure else []

    def draw(self, painter: QPainter) -> None:
        paint(painter, self.shapes(), self.theme)
