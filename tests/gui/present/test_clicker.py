"""A clicker has only Page Down, Page Up, F5, Esc and a blank-screen button."""

import pytest
from PySide6.QtCore import QPointF


@pytest.fixture
def app(open_window):
    app = open_window()
    app.press("F5")
    app.settle()
    return app


@pytest.mark.parametrize("key", ["B", "."])
def test_the_blank_button_blacks_the_screen_and_the_next_key_only_brings_it_back(app, key):
    place = app.frame.cursor
    app.press(key)
    assert app.colour_at(app.window, QPointF(300, 20)).name() == "#000000"
    app.press("PgDown")
    assert app.colour_at(app.window, QPointF(300, 20)).name() != "#000000"
    assert app.frame.cursor == place
    app.press("PgDown")
    assert app.frame.cursor > place


def test_a_clicker_flips_both_switches_both_ways(app):
    def switches():
        app.settle()
        return app.session.setup.settings.elites, app.session.setup.settings.scaling

    app.press("F5 PgDown")
    assert switches() == (0, "squared")
    app.press("F5 PgUp")
    assert switches() == (0, "none")
    app.press("F5 PgDown F5 PgUp")
    assert switches() == (1, "squared")
    app.press("F5 Esc")
    assert switches() == (1, "squared")
    assert app.window.appearance.projected_height, "Esc closes the choice, and not Present"


def test_a_notice_waits_until_the_class_is_no_longer_watching(app):
    footer = app.window.footer
    app.playback.said.emit("The run was saved.", False)
    assert "saved" not in footer.line.text()
    app.press("Esc")
    assert footer.line.text() == "The run was saved."
