"""Smith's trigonometric example: a string of decimal digits read as a number."""

import math
import re

import numpy as np

from gadesk.drawing.geometry import padded, points
from gadesk.drawing.picture_shapes import RAMP, Line
from gadesk.drawing.pictured import Backdrop, Pictured
from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.decoding import decimal_number, whole_numbers
from gadesk.engine.genomes import Symbols

PLACES = 6


def _height(x: Floats) -> Floats:
    return np.asarray(np.sin(x) + np.cos(x))


def _x(genes: Genes) -> Floats:
    return whole_numbers(genes, base=10) / 10.0**PLACES


class Digits(Symbols):
    def parse(self, text: str) -> Genes:
        """They may also be written as the number that they stand for."""
        return super().parse(
            re.sub(r"^(\d)[.,](\d*)$", lambda x: x[1] + x[2].ljust(PLACES, "0"), text)
        )


class Trig(Pictured):
    name = "trig"
    goal = "Make sin x + cos x as large as it can be. The seven digits are x, as d.dddddd."
    genome = Digits("0123456789", 1 + PLACES)
    optimum = math.sqrt(2)
    tolerance = 1e-6
    figures = 7

    def evaluate(self, genes: Genes) -> Floats:
        return _height(_x(genes))

    def numbers(self, genes: Genes) -> Floats:
        return _x(genes)[:, None]

    def solution(self, genes: Genes) -> float:
        return decimal_number(genes.tolist(), PLACES)

    def describe(self, genes: Genes) -> str:
        return f"x = {self.solution(genes):.{PLACES}f}"

    def backdrop(self) -> Backdrop:
        x = np.linspace(0, 10, 200)
        curve = Line(points(x, _height(x)), width=1.5, colour=RAMP)
        return Backdrop("sin x + cos x", padded(x, 0.02), padded(_height(x)), [curve], axes=True)

    def spots(self, genes: Genes) -> Floats:
        return points(_x(genes), self.evaluate(genes))
