"""Arithmetic on curves."""

import numpy as np
import pytest

from gadesk.figures.charts.curves import clipped, lone_points, thinned


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("length", [181, 201, 5_000])
def test_a_thinned_curve_that_never_turns_back_does_not_seem_to(sign, length):
    y = sign * np.random.default_rng(length).integers(0, 3, length).cumsum().astype(float)
    across, up = thinned(np.arange(length, dtype=float), y, 90)
    assert (np.diff(sign * up) >= 0).all() and len(up) <= 181
    assert np.array_equal(up, y[across.astype(int)])


def test_a_line_stops_at_the_edge_and_comes_back_where_it_crosses_again():
    line = clipped(np.array([[0.0, 5], [10, 15], [20, 5], [30, np.nan], [40, 7]]), 0, 10)
    wanted = [[0, 5], [5, 10], [10, np.nan], [15, 10], [20, 5], [30, np.nan], [40, 7]]
    assert np.array_equal(line, wanted, equal_nan=True)
    assert lone_points(line).tolist() == [[40, 7]]
