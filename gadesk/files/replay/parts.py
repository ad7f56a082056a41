"""How the parts of a replay's screen are written down, in few bytes."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from gadesk.engine.arrays import Flags, Floats, Ints
from gadesk.session.frame import Frame, Individual

Parts = dict[str, Any]


class PartTable:
    """Whatever recurs in a generation is written once, and then named by its place."""

    def __init__(self) -> None:
        self._places: dict[Hashable, int] = {}

    @property
    def entries(self) -> list[Hashable]:
        return list(self._places)

    def place(self, entry: Hashable) -> int:
        return self._places.setdefault(entry, len(self._places))


def digits(numbers: Ints | Floats | Flags) -> str:
    return (numbers.astype(np.uint8) + ord("0")).tobytes().decode()


def percents(shares: Floats) -> list[int]:
    return [round(100 * share) for share in shares.tolist()]


def who(frame: Frame, individual: Individual | None) -> str:
    """The name of an individual's row in the grid: "p0" is the first parent, and "c0" a child."""
    if individual is None:
        return ""
    if individual.generation == frame.parents.number:
        return f"p{individual.row}"
    child = frame.child_row(individual)
    return "" if child is None else f"c{child}"
