"""Painting the wheel, at any size. A turn is a share of the full circle, clockwise from the top."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPen

from gadesk.engine.arrays import Flags, Floats, Ints
from gadesk.engine.effects.picks import EvenPointers, RouletteSpins, Tournaments
from gadesk.gui.painting.genes import as_image, fitness_pixels
from gadesk.gui.theme.appearance import Appearance, TextSize, sized
from gadesk.gui.widgets.controls import CENTRE, LOOSE
from gadesk.presenters import words
from gadesk.presenters.views.grid_rows import MATE_TINTS
from gadesk.session.frame import Frame

MOST_SMOOTH_SLICES = 60  # On screen, more than this are filled as one image, which is quicker.
MOST_DRAWN_SLICES = 120  # More than this have no lines between them.
MOST_MARKS = 240
# As shares of the radius: the hole in the inner wheel, its edge, and the outer ring's start.
HOLE, HUB, RING = 0.21, 0.4, 0.44
PULLED_OUT = 0.05
STRAIGHT_ENOUGH = 6  # Degrees of an arc.
MARBLE_LEVELS = 3


@lru_cache(maxsize=4)
def _turns(side: int) -> tuple[np.ndarray, int]:
    """For each pixel of a square, which of many thin sectors it is in."""
    offsets = np.arange(side) - (side - 1) / 2
    turns = np.arctan2(offsets[None, :], -offsets[:, None]) / math.tau % 1
    sectors = 4 * side
    return np.minimum(turns * sectors, sectors - 1).astype(np.intp), sectors


class WheelPainting:
    def __init__(
        self,
        appearance: Appearance,
        area: QRectF,
        frame: Frame,
        ranked: bool = False,
        margin: float | None = None,
        island: int = 0,
    ) -> None:
        self.appearance, self.frame, self.centre = appearance, frame, area.center()
        half = min(area.width(), area.height()) / 2
        self.marble = max(appearance.size(TextSize.TINY) / 2 + 3, half / 17)
        self.radius = max(
            half - (2 * self.marble + 3 + half / 30 if margin is None else margin), 10
        )
        rows = frame.scene.island_rankings[island]
        self.order: Ints = rows if ranked else np.sort(rows)
        self._places = np.full(len(frame.parents.values), -1)  # Other islands' rows have none.
        self._places[self.order] = np.arange(len(rows))
        self._mates = [row for row in frame.mates if self.holds(row)]
        self.marked: dict[int, QColor] = {}  # Slices with a colour of their own.

    def holds(self, row: int) -> bool:
        return row < len(self._places) and bool(self._places[row] >= 0)

    def middle(self, chances: Floats, row: int, reach: float) -> QPointF:
        """Of a row's slice, at this share of the radius."""
        place = self._places[row]
        return self.point(float(self.edges(chances)[place : place + 2].mean()), reach * self.radius)

    def edges(self, chances: Floats) -> Floats:
        """Where the slices start and end, in the order that they are drawn."""
        return np.concatenate([[0], np.cumsum(chances[self.order])])

    def point(self, turn: float, radius: float) -> QPointF:
        angle = turn * math.tau
        return self.centre + QPointF(radius * math.sin(angle), -radius * math.cos(angle))

    def row_at(self, point: QPointF, chances: Floats, inner: Floats | None) -> int | None:
        offset = point - self.centre
        distance = math.hypot(offset.x(), offset.y())
        if distance > self.radius:
            return None
        edges = self.edges(inner if inner is not None and distance < HUB * self.radius else chances)
        turn = math.atan2(offset.x(), -offset.y()) / math.tau % 1
        return int(self.order[edges[1:-1].searchsorted(turn, "right")])

    def _sector(self, start: float, end: float, inner: float, outer: float) -> QPainterPath:
        x, y, sweep = self.centre.x(), self.centre.y(), 360 * (end - start)
        path = QPainterPath(self.point(start, outer))
        if sweep < STRAIGHT_ENOUGH:  # Corners are quicker than arcs, and far smaller in a PDF.
            for turn, radius in ((end, outer), (end, inner), (start, inner)):
                path.lineTo(self.point(turn, radius))
            return path
        path.arcTo(x - outer, y - outer, 2 * outer, 2 * outer, 90 - 360 * start, -sweep)
        if inner:
            path.arcTo(x - inner, y - inner, 2 * inner, 2 * inner, 90 - 360 * end, sweep)
        else:
            path.lineTo(x, y)
        path.closeSubpath()
        return path

    # Slices

    def draw_slices(
        self,
        painter: QPainter,
        chances: Floats,
        inner: Floats | None = None,
        name: str = "",
        opened: float = 1,
        lit: int | None = None,
        labelled: bool = True,
    ) -> None:
        """`inner` is a wheel to compare with. It has a `name`, and opens from 0 to 1."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        hub = 0 if inner is None else opened * self.radius
        self._draw_ring(painter, self.edges(chances), RING * hub, self.radius, lit)
        if inner is not None:
            font = sized(round(self.radius / (9 if len(name) < 4 else 11)))
            fits = font.pixelSize() >= 0.85 * self.appearance.smallest
            self._draw_ring(painter, self.edges(inner), HOLE * hub * fits, HUB * hub, lit)
            painter.setFont(font)
            painter.setPen(QColor(self.appearance.theme.faint))
            painter.drawText(QRectF(self.centre, self.centre), CENTRE | LOOSE, name * fits)
        if labelled:
            self._draw_labels(painter, chances, RING * hub)

    def _colour(self, row: int) -> QColor:
        theme, mates = self.appearance.theme, self.frame.mates
        if row in mates:
            return theme.tint(MATE_TINTS[mates.index(row)])
        return self.marked.get(row, theme.fitness(self.frame.scene.shades[row]))

    def _draw_ring(
        self, painter: QPainter, edges: Floats, inner: float, outer: float, lit: int | None
    ) -> None:
        theme, count, bounds = self.appearance.theme, len(edges) - 1, edges.tolist()

        def sector(row: int, reach: float = outer) -> QPainterPath:
            place = self._places[row]
            return self._sector(bounds[place], bounds[place + 1], inner, reach)

        if count > (MOST_DRAWN_SLICES if self.appearance.printing else MOST_SMOOTH_SLICES):
            self._draw_crowd(painter, edges, inner, outer)
        else:
            for row in self.order.tolist():
                painter.fillPath(sector(row), theme.fitness(self.frame.scene.shades[row]))
        if 1 < count <= MOST_DRAWN_SLICES:
            painter.setPen(
                QPen(QColor(theme.card), max(outer / (130 if count <= 40 else 400), 0.5))
            )
            outwards = np.column_stack([np.sin(edges * math.tau), -np.cos(edges * math.tau)])
            spokes = np.hstack([outwards * inner, outwards * outer]) + self.centre.toTuple() * 2
            painter.drawLines([QLineF(*ends) for ends in spokes.tolist()])
        for mate in (*self.marked, *self._mates):
            painter.setPen(QPen(self._colour(mate), max(outer / 130, 1)))
            painter.setBrush(self._colour(mate))
            painter.drawPath(sector(mate, outer * (1 + PULLED_OUT * (outer == self.radius))))
        if lit is not None and self.holds(lit):
            painter.strokePath(sector(lit), QPen(QColor(theme.ink), self.appearance.px(2.5)))

    def _draw_crowd(self, painter: QPainter, edges: Floats, inner: float, outer: float) -> None:
        sector_of_pixel, sectors = _turns(2 * int(self.radius) + 2)
        places = edges[1:-1].searchsorted((np.arange(sectors) + 0.5) / sectors, "right")
        colours = fitness_pixels(self.appearance.theme, self.frame.scene.shades[self.order[places]])
        image = as_image(colours[sector_of_pixel])
        brush = painter.brush()
        brush.setTextureImage(image)
        painter.setBrushOrigin(self.centre - QPointF(image.width(), image.height()) / 2)
        painter.fillPath(self._sector(0, 1, inner, outer), brush)

    def _draw_labels(self, painter: QPainter, chances: Floats, inner: float) -> None:
        """On every slice that has room: its number, and its chance too if that fits."""
        edges, size = (
            self.edges(chances),
            max(self.appearance.size(TextSize.SMALL), self.radius / 10.5),
        )
        fonts = sized(round(size), bold=True), sized(round(size))
        metrics = QFontMetrics(fonts[0])
        roomy: Flags = np.diff(edges) * math.tau * 0.8 * self.radius >= metrics.ascent()
        for place in np.flatnonzero(roomy).tolist():
            start, end, row = edges[place], edges[place + 1], int(self.order[place])
            slice_ = self._sector(start, end, inner, self.radius + 1)
            both = [words.parent(row), words.percent(chances[row])]
            for lines, reach in ((both, 0.72), (both, 0.8), (both[:1], 0.8)):
                width = max(map(metrics.horizontalAdvance, lines))
                box = QRectF(0, 0, 0.94 * width, metrics.height() * (len(lines) - 0.4))
                box.moveCenter(self.point((start + end) / 2, reach * self.radius))
                if end - start > 0.999 or slice_.contains(box):
                    painter.setPen(self.appearance.theme.ink_on(self._colour(row)))
                    for line, (text, font) in enumerate(zip(lines, fonts, strict=False)):
                        painter.setFont(font)
                        shift = (line - (len(lines) - 1) / 2) * metrics.height()
                        painter.drawText(box.translated(0, shift), CENTRE | LOOSE, text)
                    break

    # Picks

    def draw_picks(self, painter: QPainter, chances: Floats, rolled: float = 1) -> None:
        """The picks so far. The latest marble has `rolled` so much of its way."""
        frame, picks = self.frame, self.frame.record.picks
        if not isinstance(picks, RouletteSpins):
            if self._mates:
                self._draw_contestants(painter, self.edges(chances))
            return
        spins, turns, pointers = frame.spins, self.turns_of(picks), isinstance(picks, EvenPointers)
        # SUS is one spin, so all of its pointers are there from the start.
        made = (
            np.arange(len(turns)) if pointers else np.array(spins[: len(spins) - (rolled < 1)], int)
        )
        earlier = turns[made[self._places[picks.rows.take(made)] >= 0]]
        faint = QColor(self.appearance.theme.faint)
        painter.setPen(QPen(faint, self.marble / 7) if pointers else Qt.PenStyle.NoPen)
        painter.setBrush(faint)
        dot = self.marble * (0.34 if len(turns) <= 60 else 0.18)
        for turn in earlier.tolist() if len(earlier) <= MOST_MARKS else ():
            if pointers:
                ends = (self.point(turn, self.radius + self.marble * each) for each in (-0.4, 0.9))
                painter.drawLine(*ends)
            else:
                painter.drawEllipse(self.point(turn, self.radius + 1.7 * dot), dot, dot)
        for spin in frame.spins_in_hand if self._mates else ():
            travel = 0 if pointers or spin != spins[-1] else 1 - rolled
            self._draw_badge(painter, turns[spin] - 1.25 * travel, spin % 2)

    def turns_of(self, picks: RouletteSpins) -> Floats:
        """When the slices are put in another order, each marble goes with its slice."""
        chances, rows = self.frame.scene.odds.chances, picks.rows.ravel()
        starts = chances.reshape(-1, len(self.order)).cumsum(axis=1).ravel() - chances
        moved = self.edges(chances)[self._places] - starts
        return np.asarray(picks.turns.ravel() + moved[rows])

    def draw_marbles(self, painter: QPainter, turns: Floats, changed: Flags) -> None:
        """Every marble, stacked outwards where they crowd, and solid if it has changed hands."""
        theme, size = self.appearance.theme, self.marble * (0.62 if len(turns) <= 60 else 0.34)
        if len(turns) > MOST_MARKS:
            painter.setPen(QPen(QColor(theme.changed), size / 2))
            for turn in np.unique(turns[changed].round(3)).tolist():
                painter.drawLine(
                    self.point(turn, self.radius + 6), self.point(turn, self.radius + 30)
                )
            return
        apart, latest = 2.2 * size / (math.tau * self.radius), [-1.0] * MARBLE_LEVELS
        painter.setPen(QPen(QColor(theme.ink), size / 6))
        for index in turns.argsort().tolist():
            free = (level for level, last in enumerate(latest) if turns[index] - last >= apart)
            level = next(free, int(np.argmin(latest)))
            latest[level] = turns[index]
            painter.setBrush(QColor(theme.changed if changed[index] else theme.card))
            centre = self.point(turns[index], self.radius + size * (1.5 + 2.2 * level))
            painter.drawEllipse(centre, size, size)

    def _draw_contestants(self, painter: QPainter, edges: Floats) -> None:
        frame, picks, size = self.frame, self.frame.record.picks, self.marble * 0.6
        middles = ((edges[:-1] + edges[1:]) / 2)[self._places]
        for spin in frame.spins_in_hand[-1:] if frame.picking else frame.spins_in_hand:
            painter.setPen(QPen(self.appearance.theme.tint(MATE_TINTS[spin % 2]), size / 3))
            painter.setBrush(QColor(self.appearance.theme.card))
            for entrant in (
                picks.contestants[divmod(spin, 2)] if isinstance(picks, Tournaments) else ()
            ):
                rim, centre = (self.point(middles[entrant], self.radius + r) for r in (0, 2 * size))
                painter.drawLine(QLineF(rim, centre))
                painter.drawEllipse(centre, size, size)
        for side, mate in enumerate(frame.mates):
            # Set apart, in case one individual has won both tournaments.
            apart = (2 * side - 1) * self.marble / (math.tau * self.radius)
            self._draw_badge(painter, middles[mate] + apart * (frame.mates == [mate, mate]), side)

    def _draw_badge(self, painter: QPainter, turn: float, side: int) -> None:
        theme, size = self.appearance.theme, self.marble
        centre = self.point(turn, self.radius * (1 + 0.8 * PULLED_OUT) + size)
        painter.setPen(QPen(QColor(theme.ink), size / 6))
        painter.drawLine(self.point(turn, self.radius - size / 2), centre)
        painter.setPen(QPen(QColor(theme.card), size / 8))
        painter.setBrush(theme.tint(MATE_TINTS[side]))
        painter.drawEllipse(centre, size, size)
        painter.setFont(sized(round(1.25 * size), bold=True))
        painter.drawText(QRectF(centre, centre), CENTRE | LOOSE, "AB"[side])
