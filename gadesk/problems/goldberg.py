"""Goldberg's example for working by hand: maximise x² over five bits."""

import numpy as np

from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.decoding import whole_number, whole_numbers
from gadesk.engine.genomes import Bits
from gadesk.problems.picture import Backdrop, Line, Pictured, padded, points


class Goldberg(Pictured):
    goal = "Make x² as large as it can be. The five bits are x in binary."
    genome = Bits(5)
    answer = np.ones(5, np.uint8)
    optimum = 31**2

    def evaluate(self, genes: Genes) -> Floats:
        return np.square(whole_numbers(genes))

    def solution(self, genes: Genes) -> int:
        return whole_number(genes.tolist())

    def describe(self, genes: Genes) -> str:
        return f"x = {self.solution(genes)}"

    def backdrop(self) -> Backdrop:
        x = np.arange(32.0)
        return Backdrop("x²", padded(x), padded(x * x), [Line(points(x, x * x))], axes=True)

    def spots(self, genes: Genes) -> Floats:
        return points(whole_numbers(genes), self.evaluate(genes))
