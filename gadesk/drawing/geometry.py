"""Arithmetic on points, which are (n, 2) arrays. A NaN among them is a gap in a line."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gadesk.drawing.rect import Rect
from gadesk.engine.arrays import Flags, Floats

Span = tuple[float, float]
LARGEST_DRAWN = 1e150  # Past this, an axis's own arithmetic would overflow.
CURVE_STEPS = np.linspace(0, 1, 17)[:, None]


def points(x: Any, y: Any) -> Floats:
    return np.stack(np.broadcast_arrays(np.atleast_1d(x), y), axis=-1).astype(float)


def legs(path: NDArray[Any]) -> NDArray[Any]:
    """(n, 2) points as (n − 1, 2, 2) ends."""
    return np.stack([path[:-1], path[1:]], axis=1)


def drawable(values: Floats) -> Floats:
    """A value that has no place on an axis becomes NaN, which leaves a gap."""
    return np.where(np.abs(values) < LARGEST_DRAWN, values, np.nan)


def padded(values: Floats, share: float = 0.06) -> Span:
    low, high = float(values.min()), float(values.max())
    margin = share * ((high - low) or abs(high) or 1)
    return low - margin, high + margin


def bezier(*controls: Floats) -> Floats:
    """Points along a Bézier curve, by de Casteljau's method. (n, 2) controls give n curves."""
    layer = [each[..., None, :] for each in controls]
    while len(layer) > 1:
        layer = [a + (b - a) * CURVE_STEPS for a, b in pairwise(layer)]
    return layer[0]


def s_curve(start: Floats, end: Floats, downwards: bool) -> Floats:
    """A curve that leaves and arrives in one direction: down the page, or else across it."""
    half = (end - start) * ((0, 0.5) if downwards else (0.5, 0))
    return bezier(start, start + half, end - half, end)


def is_inside(places: Floats, box: Rect) -> bool:
    x, y = places[..., 0], places[..., 1]
    return not ((x < box.left) | (x > box.right) | (y < box.top) | (y > box.bottom)).any()


def clipped_segments(ends: Floats, box: Rect) -> tuple[Floats, Flags]:
    """The part of each (2, 2) segment that is in a box, and whether it has one (Liang–Barsky)."""
    if is_inside(ends, box):
        return ends, np.isfinite(ends.sum(axis=(1, 2)))
    start, way = ends[:, 0], ends[:, 1] - ends[:, 0]
    corners = np.array([[[box.left, box.top]], [[box.right, box.bottom]]])
    with np.errstate(all="ignore"):
        crossings = (corners - start) / np.where(way == 0, 1e-12, way)
    enters = np.maximum(*np.minimum(*crossings).T).clip(0, None)
    leaves = np.minimum(*np.maximum(*crossings).T).clip(None, 1)
    shares = np.stack([enters, leaves], axis=1)[:, :, None]
    return start[:, None] + shares * way[:, None], enters <= leaves


def clipped(line: Floats, box: Rect) -> Floats:
    """A line with a gap wherever it is outside a box."""
    if is_inside(line, box):
        return line
    parts, visible = clipped_segments(legs(line), box)
    meets_next = (np.abs(parts[:-1, 1] - parts[1:, 0]) @ (1, 1) < 1e-6) & visible[:-1] & visible[1:]
    starts_run = visible & ~np.append(False, meets_next)[: len(parts)]
    ends_run = visible & ~np.append(meets_next, False)[: len(parts)]
    with_gaps = np.concatenate([parts, np.full((len(parts), 1, 2), np.nan)], axis=1)
    return np.asarray(with_gaps[np.column_stack([starts_run, visible, ends_run])][:-1])


def clipped_paths(paths: Floats, box: Rect) -> Floats | list[Floats]:
    """The pieces of (n, k, 2) paths that are in a box."""
    if is_inside(paths, box):
        return paths
    gaps = np.full((len(paths), 1, 2), np.nan)
    joined = clipped(np.concatenate([paths, gaps], axis=1).reshape(-1, 2), box)
    breaks = [-1, *np.flatnonzero(np.isnan(joined[:, 0])).tolist(), len(joined)]
    return [joined[start + 1 : end] for start, end in pairwise(breaks) if end > start + 1]
