"""One wheel's slices: each individual's chance, in the colour of its fitness."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from gadesk.drawing.colours import fitness_colour, ink_on
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Lines, Polygons, Shape, circle
from gadesk.drawing.sizes import Sizes, TextSize
from gadesk.drawing.text import Align, Font
from gadesk.engine.arrays import Floats
from gadesk.figures.wheel.geometry import WheelGeometry
from gadesk.presenters import words

MOST_PARTED = 120  # More slices than this have no lines between them.
MOST_DRAWN = 360  # Of more, each thin sector takes the colour of the slice that it starts in.
# As shares of the radius: the hole in the inner wheel, its edge, and the outer ring's start.
HOLE, HUB, RING = 0.21, 0.4, 0.44
PULLED_OUT = 0.05


@dataclass(frozen=True, eq=False)
class InnerWheel:
    """Other chances to compare with, such as those before scaling."""

    chances: Floats
    name: str
    opened: float = 1  # It grows from 0 to 1.


@dataclass(frozen=True, eq=False)
class Slices:
    wheel: WheelGeometry
    chances: Floats
    shades: Floats
    sizes: Sizes
    inner: InnerWheel | None = None
    marked: Mapping[int, str] = field(default_factory=dict)  # Rows with a colour of their own.
    lit: int | None = None

    @property
    def ring_start(self) -> float:
        return RING * self.wheel.radius * self.inner.opened if self.inner else 0

    def row_at(self, x: float, y: float) -> int | None:
        turn, distance = self.wheel.polar(x, y)
        if distance > self.wheel.radius:
            return None
        in_hub = distance < HUB * self.wheel.radius
        edges = self.wheel.edges(self.inner.chances if self.inner and in_hub else self.chances)
        return int(self.wheel.order[edges[1:-1].searchsorted(turn, "right")])

    @property
    def _name_font(self) -> Font | None:
        """For the inner wheel's name, if that would be large enough to read."""
        if self.inner is None:
            return None
        size = round(self.wheel.radius / (9 if len(self.inner.name) < 4 else 11))
        return self.sizes.font().sized(size) if size >= 0.85 * self.sizes.smallest else None

    def shapes(self) -> list[Shape]:
        shapes = [shape for ring in self._rings() for shape in self._ring(*ring)]
        if self.inner and (font := self._name_font):
            x, y = self.wheel.centre.tolist()
            shapes.append(font.write(self.inner.name, x, y, "faint", Align.CENTRE))
        return shapes

    def _colour(self, row: int) -> str:
        return self.marked.get(row) or fitness_colour(self.shades[row])

    def _ring(self, edges: Floats, inner: float, outer: float) -> list[Shape]:
        wheel, count = self.wheel, len(self.wheel.order)
        shapes = self._fills(edges, inner, outer)
        # The fills are not antialiased, so their edges are covered by lines that are.
        width = max(outer / (130 if count <= 40 else 400), 0.8)
        shapes += [circle(wheel.centre, rim, "", "card", 2) for rim in (inner, outer) if rim]
        if 1 < count <= MOST_PARTED:
            shapes.append(Lines(wheel.spokes(edges[:-1], inner, outer), "card", width))
        return shapes

    def _rings(self) -> list[tuple[Floats, float, float]]:
        """The outer and any inner wheel: its edges, and the radii that it lies between."""
        wheel, inner = self.wheel, self.inner
        rings = [(wheel.edges(self.chances), self.ring_start, wheel.radius)]
        if inner:
            hub = wheel.radius * inner.opened
            rings.append(
                (wheel.edges(inner.chances), HOLE * hub if self._name_font else 0, HUB * hub)
            )
        return rings

    def marks(self) -> list[Shape]:
        """The marked slices, which also stand out, and an outline round the lit one."""
        wheel, shapes = self.wheel, list[Shape]()
        for edges, inner, outer in self._rings():
            reach = outer * (1 + PULLED_OUT) if outer == wheel.radius else outer
            for row in filter(wheel.holds, self.marked):
                sector, colour = wheel.sector(edges, row, inner, reach), self.marked[row]
                shapes.append(Polygons([sector], colour, colour, max(outer / 130, 1)))
            if self.lit is not None and wheel.holds(self.lit):
                sector = wheel.sector(edges, self.lit, inner, outer)
                shapes.append(Polygons([sector], "", "ink", self.sizes.px(2.5)))
        return shapes

    def _fills(self, edges: Floats, inner: float, outer: float) -> list[Shape]:
        rows = self.wheel.order
        if len(rows) > MOST_DRAWN:
            degrees = np.linspace(0, 1, min(MOST_DRAWN, int(1.5 * outer) + 12) + 1)
            rows, edges = rows[edges[1:-1].searchsorted(degrees[:-1], "right")], degrees
        outlines: dict[str, list[Floats]] = {}
        sectors = self.wheel.sectors(edges, inner, outer)
        for shade, sector in zip(self.shades[rows].tolist(), sectors, strict=True):
            outlines.setdefault(fitness_colour(shade), []).append(sector)
        return [Polygons(own, colour, smooth=False) for colour, own in outlines.items()]

    def labels(self, marked_only: bool = False) -> list[Shape]:
        """On every slice that has room: its number, and its chance too if that fits."""
        wheel, edges = self.wheel, self.wheel.edges(self.chances)
        size = round(max(self.sizes.size(TextSize.SMALL), wheel.radius / 10.5))
        fonts = self.sizes.font().sized(size, bold=True), self.sizes.font().sized(size)
        pitch, shapes = fonts[0].height, list[Shape]()
        for place in np.flatnonzero(
            np.diff(edges) * math.tau * 0.8 * wheel.radius >= size
        ).tolist():
            start, end, row = edges[place], edges[place + 1], int(wheel.order[place])
            if marked_only and row not in self.marked:
                continue
            both = [words.parent(row), words.percent(self.chances[row])]
            for lines, reach in ((both, 0.72), (both, 0.8), (both[:1], 0.8)):
                x, y = wheel.point((start + end) / 2, reach * wheel.radius).tolist()
                box = Rect.around(x, y, 0.94 * fonts[0].widest(lines), pitch * (len(lines) - 0.5))
                if self._is_in_slice(box, start, end):
                    top, ink = y - pitch * (len(lines) - 1) / 2, ink_on(self._colour(row))
                    for at, (text, font) in enumerate(zip(lines, fonts, strict=False)):
                        line = Rect.around(x, top + at * pitch, font.width(text), size)
                        shapes.append(font.write_in(line, text, ink, Align.CENTRE))
                    break
        return shapes

    def _is_in_slice(self, box: Rect, start: float, end: float) -> bool:
        corners = [
            self.wheel.polar(x, y) for x in (box.left, box.right) for y in (box.top, box.bottom)
        ]
        return end - start > 0.999 or all(
            start <= turn <= end and self.ring_start <= distance <= self.wheel.radius + 1
            for turn, distance in corners
        )
