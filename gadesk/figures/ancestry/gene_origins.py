"""An individual's genes, and under them a lane for each founder or mutation that gave some."""

from collections.abc import Sequence

import numpy as np

from gadesk.analysis.ancestry import Lineage
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape, bar
from gadesk.drawing.text import Align, Font
from gadesk.engine.birth import Source
from gadesk.engine.genomes import Genome
from gadesk.figures.ancestry.gene_heading import GeneHeading
from gadesk.figures.ancestry.line_charts import gene_colour
from gadesk.presenters.ancestry.gene_origins import Lane
from gadesk.presenters.words import count, parent


class GeneOriginsFigure:
    def __init__(
        self,
        lineage: Lineage,
        lanes: Sequence[Lane],
        genome: Genome,
        chosen: int,
        box: Rect,
        font: Font,
    ) -> None:
        self._lineage, self._lanes, self._font = lineage, lanes, font
        names = ["from mutation", *(f"from {lane.name}" for lane in lanes)]
        left = font.styled(bold=True).widest(names) + font.size
        right = font.width(count(genome.length, genome.noun)) + font.size
        self.heading = GeneHeading.between(left, right, genome, box, font, chosen)

    def _top_of(self, lane: int) -> float:
        return self.heading.bottom + self._font.size / 3 + lane * self.heading.line

    @property
    def bottom(self) -> float:
        return self._top_of(len(self._lanes)) + self._font.size / 3

    def shapes(self) -> list[Shape]:
        lineage = self._lineage
        colours = [gene_colour(Source(each)) for each in lineage.sources]
        shapes = self.heading.shapes(parent(lineage.row), lineage.genes, colours)
        for index, lane in enumerate(self._lanes):
            shapes += self._lane(lane, self._top_of(index))
        return [*shapes, self.heading.choice(self._top_of(len(self._lanes)) + 1)]

    def _lane(self, lane: Lane, top: float) -> list[Shape]:
        heading, font, columns = self.heading, self._font, self.heading.columns
        own, margin = font.styled(bold=bool(lane.genes[heading.chosen])), font.size / 6.5
        track = columns.strip(top + margin, heading.line - 2 * margin)
        total = count(lane.genes.sum(), heading.genome.noun)
        shapes: list[Shape] = [
            own.write_in(
                heading.beside(top, heading.line), f"from {lane.name}", "ink", Align.RIGHT
            ),
            font.write(total, track.right + 0.6 * font.size, track.centre[1]),
            bar(track, "well"),
        ]
        edges = np.flatnonzero(np.diff(lane.genes, prepend=False, append=False))
        for start, stop in (columns.pitch * edges.reshape(-1, 2)).tolist():
            run = track._replace(left=track.left + start, width=stop - start)
            shapes.append(bar(run, gene_colour(lane.source), margin))
        return shapes
