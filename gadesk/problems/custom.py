"""A problem made of a user's own genome and fitness function."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.errors import InputError
from gadesk.engine.genomes import Genome
from gadesk.engine.problem import Problem

USUAL_PATIENCE = 20.0


class DecodedProblem(Problem):
    """Knows nothing of what an individual means, beyond what its genome decodes to."""

    def take_on(self, genome: Genome, minimise: bool) -> None:
        self.genome, self.minimise = genome, bool(minimise)
        self.measure = "cost" if minimise else "fitness"

    def solution(self, genes: Genes) -> Any:
        decoded = self.genome.decode(genes)
        return decoded.tolist() if isinstance(decoded, np.ndarray) else decoded

    def describe(self, genes: Genes) -> str:
        items = getattr(self.genome, "items", None)
        return ", ".join(map(str, self.solution(genes))) if items else self.genome.text(genes)


class CustomProblem(DecodedProblem):
    """`fitness` scores one individual or, with `whole_population`, all of them in one call.

    A run stops early on reaching `target`. When gadesk loads the problem from a file, a call that
    takes more than `patience` seconds is taken for an endless loop.
    """

    def __init__(
        self,
        genome: Genome,
        fitness: Callable[[Any], Any],
        *,
        minimise: bool = False,
        target: float | None = None,
        whole_population: bool = False,
        patience: float = USUAL_PATIENCE,
    ) -> None:
        super().__init__()
        if not isinstance(genome, Genome):
            raise InputError("genome must be Bits(…), Symbols(…), Reals(…) or Permutation(…).")
        if not isinstance(target, Real | None):
            raise InputError(f"target must be a number, not {target!r:.60}.")
        self.take_on(genome, minimise)
        self.fitness, self.whole_population = fitness, whole_population
        self.optimum, self.patience = target, patience

    __reduce__ = object.__reduce__

    def value_of(self, genes: Genes) -> float:
        return _number(self.fitness(self.genome.decode(genes)))

    def evaluate(self, genes: Genes) -> Floats:
        if not self.whole_population:
            return np.array([self.value_of(row) for row in genes])
        values = np.asarray(self.fitness(self.genome.decode(genes)))
        if values.shape != (len(genes),):
            raise InputError(
                f"The fitness function must return {len(genes):,} numbers, one an individual, "
                f"not an array of shape {values.shape}."
            )
        if values.dtype.kind in "biuf":
            return values.astype(float)
        return np.array([_number(value) for value in values.tolist()])


def _number(value: Any) -> float:
    if not hasattr(value, "__float__") or np.ndim(value) or np.iscomplexobj(value):
        raise InputError(f"The fitness function must return one number, not {value!r:.60}.")
    return float(value)
