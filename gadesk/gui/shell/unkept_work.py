"""Offering to save the work that autosave could not write, before it is lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox

from gadesk.gui.services.autosave import Autosave, RecoveryCopy, write
from gadesk.gui.services.file_jobs import FileJobs
from gadesk.gui.shell.banner import Banner
from gadesk.gui.shell.file_menu import SAVEABLE, FileMenu
from gadesk.gui.shell.top_bar import UNTITLED
from gadesk.gui.widgets.dialogs import message
from gadesk.presenters import words

MOST_NAMED = 5


def _name(copy: RecoveryCopy) -> str:
    return f"“{words.shortened(copy.title or UNTITLED, 40)}”"


class UnkeptWork(QObject):
    def __init__(
        self, autosave: Autosave, file_menu: FileMenu, jobs: FileJobs, banner: Banner
    ) -> None:
        super().__init__(autosave)
        self._autosave, self._file_menu = autosave, file_menu
        self._jobs, self._banner = jobs, banner
        self._offer = ""
        self._asked = False  # The question is on screen, or was answered by giving up the work.
        autosave.unkept_changed.connect(self.offer)

    def offer(self) -> None:
        """In the banner, for the latest work that has left the screen."""
        if self._banner.text.text() == self._offer:
            self._banner.hide()
        for copy in self._autosave.unkept[-1:]:
            text = f"gadesk could not write a copy of your unsaved work on {_name(copy)}."
            self._banner.offer(text, "Save it…", partial(self._save, copy, lambda: None))
            self._offer = self._banner.text.text()

    def may_close(self) -> bool:
        """If not, the user is asked, and the answer may close the window.

        The question blocks the window's own ways to close. A second Ctrl+C in a terminal ends it.
        """
        lost = self._autosave.put_away()
        if not lost or self._asked:
            return True
        self._ask(lost)
        return False

    def _ask(self, lost: list[RecoveryCopy]) -> None:
        window, latest = self._jobs.window, lost[-1]
        names = words.listing([_name(each) for each in reversed(lost)], MOST_NAMED)
        box = message(
            window,
            "gadesk",
            f"If you close now, your unsaved work on {names} will be lost. "
            f"Do you want to save it?\n\ngadesk could not write a copy. {latest.error}",
        )
        box.setIcon(QMessageBox.Icon.Warning)
        save = box.addButton("Save…", QMessageBox.ButtonRole.AcceptRole)
        lose = box.addButton("Close without saving", QMessageBox.ButtonRole.DestructiveRole)
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.setDefaultButton(save)

        def answered(_: int) -> None:
            self._asked = box.clickedButton() is lose
            if self._asked:
                window.close()
            elif box.clickedButton() is save:
                self._save(latest, window.close)  # Closing again asks about any other work.

        self._asked = True
        box.finished.connect(answered)
        box.open()

    def _save(self, copy: RecoveryCopy, then: Callable[[], object]) -> None:
        def saved(path: Path, _: None) -> None:
            self._autosave.forget(copy)
            self._jobs.say_done(f"Saved {path.name}.")
            then()

        def save_to(path: Path) -> None:
            if self._autosave.is_on_screen(copy):
                self._file_menu.save_to(path, then)
            else:
                work = partial(write, copy.document, path)
                self._jobs.away("Saving", work, partial(saved, path), writes=True)

        self._jobs.ask_where(f"Save {_name(copy)}", "run", SAVEABLE, save_to)
