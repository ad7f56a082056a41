"""A table whose first column is a sample of each branch's or arm's line, and its name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape, horizontal
from gadesk.drawing.text import Align, Font
from gadesk.figures.charts.series import SeriesStyle

TableRow = tuple[int | None, Sequence[str]]  # A series' number (None for headings) and its cells.
Block = dict[int, float]  # The columns of numbers that share a line, each with its width.
# In font sizes.
SAMPLE, USUAL_GAP, LEAST_GAP = 2.6, 1.1, 0.55


@dataclass(frozen=True)
class SeriesTable:
    rows: Sequence[TableRow]
    style_of: Callable[[int], SeriesStyle]
    width: float
    font: Font
    leading: float = 1
    widest_gap: float = USUAL_GAP

    @property
    def _line(self) -> int:
        return round(self.leading * self.font.height) + 1

    @cached_property
    def blocks(self) -> tuple[list[Block], bool]:
        """The columns in blocks that fit, one under another, and whether names go above numbers.

        A table that is too wide is closed up, and then folded in two. Names get lines of their own
        only as a last resort, since cut short they could be alike.
        """
        em, columns = self.font.size, zip(*(cells for _, cells in self.rows), strict=True)
        names, *numbers = [self.font.widest(each) for each in columns] or [0]
        gaps = np.linspace(self.widest_gap, LEAST_GAP, 12) * em
        for most_blocks, gap in product((1, 2), gaps.tolist()):
            blocks = _folded([each + gap for each in numbers], self.width - SAMPLE * em - names)
            if blocks and len(blocks) <= most_blocks:
                return blocks, False
        widths = [each + USUAL_GAP * em for each in numbers]
        return _folded(widths, max([self.width, *widths])), True

    @property
    def height(self) -> int:
        blocks, names_above = self.blocks
        name_lines = sum(bool(cells[0]) for _, cells in self.rows) if names_above else 0
        return self._line * len(blocks) * (len(self.rows) + name_lines)

    def shapes(self) -> list[Shape]:
        (blocks, names_above), font, em = self.blocks, self.font, self.font.size
        shapes: list[Shape] = []
        line = Rect(0, 0, self.width, self._line)
        for block, (series, (name, *numbers)) in product(blocks, self.rows):
            ink, x = "faint" if series is None else "ink", self.width - sum(block.values())
            sample, for_name = (line if names_above else line._replace(width=x)).split_left(
                SAMPLE * em
            )
            if series is not None:
                colour, dashes = self.style_of(series)
                shapes.append(
                    horizontal(
                        sample.inset(1, 0, em / 2, 0), line.centre[1], colour, em / 5, dashes
                    )
                )
            shapes.append(font.write_in(for_name, name, ink))
            if names_above and name:
                line = line.moved(0, line.height)
            for place, width in block.items():
                shapes.append(
                    font.write_in(
                        line._replace(left=x, width=width), numbers[place], ink, Align.RIGHT
                    )
                )
                x += width
            line = line.moved(0, line.height)
        return shapes


def _folded(widths: list[float], room: float) -> list[Block]:
    """The fewest blocks of about as many columns each that fit the room, or none if none do."""
    for count in range(1, max(len(widths), 1) + 1):
        parts = np.array_split(range(len(widths)), count)
        blocks = [{int(place): widths[place] for place in part} for part in parts]
        if all(sum(block.values()) <= room for block in blocks if block):
            return blocks
    return []
