"""The effects of selection: who was picked, and how that came about."""

from dataclasses import dataclass

from gadesk.engine.arrays import Floats, Ints
from gadesk.engine.effects.effect import Effect


@dataclass(frozen=True, slots=True)
class Picks(Effect):
    rows: Ints  # (M, 2): parents A and B of each mating


@dataclass(frozen=True, slots=True)
class RouletteSpins(Picks):
    """A spin of the wheel for each pick."""

    stored_as = "Marbles"

    turns: Floats  # (M, 2): where each marble landed, as a share of a full turn


@dataclass(frozen=True, slots=True)
class EvenPointers(RouletteSpins):
    """One spin of the wheel for all the picks."""

    stored_as = "Pointers"


@dataclass(frozen=True, slots=True)
class Tournaments(Picks):
    stored_as = "Contests"

    contestants: Ints  # (M, 2, k): who met for each pick


@dataclass(frozen=True, slots=True)
class BestTwo(Tournaments):
    """One contest for both picks of a mating: A is its best, and B its runner-up."""

    stored_as = "Heats"
