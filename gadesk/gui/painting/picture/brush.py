"""Each kind of shape, painted."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QLinearGradient,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
)

from gadesk.drawing.picture_shapes import (
    RAMP,
    Box,
    Dots,
    Line,
    Polygon,
    Relief,
    Segments,
    Shape,
    Stamps,
)
from gadesk.engine.arrays import Floats
from gadesk.gui.painting.genes import as_image
from gadesk.gui.painting.picture.height_map import relief_image
from gadesk.gui.painting.picture.viewport import Viewport
from gadesk.gui.painting.shape_painter import polygon_of
from gadesk.gui.theme.appearance import TextSize, mix, sized
from gadesk.gui.widgets.controls import CENTRE, LOOSE

MOST_NAMES = 60
MOST_SMOOTH_POINTS = 300
MOST_ROUND_DOTS = 500
HEAD = np.array([[1.6, 0], [-1, 0.8], [-0.5, 0], [-1, -0.8]])


@lru_cache(maxsize=64)
def _font(size: int, bold: bool = False) -> tuple[QFont, QFontMetrics]:
    return sized(size, bold), QFontMetrics(sized(size, bold))


@lru_cache(maxsize=1_000)
def _ems(text: str) -> float:
    """At least a wide letter's, so that a row of letters is all one size."""
    return max(map(_font(100)[1].horizontalAdvance, (text, "w"))) / 100


@dataclass
class Brush:
    painter: QPainter
    viewport: Viewport
    progress: float = 1  # Of the shapes that move as they are shown.
    flight: int = 1  # How many legs a whole flight has.
    taken: list[QRectF] = field(default_factory=list)  # Where no more words may go.

    def __post_init__(self) -> None:
        self.appearance, self.theme = self.viewport.appearance, self.viewport.appearance.theme
        self._smallest, self._largest = (
            self.appearance.smallest,
            self.appearance.size(TextSize.LARGE),
        )

    def draw(self, shapes: Iterable[Shape], usual: str = "faint") -> None:
        """`usual` is the colour of those that have none."""
        painter = self.painter
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for shape in shapes:
            painter.setOpacity(shape.opacity)
            colour = self.theme.named(shape.colour or usual)
            match shape:
                case Line():
                    self._line(shape, colour)
                case Segments():
                    self._segments(shape, colour)
                case Polygon():
                    self._polygon(shape, colour)
                case Stamps():
                    self._stamps(shape, colour)
                case Dots():
                    self._dots(shape, colour)
                case Box():
                    self._box(shape, colour)
                case Relief():
                    self._relief(shape)
        painter.restore()

    # Lines

    def _pen(self, colour: QColor, width: float, dashed: int = False) -> QPen:
        pen = QPen(colour, width * self.viewport.unit)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap if dashed else Qt.PenCapStyle.RoundCap)
        if dashed:
            pen.setDashPattern([2.6, 1.8])
        return pen

    def _stroke(self, paths: Iterable[Floats], pen: QPen, connect: str = "finite") -> None:
        """One at a time, since Qt is slow to fill a path that crosses itself often."""
        painter, area, frame = (
            self.painter,
            self.viewport.area.adjusted(-2, -2, 2, 2),
            QPainterPath(),
        )
        frame.addRect(area)
        painter.save()
        painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
        can_clip = painter.paintEngine().type() != QPaintEngine.Type.SVG
        for pixels in paths:
            path = pg.arrayToQPath(*pixels.T, connect=connect)
            if not (can_clip or area.contains(path.boundingRect())):
                painter.fillPath(QPainterPathStroker(pen).createStroke(path) & frame, pen.color())
            else:
                dense = len(pixels) > MOST_SMOOTH_POINTS and not self.appearance.printing
                painter.strokePath(path, QPen(pen.color(), 0) if dense else pen)
        painter.restore()

    def _line(self, line: Line, colour: QColor) -> None:
        paths = self.viewport.to_pixels(line.points).reshape(-1, *line.points.shape[-2:])
        if line.colour == RAMP:
            self._fill_under(paths[0])
        if self.appearance.printing and len(paths) > 1:
            # In a PDF, a translucent line is stored as its outline, at ten times the size.
            colour = mix(self.theme.card, colour, line.opacity)
            self.painter.setOpacity(1)
            paths = np.rint(4 * paths) / 4  # Short numbers halve it again.
        if line.flown:
            paths = paths[:, : 1 + math.ceil(self.progress * (paths.shape[1] - 1))]
        self._stroke(paths, self._pen(colour, line.width, line.dashed))
        if line.flown:
            self._heads(paths, colour, 1.6 + line.width)

    def _fill_under(self, pixels: Floats) -> None:
        area = self.viewport.area
        heights = np.nan_to_num(pixels[:, 1], nan=area.bottom()).clip(area.top(), area.bottom())
        floor = [[pixels[-1, 0], area.bottom()], [pixels[0, 0], area.bottom()]]
        ramp = QLinearGradient(area.bottomLeft(), area.topLeft())
        ramp.setStops([(0, self.theme.fitness(0)), (1, self.theme.fitness(0.5))])
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(ramp)
        self.painter.drawPolygon(
            polygon_of(np.vstack([np.column_stack([pixels[:, 0], heights]), floor]))
        )

    def _heads(self, paths: Floats, colour: QColor, size: float) -> None:
        """At each path's end, along its last leg that went anywhere."""
        moves = np.diff(paths, axis=1, prepend=paths[:, :1] + (0, 1))
        last = moves.shape[1] - 1 - moves[:, ::-1].any(axis=2).argmax(axis=1)
        across, down = moves[np.arange(len(moves)), last].T
        turned = (HEAD @ (1, 1j)) * np.exp(1j * np.arctan2(down, across))[:, None]
        corners = size * self.viewport.unit * np.stack([turned.real, turned.imag], axis=2)
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(colour)
        for head in corners + paths[:, -1:]:
            self.painter.drawPolygon(polygon_of(head))

    def _segments(self, parts: Segments, colour: QColor) -> None:
        ends = parts.ends
        if parts.start is not None:
            ends = parts.start + (ends - parts.start) * self.progress
        if parts.flown is not None and self.progress < 1:
            ends = ends[parts.flown < self.progress * self.flight]
        pixels, pen = self.viewport.to_pixels(ends), self._pen(colour, parts.width, parts.dashed)
        inside = self.viewport.area.adjusted(-2, -2, 2, 2)
        if not len(pixels):
            return
        spread = QRectF(QPointF(*pixels.min(axis=(0, 1))), QPointF(*pixels.max(axis=(0, 1))))
        if len(pixels) <= MOST_SMOOTH_POINTS and inside.contains(spread.adjusted(0, 0, 0.1, 0.1)):
            self.painter.setPen(pen)  # Much quicker than a path.
            self.painter.drawLines([QLineF(*each) for each in pixels.reshape(-1, 4).tolist()])
        else:
            self._stroke([pixels.reshape(-1, 2)], pen, "pairs")

    # Areas

    def _polygon(self, shape: Polygon, colour: QColor) -> None:
        self.painter.setPen(self._pen(colour, shape.width) if shape.width else Qt.PenStyle.NoPen)
        inside = self.theme.named(shape.fill) if shape.fill else Qt.BrushStyle.NoBrush
        self.painter.setBrush(colour if shape.solid else inside)
        self.painter.drawPolygon(polygon_of(self.viewport.to_pixels(shape.points)))

    def _stamps(self, stamps: Stamps, colour: QColor) -> None:
        painter, outline = self.painter, polygon_of(stamps.outline * self.viewport.scale)
        turns = np.zeros(len(stamps.places)) if stamps.turns is None else stamps.turns
        painter.setPen(self._pen(colour, 0.4) if stamps.colour else Qt.PenStyle.NoPen)
        places, before = self.viewport.to_pixels(stamps.places).tolist(), painter.transform()
        for (x, y), turn, fill in zip(places, turns.tolist(), stamps.fills, strict=True):
            painter.translate(x, y)
            painter.rotate(-turn)
            painter.setBrush(self.theme.named(fill))
            painter.drawPolygon(outline)
            painter.setTransform(before)

    def _box(self, box: Box, colour: QColor) -> None:
        area = self.viewport.to_box(box.x, box.y, box.width, box.height).intersected(
            self.viewport.area
        )
        if area.isEmpty():
            return
        painter, theme = self.painter, self.theme
        area.adjust(0, 0, -min(self.viewport.unit * 0.7, area.width() / 4), -1)
        fill = colour if box.solid else mix(theme.card, colour, 0.1)
        painter.setPen(Qt.PenStyle.NoPen if box.solid else QPen(mix(theme.card, colour, 0.45), 1))
        painter.setBrush(fill)
        rounding = min(area.width(), area.height(), 14 * self.viewport.unit) / 7
        painter.drawRoundedRect(area, rounding, rounding)
        most = int((0.7 if box.solid or self.viewport.backdrop.to_scale else 0.45) * area.height())
        if not self.viewport.backdrop.to_scale:
            most = min(most, self._largest)
        texts = (box.name and f"{box.name}: {box.text}", box.text) if most >= self._smallest else ()
        for text in filter(None, texts):
            if (size := min(most, int(0.92 * area.width() / _ems(text)))) >= self._smallest:
                painter.setFont(_font(size)[0])
                painter.setPen(theme.ink_on(fill) if box.solid else QColor(theme.faint))
                painter.drawText(area, CENTRE | LOOSE, text)
                break

    def _relief(self, relief: Relief) -> None:
        area, sharpness = self.viewport.area, 1.5 * self.painter.deviceTransform().m11()
        size = (area.size() * min(sharpness, 1_800 / area.width())).toSize()
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.painter.drawImage(
            area, relief_image(relief, max(size.width(), 2), max(size.height(), 2), self.theme)
        )

    # Dots

    def _dots(self, dots: Dots, colour: QColor) -> None:
        known = np.asarray(np.isfinite(dots.points).all(axis=1))
        pixels, painter = self.viewport.to_pixels(dots.points[known]), self.painter
        names = [name for name, shown in zip(dots.names, known, strict=False) if shown]
        names = names if len(names) <= MOST_NAMES and not self.viewport.small else []
        if names and dots.marked and self._beads(pixels, names, colour, dots.telling):
            return
        radius = self.viewport.unit * dots.size * (1.3 if len(pixels) <= 200 else 0.6)
        if len(pixels) > MOST_ROUND_DOTS and not self.appearance.printing:
            self._stipple(pixels, colour, max(round(1.4 * radius), 2))
        elif dots.marked and (dots.telling or not (self.viewport.small and dots.names)):
            painter.setPen(QPen(colour, radius / 3) if dots.hollow else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self.theme.card) if dots.hollow else colour)
            for x, y in np.unique(pixels.round(1), axis=0).tolist():
                painter.drawEllipse(QPointF(x, y), radius, radius)
        for (x, y), name in zip(pixels.tolist(), names, strict=False):
            self.tag(QPointF(x, y), name, radius * (1 if dots.marked else 3), colour)

    def _beads(self, pixels: Floats, names: list[str], colour: QColor, filled: bool) -> bool:
        """Short names go inside their dots, if there is room for that many."""
        size, area = self.appearance.size(TextSize.TINY), self.viewport.area
        size = int(min(max(area.width() / 42, 0.8 * size), 1.5 * size))
        radius, (font, metrics) = 0.88 * size, _font(size)
        crowded = len(names) * (2 * radius) ** 2 > 0.2 * area.width() * area.height()
        if crowded or max(map(metrics.horizontalAdvance, names)) > 1.7 * radius:
            return False
        self.painter.setFont(font)
        self.painter.setBrush(colour if filled else QColor(self.theme.card))
        for (x, y), name in zip(pixels.tolist(), names, strict=True):
            self.painter.setPen(QPen(colour, size / 10))
            self.painter.drawEllipse(QPointF(x, y), radius, radius)
            self.painter.setPen(self.theme.ink_on(colour) if filled else colour)
            self.painter.drawText(QRectF(x, y, 0, 0), CENTRE | LOOSE, name)
        return True

    def tag(self, at: QPointF, text: str, clear: float, colour: QColor, bold: bool = False) -> None:
        """Words beside a point, on the first side where nothing is in the way."""
        font, metrics = _font(self.appearance.size(TextSize.BODY if bold else TextSize.SMALL), bold)
        area, halo = self.viewport.area, QColor(self.theme.card)
        halo.setAlphaF(0.85)
        for across, down in ((0, -1), (0, 1), (1, 0), (-1, 0)):
            box = QRectF(0, 0, metrics.horizontalAdvance(text) + 6, metrics.height())
            box.moveCenter(
                at + QPointF(across * (box.width() / 2 + clear), down * (box.height() / 2 + clear))
            )
            box.moveLeft(max(min(box.left(), area.right() - box.width()), area.left()))
            within = across or (area.top() <= box.top() and box.bottom() <= area.bottom())
            if within and not any(box.intersects(other) for other in self.taken):
                self.taken.append(box)
                self.painter.setPen(Qt.PenStyle.NoPen)
                self.painter.setBrush(halo)
                self.painter.drawRoundedRect(box, 3, 3)
                self.painter.setFont(font)
                self.painter.setPen(colour)
                self.painter.drawText(box, CENTRE | LOOSE, text)
                return

    def _stipple(self, pixels: Floats, colour: QColor, size: int) -> None:
        """Tiny dots as one image, which is far quicker than drawing each."""
        frame = self.viewport.area.toAlignedRect()
        image = np.zeros((frame.height() + size, frame.width() + size), np.uint32)
        x, y = np.rint(pixels - size / 2 - (frame.left(), frame.top())).astype(int).T
        inside = (x >= 0) & (x <= frame.width()) & (y >= 0) & (y <= frame.height())
        x, y = x[inside], y[inside]
        for down, across in np.ndindex(size, size):
            image[y + down, x + across] = colour.rgba()
        self.painter.drawImage(frame.topLeft(), as_image(image))
