"""How many have one allele at each position, with time running down, and the losses that matter."""

from collections.abc import Sequence

import numpy as np

from gadesk.analysis.gene_pool import GenePool
from gadesk.analysis.losses import Loss
from gadesk.drawing.colours import ink_on, pale
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import DASHED, Image, Shape, bar, line, vertical
from gadesk.drawing.text import Align, Font
from gadesk.engine.birth import Source
from gadesk.engine.genomes import Genome
from gadesk.figures.ancestry.gene_heading import LINE, GeneHeading
from gadesk.figures.ancestry.line_charts import gene_colour
from gadesk.figures.charts.ticks import round_ticks
from gadesk.figures.key import point_mark
from gadesk.presenters.views.key import Mark

MOST_ROWS, MOST_COUNTED_ROWS = 400, 8
NARROWEST_PARTED = 12  # Narrower columns than this have no lines between them.
# Even one carrier is clearly more than none, which is left blank.
CARRIER_RAMP = tuple(pale(gene_colour(), strength) for strength in np.linspace(0.14, 0.9, 64))
COLOURS = ("card", *CARRIER_RAMP)


def most_carriers(pool: GenePool) -> int:
    """The count that gets the strongest shade."""
    return max(int(pool.counts.max()), 2)


class HeatMapFigure:
    def __init__(
        self,
        pool: GenePool,
        losses: Sequence[Loss],
        name: str,
        genome: Genome,
        chosen: int,
        box: Rect,
        font: Font,
    ) -> None:
        self._pool, self._losses, self._name, self._font = pool, losses, name, font
        self._most, em = most_carriers(pool), font.size
        axis = font.width(f"{len(pool.counts):,}") + 1.5 * LINE * em
        left = max(font.styled(bold=True).width(name), axis) + em
        self.heading = GeneHeading.between(left, 0.77 * em, genome, box, font, chosen)
        top = self.heading.bottom + 0.77 * em
        self.area = self.heading.columns.strip(top, max(box.bottom - top - 0.77 * em, 1))

    def place(self, position: int, generation: float) -> tuple[float, float]:
        across, down = (
            (position + 0.5) * self.heading.columns.pitch,
            (generation + 0.5) / len(self._pool.counts),
        )
        return self.area.left + across, self.area.top + down * self.area.height

    def shapes(self) -> list[Shape]:
        pool, heading, columns = self._pool, self.heading, self.heading.columns
        shapes = heading.shapes(self._name, pool.alleles, ["plain"] * len(pool.alleles))
        if len(pool.counts) == 1:
            shapes += self._founders_bars()
        else:
            shapes += [self._image(), *self._generations(), *self._counts()]
        if columns.pitch >= NARROWEST_PARTED:
            shapes += [
                vertical(self.area, x - columns.gap / 2, "card", 1) for x in columns.lefts[1:]
            ]
        shapes.append(heading.choice(self.area.bottom))
        return shapes + [shape for loss in self._losses for shape in self._loss(loss)]

    def _colour(self, carriers: int) -> str:
        return COLOURS[-(-carriers * len(CARRIER_RAMP) // self._most)]

    def _image(self) -> Image:
        counts = self._pool.counts
        starts = np.unique(np.linspace(0, len(counts), MOST_ROWS, endpoint=False).astype(int))
        sizes = np.diff(starts, append=len(counts))[:, None]
        shares = np.add.reduceat(counts, starts, dtype=float) / sizes / self._most
        return Image(self.area, np.ceil(shares * len(CARRIER_RAMP)).astype(np.uint8), COLOURS)

    def _generations(self) -> list[Shape]:
        font, height, last = self._font, self.heading.line, len(self._pool.counts) - 1
        ticks = round_ticks(0, last, self.area.height / (1.8 * height), whole=True)
        earlier = [
            each for each in ticks if self.place(0, last)[1] - self.place(0, each)[1] >= height
        ]
        shapes = [self._axis_name("generation")]
        for number in (*earlier, last):
            box = self.heading.beside(self.place(0, number)[1] - height / 2, height)
            own, ink = (font.styled(bold=True), "ink") if number == last else (font, "faint")
            shapes.append(own.write_in(box, f"{number:,.0f}", ink, Align.RIGHT))
        return shapes

    def _axis_name(self, name: str) -> Shape:
        font, x, y = self._font, self.heading.box.left + self._font.height / 2, self.area.centre[1]
        return font.write_upwards(font.elided(name, self.area.height), x, y)

    @property
    def _numbers_fit(self) -> bool:
        return self._font.width(str(self._pool.population)) + 4 <= self.heading.columns.pitch

    def _counts(self) -> list[Shape]:
        """While there are few generations, each cell has room to say what its shade means."""
        counts = self._pool.counts
        crowded = (
            len(counts) > MOST_COUNTED_ROWS or self.area.height / len(counts) < self.heading.line
        )
        if crowded or not self._numbers_fit:
            return []
        return [
            self._font.write(
                str(carriers),
                *self.place(position, generation),
                ink_on(self._colour(int(carriers))),
                Align.CENTRE,
            )
            for (generation, position), carriers in np.ndenumerate(counts)
        ]

    def _founders_bars(self) -> list[Shape]:
        """The founders alone have no history to map."""
        area, height = self.area, self.heading.line
        shapes = [bar(area, "well"), self._axis_name("how many have it")]
        counts = self._pool.counts[0].tolist()
        for column, carriers in zip(area.columns(len(counts)), counts, strict=True):
            _, filled = column.split_bottom(carriers / self._most * (area.height - height))
            shapes.append(bar(filled, self._colour(carriers)))
            if self._numbers_fit:
                x, y = filled.centre[0], filled.top - height / 2
                shapes.append(self._font.write(str(carriers), x, y, "ink", Align.CENTRE))
        return shapes

    def _loss(self, loss: Loss) -> list[Shape]:
        em = self._font.size
        size = min(max(0.8 * self.heading.columns.pitch, 0.54 * em), 1.54 * em)
        start = self.place(loss.position, loss.since)
        if loss.until is None:
            return point_mark(Mark.CROSS, *start, size, "danger")
        end = self.place(loss.position, loss.until)
        return [
            line(np.array([start, end]), "faint", em / 13, DASHED),
            *point_mark(Mark.RING, *start, 0.7 * size, "faint"),
            *point_mark(Mark.DIAMOND, *end, 1.1 * size, gene_colour(Source.MUTATION)),
        ]
