"""Small screens, large text and projectors."""

from types import SimpleNamespace

import pytest
from PySide6.QtCore import QSize

from gadesk.gui.theme.appearance import fit_for


@pytest.mark.parametrize(
    ("size", "scale", "fit"),
    [((1366, 768), 1, 1), ((1024, 600), 1, 1), ((1920, 1080), 2, 1), ((960, 540), 2, 0.75)],
)
def test_only_a_sharp_but_small_screen_shrinks_the_layout(size, scale, fit):
    screen = SimpleNamespace(size=lambda: QSize(*size), devicePixelRatio=lambda: scale)
    assert fit_for(screen) == fit


def test_nothing_makes_the_window_grow(open_window):
    user = open_window(size=(960, 640))
    for keys in (
        "Ctrl+Right",
        "Home E",
        "B",
        "C",
        "Ctrl++ Ctrl++",
        "B",
        "Ctrl+2",
        "Ctrl+3",
        "Ctrl+4",
    ):
        user.press(keys)
        user.settle()
        assert user.window.size() == QSize(960, 640), keys


def test_larger_text_enlarges_the_genes_and_keeps_both_parents_in_view(open_window):
    user = open_window(seed=49)
    user.press("Right Right Right")
    user.settle()
    parents = user.branch_views.grid.parents
    usual = parents.row_text_size
    user.press("Ctrl++ Ctrl++")
    user.wait(lambda: parents.gene_text_size)
    assert parents.row_text_size >= usual > 0
    assert all(mate in parents.in_view for mate in user.frame.mates)


@pytest.mark.parametrize(
    ("keys", "least"),
    [
        ("F5 P", 14),
        ("B", 9),
        ("B Shift+Right", 9),
        ("Ctrl++", 11),
        ("Ctrl++ Ctrl++ Ctrl++", 9),
        ("Ctrl++ B", 9),
    ],
)
def test_a_class_keeps_its_digits_on_a_laptop(open_window, keys, least):
    user = open_window(size=(1366, 768))
    user.press("Ctrl+Right")
    user.settle()
    user.press("Home E Right Right")
    user.settle()
    if "F5" in keys:
        user.window.appearance.set(projected_height=768)
    user.press(keys.removeprefix("F5"))
    user.settle()
    grids = (
        [side.grid for side in user.watch.pair.sides] if "B" in keys else [user.branch_views.grid]
    )
    user.wait(lambda: all(grid.parents.gene_text_size >= least for grid in grids))
    assert all(grid.isVisible() and len(grid.parents.in_view) >= 6 for grid in grids)
