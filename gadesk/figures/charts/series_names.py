"""The names of a line chart's series: their text, their size, and their shapes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from gadesk.drawing.geometry import points
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Circles, Lines, Shape, circle, line
from gadesk.drawing.text import Font, TextShape
from gadesk.engine.arrays import Floats
from gadesk.figures.charts.axes import Axes
from gadesk.figures.charts.curves import thinned
from gadesk.figures.charts.line_labels import Place, Size, at_line_ends, beside_lines
from gadesk.figures.charts.series import ChartSeries
from gadesk.presenters.comparisons.charts import MOST_LINES

MOST_BESIDE = 8  # More lines than these are named in a margin.
WIDEST_MARGIN = 0.45  # Of the chart.
UNDERLINE = 0.35  # In font sizes.
Rows = list[tuple[str, Font]]  # The lines of text of one name.


@dataclass(frozen=True)
class PlacedName:
    rows: Rows
    place: Place
    underlined: bool


class SeriesNames:
    def __init__(
        self, series: Sequence[ChartSeries], font: Font, size: float, beside: bool
    ) -> None:
        self._named = {index: each for index, each in enumerate(series) if each.name}
        self._font, self._size, self._beside = font, size, beside
        self._gap = font.size * (1.5 if beside else 0.9)  # From the lines' ends.
        # Where colour alone does not tell whose a name is, it is underlined with the dashes.
        colours = {each.colour for each in self._named.values()}
        self._underlined = beside and len(colours) < len(self._named)

    def _rows(self, series: ChartSeries, size: float, broken: bool = False) -> Rows:
        first, comma, rest = series.name.partition(", ")
        parts = [f"{first},", rest] if broken and comma else [series.name]
        large, small = (self._font.styled(scale, series.bold) for scale in (size, 1))
        return [(part, large) for part in parts] + [(note, small) for note in series.notes]

    def _size_of(self, rows: Rows) -> Size:
        underline = UNDERLINE * rows[0][1].size if self._underlined else 0
        height = sum(font.height for _, font in rows) + underline
        return max(font.width(text) for text, font in rows), height

    def _pixels(self, index: int, axes: Axes) -> Floats:
        series = self._named[index]
        pixels = axes.points(*thinned(series.x, series.y, 500))
        return np.asarray(pixels[np.isfinite(pixels[:, 1])])

    def beside_lines(self, axes: Axes) -> dict[int, PlacedName]:
        """Empty if the chart is too crowded. A name is broken in two before it is made smaller."""
        if len(self._named) > MOST_BESIDE:
            return {}
        lines = [self._pixels(index, axes) for index in self._named]
        tried: list[list[Rows]] = []
        for size, broken in product((self._size, 1), (False, True)):
            names = [self._rows(series, size, broken) for series in self._named.values()]
            if names in tried:
                continue
            tried.append(names)
            sizes = [self._size_of(rows) for rows in names]
            if places := beside_lines(lines, sizes, axes.area, self._font.size):
                return {
                    index: PlacedName(rows, place, self._underlined)
                    for index, rows, place in zip(self._named, names, places, strict=True)
                }
        return {}

    def _rows_at_ends(self) -> dict[int, Rows]:
        size = 1 if self._beside else self._size
        return {index: self._rows(series, size) for index, series in self._named.items()}

    def margin(self, box: Rect) -> float:
        """The room that `at_ends` needs to the right of the axes."""
        widths = [self._size_of(rows)[0] for rows in self._rows_at_ends().values()]
        return min(max(widths), WIDEST_MARGIN * box.width) + self._gap if widths else 0

    def at_ends(self, axes: Axes, box: Rect) -> dict[int, PlacedName]:
        """In one column, just past the line that goes furthest."""
        names = self._rows_at_ends()
        lines = {index: self._pixels(index, axes) for index in names}
        lines = {index: path for index, path in lines.items() if len(path)}
        if not lines:
            return {}
        left = max(path[-1, 0] for path in lines.values()) + self._gap
        top, bottom = axes.area.top - self._font.size / 2, axes.area.bottom + self._font.size / 4
        margin = Rect.between((left, top), (box.right, bottom))
        sizes = {index: self._size_of(names[index]) for index in lines}
        heights = np.cumsum([height for _, height in sizes.values()])
        kept = self._kept(lines, int((heights <= margin.height).sum()))
        if not kept:
            return {}
        _, first_font = names[kept[0]][0]
        places = at_line_ends(
            [lines[n] for n in kept], [sizes[n] for n in kept], margin, first_font.height
        )
        if not self._beside:
            places = [Place(place.box) for place in places]
        return {
            index: PlacedName(names[index], place, self._underlined)
            for index, place in zip(kept, places, strict=True)
        }

    def _kept(self, lines: dict[int, Floats], count: int) -> list[int]:
        """The first that fit. Among rivals none is first, so they are spread from top to bottom."""
        if not self._beside:
            return list(lines)[:count]
        ranked = sorted(lines, key=lambda n: (lines[n][-1, 1], lines[n][:, 1].mean()))
        picks = np.linspace(0, len(ranked) - 1, min(count, MOST_LINES)).round().astype(int)
        return [ranked[pick] for pick in picks]


def name_shapes(name: PlacedName, series: ChartSeries, font: Font, patch: str) -> list[Shape]:
    box, colour, em = name.place.box, series.colour, font.size
    shapes: list[Lines | Circles | TextShape] = []
    if name.place.tie:
        leader = _leader(name.place.tie, box)
        shapes.append(line(leader, colour, max(em / 14, 1)))
        shapes.append(circle(leader[0], em / 6, colour))
    top = box.top
    for text, row_font in name.rows:
        shown = row_font.elided(text, box.width)
        shapes.append(
            row_font.write(shown, box.left, top + row_font.height / 2, colour, patch=patch)
        )
        top += row_font.height
    if name.underlined:
        underline = points([box.left, box.right], top + em / 20)
        shapes.append(line(underline, colour, em / 7, series.dashes))
    if series.opacity < 1:
        return [replace(shape, opacity=series.opacity) for shape in shapes]
    return [*shapes]


def _leader(start: tuple[float, float], box: Rect) -> Floats:
    """From a point to the nearest side of a box."""
    x, y = start
    if box.left <= x <= box.right:
        return np.array([start, (x, min(max(y, box.top), box.bottom))])
    return np.array([start, (box.left - 2 if x < box.left else box.right + 2, box.centre[1])])
