"""The dialog in which a small run's founders are edited by hand."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gadesk.engine.arrays import Genes
from gadesk.engine.errors import InputError
from gadesk.gui.widgets.controls import label
from gadesk.gui.widgets.dialogs import Dialog
from gadesk.presenters import words
from gadesk.settings.setup import Setup

MOST_EDITED_GENES = 20_000


class FoundersDialog(Dialog):
    chosen = Signal(object)  # The new Setup.

    def __init__(self, parent: QWidget, setup: Setup, founders: Genes) -> None:
        super().__init__(parent, "Edit the initial population", "Start a new run")
        self._setup = setup
        self.text = QPlainTextEdit("\n".join(map(setup.problem.genome.text, founders)))
        self.text.setAccessibleName("The initial population, one individual on each line")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setTabChangesFocus(True)
        self.text.textChanged.connect(self._check)
        self.verdict = label(wrap=True)
        self.fault = label(role="error", wrap=True)
        self.random = self.buttons.addButton("Back to random", self.buttons.ButtonRole.ResetRole)
        self.random.setEnabled(bool(setup.founders))
        self.random.clicked.connect(self._randomise)
        self.accepted.connect(self._start)
        self.hold(label("Write one individual on each line."), self.text, self.verdict, self.fault)
        self.resize(560, 420)
        self._check()

    def _edited(self) -> Setup:
        lines = tuple(line for line in self.text.toPlainText().splitlines() if line)
        return replace(self._setup.changed({"population": len(lines)}), founders=lines)

    def _check(self) -> None:
        try:
            size, fault = self._edited().settings.population, ""
        except InputError as error:
            size, fault = 0, words.as_sentence(str(error))
        self.verdict.setText("" if fault else f"A population of {size:,}.")
        self.fault.setText(fault)
        self.agree.setEnabled(not fault)

    def _start(self) -> None:
        self.chosen.emit(self._edited())

    def _randomise(self) -> None:
        self.chosen.emit(replace(self._setup, founders=(), first_breeding=None))
        self.close()
