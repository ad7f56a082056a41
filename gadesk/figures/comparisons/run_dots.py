"""A row for each arm: a dot for each run, and the median with its range."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gadesk.drawing.colours import pale
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Circles, Shape, bar, circle, horizontal, vertical
from gadesk.drawing.text import Align, Font
from gadesk.engine.arrays import Floats
from gadesk.figures.charts.axes import Scale
from gadesk.figures.charts.curves import limits
from gadesk.figures.charts.series import SeriesStyle
from gadesk.figures.comparisons.title import TITLE_HEIGHT, chart_title
from gadesk.presenters.comparisons.charts import MOST_LINES, ArmRow, ArmRows

MOST_DOTS = 6_000
GOLDEN = 0.6180339887  # Spreads any number of dots evenly across a row.
# In font sizes.
HEAD, FOOT, TEXT_LINE = 3.5, 1.8, 1.4
TALLEST, WIDEST_SPREAD, OFF_SCALE_WIDTH = 16, 6, 2.2
NAME = 1.2
Dot = tuple[int, int]  # An arm and a seed.


@dataclass(frozen=True)
class RowPlaces:
    track: Rect  # Where its dots are.
    name: Rect
    median: Rect


@dataclass(frozen=True, eq=False)
class RunDots:
    shown: ArmRows
    box: Rect
    font: Font

    # Layout

    def _text_widths(self, size: float) -> tuple[float, float]:
        """Of the names and of the medians."""
        rows, font = self.shown.rows, self.font.styled(size)
        names = font.styled(bold=True).widest(row.name for row in rows)
        return names + 1, font.widest(row.figure for row in rows) + 1

    @cached_property
    def names_above(self) -> bool:
        """Whether names are over their rows, being too long to go before them."""
        return sum(self._text_widths(NAME)) > 0.44 * self.box.width

    @property
    def _long(self) -> bool:
        """Then the foot may be out of sight, so the scale is also at the head."""
        return len(self.shown.rows) > MOST_LINES

    @property
    def _head(self) -> float:
        return (HEAD + 1.5 if self._long else HEAD) * self.font.size

    @property
    def least_height(self) -> float:
        rows = len(self.shown.rows) * (2.5 if self.names_above else 1.5)
        return self._head + (rows + FOOT) * self.font.size

    @property
    def _area(self) -> Rect:
        return self.box.inset(0, self._head, 0, FOOT * self.font.size)

    @property
    def _pitch(self) -> float:
        return min(self._area.height / max(len(self.shown.rows), 1), TALLEST * self.font.size)

    @cached_property
    def _row_font(self) -> Font:
        em = self.font.size
        tall = self._pitch > (3.2 if self.names_above else 1.9) * em
        wide = sum(self._text_widths(NAME)) + em / 2 <= self.box.width
        return self.font.styled(NAME if tall and wide else 1)

    @cached_property
    def _between_texts(self) -> Rect:
        em = self.font.size
        if self.names_above:
            return self._area.inset(em / 2, 0, em / 2, 0)
        names, medians = self._text_widths(self._row_font.size / em)
        return self._area.inset(names + em, 0, medians + em, 0)

    @cached_property
    def _outcomes(self) -> Floats:
        return np.concatenate([[], *(row.outcomes for row in self.shown.rows)])

    @cached_property
    def off_scale(self) -> Rect | None:
        """For the runs that have no place on the scale, such as those that never got there."""
        room, width = self._between_texts, OFF_SCALE_WIDTH * self.font.size
        return (
            room._replace(left=room.right - width, width=width)
            if np.isinf(self._outcomes).any()
            else None
        )

    @cached_property
    def x(self) -> Scale:
        shown, room = self.shown, self._between_texts
        low, high = limits(np.log10(self._outcomes) if shown.logarithmic else self._outcomes)
        end = self.off_scale.left - 0.6 * self.font.size if self.off_scale else room.right
        end = max(end, room.left + 1)
        return Scale(0 if shown.from_zero else low, high, room.left, end, shown.logarithmic)

    @cached_property
    def places(self) -> list[RowPlaces]:
        area, em, x, pitch = self._area, self.font.size, self.x, self._pitch
        _, medians = self._text_widths(self._row_font.size / em)
        words = 1.35 * self._row_font.size if self.names_above else 0
        spread, places = min(0.62 * (pitch - words), WIDEST_SPREAD * em), []
        for top in area.top + pitch * np.arange(len(self.shown.rows)):
            if self.names_above:
                name = Rect(
                    area.left,
                    top + (pitch - words - spread) / 4,
                    area.width - medians - em / 2,
                    words,
                )
                track_top = name.bottom + 0.2 * em
            else:
                name = Rect(area.left, top + (pitch - spread) / 2, x.start - area.left - em, spread)
                track_top = name.top
            track = Rect(x.start, track_top, x.end - x.start, spread)
            places.append(
                RowPlaces(track, name, name._replace(left=area.right - medians, width=medians))
            )
        return places

    @property
    def _seeds_shown(self) -> int:
        return MOST_DOTS // max(len(self.shown.rows), 1)

    @cached_property
    def dots(self) -> Floats:
        """(n, 4): x, y, arm and seed, with each row from left to right."""
        rows = zip(self.shown.rows, self.places, strict=True)
        return np.concatenate(
            [np.zeros((0, 4)), *(self._dots_of(row, at.track) for row, at in rows)]
        )

    def _dots_of(self, row: ArmRow, track: Rect) -> Floats:
        seeds, outcomes = row.seeds[: self._seeds_shown], row.outcomes[: self._seeds_shown]
        across = self.x(outcomes)
        if off_scale := self.off_scale:
            scatter = 0.15 + 0.7 * ((seeds % 997) ** 2 * GOLDEN % 1)
            across = np.where(
                np.isinf(outcomes), off_scale.left + off_scale.width * scatter, across
            )
        down = track.top + track.height * (seeds * GOLDEN % 1)
        dots = np.column_stack([across, down, np.full(len(seeds), row.arm), seeds])
        return dots[np.argsort(across, kind="stable")]

    # Pointing

    def index_of(self, dot: Dot | None) -> int | None:
        found = np.flatnonzero((self.dots[:, 2:] == (dot or -1)).all(axis=1))
        return int(found[0]) if len(found) else None

    def dot_at(self, x: float, y: float) -> Dot | None:
        away = np.hypot(self.dots[:, 0] - x, self.dots[:, 1] - y)
        if not len(away) or away.min() > 0.6 * self.font.size:
            return None
        _, _, arm, seed = self.dots[away.argmin()]
        return int(arm), int(seed)

    def arm_at(self, y: float) -> int | None:
        rows = zip(self.shown.rows, self.places, strict=True)
        return next((row.arm for row, at in rows if at.name.top <= y <= at.track.bottom), None)

    # Shapes

    def shapes(
        self, styles: Sequence[SeriesStyle], hint: str = "", ringed: Dot | None = None
    ) -> list[Shape]:
        font, em = self.font, self.font.size
        shapes = [*chart_title(self.box, font, self.shown.title), self._notes(hint)]
        shapes += self._axis(self.places[-1].track.bottom + em / 2)
        if self._long:
            shapes += self._axis(self.box.top + HEAD * em)
        bold, align = (
            self._row_font.styled(bold=True),
            Align.LEFT if self.names_above else Align.RIGHT,
        )
        for row, at in zip(self.shown.rows, self.places, strict=True):
            colour = styles[row.arm].colour
            shapes.append(bold.write_in(at.name, row.name, colour, align))
            shapes.append(self._row_font.write_in(at.median, row.figure, "ink", Align.RIGHT))
            shapes += self._runs(row, at.track, colour) + self._median(row, at.track, colour)
        if (index := self.index_of(ringed)) is not None:
            shapes.append(circle(self.dots[index, :2], em / 2.4, "", "ink", em / 7))
        return shapes

    def _notes(self, hint: str) -> Shape:
        first, font = self.shown.rows[0], self.font
        notes = ["big dot: the median, with its likely range (95%)"] if first.range else []
        some = len(first.seeds) > self._seeds_shown
        notes.append(f"dots: first {self._seeds_shown:,} seeds" if some else "small dot: a run")
        notes += [hint] if hint else []
        while len(notes) > 1 and font.width(" · ".join(notes)) > self.box.width:
            notes.pop()
        line = self.box.moved(0, TITLE_HEIGHT * font.size)._replace(height=TEXT_LINE * font.size)
        return font.write_in(line, " · ".join(notes))

    def _axis(self, top: float) -> list[Shape]:
        font, em = self.font, self.font.size
        y, start, end = top + TEXT_LINE * em / 2, self.box.left, self.box.right
        shapes: list[Shape] = []
        if self.off_scale:
            right = min(self.off_scale.centre[0] + font.width(self.shown.beyond) / 2, end)
            name = font.write(self.shown.beyond, right, y, align=Align.RIGHT)
            shapes.append(name)
            end = name.box.left - em / 2
        widest = font.widest(text for _, text in self.x.ticks(4 * em))
        for x, text in self.x.ticks(widest + 1.5 * em, whole=self.shown.whole):
            number = font.write(text, x, y, align=Align.CENTRE)
            if start <= number.box.left and number.box.right <= end:
                shapes.append(number)
                start = number.box.right + em / 2
            shapes += [vertical(at.track, round(x) + 0.5, "border", 1) for at in self.places]
        return shapes

    def _runs(self, row: ArmRow, track: Rect, colour: str) -> list[Shape]:
        em, centres = self.font.size, self.dots[self.dots[:, 2] == row.arm, :2]
        shapes: list[Shape] = [horizontal(track, round(track.centre[1]) + 0.5, "border", 1)]
        if self.off_scale and np.isinf(row.outcomes).any():
            box = self.off_scale._replace(top=track.top, height=track.height)
            shapes.append(bar(box.inset(0, -em / 5, 0, -em / 5), pale("border", 0.35), em / 4))
        # About the same share of any row is inked.
        room = math.sqrt(track.width * track.height / max(len(centres), 1))
        radius = min(max(0.22 * room, 0.13 * em), 0.26 * em)
        return [
            *shapes,
            Circles(centres, radius, colour, opacity=0.42 if len(centres) > 60 else 0.65),
        ]

    def _median(self, row: ArmRow, track: Rect, colour: str) -> list[Shape]:
        if not math.isfinite(row.median):
            return []
        em, y = self.font.size, track.centre[1]
        shapes: list[Shape] = []
        if row.range:
            low, high = self.x(np.array(row.range)).clip(track.left, track.right).tolist()
            reach = min(0.8 * em, track.height / 2)  # So that the ends show behind the median.
            span = Rect.between((low, y - reach), (high, y + reach))
            shapes.append(horizontal(span, y, "ink", em / 7))
            shapes += [vertical(span, end, "ink", em / 9) for end in (low, high)]
        return [*shapes, circle((float(self.x(row.median)), y), em / 2.4, colour, "card", em / 8)]
