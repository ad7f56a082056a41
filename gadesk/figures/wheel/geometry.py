"""Where things are on one wheel. A turn is a share of the full circle, clockwise from the top."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from gadesk.engine.arrays import Floats, Ints

RIM_TURNS = np.linspace(0, 1, 121)  # Corners this close together look like a circle.


@dataclass(frozen=True, eq=False)
class WheelGeometry:
    centre: Floats  # (2,)
    radius: float
    marble: float  # The radius of a marble.
    order: Ints  # The rows that have a slice, clockwise.
    population: int  # With islands, this counts other wheels' rows too.

    @cached_property
    def places(self) -> Ints:
        """Each row's place in the order, or −1 if it is on another wheel."""
        places = np.full(self.population, -1)
        places[self.order] = np.arange(len(self.order))
        return places

    def holds(self, row: int) -> bool:
        return row < self.population and bool(self.places[row] >= 0)

    def edges(self, chances: Floats) -> Floats:
        """The turns at which the slices start and end."""
        return np.concatenate([[0], np.cumsum(chances[self.order])])

    def middles(self, chances: Floats) -> Floats:
        """The turn of the middle of each row's slice."""
        edges = self.edges(chances)
        return np.asarray((edges[:-1] + edges[1:])[self.places] / 2)

    def point(self, turn: Floats | float, radius: Floats | float) -> Floats:
        angle = math.tau * np.asarray(turn)
        offsets: Floats = np.stack([radius * np.sin(angle), -radius * np.cos(angle)], axis=-1)
        return self.centre + offsets

    def spokes(self, turns: Floats, inner: float, outer: float) -> Floats:
        """(n, 2, 2) ends."""
        return np.stack([self.point(turns, inner), self.point(turns, outer)], axis=1)

    def polar(self, x: float, y: float) -> tuple[float, float]:
        """A pixel's turn, and its distance from the centre."""
        across, down = x - self.centre[0], y - self.centre[1]
        return math.atan2(across, -down) / math.tau % 1, math.hypot(across, down)

    def sectors(self, edges: Floats, inner: float, outer: float) -> Iterator[Floats]:
        """The outline of the part of a ring between each edge and the next."""
        turns = np.union1d(edges, RIM_TURNS[(edges[0] < RIM_TURNS) & (edges[-1] > RIM_TURNS)])
        outside, inside = self.point(turns, outer), self.point(turns, inner)
        corners = turns.searchsorted(edges).tolist()
        for start, end in pairwise(corners):
            back = inside[start : end + 1][::-1] if inner else inside[:1]
            yield np.concatenate([outside[start : end + 1], back])

    def sector(self, edges: Floats, row: int, inner: float, outer: float) -> Floats:
        place = self.places[row]
        return next(self.sectors(edges[place : place + 2], inner, outer))
