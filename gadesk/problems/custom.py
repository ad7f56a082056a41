"""A problem made of a user's own genome and fitness function."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.errors import InputError
from gadesk.engine.genomes import Genome
from gadesk.engine.problem import Problem


class CustomProblem(Problem):
    """`fitness` scores one individual or, with `whole_population`, all of them in one call.

    A run stops early on reaching `target`, if one is given.
    """

    def __init__(
        self,
        genome: Genome,
        fitness: Callable[[Any], Any],
        *,
        minimise: bool = False,
        target: float | None = None,
        whole_population: bool = False,
    ) -> None:
        super().__init__()
        if not isinstance(genome, Genome):
            raise InputError("genome must be Bits(…), Symbols(…), Reals(…) or Permutation(…).")
        self.genome, self.fitness, self.whole_population = genome, fitness, whole_population
        self.minimise, self.optimum = minimise, target
        self.measure = "cost" if minimise else "fitness"

    __reduce__ = object.__reduce__

    def evaluate(self, genes: Genes) -> Floats:
        if not self.whole_population:
            return np.array([_number(self.fitness(self.genome.decode(row))) for row in genes])
        values = np.asarray(self.fitness(self.genome.decode(genes)))
        if values.shape != (len(genes),):
            raise InputError(
                f"The fitness function must return {len(genes):,} numbers, one an individual, "
                f"not an array of shape {values.shape}."
            )
        if values.dtype.kind in "biuf":
            return values.astype(float)
        return np.array([_number(value) for value in values.tolist()])

    def solution(self, genes: Genes) -> Any:
        decoded = self.genome.decode(genes)
        return decoded.tolist() if isinstance(decoded, np.ndarray) else decoded

    def describe(self, genes: Genes) -> str:
        items = getattr(self.genome, "items", None)
        return ", ".join(map(str, self.solution(genes))) if items else self.genome.text(genes)


def _number(value: Any) -> float:
    if np.ndim(value) or np.iscomplexobj(value) or not hasattr(value, "__float__"):
        raise InputError(f"The fitness function must return one number, not {value!r:.60}.")
    return float(value)
