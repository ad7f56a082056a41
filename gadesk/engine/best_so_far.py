"""The best individual that each run of a stack has ever had."""

import sys
from dataclasses import dataclass

import numpy as np

from gadesk.engine.arrays import Flags, Floats, Genes, Ints, freeze

LOWEST, UNDEFINED = np.array(-sys.float_info.max), np.array(-np.inf)


@dataclass(frozen=True, slots=True)
class BestIndividual:
    """The best individual of a run so far, and the generation in which it first appeared."""

    genes: Genes
    value: float
    generation: int


@dataclass(frozen=True, slots=True)
class BestSoFar:
    """A row a run."""

    genes: Genes
    values: Floats
    generations: Ints
    ranks: Floats

    def __post_init__(self) -> None:
        freeze(self.genes, self.values, self.generations, self.ranks)

    def __getitem__(self, run: int) -> BestIndividual:
        return BestIndividual(self.genes[run], self.values.item(run), self.generations.item(run))

    def only(self, kept: Flags | Ints) -> "BestSoFar":
        return BestSoFar(
            self.genes[kept], self.values[kept], self.generations[kept], self.ranks[kept]
        )

    @classmethod
    def of(cls, genes: Genes, values: Floats, ranks: Floats, generation: int) -> "BestSoFar":
        """The best of one generation. `ranks` has a row a run."""
        rows = ranks.argmax(axis=1) + np.arange(0, ranks.size, ranks.shape[1])
        return cls(genes[rows], values[rows], np.full(len(rows), generation), ranks.take(rows))

    def after(self, genes: Genes, values: Floats, ranks: Floats, generation: int) -> "BestSoFar":
        """With any that this generation has bettered."""
        if not np.count_nonzero(ranks > self.ranks[:, None]):
            return self
        new = BestSoFar.of(genes, values, ranks, generation)
        beaten = new.ranks > self.ranks
        return BestSoFar(
            np.where(beaten[:, None], new.genes, self.genes),
            np.where(beaten, new.values, self.values),
            np.where(beaten, generation, self.generations),
            np.maximum(new.ranks, self.ranks),
        )


def ranks_of(values: Floats, minimise: bool, runs: int) -> Floats:
    """(R, N) merits, in which even the worst number is above an undefined value."""
    merit = np.maximum(-values if minimise else values, LOWEST)
    return np.asarray(np.fmax(merit, UNDEFINED, out=merit)).reshape(runs, -1)
