"""Where each position's genes go. Rows share their columns, so that a gene falls straight down."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape, bar
from gadesk.drawing.text import Align, Font
from gadesk.engine.arrays import Floats, Ints
from gadesk.figures.charts.ticks import numbered
from gadesk.presenters.pictures import Pointed
from gadesk.session.frame import Individual


@dataclass(frozen=True, eq=False)
class GeneColumns:
    positions: Ints  # Those that are shown, in order.
    lefts: Floats
    pitch: float
    gap: float = 1  # The part of the pitch that is left between two cells.

    @classmethod
    def evenly(cls, shown: range, left: float, pitch: float, gap: float = 1) -> "GeneColumns":
        positions = np.arange(shown.start, shown.stop)
        return cls(positions, left + pitch * np.arange(len(shown), dtype=float), pitch, gap)

    @property
    def left(self) -> float:
        return float(self.lefts[0])

    @property
    def right(self) -> float:
        return float(self.lefts[-1]) + self.pitch

    @property
    def cell_width(self) -> float:
        return self.pitch - self.gap

    @cached_property
    def _places(self) -> dict[int, int]:
        return {position: place for place, position in enumerate(self.positions.tolist())}

    def __contains__(self, position: int) -> bool:
        return position in self._places

    def cell(self, position: int, top: float, height: float) -> Rect:
        return Rect(float(self.lefts[self._places[position]]), top, self.cell_width, height)

    def strip(self, top: float, height: float) -> Rect:
        return Rect(self.left, top, self.right - self.left, height)

    def position_at(self, x: float) -> int | None:
        if not self.left <= x < self.right:
            return None
        return int(self.positions[self.lefts.searchsorted(x, "right") - 1])


@dataclass(frozen=True)
class GeneTargets:
    """One individual's row, in which each gene can be pointed at."""

    columns: GeneColumns
    box: Rect
    individual: Individual

    def at(self, x: float, y: float) -> Pointed | None:
        inside = self.box.holds(x, y)
        return Pointed(self.individual, self.columns.position_at(x)) if inside else None

    def regions(self) -> Iterator[tuple[Shape, object]]:
        yield bar(self.box, ""), self.individual


def locus_numbers(
    columns: GeneColumns,
    length: int,
    line: Rect,
    font: Font,
    stressed: Iterable[int] = (),
    usual: Sequence[int] | None = None,
) -> list[Shape]:
    """The numbers of as many columns as have room. The `stressed` ones come first, in bold."""
    bold, stressed = font.sized(font.size, bold=True), list(stressed)
    room = bold.width(str(length)) if stressed else font.width(str(length))
    if usual is None:
        usual = numbered(length, columns.pitch, room)
    shapes: list[Shape] = []
    taken: list[float] = []
    for position in (each for each in (*stressed, *usual) if each in columns):
        x, y = columns.cell(position, line.top, line.height).centre
        if all(abs(x - other) >= 1.25 * room for other in taken):
            taken.append(x)
            own, colour = (bold, "ink") if position in stressed else (font, "faint")
            shapes.append(own.write(str(position + 1), x, y, colour, Align.CENTRE))
    return shapes
