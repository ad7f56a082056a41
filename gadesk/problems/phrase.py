"""Evolve a phrase from random letters."""

import math
import string
from typing import Annotated

import numpy as np

from gadesk.drawing.picture_shapes import Box
from gadesk.drawing.pictured import Backdrop, Layout, Pictured
from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.errors import InputError
from gadesk.engine.genomes import MOST_GENES, Symbols
from gadesk.settings.data import Data
from gadesk.settings.declared import Declared, Spec

TALL = 1.25  # A letter's height, against its width.


class Phrase(Pictured):
    name = "phrase"
    goal = "Find the phrase. Fitness is the number of letters that are right."

    class Options(Declared):
        text: Annotated[str, Spec("text", "Phrase", "The text to evolve.", 1, MOST_GENES)] = (
            "to be or not to be"
        )

    def __init__(self, options: Options, data: Data | None = None) -> None:
        super().__init__(options, data)
        text = options.text
        if not text.isprintable():
            raise InputError("text must be one line of printable characters.")
        cases = (string.ascii_lowercase, string.ascii_uppercase, string.digits)
        alphabet = {" ", *text, *"".join(case for case in cases if set(case) & set(text))}
        self.genome = Symbols("".join(sorted({*alphabet, "a"})), len(text))
        self.answer = self.genome.parse(text)
        self.optimum = len(text)
        self._columns = min(len(text), max(30, math.ceil(math.sqrt(12 * len(text)))))

    def evaluate(self, genes: Genes) -> Floats:
        return np.asarray((genes == self.answer).sum(axis=1), float)

    def describe(self, genes: Genes) -> str:
        return f"“{self.solution(genes)}”"

    def backdrop(self) -> Backdrop:
        lines = math.ceil(self.genome.length / self._columns)
        return Backdrop(
            "Phrase",
            (0, self._columns),
            (-TALL * lines, 0),
            key="solid: the right letter",
            to_scale=True,
            layout=Layout.ROWS,
            shows_genes=True,
        )

    def portrait(self, genes: Genes) -> list[Box]:
        letters = zip(self.genome.text(genes), (genes == self.answer).tolist(), strict=True)
        return [
            Box(
                place % self._columns,
                -TALL * (1 + place // self._columns),
                1,
                TALL,
                right,
                letter,
                genes=[place],
            )
            for place, (letter, right) in enumerate(letters)
        ]
