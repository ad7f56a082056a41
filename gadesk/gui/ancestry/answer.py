"""What every answer on the Ancestry page is made of: a sentence, a picture and a follow-up."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from gadesk.engine.declared import Spec
from gadesk.gui.form import NumberBox
from gadesk.gui.layouts import Card, column, holder, row
from gadesk.gui.look import Look
from gadesk.gui.widgets import button, label
from gadesk.teaching.cursor import Cursor
from gadesk.teaching.inquiry import Inquiry


class Stepper(NumberBox):
    """Chooses one of so many things, which people count from 1."""

    chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(Spec("whole", name, "", 1, 10_000))
        self.setAccessibleName(name)
        self._count = 1
        self.entered.connect(self._choose)

    def show_choice(self, index: int, count: int) -> None:
        self._count = count
        self.show_text(str(index + 1))

    def _choose(self, text: str) -> None:
        if (digits := text.strip().lstrip("#")).isdecimal():
            self.chosen.emit(min(max(int(digits[:9]), 1), self._count) - 1)


class Answer(Card):
    jumped = Signal(object, object)  # A Cursor in Watch, and the Individual to pin there or None.

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.look = look
        self.inquiry: Inquiry | None = None
        self.position = 0
        self.sentence = label(role="sentence", wrap=True)
        self.sentence.setAccessibleName("Answer")
        self.detail = label(wrap=True)
        self.gene = Stepper("Gene")
        self.gene.chosen.connect(self.choose_gene)
        self.go = button("Show it in Watch", self.follow_up)
        self._chooser = holder(row(label("Gene"), self.gene))
        self._chooser.setVisible(False)
        look.changed.connect(self.refresh)

    def lay_out(self, *parts: QWidget | QLayout, stretch: int) -> None:
        layout = column(self.sentence, *parts)
        layout.setStretch(stretch + 1, 1)
        self.hold(layout)

    def gene_line(self) -> QLayout:
        line = row(self._chooser, self.detail, self.go)
        line.setStretch(1, 1)
        return line

    def show_answer(self, inquiry: Inquiry, found: Any) -> None:
        self.inquiry, self.found = inquiry, found
        self.choose_gene(self.position)

    def choose_gene(self, position: int) -> None:
        assert self.inquiry is not None
        length = self.inquiry.history.problem.genome.length
        self.position = min(position, length - 1)
        self.gene.show_choice(self.position, length)
        if self._chooser.parent():
            self._chooser.setVisible(not self.look.printing)
        self.refresh()

    def refresh(self) -> None:
        if self.inquiry:
            self.present(self.inquiry)

    def present(self, inquiry: Inquiry) -> None:
        raise NotImplementedError

    def follow_up(self) -> None:
        """Jump to what the detail line speaks of."""
        self.jumped.emit(Cursor(), None)
