"""One copy of a problem's backdrop, with whoever is on it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.picture_shapes import (
    Box,
    Dots,
    Line,
    PictureShape,
    Polygon,
    Relief,
    Segments,
    Stamps,
)
from gadesk.drawing.pictured import Backdrop
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Layer, Lines, Shape, circle
from gadesk.drawing.sizes import Sizes
from gadesk.figures.pictures.areas import box_shapes, height_map, polygon_shape, stamp_shapes
from gadesk.figures.pictures.dots import DotFigure
from gadesk.figures.pictures.lines import line_shapes, segment_shapes
from gadesk.figures.pictures.viewport import Viewport
from gadesk.presenters.pictures.illustration import PicturePanel
from gadesk.session.frame import Individual

EDGE = 4  # Round a backdrop, for lines that lie along its border.
REACH = 14  # How near the pointer must be to a dot or a line.


@dataclass(frozen=True, eq=False)
class PanelFigure:
    viewport: Viewport
    panel: PicturePanel = field(default_factory=lambda: PicturePanel(()))
    progress: float = 1  # Of the shapes that move as they are shown.

    def drawing(self) -> Drawing:
        viewport, panel = self.viewport, self.panel
        marks = [each for each in viewport.backdrop.shapes if isinstance(each, Dots)]
        shapes = [*viewport.axes(), *self._background(), *self.in_pixels(panel.shapes)]
        shapes += self.in_pixels(marks, "ink")
        if self.progress == 1 or self._flight == 1:
            shapes += self._dots.pins(list(panel.pins))
        return Drawing(shapes, [] if panel.places is None else [self])

    def in_pixels(self, shapes: Iterable[PictureShape], usual: str = "faint") -> list[Shape]:
        """`usual` is the colour of those that have none."""
        viewport, made = self.viewport, list[Shape]()
        for shape in shapes:
            colour = shape.colour or usual
            match shape:
                case Line():
                    made += line_shapes(shape, colour, viewport, self.progress)
                case Segments():
                    made += segment_shapes(shape, colour, viewport, self.progress, self._flight)
                case Polygon():
                    made.append(polygon_shape(shape, colour, viewport))
                case Stamps():
                    made += stamp_shapes(shape, viewport)
                case Dots():
                    made += self._dots.dots(shape, colour)
                case Box():
                    made += box_shapes(shape, colour, viewport)
                case Relief():
                    made.append(height_map(shape, viewport))
        return made

    def at(self, x: float, y: float) -> Individual | None:
        viewport, places = self.viewport, self.panel.places
        if places is None or not viewport.area.grown(2 * EDGE).holds(x, y):
            return None
        found = viewport.nearest(places, np.array([x, y]), viewport.sizes.px(REACH))
        return None if found is None else self.panel.crowd[found]

    def regions(self) -> Iterator[tuple[Shape, object]]:
        assert self.panel.places is not None
        reach = self.viewport.sizes.px(REACH) / 2
        for path, who in zip(
            self.viewport.to_pixels(self.panel.places), self.panel.crowd, strict=True
        ):
            if np.isfinite(path).any():
                yield (
                    circle(path[0], reach, "") if len(path) == 1 else Lines([path], "ink", reach),
                    who,
                )

    @cached_property
    def _dots(self) -> DotFigure:
        return DotFigure(self.viewport)

    @cached_property
    def _flight(self) -> int:
        """How many legs a whole flight has."""
        flown = [each.flown for each in self.panel.shapes if isinstance(each, Segments)]
        return max((int(each.max(initial=0)) + 1 for each in flown if each is not None), default=1)

    def _background(self) -> list[Shape]:
        viewport, box = self.viewport, self.viewport.box
        size = round(box.width, 2), round(box.height, 2)
        shapes = _background(viewport.backdrop, size, viewport.sizes)
        return [Layer(shapes, box.grown(EDGE))] if shapes else []


@lru_cache(maxsize=8)
def _background(backdrop: Backdrop, size: tuple[float, float], sizes: Sizes) -> tuple[Shape, ...]:
    """The part of a backdrop that goes under the individuals. Every frame has the same."""
    viewport = Viewport(backdrop, Rect(EDGE, EDGE, *size), sizes)
    under = [shape for shape in backdrop.shapes if not isinstance(shape, Dots)]
    return tuple(PanelFigure(viewport).in_pixels(under))
