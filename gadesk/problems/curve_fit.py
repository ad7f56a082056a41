"""Smith's curve fitting: evolve the coefficients of a polynomial through some points."""

from typing import Annotated

import numpy as np
from numpy.polynomial import Polynomial

from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.data import Data
from gadesk.engine.declared import Declared, Spec
from gadesk.engine.genomes import Reals
from gadesk.problems.picture import Backdrop, Dots, Line, Pictured, padded, points

# The points of Smith's example, and the best quadratic through them to two decimal places.
SMITHS_X = np.arange(8.0)
SMITHS_Y = np.array([1.01, 0, 1, 3.98, 9.01, 16.01, 25, 35.99])
SMITHS_BEST = np.array([[1.0, -2.0, 1.0]])
LARGEST_COEFFICIENT = 20
POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def heights(coefficients: Floats, x: Floats) -> Floats:
    """(N, n) heights at n places of N polynomials, constant first, by Horner's rule."""
    total = np.zeros((len(coefficients), len(x)))
    for coefficient in coefficients.T[::-1]:
        total = total * x + coefficient[:, None]
    return total


class CurveFit(Pictured):
    goal = "Fit a polynomial to the points. The genes are its coefficients, constant first."
    measure = "error"
    minimise = True

    class Options(Declared):
        degree: Annotated[int, Spec("whole", "Degree", "The highest power of x.", 0, 12)] = 2
        decimals: Annotated[
            int | None,
            Spec("whole", "Decimal places", "How finely genes are rounded.", 0, 12, empty="all"),
        ] = 2

    def __init__(self, options: Options, data: Data | None = None) -> None:
        super().__init__(options, data)
        self.x, self.y = self.data.numbers("points", None, 2).T
        self.degree = options.degree
        bounds = [(-LARGEST_COEFFICIENT, LARGEST_COEFFICIENT)] * (options.degree + 1)
        self.genome = Reals(bounds, options.decimals)
        if options.degree == 2 and options.decimals in (0, 1, 2):
            self.optimum = float(self.evaluate(SMITHS_BEST)[0])

    def make_data(self, options: Options) -> dict[str, Genes]:
        return {"points": points(SMITHS_X, SMITHS_Y)}

    def evaluate(self, genes: Genes) -> Floats:
        return np.asarray(np.abs(heights(genes, self.x) - self.y).sum(axis=1))

    def solution(self, genes: Genes) -> list[float]:
        return [float(gene) for gene in genes]

    def describe(self, genes: Genes) -> str:
        powers = ["", "x", *(f"x{power}".translate(POWERS) for power in range(2, len(genes)))]
        terms = [
            f"{size:.6g}{power}" for size, power in zip(self.solution(genes), powers, strict=False)
        ]
        return "y = " + " + ".join(terms).replace("+ -", "− ")

    def _along(self) -> Floats:
        return np.linspace(*padded(self.x), 120)

    def backdrop(self) -> Backdrop:
        along = self._along()
        degree = min(self.degree, len(np.unique(self.x)) - 1)
        least_squares = Line(points(along, Polynomial.fit(self.x, self.y, degree)(along)), True)
        shapes: list[Line | Dots] = [least_squares, Dots(points(self.x, self.y))]
        spans = padded(self.x), padded(self.y, 0.2)
        return Backdrop("Curve", *spans, shapes, "thin grey dashes: least squares", axes=True)

    def portrait(self, genes: Genes) -> list[Line]:
        return [Line(points(self._along(), heights(genes[None], self._along())[0]))]
