"""Moving a problem's handles, such as cities or obstacles, with the mouse."""

from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gadesk.drawing.picture_shapes import Box, Dots, Polygon
from gadesk.drawing.pictured import Pictured
from gadesk.engine.arrays import Floats
from gadesk.engine.errors import InputError
from gadesk.gui.painting.picture.background import draw_ground, draw_marks
from gadesk.gui.painting.picture.brush import Brush
from gadesk.gui.painting.picture.viewport import Viewport

REACH = 12  # How near the pointer must be to a handle, in pixels.


def handle_at(problem: Pictured, viewport: Viewport, point: QPointF) -> int | None:
    """A handle can also be taken by the smallest box or polygon that is centred on it."""
    if (handles := problem.handles()) is None or not len(handles):
        return None
    if (near := viewport.nearest(handles, point, viewport.appearance.px(REACH))) is not None:
        return near
    for shape in reversed(viewport.backdrop.shapes):
        if isinstance(shape, Box | Polygon):
            pixels = viewport.to_pixels(shape.outline if isinstance(shape, Box) else shape.points)
            box = QRectF(QPointF(*pixels.min(axis=0)), QPointF(*pixels.max(axis=0)))
            centred = viewport.nearest(handles, box.center(), 2) if box.contains(point) else None
            if centred is not None:
                return centred
    return None


class Drag:
    def __init__(
        self, problem: Pictured, viewport: Viewport, point: QPointF, held: int | None
    ) -> None:
        """With no handle `held`, a new one is put under the pointer."""
        handles = problem.handles()
        assert handles is not None
        self._problem, self._viewport, self._start = problem, viewport, handles
        self._handles: Floats = np.vstack([handles, *[viewport.to_place(point)] * (held is None)])
        self._held = len(handles) if held is None else held
        self._grip = QPointF(*viewport.to_pixels(self._handles[self._held])) - point

    def move(self, point: QPointF) -> None:
        self._handles[self._held] = self._viewport.to_place(point + self._grip)

    @property
    def options(self) -> dict[str, Any] | None:
        """None if nothing has moved."""
        same = np.array_equal(self._handles, self._start)
        return None if same else self._problem.moved(self._handles)

    def draw(self, painter: QPainter) -> None:
        """The backdrop as it would be, or as it is where that would be refused."""
        viewport = self._viewport
        try:
            moved = self._problem.with_options(self.options or {})
            if (moved.backdrop().x, moved.backdrop().y) == (
                viewport.backdrop.x,
                viewport.backdrop.y,
            ):
                viewport = viewport.showing(moved.backdrop())
        except InputError:
            pass
        draw_ground(painter, viewport)
        draw_marks(brush := Brush(painter, viewport))
        brush.draw([Dots(self._handles[[self._held]], size=2)], "accent")
