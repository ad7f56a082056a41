"""What a figure's key says: a mark in a colour, and what it means."""

from enum import Enum, auto
from typing import NamedTuple


class Mark(Enum):
    NONE = auto()  # Words alone.
    LINE = auto()
    DASHES = auto()
    DOTS = auto()
    DOT = auto()
    RING = auto()
    DIAMOND = auto()
    CROSS = auto()
    PATCH = auto()
    RAMP = auto()


class KeyEntry(NamedTuple):
    text: str
    colour: str = ""
    mark: Mark = Mark.LINE
    ramp: tuple[str, ...] = ()  # The colours of a RAMP, from its low end to its high end.
    before: str = ""  # Written at a ramp's low end.

    @classmethod
    def words(cls, text: str, colour: str = "") -> "KeyEntry":
        return cls(text, colour, Mark.NONE)

    @classmethod
    def of_ramp(cls, low: str, colours: tuple[str, ...], high: str) -> "KeyEntry":
        return cls(high, "", Mark.RAMP, colours, low)
