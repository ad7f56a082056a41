"""The grid under a trackpad, a Mac's keyboard and a screen reader."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt, QTranslator
from PySide6.QtGui import QAccessible, QWheelEvent
from PySide6.QtWidgets import QApplication, QPushButton

from gadesk.gui.shell import actions
from gadesk.session.frame import Individual

PLAIN, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


def turn(block, x, y, times=1, keys=PLAIN):
    """Qt passes only a real event on to the parent."""
    for _ in range(times):
        event = QWheelEvent(
            QPointF(), QPointF(), QPoint(), QPoint(x, y), Qt.MouseButton.NoButton, keys,
            Qt.ScrollPhase.ScrollUpdate, False,
        )  # fmt: skip
        for widget in (block, block.parent()):
            event.accept()
            widget.wheelEvent(event)
            if event.isAccepted():
                break


@pytest.fixture
def grid(open_window):
    user = open_window("onemax", population=300, length=400)
    user.settle()
    return user.branch_views.grid


@pytest.mark.parametrize("sideways", [False, True])
def test_a_trackpad_scrolls_as_far_as_the_wheel_does(grid, sideways):
    for _ in range(8):
        grid.step_zoom(1)
    bar, other = (grid.bar, grid.parents.bar) if sideways else (grid.parents.bar, grid.bar)
    still, reached = other.value(), []
    for along, astray, times in ((-120, 0, 8), (-2, 1, 480)):
        bar.setValue(0)
        turn(grid.parents, *((along, astray) if sideways else (astray, along)), times)
        reached.append(bar.value())
    assert reached == [bar.pageStep() * (1 if sideways else 2)] * 2 and other.value() == still


def test_a_trackpad_zooms_a_step_for_a_notchs_worth(grid):
    turn(grid.parents, 0, 8, 14, CTRL)
    assert grid.zoom == 1
    turn(grid.parents, 0, 8, 15, CTRL)
    assert grid.zoom == 1.6
    turn(grid.parents, 0, -120, 1, CTRL)  # What was left over does not hold it back.
    assert grid.zoom == 1


class MacNames(QTranslator):
    """Qt's native text is translated, which lets Linux pass for a Mac."""

    def isEmpty(self):
        return False

    def translate(self, context, text, *_):
        return "⌘" if text == "Ctrl" else text


def test_hints_name_the_keys_that_a_mac_has(open_window, monkeypatch, qapp):
    monkeypatch.setattr(actions, "MAC", True)
    qapp.installTranslator(names := MacNames())
    try:
        user = open_window()
        tips = {each.text(): each.toolTip() for each in user.window.findChildren(QPushButton)}
    finally:
        qapp.removeTranslator(names)
    assert "⌘" in tips["Present"] and "⌘" in tips["Next generation ▶▶"]
    assert not [tip for tip in tips.values() if "Ctrl" in tip]


def test_present_and_its_views_need_no_function_keys(open_window):
    user = open_window()
    user.press("Ctrl+Shift+P Ctrl+7")
    chosen = user.playback.view.now.maximised
    assert user.window.present.active and chosen == list(user.window.commands.enlarge)[1]


def heard(block):
    face = QAccessible.queryAccessibleInterface(block)
    assert face.text(QAccessible.Text.Name) and face.state().focusable
    return face.text(QAccessible.Text.Description)


def test_tab_reaches_each_block_and_a_screen_reader_hears_its_rows(open_window):
    user = open_window()
    grid = user.branch_views.grid
    user.press("R")
    user.press("A Right Right Right")
    user.settle()
    parents = user.frame.parents
    assert heard(grid.parents).startswith("Parents. 12 rows")
    said = {}
    for _ in range(80):
        user.press("Tab")
        if (block := QApplication.focusWidget()) in grid._blocks:
            said[block] = heard(block)
    assert list(said) == [grid.secret, grid.parents, grid.step_block, grid.children_block]
    assert said[grid.secret].startswith("secret: ")
    assert grid.step_block.rows.title in said[grid.step_block]

    grid.parents.setFocus()
    user.press("Down Down Down Up")
    assert grid.highlight.pinned == Individual(0, 2)
    assert "#3: " in heard(grid.parents) and " ".join(map(str, parents.genes[2])) in heard(
        grid.parents
    )
    grid.children_block.setFocus()
    user.press("Down " * 20)
    assert heard(grid.children_block).startswith("12: not born yet")


def test_the_runs_keys_work_from_a_block_even_when_it_goes(open_window):
    user = open_window()
    user.press("A Right Right")
    user.settle()
    user.branch_views.grid.children_block.setFocus()
    user.press("Ctrl+Right")
    assert user.frame.parents.number == 1 and user.branch_views.grid.parents.hasFocus()


@pytest.mark.parametrize(
    "settings",
    [{"survivors": "plus"}, {"survivors": "crowding"}, {"islands": 2}, {"preset": "salesman"}],
    ids=str,
)
def test_every_step_can_be_read(open_window, settings):
    user = open_window(**settings, population=4)
    while user.frame.parents.number == 0:
        for block in user.branch_views.grid._rows:
            block.setFocus()
            user.press("Down Down Down Down Up Up Up Up")
            assert heard(block)
        user.press("Right")
