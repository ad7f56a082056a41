"""A problem's coordinates in a rectangle of the screen, and their axes."""

from copy import copy

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QTransform

from gadesk.drawing.pictured import Backdrop
from gadesk.engine.arrays import Floats
from gadesk.figures.ticks import round_ticks
from gadesk.gui.theme.appearance import Appearance, TextSize
from gadesk.gui.widgets.controls import CENTRE, RIGHT
from gadesk.settings.problem import show_number

THUMBNAIL = 190  # A picture narrower than this has no names on it.


class Viewport:
    def __init__(self, backdrop: Backdrop, area: QRectF, appearance: Appearance) -> None:
        self.backdrop, self.appearance = backdrop, appearance
        self._axes = backdrop.axes and area.height() > 7 * appearance.size(TextSize.SMALL)
        if self._axes:
            self._metrics = QFontMetrics(appearance.font(TextSize.SMALL))
            line = self._metrics.height()
            self._y_ticks = round_ticks(*backdrop.y, area.height() / (3 * line))
            widths = (self._metrics.horizontalAdvance(show_number(y)) for y in self._y_ticks)
            area = area.adjusted(max(widths, default=0) + 6, line / 2, -4, -line)
        self._low = np.array([backdrop.x[0], backdrop.y[0]])
        self._spans = np.array([backdrop.x[1], backdrop.y[1]]) - self._low
        scale = np.maximum([area.width(), area.height()], 1) / self._spans
        scale = np.full(2, scale.min()) if backdrop.to_scale else scale
        self.area = QRectF(0, 0, *(scale * self._spans))
        self.area.moveCenter(area.center())
        self.scale = scale * (1, -1)
        self._corner = np.array([self.area.left(), self.area.bottom()])
        self._transform = QTransform(self.scale[0], 0, 0, self.scale[1], *self._corner)
        self.small = self.area.width() < appearance.px(THUMBNAIL)
        # A line's width, and the measure of dots: thinner in a smaller picture.
        self.unit = min(
            max(self.area.width() / 150, appearance.px(11) / 10), appearance.px(22) / 10
        )

    def showing(self, backdrop: Backdrop) -> "Viewport":
        """Another backdrop, in the same place and at the same scale."""
        other = copy(self)
        other.backdrop = backdrop
        return other

    def to_pixels(self, places: Floats) -> Floats:
        # Far-off points are pulled in, since Qt is slow to draw, and to dash, immense lines.
        with np.errstate(over="ignore", invalid="ignore"):
            return np.asarray(np.clip((places - self._low) * self.scale + self._corner, -1e4, 1e4))

    def to_box(self, x: float, y: float, width: float, height: float) -> QRectF:
        return self._transform.mapRect(
            QRectF(x - self.backdrop.x[0], y - self.backdrop.y[0], width, height)
        )

    def to_place(self, point: QPointF) -> Floats:
        """The place under a pixel, kept inside the picture and rounded to about a pixel."""
        place = ((point.x(), point.y()) - self._corner) / self.scale + self._low
        decimals = int(np.ceil(np.log10(self.scale[0])))
        return np.asarray(np.round(np.clip(place, self._low, self._low + self._spans), decimals))

    def nearest(self, places: Floats, point: QPointF, reach: float) -> int | None:
        """Which of (n, 2) or (n, k, 2) places is nearest to a pixel, if any is within reach."""
        offsets = self.to_pixels(places).reshape(len(places), -1, 2) - (point.x(), point.y())
        away = np.fmin.reduce(np.hypot(offsets[..., 0], offsets[..., 1]), axis=1, initial=np.inf)
        return int(away.argmin()) if away.min() <= reach else None

    def draw_axes(self, painter: QPainter) -> None:
        if not self._axes:
            return
        theme, area, line = self.appearance.theme, self.area, self._metrics.height()
        painter.setFont(self.appearance.font(TextSize.SMALL))
        for tick in self._y_ticks:
            y, text = self.to_pixels(np.array([0, tick]))[1], show_number(tick)
            painter.setPen(QColor(theme.border))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(QColor(theme.faint))
            painter.drawText(QRectF(0, y - line / 2, area.left() - 4, line), RIGHT, text)
        widest = max(self._metrics.horizontalAdvance(show_number(end)) for end in self.backdrop.x)
        for tick in round_ticks(*self.backdrop.x, area.width() / (widest + 2 * line)):
            x, text = self.to_pixels(np.array([tick, 0]))[0], show_number(tick)
            half = self._metrics.horizontalAdvance(text) / 2 + 1
            if x + half <= area.right() + 4:
                painter.drawText(QRectF(x - half, area.bottom(), 2 * half, line), CENTRE, text)
