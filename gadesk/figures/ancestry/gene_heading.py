"""The numbered row of genes at the top of a figure that has a column for each gene."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gadesk.drawing.colours import pale
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import CellTexts, Shape, bars_by_colour, outline
from gadesk.drawing.text import Align, Font
from gadesk.engine.arrays import Genes
from gadesk.engine.genomes import Genome
from gadesk.figures.genes.cells import gene_font
from gadesk.figures.genes.columns import GeneColumns, locus_numbers

# In font sizes.
LINE, GENE_ROW, LARGEST_GENE, SMALLEST_GENE, BESIDE = 1.35, 2.3, 1.3, 0.68, 0.6


@dataclass(frozen=True)
class GeneHeading:
    genome: Genome
    box: Rect  # The whole figure's.
    font: Font
    columns: GeneColumns
    chosen: int  # A position.

    @classmethod
    def between(
        cls, left: float, right: float, genome: Genome, box: Rect, font: Font, chosen: int
    ) -> "GeneHeading":
        """With these margins for labels."""
        pitch = max(box.width - left - right, 1) / genome.length
        gap = min(pitch // 8, font.size // 6)
        columns = GeneColumns.evenly(range(genome.length), box.left + left, pitch, gap)
        return cls(genome, box, font, columns, chosen)

    @property
    def line(self) -> float:
        return LINE * self.font.size

    @property
    def bottom(self) -> float:
        return self.box.top + self.line + GENE_ROW * self.font.size

    def beside(self, top: float, height: float) -> Rect:
        """The place for a row's name."""
        width = self.columns.left - self.box.left - BESIDE * self.font.size
        return Rect(self.box.left, top, width, height)

    def shapes(self, name: str, genes: Genes, colours: Sequence[str]) -> list[Shape]:
        genome, font, columns = self.genome, self.font, self.columns
        numbers, row = columns.strip(self.box.top, self.bottom - self.box.top).split_top(self.line)
        solid = (genes == 1) & genome.is_binary
        fills = [
            each if strong else pale(each, 0.22)
            for each, strong in zip(colours, solid, strict=True)
        ]
        boxes = np.column_stack(
            np.broadcast_arrays(columns.lefts, row.top, columns.cell_width, row.height)
        )
        shapes: list[Shape] = [
            font.write_in(self.beside(numbers.top, numbers.height), genome.noun, align=Align.RIGHT),
            *locus_numbers(columns, genome.length, numbers, font, [self.chosen]),
            font.styled(bold=True).write_in(
                self.beside(row.top, row.height), name, "ink", Align.RIGHT
            ),
        ]
        if not columns.gap:  # Thin cells overlap, to leave no seams.
            boxes[:, 2] += 0.7
            return shapes + bars_by_colour(boxes, fills)
        shapes += bars_by_colour(boxes, fills, 1.5 * columns.gap)
        texts = np.array([genome.gene_text(gene) for gene in genes])
        largest, smallest = font.styled(LARGEST_GENE, bold=True), SMALLEST_GENE * font.size
        if fitted := gene_font(
            largest, np.unique(texts).tolist(), columns.cell_width - 2, smallest
        ):
            for own, ink in ((solid, "card"), (~solid, "ink")):
                shapes.append(CellTexts(texts[own].tolist(), boxes[own], fitted.size, ink, True))
        return shapes

    def choice(self, bottom: float) -> Shape:
        """A frame round the chosen gene's column."""
        top = self.box.top + self.line
        box = self.columns.cell(self.chosen, top, bottom - top).grown(self.columns.gap / 2)
        return outline(box, "ink", self.font.size / 6.5, 3)
