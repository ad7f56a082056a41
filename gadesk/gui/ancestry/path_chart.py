"""The widget for a gene's path, along which the mouse and the arrow keys point."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QMouseEvent

from gadesk.drawing.shapes import Shape
from gadesk.figures.ancestry.gene_path import gene_path_axes, gene_path_figure
from gadesk.figures.charts.axes import Axes
from gadesk.gui.ancestry.figure import AncestryFigure
from gadesk.gui.theme.appearance import Appearance
from gadesk.presenters.ancestry.gene_origins import GenePath


class PathChart(AncestryFigure):
    chosen = Signal(int)  # A generation.

    def __init__(self, appearance: Appearance) -> None:
        super().__init__("The gene's path", appearance)
        self.path: GenePath | None = None
        self.title = ""
        self.pointed: int | None = None  # The generation under the mouse, or reached by keys.
        self.take_keys()
        self.setMouseTracking(True)

    def show_path(self, path: GenePath, title: str) -> None:
        self.path, self.title, self.pointed = path, title, None
        self.update()

    def axes(self) -> Axes:
        assert self.path is not None
        return gene_path_axes(self.path, self.title, self.figure_box, self.figure_font)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.path:
            self._point_at(round(self.axes().x.value_at(event.position().x())))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self.enter()

    def step(self, across: int, down: int) -> None:
        if self.path:
            self._point_at((self.path.born if self.pointed is None else self.pointed) + across)

    def enter(self) -> None:
        if self.path:
            self.chosen.emit(self.path.born if self.pointed is None else self.pointed)

    def _point_at(self, generation: int) -> None:
        assert self.path is not None
        self.pointed = min(max(generation, 0), self.path.history.last)
        self.setAccessibleDescription(self.path.stop(self.pointed))
        self.update()

    def shapes(self) -> list[Shape]:
        if self.path is None:
            return []
        return gene_path_figure(
            self.path, self.title, self.figure_box, self.figure_font, self.pointed
        )
