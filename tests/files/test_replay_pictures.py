"""A replay's pictures are the window's illustrations, step by step."""

import numpy as np
import pytest

from gadesk.drawing.picture_shapes import Dots, Line, Segments
from gadesk.drawing.pictured import Backdrop
from gadesk.files.exports.replay import replay_html
from gadesk.files.exports.replay_parts import PartTable
from gadesk.files.exports.replay_pictures import GALLERY
from gadesk.files.exports.replay_shapes import GAP, NUMERALS, ORIGIN, UNITS, ShapeWriter
from gadesk.presenters import pictures
from tests.files.replays import PICTURED, frames, small_run, views


def read(table, place):
    """Points, as shares of the picture's width and height."""
    entry = table[place]
    text = entry if isinstance(entry, str) else "".join(table[piece] for piece in entry)
    numbers = np.array([*map(NUMERALS.index, text)], int).reshape(-1, 2) @ (len(NUMERALS), 1)
    return np.where(numbers == GAP, np.nan, (numbers - ORIGIN) / UNITS).reshape(-1, 2)


def assert_placed(found, points, backdrop):
    low, high = np.transpose([backdrop.x, backdrop.y])
    shares = (points.reshape(-1, 2) - low) / (high - low)
    np.testing.assert_allclose(found.clip(-1, 2), shares.clip(-1, 2), atol=1 / UNITS)


@pytest.mark.parametrize("preset", PICTURED)
def test_every_step_has_the_presenters_panels(preset):
    run = small_run(preset)
    for (view, table), frame in zip(
        views(replay_html(run, range(1))), frames(run, [0]), strict=True
    ):
        made = pictures.lead(frame, GALLERY + 1)
        assert [table[key][0] for key in view["keys"]] == [
            key.text for key in made.keys if key.text
        ]
        for place, panel in zip(view["panels"], made.panels, strict=True):
            shapes, name, value, _, who, pins, *crowd = table[place]
            assert (name, value) == (panel.name, panel.value)
            # Whoever can be pointed at has something said of them.
            assert all(f"?{each}" in view for each in (table[crowd[1]] if crowd else who.split()))
            for at, pin in zip(pins, panel.pins, strict=True):
                assert_placed(read(table, table[at][0]), pin.place, made.backdrop)
            for at, shape in zip(table[shapes], panel.shapes, strict=True):
                kind, colour, _, *own = table[at]
                assert (kind, colour) == (type(shape).__name__, shape.colour)
                if isinstance(shape, Line | Dots):
                    assert_placed(read(table, own[0]), shape.points, made.backdrop)
                if isinstance(shape, Segments):
                    assert_placed(read(table, own[2]), shape.ends, made.backdrop)


def test_a_gap_stays_a_gap_and_a_far_point_stays_outside():
    table = PartTable()
    points = np.array([[0.5, np.nan], [1e308, -np.inf]])
    place = ShapeWriter(Backdrop("", (0, 1), (0, 1)), table).points(points)
    (inside, gap), (right, below) = read(table.entries, place)
    assert (inside, np.isnan(gap), right > 2, below < -1) == (0.5, True, True, True)
