"""Arithmetic on a chart's curves: their range, and outlines that are quick to draw."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gadesk.drawing.geometry import Span, padded, points
from gadesk.engine.arrays import Floats


def limits(heights: Floats) -> Span:
    """An axis range that holds every finite height, with a margin."""
    known = heights[np.isfinite(heights)]
    return padded(known if len(known) else np.array([0, 1]))


def thinned(x: Floats, y: NDArray[Any], columns: int) -> tuple[Floats, Floats]:
    """About two points a column of pixels, keeping each column's lowest and highest."""
    if len(x) <= 2 * columns or not columns:  # A hidden chart has no width.
        return x, y
    starts = np.linspace(0, len(x), columns, endpoint=False).astype(int)
    ends = np.append(starts[1:], len(x)) - 1
    extremes = np.column_stack([np.fmin.reduceat(y, starts), np.fmax.reduceat(y, starts)])
    falling = y[ends] < y[starts]  # Drawn lowest first, a steady fall would seem to bounce.
    extremes[falling] = extremes[falling, ::-1]
    across = np.column_stack([x[starts], x[ends]])
    return np.append(across.ravel(), x[-1]), np.append(extremes.ravel(), y[-1])


def band_outline(x: Floats, one: Floats, other: Floats, columns: int) -> Floats:
    """The (n, 2) corners of the area between two curves."""
    known = np.isfinite(one) & np.isfinite(other)
    x, low, high = x[known], np.minimum(one, other)[known], np.maximum(one, other)[known]
    if len(x) > columns:
        starts = np.linspace(0, len(x) - 1, columns).astype(int)
        x = x[starts]
        low = np.minimum.reduceat(low, starts)
        high = np.maximum.reduceat(high, starts)
    return points(np.append(x, x[::-1]), np.append(high, low[::-1]))


def lone_points(line: Floats) -> Floats:
    """Those with a gap or an end on both sides, which a line would not show."""
    known = np.concatenate([[False], np.isfinite(line[:, 1]), [False]])
    return np.asarray(line[known[1:-1] & ~known[:-2] & ~known[2:]])
