"""What a widget needs to hold a picture: its motion, pointing at it, and dragging in it."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QWidget

from gadesk.drawing.pictured import Pictured
from gadesk.gui.painting.picture.dragging import Drag, handle_at
from gadesk.gui.painting.picture.painting import PicturePainting
from gadesk.gui.painting.picture.viewport import Viewport
from gadesk.presenters.pictures import NOBODY, Pointed
from gadesk.presenters.pictures.illustration import pictured
from gadesk.session.cursor import Stage
from gadesk.session.frame import Frame

FLIGHT = 1.8  # A flight takes this many times as long as other motion.


class PictureHost:
    def __init__(self, widget: QWidget, edit: Callable[[dict[str, Any]], object]) -> None:
        self._widget, self._edit = widget, edit
        self.editing = False  # Then there is one large picture, and handles come and go.
        self.painting: PicturePainting | None = None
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

    def paint(
        self, painting: PicturePainting, area: QRectF, whole_population: bool = False
    ) -> None:
        self.painting = painting
        if self._drag:
            self._drag.draw(painting.painter)
        elif self.editing:
            painting.draw_best(area)
        else:
            painting.draw(area, whole_population)

    @property
    def viewport(self) -> Viewport | None:
        """The picture's, if there is only one."""
        return (
            self.painting.easels[0][0] if self.painting and len(self.painting.easels) == 1 else None
        )

    def pointed_at(self, point: QPointF) -> Pointed:
        return self.painting.pointed_at(point) if self.painting and not self.editing else NOBODY

    def _handle_at(self, point: QPointF) -> int | None:
        if not (self.painting and self.viewport):
            return None
        problem = pictured(self.painting.frame.problem)
        return (
            handle_at(problem, self.viewport, point)
            if self.editing or not problem.editing
            else None
        )

    def press(self, point: QPointF, button: Qt.MouseButton) -> bool:
        """Whether it was a handle's, as for the other mouse events."""
        held = self._handle_at(point)
        if not (self.painting and self.viewport) or (held is None and not self.editing):
            return False
        problem = pictured(self.painting.frame.problem)
        if button == Qt.MouseButton.LeftButton:
            self._drag = Drag(problem, self.viewport, point, held)
            self._widget.update()
        elif self.editing and held is not None and (handles := problem.handles()) is not None:
            self._edit(problem.moved(np.delete(handles, held, axis=0)))
        return True

    def move(self, point: QPointF) -> bool:
        if self._drag:
            self._drag.move(point)
            self._widget.update()
        elif not self.editing:
            over = self._handle_at(point) is not None
            self._widget.setCursor(
                Qt.CursorShape.OpenHandCursor if over else Qt.CursorShape.ArrowCursor
            )
        return self._drag is not None

    def release(self) -> None:
        drag, self._drag = self._drag, None
        if drag:
            self._widget.update()
            if options := drag.options:
                self._edit(options)
