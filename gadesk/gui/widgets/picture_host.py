"""What a widget needs to hold a problem's picture: its motion, and dragging in it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.pictured import Pictured
from gadesk.drawing.rect import Rect
from gadesk.engine.arrays import Floats
from gadesk.figures.pictures.picture import PictureFigure
from gadesk.figures.pictures.viewport import Viewport
from gadesk.gui.widgets.figure_widget import FigureWidget
from gadesk.gui.widgets.picture_drag import Drag, handle_at
from gadesk.presenters.pictures.illustration import pictured
from gadesk.session.cursor import Stage
from gadesk.session.frame import Frame

FLIGHT = 1.8  # A flight takes this many times as long as other motion.


class PictureHost:
    def __init__(self, widget: FigureWidget, edit: Callable[[dict[str, Any]], object]) -> None:
        self._widget, self._edit = widget, edit
        self.editing = False  # Then there is one large picture, and handles come and go.
        self.picture: PictureFigure | None = None
        self._drag: Drag | None = None

    @staticmethod
    def motion_for(earlier: Frame | None, frame: Frame, motion: int) -> int:
        """How long to move for. Where the same individuals stay on view, nothing does."""
        if not earlier or frame.cursor <= earlier.cursor or not isinstance(frame.problem, Pictured):
            return 0
        if frame.stage is Stage.EVALUATE and earlier.settled:
            return 0
        if frame.problem.in_motion:
            return round(FLIGHT * motion)
        return 0 if earlier.settled and frame.settled else motion

    def draw(self, picture: PictureFigure, box: Rect, whole_population: bool = False) -> Drawing:
        self.picture = picture
        if self._drag:
            return self._drag.drawing()
        if self.editing:
            return Drawing(picture.draw_best(box).shapes)
        return picture.draw(box, whole_population)

    @property
    def viewport(self) -> Viewport | None:
        """The picture's, if there is only one."""
        panels = self.picture.panels if self.picture else []
        return panels[0].viewport if len(panels) == 1 else None

    def _pixel(self, event: QMouseEvent) -> Floats:
        point = event.position() / self._widget.scale
        return np.array([point.x(), point.y()])

    def _handle_at(self, pixel: Floats) -> int | None:
        if not (self.picture and self.viewport):
            return None
        problem = pictured(self.picture.frame.problem)
        movable = self.editing or not problem.editing
        return handle_at(problem, self.viewport, pixel) if movable else None

    def press(self, event: QMouseEvent) -> bool:
        """Whether it was a handle's, as for the other mouse events."""
        pixel = self._pixel(event)
        held = self._handle_at(pixel)
        if not (self.picture and self.viewport) or (held is None and not self.editing):
            return False
        problem = pictured(self.picture.frame.problem)
        if event.button() == Qt.MouseButton.LeftButton:
            self._drag = Drag(problem, self.viewport, pixel, held)
            self._widget.redraw()
        elif self.editing and held is not None and (handles := problem.handles()) is not None:
            self._edit(problem.moved(np.delete(handles, held, axis=0)))
        return True

    def move(self, event: QMouseEvent) -> bool:
        if self._drag:
            self._drag.move(self._pixel(event))
            self._widget.redraw()
        elif not self.editing:
            over, cursors = self._handle_at(self._pixel(event)) is not None, Qt.CursorShape
            self._widget.setCursor(cursors.OpenHandCursor if over else cursors.ArrowCursor)
        return self._drag is not None

    def release(self) -> None:
        drag, self._drag = self._drag, None
        if drag:
            self._widget.redraw()
            if options := drag.options:
                self._edit(options)
