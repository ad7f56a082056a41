"""Paints a figure's shapes with QPainter: on the screen, on slides and in exported pictures."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPolygonF

from gadesk.drawing.figure import DASH_PATTERNS, RING_WIDTH, FigureShape
from gadesk.drawing.picture_shapes import Box, Dots, Line, Polygon, Stamps
from gadesk.drawing.rect import Rect
from gadesk.drawing.text import Align, Font, TextShape
from gadesk.engine.arrays import Floats
from gadesk.gui.theme.appearance import Theme, sized
from gadesk.gui.widgets.controls import CENTRE, LEFT, LOOSE, RIGHT

ALIGNMENTS = {Align.LEFT: LEFT, Align.CENTRE: CENTRE, Align.RIGHT: RIGHT}
LARGEST_HINTED = 23  # Slides have larger text, which must keep its width as they are scaled.


@lru_cache(maxsize=128)
def _qt_font(size: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = sized(size, bold)
    if size > LARGEST_HINTED:
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font, QFontMetricsF(font)


@lru_cache(maxsize=4_096)
def _measure(text: str, size: float, bold: bool) -> float:
    return _qt_font(round(size), bold)[1].horizontalAdvance(text)


def window_font(size: float) -> Font:
    """A font with which a figure measures its text just as `paint` will write it."""
    return Font(size, _measure)


def rect_of(area: QRectF) -> Rect:
    return Rect(area.x(), area.y(), area.width(), area.height())


def polygon_of(pixels: Floats) -> QPolygonF:
    polygon: QPolygonF = pg.functions.arrayToQPolygonF(*pixels.T) if len(pixels) else QPolygonF()
    return polygon


@lru_cache(maxsize=4)
def _palette(theme: Theme) -> Callable[[str, float], QColor]:
    """From a name and an opacity to a colour. It remembers, since figures repeat their colours."""

    @lru_cache(maxsize=2_048)
    def colour_of(name: str, opacity: float) -> QColor:
        colour = theme.named(name)
        colour.setAlphaF(opacity)
        return colour

    return colour_of


def paint(painter: QPainter, shapes: Iterable[FigureShape], theme: Theme) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    colour_of = _palette(theme)
    for shape in shapes:
        colour = colour_of(shape.colour, shape.opacity)
        match shape:
            case Line():
                _paint_line(painter, shape, colour)
            case Polygon():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour)
                painter.drawPolygon(polygon_of(shape.points))
            case Box():
                _paint_box(painter, shape, colour)
            case Dots():
                _paint_dots(painter, shape, colour, theme)
            case Stamps():
                _paint_stamps(painter, shape, theme)
            case TextShape() if shape.text:
                _paint_text(painter, shape, colour, theme)
    painter.restore()


def _paint_line(painter: QPainter, line: Line, colour: QColor) -> None:
    pen = QPen(colour, line.width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin if line.smooth else Qt.PenJoinStyle.BevelJoin)
    if line.dashed:
        pen.setDashPattern(DASH_PATTERNS[line.dashed])
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, line.smooth)
    if len(line.points) == 2:  # Much quicker than a path, and a chart has many.
        painter.setPen(pen)
        painter.drawPolyline(polygon_of(line.points))
    else:
        painter.strokePath(pg.arrayToQPath(*line.points.T, connect="finite"), pen)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _paint_box(painter: QPainter, box: Box, colour: QColor) -> None:
    area = QRectF(box.x, box.y, box.width, box.height)
    if box.solid and not box.radius:
        painter.fillRect(area, colour)
        return
    painter.setPen(Qt.PenStyle.NoPen if box.solid else QPen(colour, box.line_width))
    painter.setBrush(colour if box.solid else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(area, box.radius, box.radius)


def _paint_dots(painter: QPainter, dots: Dots, colour: QColor, theme: Theme) -> None:
    painter.setPen(QPen(colour, RING_WIDTH * dots.size) if dots.hollow else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.card) if dots.hollow else colour)
    for x, y in dots.points.tolist():
        painter.drawEllipse(QPointF(x, y), dots.size, dots.size)


def _paint_stamps(painter: QPainter, stamps: Stamps, theme: Theme) -> None:
    outline = polygon_of(stamps.outline)
    painter.setPen(Qt.PenStyle.NoPen)
    colour_of = _palette(theme)
    for (x, y), fill in zip(stamps.places.tolist(), stamps.fills, strict=True):
        painter.setBrush(colour_of(fill, stamps.opacity))
        painter.drawPolygon(outline.translated(x, y))


def _paint_text(painter: QPainter, text: TextShape, colour: QColor, theme: Theme) -> None:
    box = QRectF(*text.box)
    if text.patch:
        margin = text.size / 6
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.named(text.patch))
        painter.drawRoundedRect(box.adjusted(-margin, 0, margin, 0), margin, margin)
    painter.setFont(_qt_font(round(text.size), text.bold)[0])
    painter.setPen(colour)
    painter.drawText(box, ALIGNMENTS[text.align] | LOOSE, text.text)
