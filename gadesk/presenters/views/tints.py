"""Whose a gene is. One colour has one meaning, in every view."""

from enum import IntEnum


class Tint(IntEnum):
    PLAIN = 0
    A = 1
    B = 2
    MUTATION = 3
    ELITE = 4
    MADE = 5  # Blended, repaired, found by local search, or like neither parent's.
    UNUSED = 6
    EMPTY = 7
    WRONG = 8  # Unlike a secret that has been revealed.
    COVERED = 9

    @property
    def colour(self) -> str:
        return COLOURS[self]

    def ink(self, usual: str) -> str:
        """The colour of a row's name, which is the usual one unless the row has a part to play."""
        return usual if self is Tint.PLAIN else self.colour


MATE_TINTS = (Tint.A, Tint.B)
COLOURS = {
    Tint.PLAIN: "plain",
    Tint.A: "parent_a",
    Tint.B: "parent_b",
    Tint.MUTATION: "mutation",
    Tint.ELITE: "elite",
    Tint.MADE: "made",
    Tint.UNUSED: "unused",
    Tint.EMPTY: "well",
    Tint.WRONG: "danger",
    Tint.COVERED: "ink",
}
