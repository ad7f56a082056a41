"""The effects of selection: who was picked, and how that came about."""

from dataclasses import dataclass

import numpy as np

from gadesk.engine.arrays import Floats, Ints
from gadesk.engine.effects.effect import Effect
from gadesk.engine.effects.validation import Expected, are_indexes, are_numbers


@dataclass(frozen=True, slots=True)
class Picks(Effect):
    rows: Ints  # (M, 2): parents A and B of each mating

    def fits(self, expected: Expected) -> bool:
        every_mating = (expected.counts == expected.matings * expected.islands).all()
        in_range = are_indexes(self.rows, 0, expected.population, -1, 2)
        return bool(every_mating) and in_range and _on_own_islands(self.rows, expected)


@dataclass(frozen=True, slots=True)
class RouletteSpins(Picks):
    """A spin of the wheel for each pick."""

    stored_as = "Marbles"

    turns: Floats  # (M, 2): where each spin landed, as a share of a full turn

    def fits(self, expected: Expected) -> bool:
        return Picks.fits(self, expected) and are_numbers(self.turns, 0, 1, -1, 2)


@dataclass(frozen=True, slots=True)
class EvenPointers(RouletteSpins):
    """One spin of the wheel for all the picks."""

    stored_as = "Pointers"


@dataclass(frozen=True, slots=True)
class Tournaments(Picks):
    stored_as = "Contests"

    contestants: Ints  # (M, 2, k): who met for each pick

    def fits(self, expected: Expected) -> bool:
        met = self.contestants
        in_range = met.size and are_indexes(met, 0, expected.population, -1, 2, -1)
        if not (in_range and Picks.fits(self, expected)):
            return False
        winners_met = (met == self.rows[..., None]).any(axis=2).all()
        return bool(winners_met) and _on_own_islands(met.reshape(len(met), -1), expected)


@dataclass(frozen=True, slots=True)
class BestTwo(Tournaments):
    """One contest for both picks of a mating: A is its best, and B its runner-up."""

    stored_as = "Heats"


def _on_own_islands(rows: Ints, expected: Expected) -> bool:
    """`rows` has a row for each mating."""
    homes = np.arange(len(rows))[:, None] // expected.matings % expected.islands
    return bool((rows // (expected.population // expected.islands) == homes).all())
