"""When autosave cannot write, the window says so, and loses no work without a question."""

import shutil
import threading

import pytest
from PySide6.QtWidgets import QMessageBox

from gadesk.files.saved_runs.opening import open_run
from gadesk.files.setups import load_setup
from gadesk.gui.services import autosave
from tests.helpers import cli


@pytest.fixture
def blocked(tmp_path):
    """A file where the folder of unsaved work belongs."""
    (tmp_path / "unsaved").touch()
    return tmp_path / "unsaved"


def at_work(open_window):
    """With a change in mid-run, which a seed would not make again."""
    user = open_window()
    for key in ("Ctrl+Right", "E", "Ctrl+Right"):
        user.press(key)
        user.settle()
    return user


def question(user):
    (box,) = (each for each in user.window.findChildren(QMessageBox) if each.isVisible())
    return box


def answer(user, text):
    (button,) = (each for each in question(user).buttons() if each.text().lstrip("&") == text)
    button.click()


def open_a_file(user, folder):
    cli("run", "onemax", "--generations", 1, "--save", folder / "other.gadesk")
    user.drop(folder / "other.gadesk")


def open_a_preset_in_a_lesson(user, _):
    user.window.lesson_mode.teach_first()
    user.settle()
    user.window.file_menu.open_preset("trig")


WAYS_TO_LEAVE = {
    "preset": lambda user, _: user.open_preset("trig"),
    "file": open_a_file,
    "import": lambda user, _: user.window.importer.chosen.emit(load_setup("salesman")),
    "new seed": lambda user, _: user.press("Ctrl+Shift+R"),
    "restart": lambda user, _: user.press("Ctrl+R"),
    "lesson": lambda user, _: user.window.lesson_mode.teach_first(),
    "preset in a lesson": open_a_preset_in_a_lesson,
    "only closing": lambda *_: None,
}


@pytest.mark.parametrize("way", WAYS_TO_LEAVE)
def test_however_work_is_left_closing_asks_and_can_save_it(open_window, blocked, tmp_path, way):
    user = at_work(open_window)
    WAYS_TO_LEAVE[way](user, tmp_path)
    user.settle()
    assert "is kept" not in user.window.footer.notice
    assert not user.window.close()
    assert "will be lost" in question(user).text()
    while user.window.isVisible():  # A new seed's run is unsaved too, and is asked about first.
        answer(user, "Save…")
        (tmp_path / "mine.gadesk").unlink(missing_ok=True)
        user.refocus = lambda: None
        user.answer_dialog(tmp_path / "mine.gadesk")
    saved = open_run(tmp_path / "mine.gadesk")
    assert saved.place == (2, 0, 0) and saved.run.current.schedule


def test_cancelling_never_lets_a_later_close_go_unasked(open_window, blocked):
    user = at_work(open_window)
    for _ in range(2):
        assert not user.window.close()
        answer(user, "Cancel")
    user.window.close()
    answer(user, "Close without saving")
    assert not user.window.isVisible()


def test_the_banner_saves_work_that_undo_has_forgotten(open_window, blocked, tmp_path):
    user = at_work(open_window)
    user.window.file_menu.open_preset("trig")
    user.session.forget_undo()
    banner = user.window.banner
    assert "No copy of your unsaved work could be written" in user.window.footer.notice
    assert banner.isVisible() and "could not write a copy" in banner.text.text()
    user.click(banner.yes)
    user.answer_dialog(tmp_path / "mine.gadesk")
    assert open_run(tmp_path / "mine.gadesk").place == (2, 0, 0)
    assert user.window.close()


def test_work_that_undo_brought_back_is_not_asked_about_once_saved(open_window, blocked, tmp_path):
    user = at_work(open_window)
    user.window.file_menu.open_preset("trig")
    user.press("Ctrl+Z Ctrl+Right")
    user.settle()
    user.window.file_menu.save_to(tmp_path / "mine.gadesk")
    assert user.window.close()  # While the file is still being written.
    assert open_run(tmp_path / "mine.gadesk").place == (3, 0, 0)
    assert user.window.footer.notice == "Saved mine.gadesk."


def test_a_replaced_comparison_is_asked_about(open_window, blocked):
    user = open_window("goldberg")
    for seeds in "34":
        user.pages.compare.question.seeds.entered.emit(seeds)
        user.press("Ctrl+1 L")
        user.wait(lambda: not user.services.comparer.busy)
    user.wait(lambda: user.window.autosave.unkept)
    assert [len(each.document.results.by_seed) for each in user.window.autosave.unkept] == [3]
    assert not user.window.close()
    answer(user, "Close without saving")


def test_work_that_was_left_is_written_once_the_disk_allows(open_window, blocked):
    user = at_work(open_window)
    user.window.file_menu.open_preset("trig")
    blocked.unlink()
    user.wait(lambda: not user.window.autosave.unkept)
    (kept,) = user.window.autosave.store.waiting()
    assert open_run(kept.path).place == (2, 0, 0) and not user.window.banner.isVisible()
    assert user.window.close()


def test_a_copy_that_was_deleted_is_written_again(open_window):
    user = at_work(open_window)
    store = user.window.autosave.store
    user.wait(lambda: [open_run(each).place[0] for each in store.folder.glob("*.gadesk")] == [2])
    user.wait(lambda: not user.window.autosave.busy)
    shutil.rmtree(store.folder, ignore_errors=True)  # Windows will not delete the lock.
    user.window.file_menu.open_preset("trig")
    assert "unsaved work is kept" in user.window.footer.notice
    assert [open_run(each.path).place for each in store.waiting()] == [(2, 0, 0)]


def test_a_write_that_is_under_way_and_then_fails_is_not_counted_on(open_window, monkeypatch):
    began, may_fail = threading.Event(), threading.Event()

    def write(*_):
        began.set()
        may_fail.wait(60)
        raise MemoryError

    monkeypatch.setattr(autosave, "write", write)
    user = at_work(open_window)
    user.wait(began.is_set)
    user.press("Ctrl+Shift+R")
    may_fail.set()
    assert not user.window.close()
    assert [each.document.place for each in user.window.autosave.unkept] == [(2, 0, 0)]
    answer(user, "Close without saving")
