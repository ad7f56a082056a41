"""The dialog in which a small run's founders are edited by hand."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from gadesk.engine.arrays import Genes
from gadesk.engine.errors import InputError
from gadesk.engine.setup import Setup
from gadesk.gui.widgets import column, label
from gadesk.teaching import words

MOST_EDITED_GENES = 20_000


class FoundersDialog(QDialog):
    chosen = Signal(object)  # The new Setup.

    def __init__(self, parent: QWidget, setup: Setup, founders: Genes) -> None:
        super().__init__(parent)
        self._setup = setup
        self.setWindowTitle("Edit the founders")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = QPlainTextEdit("\n".join(map(setup.problem.genome.text, founders)))
        self.text.setAccessibleName("Founders, one a line")
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setTabChangesFocus(True)
        self.text.textChanged.connect(self._check)
        self.verdict = label(wrap=True)
        self.fault = label(role="error", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.start = buttons.addButton("Start a new run", buttons.ButtonRole.AcceptRole)
        self.random = buttons.addButton("Back to random", buttons.ButtonRole.ResetRole)
        self.random.setEnabled(bool(setup.founders))
        self.random.clicked.connect(self._randomise)
        buttons.accepted.connect(self._start)
        buttons.rejected.connect(self.reject)
        layout = column(
            label("One individual a line."), self.text, self.verdict, self.fault, buttons
        )
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)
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
        self.start.setEnabled(not fault)

    def _start(self) -> None:
        self.chosen.emit(self._edited())
        self.accept()

    def _randomise(self) -> None:
        self.chosen.emit(replace(self._setup, founders=(), first_breeding=None))
        self.accept()
