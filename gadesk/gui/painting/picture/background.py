"""A backdrop, which is painted once and kept as an image."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from gadesk.drawing.picture_shapes import Dots
from gadesk.drawing.pictured import Backdrop
from gadesk.gui.painting.picture.brush import Brush
from gadesk.gui.painting.picture.viewport import Viewport
from gadesk.gui.theme.appearance import Appearance

EDGE = 4  # For lines that lie along the border.


def _paint(painter: QPainter, viewport: Viewport) -> None:
    under = [shape for shape in viewport.backdrop.shapes if not isinstance(shape, Dots)]
    Brush(painter, viewport).draw(under)


@lru_cache(maxsize=8)
def _slot(backdrop: Backdrop, look: tuple[object, ...]) -> list[QImage]:
    return []


def draw_ground(painter: QPainter, viewport: Viewport) -> None:
    """The part that goes under the individuals."""
    viewport.draw_axes(painter)
    appearance: Appearance = viewport.appearance
    if appearance.printing or all(isinstance(each, Dots) for each in viewport.backdrop.shapes):
        _paint(painter, viewport)
        return
    area, scale = viewport.area.adjusted(-EDGE, -EDGE, EDGE, EDGE), painter.deviceTransform().m11()
    size = (area.size() * scale).toSize()
    kept = _slot(viewport.backdrop, (size.toTuple(), appearance.theme, appearance.px(100)))
    if not kept:
        kept.append(QImage(size, QImage.Format.Format_ARGB32_Premultiplied))
        kept[0].fill(Qt.GlobalColor.transparent)
        with QPainter(kept[0]) as own:
            own.scale(scale, scale)
            own.translate(-area.topLeft())
            _paint(own, viewport)
    corner = QPointF(round(area.left() * scale), round(area.top() * scale)) / scale
    painter.drawImage(QRectF(corner, size.toSizeF() / scale), kept[0])


def draw_marks(brush: Brush) -> None:
    """The part that goes over them."""
    brush.draw([each for each in brush.viewport.backdrop.shapes if isinstance(each, Dots)], "ink")
