"""Finding a place for each line's name: beside its own line, and clear of all else."""

from dataclasses import dataclass

import numpy as np

from gadesk.drawing.rect import Rect
from gadesk.engine.arrays import Floats

ANCHORS = 28
SIDES = np.array([(1, 1), (-1, -1), (0, -1), (0, 1), (1, -1), (-1, 1), (1, 0), (-1, 0)])
Size = tuple[float, float]


@dataclass(frozen=True)
class Place:
    box: Rect
    tie: tuple[float, float] | None = None  # Where a leader line joins it to its own line.


def along(points: Floats, step: float) -> Floats:
    """(n, 2) points evenly spaced along a line."""
    points = points[np.isfinite(points).all(axis=1)]
    if len(points) < 2:
        return points
    lengths = np.append(0, np.hypot(*np.diff(points, axis=0).T).cumsum())
    marks = np.linspace(0, lengths[-1], min(int(lengths[-1] / step), 400) + 2)
    return np.column_stack([np.interp(marks, lengths, points[:, axis]) for axis in (0, 1)])


def _gaps(centres: Floats, half: Floats, points: Floats) -> Floats:
    """How far each box, given by its centre and half its size, is from the nearest point."""
    if not len(points):
        return np.full(len(centres), np.inf)
    across, down = (
        np.maximum(np.abs(centres[:, axis, None] - points[:, axis]) - half[axis], 0)
        for axis in (0, 1)
    )
    return np.asarray(np.sqrt((across * across + down * down).min(axis=1)))


def beside_lines(
    lines: list[Floats], sizes: list[Size], room: Rect, unit: float
) -> list[Place] | None:
    """A place for every name, or None if the chart is too crowded."""
    paths = [along(line, unit / 2) for line in lines]
    if not all(map(len, paths)):
        return None
    search = [_Search(paths, n, sizes[n], room, unit) for n in range(len(paths))]
    places: dict[int, Place] = {}
    for n in sorted(range(len(paths)), key=lambda n: search[n].freedom):
        if (place := search[n].best(list(places.values()))) is None:
            return None
        places[n] = place
    return [places[n] for n in range(len(paths))]


class _Search:
    """The places that one name could take, each with a score."""

    def __init__(self, paths: list[Floats], own: int, size: Size, room: Rect, unit: float):
        self._own, self._room, self._unit = paths[own], room, unit
        self._others = np.concatenate([np.zeros((0, 2)), *paths[:own], *paths[own + 1 :]])
        self._half = np.array(size) / 2
        spots = np.linspace(0.04, 0.98, ANCHORS)
        self._anchors = self._own[(spots * (len(self._own) - 1)).astype(int)].repeat(len(SIDES), 0)
        self._off_centre = np.abs(spots - 0.5).repeat(len(SIDES))
        self._near, own_gap, other_gap = self._tried(0.32 * unit)
        # It must be plainly nearer its own line than any other.
        lead = np.minimum(other_gap - own_gap, 2.5 * unit) / unit
        self._scores = np.where((own_gap > 0) & (lead > 0.3), lead - self._off_centre, -np.inf)
        self.freedom = int(np.isfinite(self._scores).sum())

    def _tried(self, reach: float) -> tuple[Floats, Floats, Floats]:
        """Centres so far from the line, and their gaps to it and to the rest. A misfit has 0."""
        room, half = self._room, self._half
        centres = self._anchors + np.tile(SIDES, (ANCHORS, 1)) * (half + reach)
        within = (centres - half >= (room.left, room.top)).all(axis=1)
        within &= (centres + half <= (room.right, room.bottom)).all(axis=1)
        own, others = np.zeros((2, len(centres)))
        own[within] = _gaps(centres[within], half, self._own)
        own[own < 0.25 * self._unit] = 0
        others[own > 0] = _gaps(centres[own > 0], half, self._others)
        return centres, own, others

    def best(self, taken: list[Place]) -> Place | None:
        if found := self._free(self._near, self._scores, taken):
            return Place(found[1])
        apart = np.minimum(_gaps(self._anchors, np.zeros(2), self._others) / self._unit, 3)
        for reach in (1.8, 1.0, 3.2, 5.0):
            centres, own_gap, other_gap = self._tried(reach * self._unit)
            clear = np.minimum(own_gap, other_gap) > 0.3 * self._unit
            astray = np.maximum(own_gap - other_gap, 0) / self._unit  # Nearer another's line.
            scores = np.where(clear, 2 * apart - astray - self._off_centre, -np.inf)
            if found := self._free(centres, scores, taken):
                return Place(found[1], tuple(self._anchors[found[0]].tolist()))
        return None

    def _free(self, centres: Floats, scores: Floats, taken: list[Place]) -> tuple[int, Rect] | None:
        pad = self._unit / 3
        used = [each.box.inset(-2 * pad, -pad / 2, -2 * pad, -pad / 2) for each in taken]
        used += [Rect.between(each.tie, each.box.centre) for each in taken if each.tie]
        for index in np.argsort(-scores, kind="stable")[: np.isfinite(scores).sum()]:
            box = Rect(*(centres[index] - self._half), *(2 * self._half))
            if not any(map(box.overlaps, used)):
                return int(index), box
        return None


def at_line_ends(
    lines: list[Floats], sizes: list[Size], margin: Rect, first_row: float
) -> list[Place]:
    """Names in a margin, in the order that their lines end and moved apart as little as will do.

    `first_row` is the height of the part of a name that should be level with its line.
    """
    ends = np.array([line[-1] for line in lines])
    # Of lines that end level, the one that was higher on the way goes first.
    order = np.lexsort(([line[:, 1].mean() for line in lines], ends[:, 1].round()))
    heights = np.array([sizes[n][1] for n in order])
    stacked = np.cumsum(heights) - heights  # The height of the names above each.
    wanted = ends[order, 1] - first_row / 2 - stacked
    pushed_down = np.maximum.accumulate(wanted)
    pushed_up = np.minimum.accumulate(wanted[::-1])[::-1]
    tops = np.clip((pushed_down + pushed_up) / 2, margin.top, margin.bottom - heights.sum())
    tops = (tops + stacked)[np.argsort(order)]
    return [
        Place(Rect(margin.left, top, min(width, margin.width), height), (x, y))
        for top, (width, height), (x, y) in zip(tops.tolist(), sizes, ends.tolist(), strict=True)
    ]
