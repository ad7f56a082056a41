"""A plot of something against generations, with its lines named where they end."""

from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from gadesk.engine.arrays import Floats
from gadesk.gui.ancestry.figure import Colour, Figure, stroke
from gadesk.gui.widgets.charts import band, thinned
from gadesk.gui.widgets.controls import CENTRE, RIGHT
from gadesk.presenters.views.ticks import round_ticks
from gadesk.settings.problem import show_number

MOST_SMOOTH_POINTS = 300


@dataclass(frozen=True)
class EndLabel:
    text: str
    value: float
    colour: Colour
    bold: bool = False


class Axes:
    def __init__(
        self,
        figure: Figure,
        last: int,
        heights: tuple[float, float],
        labels: list[EndLabel],
        unit: str = "",
        whole: bool = False,
        logarithmic: bool = False,
    ) -> None:
        """The top line of the figure is left for a title."""
        self._figure, self._labels, self._logarithmic = figure, labels, logarithmic
        self.last = max(last, 1)
        self._low, self._high = (float(each) for each in self._scaled(np.array(heights)))
        line = figure.line
        top, height = 1.6 * line, max(figure.height() - 3.8 * line, 1)
        most = min(height / (1.6 * line), 8)
        ticks = round_ticks(self._low, self._high, most, whole, logarithmic)
        ticks = [10**each for each in ticks] if logarithmic else ticks
        self._ticks = {each: show_number(each, 7) + unit for each in ticks}
        left = max(map(figure.measure, ["0", *self._ticks.values()])) + figure.px(12)
        named = max((figure.measure(each.text, each.bold) for each in labels), default=0)
        named = max(min(named, 0.42 * figure.width()), figure.measure(f"{last:,}") / 2)
        right = named + figure.px(16)
        self.box = QRectF(left, top, max(figure.width() - left - right, 1), height)

    def _scaled(self, values: Floats) -> Floats:
        return np.log10(np.maximum(values, 1e-300)) if self._logarithmic else values

    def xs(self, generations: Floats) -> Floats:
        return self.box.left() + generations / self.last * self.box.width()

    def ys(self, values: Floats) -> Floats:
        """What is far off the scale is brought nearer, since Qt is slow to clip huge lines."""
        with np.errstate(all="ignore"):
            shares = (self._scaled(values) - self._low) / (self._high - self._low)
        return np.asarray(self.box.bottom() - np.clip(shares, -2, 3) * self.box.height())

    def point(self, generation: float, value: float) -> QPointF:
        return QPointF(self.xs(np.array([generation]))[0], self.ys(np.array([value]))[0])

    def generation_at(self, x: float) -> int:
        return min(max(round((x - self.box.left()) / self.box.width() * self.last), 0), self.last)

    def draw_frame(self, painter: QPainter, title: str) -> None:
        figure, box, line, faint = (
            self._figure,
            self.box,
            self._figure.line,
            self._figure.theme.faint,
        )
        figure.write(painter, QRectF(2, 0, figure.width() - 2, line), title, bold=True)
        for value, text in self._ticks.items():
            y = self.point(0, value).y()
            painter.setPen(stroke(figure.theme.border, 1))
            painter.drawLine(QPointF(box.left(), y), QPointF(box.right(), y))
            place = QRectF(0, y - line / 2, box.left() - figure.px(10), line)
            figure.write(painter, place, text, RIGHT, faint)
        under = QRectF(box.left(), box.bottom() + 0.25 * line, box.width(), line)
        room = figure.measure(f"{self.last:,}") + 2.5 * line
        for number in round_ticks(0, self.last, min(box.width() / room, 12), whole=True):
            place = under.translated(self.point(number, 1).x() - under.center().x(), 0)
            figure.write(painter, place, show_number(number), CENTRE, faint)
        figure.write(painter, under.translated(0, 0.9 * line), "generation", CENTRE, faint)

    def draw_line(
        self,
        painter: QPainter,
        first: int,
        values: Floats,
        colour: Colour,
        width: float,
        style: Qt.PenStyle = Qt.PenStyle.SolidLine,
    ) -> None:
        """Of the generations from `first`. A dense line is plain, since a smooth one is slow."""
        x, y = thinned(first + np.arange(len(values), dtype=float), values, MOST_SMOOTH_POINTS)
        dense = len(x) > MOST_SMOOTH_POINTS
        path = pg.arrayToQPath(self.xs(x), self.ys(y), connect="finite")
        painter.save()
        painter.setClipRect(self.box.adjusted(-9, -3, 9, 3))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, not dense)
        plain = stroke(colour, 2 if width > 2 else 1)
        painter.strokePath(path, plain if dense else stroke(colour, width, style))
        painter.restore()

    def draw_band(
        self, painter: QPainter, x: Floats, one: Floats, other: Floats, colour: QColor
    ) -> None:
        edges = (np.clip(self.ys(each), self.box.top(), self.box.bottom()) for each in (one, other))
        low, high = edges
        painter.fillPath(band(self.xs(x), low, high, MOST_SMOOTH_POINTS), colour)

    def draw_labels(self, painter: QPainter) -> None:
        """Each is as near its line as the others allow. With too little room, the last go."""
        figure, line = self._figure, 0.92 * self._figure.line
        known = [each for each in self._labels if np.isfinite(each.value)]
        labels = sorted(known[: int(self.box.height() / line) + 1], key=lambda each: -each.value)
        wanted = self.ys(np.array([each.value for each in labels]))
        steps = line * np.arange(len(labels))
        down = np.maximum.accumulate(wanted - steps)
        up = np.minimum.accumulate((wanted - steps)[::-1])[::-1]
        lowest = self.box.bottom() - line * (len(labels) - 1)
        places = np.clip((down + up) / 2, self.box.top(), lowest) + steps
        left = self.box.right() + figure.px(13)
        for each, y in zip(labels, places, strict=True):
            place = QRectF(left, y - line / 2, figure.width() - left, line)
            figure.write(painter, place, each.text, colour=each.colour, bold=each.bold)
