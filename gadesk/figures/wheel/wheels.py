"""Every island's wheel, side by side, and the migrants between them. Usually there is one."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.geometry import bezier
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Lines, Polygons, Shape, badge_text, circle
from gadesk.drawing.sizes import Sizes, TextSize
from gadesk.drawing.text import Align
from gadesk.engine.arrays import Flags, Floats, Ints
from gadesk.figures.wheel.geometry import WheelGeometry
from gadesk.figures.wheel.picks import every_marble, picks_so_far
from gadesk.figures.wheel.slices import InnerWheel, Slices
from gadesk.presenters.steps import islands
from gadesk.presenters.steps.islands import MigrationStep
from gadesk.presenters.views.tints import MATE_TINTS
from gadesk.session.frame import Frame, Individual

MOST_TRAVELLERS = 32
LEAST_WITH_HUB = 4.5  # The radius, in font sizes, from which an island has an inner wheel.
TRAVEL = 0.75  # The share of a migration's motion in which migrants travel. Then slices change.


def ring_of(area: Rect, count: int, caption: float) -> list[Rect]:
    """Cells as large as can be, along rows that turn back, so that neighbours are side by side."""

    def side(columns: int) -> float:
        return min(area.width / columns, area.height / math.ceil(count / columns) - caption)

    columns = max(range(1, count + 1), key=side)
    rows = math.ceil(count / columns)
    width, height = area.width / columns, min(area.height / rows, 1.2 * side(columns) + caption)
    top, cells = area.centre[1] - rows * height / 2, []
    for row, place in (divmod(at, columns) for at in range(count)):
        column = columns - 1 - place if row % 2 else place
        cells.append(Rect(area.left + width * column, top + height * row, width, height - caption))
    return cells


def unscaled_wheel(frame: Frame, opened: float = 1) -> InnerWheel | None:
    odds = frame.scene.odds
    return None if odds.inner is None else InnerWheel(odds.inner, odds.inner_name, opened)


@dataclass(frozen=True, eq=False)
class WheelFigure:
    frame: Frame
    box: Rect
    sizes: Sizes
    ranked: bool = False  # Whether the slices go best first.
    inner: InnerWheel | None = None
    lit: Individual | None = None
    progress: float = 1  # Of the latest marble or migrant.
    chances: Floats | None = None  # While the slices slide, these stand in for the frame's.
    margin: float | None = None  # Round the wheel. The usual one has room for the picks.
    wordless: bool = False

    def drawing(self) -> Drawing:
        shapes: list[Shape] = []
        for island, slices in enumerate(self.slices):
            shapes += slices.shapes() + slices.marks() + ([] if self.wordless else slices.labels())
            if len(self.wheels) > 1:
                shapes += self._island_ring(slices.wheel, island)
        if self._migration and not self.wordless:
            shapes += self._migrants(self._migration)
        return Drawing(shapes, [self])

    def marked_slices(self) -> list[Shape]:
        """To lay over a drawing of the same wheel at a step with no parents in hand."""
        return [
            shape for each in self.slices for shape in each.marks() + each.labels(marked_only=True)
        ]

    def picks(self) -> list[Shape]:
        if self._migration or not self.frame.spins:
            return []
        font = self.sizes.font()
        each = (picks_so_far(wheel, self.frame, font, self.progress) for wheel in self.wheels)
        return [shape for shapes in each for shape in shapes]

    def marbles(self, rows: Ints, turns: Floats, changed: Flags) -> list[Shape]:
        shapes: list[Shape] = []
        for wheel in self.wheels:
            own = wheel.places[rows] >= 0
            shapes += every_marble(wheel, turns[own], changed[own])
        return shapes

    # Pointing

    def _individual(self, row: int) -> Individual:
        if self._migration:
            return self.frame.resident(row)
        return Individual(self.frame.parents.number, row)

    def at(self, x: float, y: float) -> Individual | None:
        rows = (slices.row_at(x, y) for slices in self.slices)
        return next((self._individual(row) for row in rows if row is not None), None)

    def regions(self) -> Iterator[tuple[Shape, object]]:
        for slices in self.slices:
            wheel = slices.wheel
            sectors = wheel.sectors(wheel.edges(slices.chances), slices.ring_start, wheel.radius)
            for row, sector in zip(wheel.order.tolist(), sectors, strict=True):
                yield Polygons([sector], ""), self._individual(row)

    # Layout

    @cached_property
    def _migration(self) -> MigrationStep | None:
        return MigrationStep.of(self.frame)

    @property
    def _on_wheel(self) -> Frame:
        """During migration the wheels are the next generation's."""
        return self._migration.after if self._migration else self.frame

    @property
    def _caption_height(self) -> float:
        return 0 if self.wordless else 1.3 * self.sizes.size(TextSize.SMALL)

    @cached_property
    def wheels(self) -> list[WheelGeometry]:
        count = self.frame.scene.settings.islands
        if count == 1:
            return [self._wheel(self.box, 0, self.margin)]
        cells = ring_of(self.box, count, self._caption_height)
        margin = 4 if self.wordless else 0.11 * min(cells[0].width, cells[0].height)
        return [self._wheel(cell, island, margin) for island, cell in enumerate(cells)]

    def _wheel(self, box: Rect, island: int, margin: float | None) -> WheelGeometry:
        half, scene = min(box.width, box.height) / 2, self._on_wheel.scene
        marble = max(self.sizes.size(TextSize.TINY) / 2 + 3, half / 17)
        if margin is None:
            margin = 2 * marble + 3 + half / 30
        ranking = scene.island_rankings[island]
        order = ranking if self.ranked else np.sort(ranking)
        radius = max(half - margin, 10)
        return WheelGeometry(np.array(box.centre), radius, marble, order, len(scene.parents.values))

    @cached_property
    def _chances(self) -> Floats:
        if not (migration := self._migration):
            return self.frame.scene.odds.chances if self.chances is None else self.chances
        old, new = migration.before.scene.odds.chances, migration.after.scene.odds.chances
        return old + (new - old) * max((self.progress - TRAVEL) / (1 - TRAVEL), 0)

    def _marked(self) -> dict[int, str]:
        if not (migration := self._migration):
            mates = zip(self.frame.mates, MATE_TINTS, strict=False)
            return {row: tint.colour for row, tint in reversed(list(mates))}
        arrived = len(migration.targets) - (migration.moving if self.progress < TRAVEL else 0)
        moves = zip(migration.sources[:arrived].tolist(), migration.targets.tolist(), strict=False)
        return {target: self._home_colour(source) for source, target in moves}

    @cached_property
    def slices(self) -> list[Slices]:
        inner, lit = self.inner, None
        roomy = self.wheels[0].radius >= LEAST_WITH_HUB * self.sizes.size(TextSize.SMALL)
        if len(self.wheels) > 1 and (self._migration or not roomy):
            inner = None
        if self.lit and self.lit.generation == self.frame.parents.number and not self._migration:
            lit = self.lit.row
        shades, marked = self._on_wheel.scene.shades, self._marked()
        return [
            Slices(wheel, self._chances, shades, self.sizes, inner, marked, lit)
            for wheel in self.wheels
        ]

    # Islands

    def _home_colour(self, row: int) -> str:
        return islands.colour(self.frame.scene.island_of(row))

    def _island_ring(self, wheel: WheelGeometry, island: int) -> list[Shape]:
        """A ring in the island's colour, and under it the island's number and its best."""
        colour, width = islands.colour(island), max(wheel.radius / 14, 2)
        ring = circle(wheel.centre, wheel.radius + width / 2, "", colour, width)
        if self.wordless:
            return [ring]
        scene, font = self._on_wheel.scene, self.sizes.font(TextSize.SMALL, bold=True)
        best = scene.problem.show(scene.parents.values[scene.island_rankings[island, 0]])
        number = island + 1
        texts = f"island {number}: best {best}", f"{number}: best {best}", f"{number}: {best}"
        text = next((each for each in texts if font.width(each) <= 2.5 * wheel.radius), f"{number}")
        x, y = wheel.point(0.5, 1.2 * wheel.radius + self._caption_height / 2).tolist()
        return [ring, font.write(text, x, y, colour, Align.CENTRE)]

    def _migrants(self, migration: MigrationStep) -> list[Shape]:
        """Each goes from its own slice to the one that it takes."""
        size = max(self.wheels[0].radius / 7, self.sizes.px(5))
        font, island_of = (
            self.sizes.font().sized(round(1.3 * size), True),
            self.frame.scene.island_of,
        )
        rims = [wheel.point(wheel.middles(self._chances), wheel.radius) for wheel in self.wheels]
        moving = slice(-min(migration.moving, MOST_TRAVELLERS), None)
        shapes: list[Shape] = []
        for source, target in zip(
            migration.sources[moving], migration.targets[moving], strict=True
        ):
            start, end = (rims[island_of(row)][row] for row in (source, target))
            across, down = end - start
            path = bezier(start, (start + end) / 2 + (0.2 * down, -0.2 * across), end)
            travelled = min(self.progress / TRAVEL, 1) * (len(path) - 1)
            centre = np.array([np.interp(travelled, range(len(path)), axis) for axis in path.T])
            colour = self._home_colour(source)
            shapes += [
                Lines([path], "card", 0.6 * size, round_ends=True),
                Lines([path], colour, 0.32 * size, round_ends=True),
                circle(start, size / 2, colour, "card", size / 4),
                circle(centre, size, colour, "card", size / 4),
                badge_text(str(island_of(source) + 1), centre, font, "card"),
            ]
        return shapes
