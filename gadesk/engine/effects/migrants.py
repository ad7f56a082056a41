"""The effect of migration: copies of some survivors take the places of others."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gadesk.engine.arrays import Ints
from gadesk.engine.effects.effect import Effect
from gadesk.engine.effects.validation import Expected, are_indexes


@dataclass(frozen=True, slots=True)
class Migrants(Effect):
    sources: Ints  # (m,) rows of the survivors. None of them is also a target.
    targets: Ints  # (m,): the row that each one's copy takes

    def __len__(self) -> int:
        return len(self.sources)

    def first(self, count: int) -> "Migrants":
        return Migrants(self.sources[:count], self.targets[:count])

    def apply(self, survivors: NDArray[Any]) -> NDArray[Any]:
        """The next generation's genes, values or ages."""
        if not len(self.sources):
            return survivors
        settled = survivors.copy()
        settled[self.targets] = survivors[self.sources]
        return settled

    def fits(self, expected: Expected) -> bool:
        if not all(are_indexes(rows, 0, expected.population, -1) for rows in self.arrays.values()):
            return False
        earlier = expected.generations * expected.population
        rows = np.concatenate([earlier + self.sources, earlier + self.targets])
        return len(np.unique(rows)) == len(rows)  # Nobody moves twice, or both moves and gives way.
