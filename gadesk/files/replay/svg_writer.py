"""Figures as SVG for the replay, where each shape is written once however often it is shown."""

import pickle
from collections.abc import Iterable
from html import escape

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Layer, Shape
from gadesk.drawing.sizes import Sizes
from gadesk.drawing.svg import svg_element
from gadesk.drawing.text import TextShape
from gadesk.drawing.theme import THEMES
from gadesk.files.replay.parts import PartTable, who
from gadesk.presenters.pictures import Pointed
from gadesk.session.frame import Frame, Individual

THEME = THEMES["light"]
SIZES = Sizes(fit=2)  # Figures are laid out at twice the size that they are shown at.
SvgFigure = tuple[int, ...]  # A width, a height, and the places of its elements.


class SvgWriter:
    """One generation's. Backdrops go in `layers`, which all the generations share."""

    def __init__(self, layers: PartTable) -> None:
        self.elements, self._layers = PartTable(), layers
        self._written: dict[bytes | tuple[Shape, ...], int] = {}

    def figure(self, drawing: Drawing, box: Rect, frame: Frame) -> SvgFigure:
        return *self.size(box), *self.shapes(drawing.shapes), *self.regions(drawing, frame)

    @staticmethod
    def size(box: Rect) -> tuple[int, int]:
        return round(box.width), round(box.height)

    def shapes(self, shapes: Iterable[Shape]) -> list[int]:
        shapes = (each for each in shapes if not isinstance(each, TextShape) or each.text)
        return [
            self._layer(each) if isinstance(each, Layer) else self._shape(each) for each in shapes
        ]

    def _shape(self, shape: Shape) -> int:
        key = pickle.dumps(shape)  # Equal shapes give equal bytes, far sooner than they give SVG.
        if key not in self._written:
            self._written[key] = self.elements.place(svg_element(shape, THEME.colour))
        return self._written[key]

    def _layer(self, layer: Layer) -> int:
        """A place below 0 is in the shared table, counted from −1."""
        if layer.shapes not in self._written:
            self._written[layer.shapes] = -1 - self._layers.place(svg_element(layer, THEME.colour))
        return self._written[layer.shapes]

    def regions(self, drawing: Drawing, frame: Frame) -> list[int]:
        """Unseen shapes that lie over the figure, so that its individuals can be pointed at."""
        found = (region for target in drawing.targets for region in target.regions())
        return [self.region(shape, what, frame) for shape, what in found]

    def region(self, shape: Shape, what: object, frame: Frame) -> int:
        individual = what.individual if isinstance(what, Pointed) else what
        name = who(frame, individual) if isinstance(individual, Individual) else ""
        outline = svg_element(shape, lambda _: "none")
        return self.elements.place(f"<g data-who='{escape(name)}'>{outline}</g>" if name else "")
