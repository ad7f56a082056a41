"""Parents of any length, for each kind of gene."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from gadesk.operator_checks.cases import Parents, Row

CYCLE = 4


@dataclass(frozen=True)
class Sample:
    draw: Callable[[int, Generator], Row]
    opposite: Callable[[Row, Generator], Row]  # A second parent that differs in every place.
    repeatable: Row = ()  # Values that a run may give to all the genes at once.

    def unlike(self, count: int, size: int) -> Parents:
        """One parent, or two that have no gene in the same place. The same for every seed."""
        rng = np.random.default_rng(size)
        first = self.draw(size, rng)
        return (first, self.opposite(first, rng))[:count]


def _in_short_cycles(genes: Row, rng: Generator) -> Row:
    """With many cycles, cycle crossover seldom makes a copy. The length is a multiple of CYCLE."""
    other, cycles = np.array(genes), rng.permutation(len(genes)).reshape(-1, CYCLE)
    other[cycles] = other[np.roll(cycles, 1, axis=1)]
    return tuple(other.tolist())


def _reals(size: int, rng: Generator) -> Row:
    return tuple(rng.choice([0.4, 0.43, 0.46, 0.54, 0.57, 0.6], size).tolist())


BITS = Sample(
    lambda size, rng: tuple(rng.integers(2, size=size).tolist()),
    lambda genes, _: tuple(1 - gene for gene in genes),
    (0, 1),
)
ORDERS = Sample(lambda size, rng: tuple(rng.permutation(size).tolist()), _in_short_cycles)
# Numbers stay well inside the bounds that a function is likely to keep to.
REALS = Sample(_reals, lambda genes, _: tuple(round(1 - gene, 2) for gene in genes))
WHOLES = Sample(
    lambda size, rng: tuple(rng.choice([4, 6], size).tolist()),
    lambda genes, _: tuple(10 - gene for gene in genes),
)
