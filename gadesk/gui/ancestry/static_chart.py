"""A widget for a figure that is only looked at."""

from collections.abc import Callable

from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape
from gadesk.drawing.text import Font
from gadesk.gui.ancestry.figure import AncestryFigure


class StaticChart(AncestryFigure):
    _make: Callable[[Rect, Font], list[Shape]] | None = None

    def show_figure(self, make: Callable[[Rect, Font], list[Shape]]) -> None:
        self._make = make
        self.redraw()

    def shapes(self) -> list[Shape]:
        return self._make(self.figure_box, self.figure_font) if self._make else []
