"""Moving a problem's handles, such as cities or obstacles, with the mouse."""

from contextlib import suppress
from typing import Any

import numpy as np

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.picture_shapes import Box, Dots, Polygon
from gadesk.drawing.pictured import Pictured
from gadesk.engine.arrays import Floats
from gadesk.engine.errors import InputError
from gadesk.figures.pictures.panel import PanelFigure
from gadesk.figures.pictures.viewport import Viewport

REACH = 12  # How near the pointer must be to a handle, in pixels.


def handle_at(problem: Pictured, viewport: Viewport, pixel: Floats) -> int | None:
    """A handle can also be taken by the smallest box or polygon that is centred on it."""
    if (handles := problem.handles()) is None or not len(handles):
        return None
    if (near := viewport.nearest(handles, pixel, viewport.sizes.px(REACH))) is not None:
        return near
    for shape in reversed(viewport.backdrop.shapes):
        if isinstance(shape, Box | Polygon):
            corners = viewport.to_pixels(shape.outline if isinstance(shape, Box) else shape.points)
            low, high = corners.min(axis=0), corners.max(axis=0)
            inside = ((low <= pixel) & (pixel <= high)).all()
            if inside and (centred := viewport.nearest(handles, (low + high) / 2, 2)) is not None:
                return centred
    return None


class Drag:
    def __init__(
        self, problem: Pictured, viewport: Viewport, pixel: Floats, held: int | None
    ) -> None:
        """With no handle `held`, a new one is put under the pointer."""
        handles = problem.handles()
        assert handles is not None
        self._problem, self._viewport, self._start = problem, viewport, handles
        added = [viewport.to_place(pixel)] if held is None else []
        self._handles: Floats = np.vstack([handles, *added])
        self._held = len(handles) if held is None else held
        self._grip = viewport.to_pixels(self._handles[self._held]) - pixel

    def move(self, pixel: Floats) -> None:
        self._handles[self._held] = self._viewport.to_place(pixel + self._grip)

    @property
    def options(self) -> dict[str, Any] | None:
        """None if nothing has moved."""
        same = np.array_equal(self._handles, self._start)
        return None if same else self._problem.moved(self._handles)

    def drawing(self) -> Drawing:
        """The backdrop as it would be, or as it is where that would be refused."""
        viewport = self._viewport
        with suppress(InputError):
            moved = self._problem.with_options(self.options or {}).backdrop()
            if (moved.x, moved.y) == (viewport.backdrop.x, viewport.backdrop.y):
                viewport = viewport.showing(moved)
        panel = PanelFigure(viewport)
        drawing = panel.drawing()
        drawing.shapes += panel.in_pixels([Dots(self._handles[[self._held]], size=2)], "accent")
        return drawing
