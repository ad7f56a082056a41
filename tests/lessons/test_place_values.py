import pytest

from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import TextShape
from gadesk.drawing.text import Font
from gadesk.figures.genes.large_grid import parents_grid
from gadesk.files.setups import load_setup
from tests.lessons.player import Player


@pytest.mark.parametrize(
    ("preset", "changes", "above"),
    [
        ("goldberg", {}, ["16", "8", "4", "2", "1"]),
        ("binary-ones", {"length": 3, "population": 4}, ["4", "2", "1"]),
        ("binary-ones", {"length": 20, "population": 4}, []),
        ("onemax", {"length": 5, "population": 4}, []),
    ],
)
def test_a_short_binary_number_has_its_place_values_above_its_bits(preset, changes, above):
    frame = Player(load_setup(preset).changed({"seed": 1, **changes})).now.frame
    shapes = parents_grid(frame, Rect(0, 0, 1800, 600), Font(30), ranked=False).shapes
    texts = [each for each in shapes if isinstance(each, TextShape)]
    tops = [each.box.top for each in texts if each.text == "place value"]
    row = [each.text for each in texts if any(abs(each.box.top - top) < 5 for top in tops)]
    assert row[1:] == above and all(top >= 0 for top in tops)
