"""The plot on the stage, with each line named where it ends."""

import textwrap

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from gadesk.gui.present.surface import DETAIL, NOTE, Colour, Surface, text_width
from gadesk.gui.theme.appearance import mix
from gadesk.gui.widgets.charts import DASHES, band, limits, thinned
from gadesk.gui.widgets.controls import CENTRE, RIGHT
from gadesk.gui.widgets.legend import series_colour
from gadesk.presenters.steps import islands
from gadesk.presenters.views.plot_data import PlotData, PlotLine
from gadesk.presenters.views.ticks import round_ticks
from gadesk.presenters.words import shortened
from gadesk.settings.problem import show_number

MOST_POINTS = 90  # Thick lines through more are slow to draw.
LONGEST_NAME = 15


class BigPlot:
    """Where it is `quiet`, in the strip, it has no axes."""

    def __init__(
        self, surface: Surface, area: QRectF, plot_data: PlotData, quiet: bool = False
    ) -> None:
        self.surface, self.plot_data, self._quiet = surface, plot_data, quiet
        self._size = NOTE if quiet else DETAIL
        self._lines = [*plot_data.others, *filter(None, [plot_data.mean]), plot_data.best]
        self._low, self._high = limits(plot_data.heights)
        levels = round_ticks(
            self._low, self._high, area.height() / 130, False, plot_data.logarithmic
        )
        self._levels = [] if quiet else levels
        left = max((text_width(self._level(each), NOTE) + 20 for each in self._levels), default=0)
        names = max(text_width(*name, True) for line in self._lines for name in self._names(line))
        self.area = area.adjusted(left, 14, -names - 24, -10 if quiet else -50)
        across, up = (
            self.area.width() / plot_data.end,
            self.area.height() / (self._high - self._low),
        )
        self._to_area = QTransform(
            across, 0, 0, -up, self.area.left(), self.area.bottom() + up * self._low
        )

    def _level(self, height: float) -> str:
        return show_number(10**height, 3) if self.plot_data.logarithmic else show_number(height, 7)

    def _names(self, line: PlotLine) -> list[tuple[str, int]]:
        """Lines of text and their sizes. A branch's name is long, so its value goes above it."""
        if not self.plot_data.others:
            return [(f"{line.name} {line.last}".strip(), self._size)]
        name = (
            []
            if self._quiet
            else textwrap.wrap(line.name, LONGEST_NAME, max_lines=2, placeholder="…")
        )
        return [(line.last, self._size), *((part, NOTE) for part in name)]

    def at(self, x: float, y: float) -> QPointF:
        return self._to_area.map(QPointF(x, y))

    def draw(self) -> None:
        surface, plot_data, theme = self.surface, self.plot_data, self.surface.theme
        self._draw_axes()
        best, pale = (
            plot_data.best,
            mix(theme.card, series_colour(surface.appearance, plot_data.best.series), 0.16),
        )
        spread = None if plot_data.worst is None else (best.x, best.y, plot_data.worst)
        for between, colour in (
            (spread, pale),
            (plot_data.gap, mix(theme.card, theme.changed, 0.28)),
        ):
            if between:
                surface.painter.fillPath(self._to_area.map(band(*between, MOST_POINTS)), colour)
        self._draw_marks()
        for line in plot_data.islands:
            x, y = thinned(line.x, line.y, MOST_POINTS)
            path = self._to_area.map(pg.arrayToQPath(x, y, connect="finite"))
            pen = QPen(QColor(islands.colour(line.series)), 2 if self._quiet else 4)
            surface.painter.strokePath(path, pen)
        for line in self._lines:
            self._draw_line(line)
        for fall in plot_data.falls.tolist():
            spot = self.at(best.x[fall], best.y[fall])
            surface.text(QRectF(spot, spot), "▼", self._size - 6, theme.danger, align=CENTRE)
        self._draw_names()

    def _draw_axes(self) -> None:
        surface, area, plot_data = self.surface, self.area, self.plot_data
        for level in self._levels:
            y = self.at(0, level).y()
            surface.line(QLineF(area.left(), y, area.right(), y), surface.theme.border, 1.5)
            surface.note(QRectF(area.left() - 16, y, 0, 0), self._level(level), RIGHT)
        surface.line(QLineF(area.bottomLeft(), area.bottomRight()), surface.theme.border)
        if not self._quiet:
            under = QRectF(area.left(), area.bottom() + 10, 0, 40)
            for tick in round_ticks(0, plot_data.end, area.width() / 200, whole=True):
                surface.note(
                    under.translated(self.at(tick, 0).x() - area.left(), 0), f"{tick:,.0f}", CENTRE
                )
            clear = text_width(f"{plot_data.end:,.0f}", NOTE) / 2 + 20
            surface.note(under.translated(area.width() + clear, 0), plot_data.across)

    def _draw_marks(self) -> None:
        surface, area, plot_data, theme = (
            self.surface,
            self.area,
            self.plot_data,
            self.surface.theme,
        )
        parts = plot_data.others and plot_data.parting is not None
        marks = [(plot_data.parting or 0, "the change")] if parts else plot_data.changes
        for age, (place, name) in enumerate(reversed(marks)):
            x = self.at(place, 0).x()
            surface.line(
                QLineF(x, area.top(), x, area.bottom()), theme.changed, 3 if self._quiet else 5
            )
            if age < 2 and not self._quiet:
                y = (
                    area.top() + 24 + 40 * age
                    if plot_data.downwards
                    else area.bottom() - 26 - 40 * age
                )
                name = shortened(name, 34)
                width = text_width(name, NOTE, True)
                left = x + 14 if x + width < area.right() + 100 else x - 14 - width
                self._caption(QPointF(left, y), name, NOTE, theme.ink, True)
        if plot_data.goal:
            name, height = plot_data.goal
            y, name = self.at(0, height).y(), f"{name} {self._level(height)}"
            surface.line(QLineF(area.left(), y, area.right(), y), theme.faint, 2, DASHES[1])
            early = (
                plot_data.best.x[-1] < plot_data.end / 3
            )  # Then the lines' names are on the left.
            on_right = self._quiet or early
            left = area.right() - text_width(name, NOTE) if on_right else area.left() + 10
            if not (
                self._quiet and plot_data.downwards
            ):  # In the strip, the lines' names are there.
                self._caption(QPointF(left, y - 22), name, NOTE, theme.faint)

    def _caption(
        self, start: QPointF, text: str, size: int, colour: Colour, bold: bool = False
    ) -> None:
        """On a patch of the background, so that no line strikes it out."""
        box, theme = QRectF(0, 0, text_width(text, size, bold), 1.15 * size), self.surface.theme
        box.translate(start - QPointF(0, box.height() / 2))
        self.surface.box(box.adjusted(-5, 0, 5, 0), theme.well if self._quiet else theme.card, 6)
        self.surface.text(box, text, size, colour, bold)

    def _colour(self, line: PlotLine) -> QColor:
        return series_colour(self.surface.appearance, line.series)

    def _draw_line(self, line: PlotLine) -> None:
        mean = line is self.plot_data.mean
        x, y = thinned(line.x, line.y, MOST_POINTS)
        width = (
            (3 if mean else 5) * (1 if self._quiet else 1.6) * (1 if len(x) <= MOST_POINTS else 0.6)
        )
        style = (
            DASHES[2] if mean else DASHES[line.series % len(DASHES) * bool(self.plot_data.others)]
        )
        pen = QPen(
            self._colour(line), width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.BevelJoin
        )
        with self.surface.saved() as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(x) <= MOST_POINTS)
            painter.strokePath(self._to_area.map(pg.arrayToQPath(x, y, connect="finite")), pen)
        if np.isfinite(y[-1]):
            self.surface.dot(self.at(x[-1], y[-1]), 1.3 * width, self._colour(line))

    def _draw_names(self) -> None:
        """Each beside its line's end, moved apart where they would overlap."""
        ends = [
            (self.at(each.x[-1], each.y[-1]), each)
            for each in self._lines
            if np.isfinite(each.y[-1])
        ]
        ends.sort(key=lambda end: end[0].y())
        right, bottom, rows = max((end.x() for end, _ in ends), default=0) + 22, -1e9, []
        for end, line in ends:
            bottom = max(end.y() - 0.6 * self._size, bottom + 4)
            for text, size in self._names(line):
                rows.append((bottom + 0.6 * size, text, size, line))
                bottom += 1.2 * size
        lift = max(bottom - self.area.bottom() - 8, 0)
        for y, text, size, line in rows:
            bold = line is not self.plot_data.mean
            self._caption(QPointF(right, y - lift), text, size, self._colour(line), bold)
