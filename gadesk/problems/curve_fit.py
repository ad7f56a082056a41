"""Smith's curve fitting: evolve the coefficients of a polynomial through some points."""

from typing import Annotated

import numpy as np
from numpy.polynomial import Polynomial

from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.data import Data
from gadesk.engine.declared import Declared, Spec
from gadesk.engine.errors import InputError
from gadesk.engine.genomes import Reals
from gadesk.problems.picture import Backdrop, Dots, Line, Pictured, padded, points

# The points of Smith's example, and the best quadratic through them to two decimal places.
SMITHS_X = np.arange(8.0)
SMITHS_Y = np.array([1.01, 0, 1, 3.98, 9.01, 16.01, 25, 35.99])
SMITHS_BEST = np.array([[1.0, -2.0, 1.0]])
LARGEST_COEFFICIENT = 20
# A least-squares fit's standardised coefficients are all within ±1.
LARGEST_STANDARDISED = 2
NARROWEST_X = 1e-20  # Any less, and the coefficient of x¹² could overflow.
POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def heights(coefficients: Floats, x: Floats) -> Floats:
    """(N, n) heights at n places of N polynomials, constant first, by Horner's rule."""
    total = np.zeros((len(coefficients), len(x)))
    for coefficient in coefficients.T[::-1]:
        total = total * x + coefficient[:, None]
    return total


class Basis:
    """Polynomials that are orthonormal over the data, and the least-squares fit in their terms.

    Whatever the units, their coefficients have one range, and each can be improved on its own.
    """

    def __init__(self, x: Floats, y: Floats, degree: int) -> None:
        self._middle, self._reach = (x.max() + x.min()) / 2, np.ptp(x) / 2
        if self._reach < NARROWEST_X:
            raise InputError(f"The values of x must span more than {2 * NARROWEST_X:g}.")
        self._mean, self.spread = float(y.mean()), float(y.std()) or 1.0
        at_points, self._powers = _orthonormal((x - self._middle) / self._reach, degree)
        standard = (y - self._mean) / self.spread
        self.best = (at_points * standard).mean(axis=1)
        misses = standard - (self.best[:, None] * at_points).sum(axis=0)
        self._least_square = (misses * misses).mean()

    def errors(self, genes: Floats) -> Floats:
        """RMS errors. Orthonormality gives them by Pythagoras, without visiting the points."""
        away = genes - self.best
        return np.asarray(self.spread * np.sqrt(self._least_square + (away * away).sum(axis=1)))

    def _in_scaled_x(self, genes: Floats) -> Floats:
        coefficients: Floats = self.spread * (genes[:, None] * self._powers).sum(axis=0)
        coefficients[0] += self._mean
        return coefficients

    def curve(self, genes: Floats, x: Floats) -> Floats:
        scaled = (x - self._middle) / self._reach
        return np.asarray(heights(self._in_scaled_x(genes)[None], scaled)[0])

    def coefficients(self, genes: Floats) -> Floats:
        """In the data's own units, constant first."""
        total = np.zeros(len(genes))
        for coefficient in self._in_scaled_x(genes)[::-1]:
            total = (np.roll(total, 1) - self._middle * total) / self._reach
            total[0] += coefficient
        return total


def _orthonormal(x: Floats, degree: int) -> tuple[Floats, Floats]:
    """Forsythe's recurrence. A row a polynomial: its heights at x, and its coefficients."""
    at_points, powers = np.ones((degree + 1, len(x))), np.eye(degree + 1)
    for order in range(1, degree + 1):
        new, new_powers = x * at_points[order - 1], np.roll(powers[order - 1], 1)
        # In theory only the last two overlap it. Clearing all, twice, also removes rounding errors.
        for earlier in [*range(order)] * 2:
            overlap = (new * at_points[earlier]).mean()
            new -= overlap * at_points[earlier]
            new_powers -= overlap * powers[earlier]
        size = np.sqrt((new * new).mean())
        if size < 1e-10:
            raise InputError(
                f"These points have too few different values of x for degree {degree}. "
                f"The most they allow is {order - 1}."
            )
        at_points[order], powers[order] = new / size, new_powers / size
    return at_points, powers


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
        self.basis = Basis(self.x, self.y, self.degree) if self.data.source else None
        if self.basis:
            self._standardise(self.basis)
            return
        bounds = [(-LARGEST_COEFFICIENT, LARGEST_COEFFICIENT)] * (options.degree + 1)
        self.genome = Reals(bounds, options.decimals)
        if options.degree == 2 and options.decimals in (0, 1, 2):
            self.optimum = float(self.evaluate(SMITHS_BEST)[0])

    def _standardise(self, basis: Basis) -> None:
        self.goal = (
            "Fit a polynomial to the points. The genes weigh polynomials that are orthonormal "
            "over them, with y standardised, so any units suit."
        )
        self.measure, self.settled = "RMS error", frozenset({"decimals"})
        self.genome = Reals([(-LARGEST_STANDARDISED, LARGEST_STANDARDISED)] * (self.degree + 1))
        self.optimum = float(basis.errors(basis.best[None])[0])
        self.tolerance = 1e-5 * self.optimum + 1e-7 * basis.spread

    def make_data(self, options: Options) -> dict[str, Genes]:
        return {"points": points(SMITHS_X, SMITHS_Y)}

    def evaluate(self, genes: Genes) -> Floats:
        if self.basis:
            return self.basis.errors(genes)
        return np.asarray(np.abs(heights(genes, self.x) - self.y).sum(axis=1))

    def solution(self, genes: Genes) -> list[float]:
        return [float(each) for each in (self.basis.coefficients(genes) if self.basis else genes)]

    def describe(self, genes: Genes) -> str:
        powers = ["", "x", *(f"x{power}".translate(POWERS) for power in range(2, len(genes)))]
        # Far from x = 0 the terms nearly cancel, so they need more figures.
        figures = 10 if self.basis else 6
        terms = [
            f"{size:.{figures}g}{power}"
            for size, power in zip(self.solution(genes), powers, strict=False)
        ]
        return "y = " + " + ".join(terms).replace("+ -", "− ")

    def _along(self) -> Floats:
        return np.linspace(*padded(self.x), 120)

    def backdrop(self) -> Backdrop:
        along = self._along()
        if self.basis:
            best = self.basis.curve(self.basis.best, along)
        else:
            degree = min(self.degree, len(np.unique(self.x)) - 1)
            best = Polynomial.fit(self.x, self.y, degree)(along)
        least_squares = Line(points(along, best), True)
        shapes: list[Line | Dots] = [least_squares, Dots(points(self.x, self.y))]
        spans = padded(self.x), padded(self.y, 0.2)
        return Backdrop("Curve", *spans, shapes, "thin grey dashes: least squares", axes=True)

    def portrait(self, genes: Genes) -> list[Line]:
        along = self._along()
        curve = self.basis.curve(genes, along) if self.basis else heights(genes[None], along)[0]
        return [Line(points(along, curve))]
