"""What the charts share."""

import numpy as np
import pytest

from gadesk.gui.widgets.charts import thinned


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("length", [181, 201, 5_000])
def test_a_thinned_curve_that_never_turns_back_does_not_seem_to(sign, length):
    y = sign * np.random.default_rng(length).integers(0, 3, length).cumsum().astype(float)
    across, up = thinned(np.arange(length, dtype=float), y, 90)
    assert (np.diff(sign * up) >= 0).all() and len(up) <= 181
    assert np.array_equal(up, y[across.astype(int)])
