"""The numbers around a lesson's wheel."""

import numpy as np

from gadesk.drawing.text import Font
from gadesk.figures.wheel.edge_numbers import edge_numbers
from gadesk.figures.wheel.geometry import WheelGeometry
from tests.figures.checks import texts_of


def numbers_for(chances):
    wheel = WheelGeometry(np.zeros(2), 200, 10, np.arange(len(chances)), len(chances))
    return texts_of(edge_numbers(wheel, np.array(chances), Font(20)))


def test_each_slice_is_numbered_where_it_starts():
    assert numbers_for([0.26, 0.24, 0.125, 0.375]) == ["0", "26", "50", "62.5"]


def test_a_slice_too_thin_for_two_numbers_keeps_the_first():
    assert numbers_for([0.5, 0.001, 0.499]) == ["0", "50"]
