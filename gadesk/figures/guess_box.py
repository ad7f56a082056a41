"""The black box that a learner asks by hand, and the list of guesses so far."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape, bar, outline
from gadesk.drawing.text import Align, Font
from gadesk.engine.arrays import Genes
from gadesk.figures.genes.cells import GeneCells
from gadesk.figures.genes.columns import GeneColumns
from gadesk.presenters.views.tints import Tint
from gadesk.settings.problem import Problem

GUESSES_SHOWN = 5
BOX_SHARE = 0.14  # Of the width.
BLACK, WHITE = "#14161c", "#ffffff"


@dataclass(frozen=True)
class GuessBoxFigure:
    """The bits that can be clicked, and the button, are real controls that go where it says."""

    problem: Problem
    box: Rect
    any_font: Font

    @property
    def _pitch(self) -> float:
        return self.box.height / (GUESSES_SHOWN + 3.6)

    @property
    def _columns(self) -> GeneColumns:
        length, width = self.problem.genome.length, self.box.width
        pitch = min((0.88 - BOX_SHARE) * width / length, 2 * self._pitch)
        return GeneColumns.evenly(range(length), self.box.left + 0.07 * width, pitch, 2)

    @property
    def font(self) -> Font:
        size = round(min(0.75 * self._columns.cell_width, 0.5 * self._pitch))
        return self.any_font.sized(max(size, 8))

    def bit_box(self, position: int) -> Rect:
        return self._columns.cell(position, self.box.top + self._pitch / 2, 1.3 * self._pitch)

    @property
    def _black_box(self) -> Rect:
        left = self._columns.right + 0.05 * self.box.width
        return Rect(left, self.box.top, BOX_SHARE * self.box.width, 2.3 * self._pitch)

    @property
    def button_box(self) -> Rect:
        return self._black_box.moved(0, 2.45 * self._pitch)._replace(height=0.9 * self._pitch)

    def shapes(self, guesses: Sequence[Genes], scores: Sequence[float], asked: bool) -> list[Shape]:
        """`asked` is whether the bits are still as they were at the last guess."""
        font, black, last = self.font, self._black_box, self.bit_box(self.problem.genome.length - 1)
        answer = self.problem.show(scores[-1]) if asked else "?"
        arrow = last._replace(left=last.right, width=black.left - last.right)
        hint = self._columns.strip(self.box.top + 1.9 * self._pitch, 0.86 * self._pitch)
        shapes: list[Shape] = [
            bar(black, BLACK, 14, "faint", 2),
            font.styled(3, bold=True).write_fitted(black.grown(-8), answer, WHITE, Align.CENTRE),
            font.styled(2).write_fitted(arrow, "→", "faint", Align.CENTRE),
            font.write_in(hint, "Click a bit to flip it. Yellow marks the bits that you changed."),
        ]
        for line, number in enumerate(range(len(scores))[::-1][:GUESSES_SHOWN]):
            row = self._columns.strip(self.box.top + (line + 3.6) * self._pitch, 0.86 * self._pitch)
            shapes += self._guess(guesses[number], guesses[max(number - 1, 0)], row)
            label, score = (
                row._replace(left=self.box.left, width=row.left - self.box.left - 12),
                self.problem.show(scores[number]),
            )
            under_box = row._replace(left=black.left, width=black.width)
            shapes.append(font.write_in(label, f"{number + 1}.", align=Align.RIGHT))
            shapes.append(
                font.styled(1.4, bold=True).write_in(under_box, score, "ink", Align.CENTRE)
            )
        return shapes

    def _guess(self, genes: Genes, before: Genes, row: Rect) -> list[Shape]:
        columns, tints = self._columns, np.full((1, len(genes)), Tint.PLAIN)
        genome, height = self.problem.genome, row.height + columns.gap
        cells = GeneCells(
            genome, genes[None], tints, columns, row.top, height, self.font, rounding=0.1
        )
        changed = [
            columns.cell(at, row.top, row.height) for at in np.flatnonzero(genes != before).tolist()
        ]
        return [*cells.shapes(), *(outline(box, "changed", 4, 4) for box in changed)]
