"""Goldberg's example for working by hand: maximise x² over five bits."""

from typing import Annotated

import numpy as np

from gadesk.drawing.geometry import padded, points
from gadesk.drawing.picture_shapes import RAMP, Line
from gadesk.drawing.pictured import Backdrop, Pictured
from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.decoding import whole_number, whole_numbers
from gadesk.engine.genomes import Bits
from gadesk.problems.support.options import BONUS_OPTION
from gadesk.settings.data import Data
from gadesk.settings.declared import Declared


class Goldberg(Pictured):
    name = "goldberg"
    goal = "Make x² as large as possible. The five bits are the number x, written in binary."
    leads = False
    genome = Bits(5)
    answer = np.ones(5, np.uint8)
    place_values = (16, 8, 4, 2, 1)

    class Options(Declared):
        bonus: Annotated[int, BONUS_OPTION] = 0

    def __init__(self, options: Options, data: Data | None = None) -> None:
        super().__init__(options, data)
        self.bonus = options.bonus
        self.optimum = 31**2 + self.bonus

    def evaluate(self, genes: Genes) -> Floats:
        return np.square(whole_numbers(genes)) + self.bonus

    def numbers(self, genes: Genes) -> Floats:
        return whole_numbers(genes)[:, None]

    def solution(self, genes: Genes) -> int:
        return whole_number(genes.tolist())

    def describe(self, genes: Genes) -> str:
        return f"x = {self.solution(genes)}"

    def backdrop(self) -> Backdrop:
        x = np.arange(32.0)
        y = x * x + self.bonus
        return Backdrop(
            "x²", padded(x), padded(y), [Line(points(x, y), width=1.5, colour=RAMP)], axes=True
        )

    def spots(self, genes: Genes) -> Floats:
        return points(whole_numbers(genes), self.evaluate(genes))
