"""Telling whether a user's function still scores as it did, after its process starts again.

A run holds its own file's text, but not the files that this imports or reads.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.objective import ScoringKey

MOST_ROWS = 30
ROUNDING = 1e-9  # Another machine's arithmetic may differ in the last few digits.
TIMES_THE_NOISE = 5


@dataclass(frozen=True)
class ScoreFingerprint:
    """A batch that was scored earlier."""

    genes: Genes
    values: Floats
    key: ScoringKey

    def objects(self, score: Callable[[Genes, ScoringKey], Floats], whole_population: bool) -> bool:
        """Whether the scores have moved by more than the function's own noise explains."""
        rows = slice(None if whole_population else MOST_ROWS)
        genes, then = self.genes[rows], self.values[rows]
        now = score(genes, self.key)
        drift = _gap(now, then)
        if drift <= ROUNDING * np.abs(then[np.isfinite(then)]).max(initial=0):
            return False
        noise = max(_gap(now, score(genes, (*self.key, turn))) for turn in (1, 2))
        return drift > TIMES_THE_NOISE * noise


def _gap(one: Floats, other: Floats) -> float:
    differ = (one != other) & ~(np.isnan(one) & np.isnan(other))
    gaps = np.abs(one[differ] - other[differ])
    return float(np.where(np.isnan(gaps), np.inf, gaps).max(initial=0))
