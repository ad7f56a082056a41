"""A widget for a figure with a column for each gene, one of which is chosen."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent

from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape
from gadesk.drawing.text import Font
from gadesk.figures.ancestry.gene_origins import GeneOriginsFigure
from gadesk.figures.ancestry.heat_map import HeatMapFigure
from gadesk.gui.ancestry.figure import AncestryFigure
from gadesk.gui.theme.appearance import Appearance

MakeFigure = Callable[[Rect, Font], HeatMapFigure | GeneOriginsFigure]


class GeneChooser(AncestryFigure):
    chosen = Signal(int)
    entered = Signal()

    def __init__(self, name: str, appearance: Appearance) -> None:
        super().__init__(name, appearance)
        self._make: MakeFigure | None = None
        self.take_keys()

    def show_figure(self, make: MakeFigure) -> None:
        self._make = make
        self.redraw()

    def laid_out(self) -> HeatMapFigure | GeneOriginsFigure | None:
        return self._make(self.figure_box, self.figure_font) if self._make else None

    def shapes(self) -> list[Shape]:
        return figure.shapes() if (figure := self.laid_out()) else []

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if figure := self.laid_out():
            columns = figure.heading.columns
            self._choose(int((event.position().x() - columns.left) // columns.pitch))

    def step(self, across: int, down: int) -> None:
        if figure := self.laid_out():
            self._choose(figure.heading.chosen + across)

    def enter(self) -> None:
        self.entered.emit()

    def _choose(self, position: int) -> None:
        if figure := self.laid_out():
            self.chosen.emit(min(max(position, 0), figure.heading.genome.length - 1))
