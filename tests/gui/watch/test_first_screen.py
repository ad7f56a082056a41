"""The calm first screen: few settings, rows that stay put, and a step that follows one family."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from gadesk.files.setups import load_setup
from gadesk.gui.theme import appearance
from gadesk.session.cursor import Stage
from tests.helpers import PRESETS


def in_view(app):
    return {name for name, field in app.panel.fields.items() if field.isVisible()}


def test_the_panel_starts_with_a_few_settings(open_window):
    usual = {"population", "crossover", "crossover_rate", "mutation", "mutation_rate", "selection"}
    assert in_view(open_window()) == usual
    assert {"sharing", "islands"} <= in_view(open_window("five-peaks"))


@pytest.mark.parametrize("preset", ["blackbox-class", "five-peaks", "salesman"])
def test_all_settings_has_every_setting_that_applies(open_window, preset):
    app = open_window(preset)
    app.click(app.panel.more)
    setup = load_setup(preset)
    assert in_view(app) >= {name for name in setup.settings.specs() if setup.applies(name)}


def test_typing_finds_a_setting_and_presses_no_shortcut(open_window):
    app = open_window()
    app.click(app.panel.more)
    app.type_text(app.panel.search, "islands")
    assert "islands" in in_view(app)
    assert "mutation_rate" not in in_view(app)
    assert app.session.setup.settings.scaling == "squared"
    app.type_text(app.panel.search, "zebra")
    assert not in_view(app)
    assert app.panel.not_found.isVisible()


def test_a_slider_is_dragged_or_its_number_is_typed(open_window):
    app = open_window()
    slider = app.panel.fields["mutation_rate"].slider
    middle = slider.height() / 2
    app.drag(slider, QPointF(slider.width() / 2, middle), QPointF(slider.width(), middle))
    assert app.session.setup.settings.mutation_rate == 1
    app.type_into("mutation_rate", "33")
    assert app.session.setup.settings.mutation_rate == 0.33
    QTest.keyClick(slider, Qt.Key.Key_Right)
    assert app.session.setup.settings.mutation_rate == 0.35


def test_step_reaches_a_crossover_in_four_presses_and_down_takes_one_decision(open_window):
    app = open_window()
    app.press("Right Right Right Right")
    assert app.frame.stage is Stage.CROSSOVER
    app = open_window()
    app.press("Down Down Down Down")
    assert (app.frame.stage, len(app.frame.spins)) == (Stage.SELECT, 3)


@pytest.mark.parametrize("preset", ["blackbox-class", "goldberg", "blackbox"])
def test_no_row_moves_or_changes_height_through_a_generation(open_window, preset):
    app = open_window(preset)
    grid, places, with_offspring = app.branch_views.grid, set(), []
    while app.frame.cursor.generation == 0:
        places.add((grid.parents.y(), grid.parents.pitch, grid.step_block.geometry().getRect()))
        with_offspring.append(grid.children_block.isVisible())
        app.press("Right")
    assert len(places) == 1
    assert with_offspring == sorted(with_offspring)
    assert (with_offspring[1], with_offspring[-1]) == (False, True)


def test_long_rows_of_bits_have_digits_only_in_the_mating(open_window):
    app = open_window()
    app.press("Right Right Right Right")
    app.settle()
    grid = app.branch_views.grid
    assert not grid.parents.gene_text_size
    assert grid.step_block.gene_text_size
    app.press("R")
    assert grid.parents.gene_text_size, "wrong bits are all red, so they need their digits"
    app.press("R +")
    assert grid.parents.gene_text_size


def test_pages_without_a_run_have_no_run_controls(open_window):
    app = open_window()
    seen = []
    for page in "1234":
        app.press(f"Ctrl+{page}")
        seen.append(app.window.top_bar.step.isVisible())
    assert seen == [True, False, True, False]


def test_the_theme_is_the_systems_until_the_user_chooses(open_window, monkeypatch):
    monkeypatch.setattr(appearance, "system_theme", lambda: "dark")
    app = open_window()
    assert app.window.appearance.theme_name == "dark"
    app.press("Ctrl+D")
    app.window.appearance.follow_system()
    assert app.window.appearance.theme_name == "light"
    app.window.close()
    assert open_window().window.appearance.theme_name == "light"


def test_the_gallery_has_every_preset_and_draws_its_pictures_from_runs(open_window):
    app = open_window()
    app.press("Ctrl+G")
    tiles = app.window.gallery.shown
    assert sorted(tile.entry.preset for tile in tiles if tile.entry.preset) == sorted(PRESETS)
    pictured = [tile for tile in tiles if tile.entry.generations]
    app.wait(lambda: all(tile.frame for tile in pictured))
    for tile in pictured:
        assert tile.frame.problem.name == load_setup(tile.entry.preset).problem.name


def test_the_gallery_is_filtered_by_typing_and_works_by_keyboard(open_window):
    app = open_window()
    app.press("Ctrl+G")
    gallery = app.window.gallery
    app.press("Right")
    assert gallery.selected.entry.preset == "moths"
    QTest.keyClicks(gallery.search, "no such thing")
    app.press("Return")
    assert gallery.isVisible() and not gallery.shown
    app.press("Esc")
    assert app.frame.problem.name == "blackbox"
    app.press("Ctrl+G")
    QTest.keyClicks(gallery.search, "QUEENS")
    app.press("Return")
    assert app.frame.problem.name == "queens"
    assert not gallery.isVisible()
