"""Arithmetic on curves."""

import numpy as np
import pytest

from gadesk.drawing.geometry import clipped, clipped_paths
from gadesk.drawing.rect import Rect
from gadesk.figures.charts.curves import lone_points, thinned


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("length", [181, 201, 5_000])
def test_a_thinned_curve_that_never_turns_back_does_not_seem_to(sign, length):
    y = sign * np.random.default_rng(length).integers(0, 3, length).cumsum().astype(float)
    across, up = thinned(np.arange(length, dtype=float), y, 90)
    assert (np.diff(sign * up) >= 0).all() and len(up) <= 181
    assert np.array_equal(up, y[across.astype(int)])


def test_a_line_stops_at_the_edge_and_comes_back_where_it_crosses_again():
    line, gap = np.array([[0.0, 5], [10, 15], [20, 5], [30, np.nan], [40, 7]]), [np.nan] * 2
    wanted = [[0, 5], [5, 10], gap, [15, 10], [20, 5]]
    assert np.array_equal(clipped(line, Rect(0, 0, 50, 10)), wanted, equal_nan=True)
    assert lone_points(line).tolist() == [[40, 7]]


def test_paths_are_cut_at_every_side_and_those_outside_are_left_out():
    paths = np.array([[[-5.0, 5], [15, 5]], [[5, -5], [5, 15]], [[-5, -1], [15, -1]]])
    pieces = [each.tolist() for each in clipped_paths(paths, Rect(0, 0, 10, 10))]
    assert pieces == [[[0, 5], [10, 5]], [[5, 0], [5, 10]]]
