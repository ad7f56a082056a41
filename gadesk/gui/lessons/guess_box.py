"""The black box, for the learner to ask by hand, and the list of guesses so far."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from gadesk.engine.arrays import Genes
from gadesk.gui.present.surface import Surface, size_to_fit
from gadesk.gui.theme.appearance import Appearance, mix
from gadesk.gui.widgets.controls import CENTRE, RIGHT, button
from gadesk.settings.problem import Problem

GUESSES_SHOWN = 5
DEMONSTRATED = 3  # For a clicker, which cannot flip bits.
BOX_SHARE = 0.14  # Of the width.


class GuessBox(QWidget):
    def __init__(self, problem: Problem, appearance: Appearance, scores: list[float]) -> None:
        """It adds each guess's score to `scores`."""
        super().__init__()
        self._problem, self._appearance, self.scores = problem, appearance, scores
        self._guesses: list[Genes] = []
        self.by_hand = False
        self.bits = [button("0", partial(self._flip, at)) for at in range(problem.genome.length)]
        self.ask = button("Ask the box", self._ask_by_hand, "primary")
        for at, bit in enumerate(self.bits):
            bit.setCheckable(True)
            bit.setAccessibleName(f"Bit {at + 1}")
        for control in (*self.bits, self.ask):
            control.setParent(self)
        self.setAccessibleName("The black box")
        self.setMinimumSize(200, 120)
        appearance.changed.connect(self._lay_out)

    @property
    def wants_to_demonstrate(self) -> bool:
        return not self.by_hand and len(self.scores) < DEMONSTRATED

    def demonstrate(self) -> None:
        """First the bits as they are. Then flip one each time, and undo a flip that did harm."""
        tried = [self.bits[3 * turn % len(self.bits)] for turn in range(len(self.scores))]
        if len(tried) > 1 and self._problem.better(self.scores[-2], than=self.scores[-1]):
            tried[-2].click()
        if tried:
            tried[-1].click()
        self._ask()

    def _flip(self, at: int) -> None:
        self.bits[at].setText("01"[self.bits[at].isChecked()])
        self.update()

    def _ask_by_hand(self) -> None:
        self.by_hand = True
        self._ask()

    @property
    def _genes(self) -> Genes:
        return np.array([bit.isChecked() for bit in self.bits], np.uint8)

    def _ask(self) -> None:
        self._guesses.append(self._genes)
        self.scores.append(float(self._problem.evaluate(self._genes[None])[0]))
        self.setAccessibleDescription(
            f"Guess {len(self.scores)} scores {self._problem.show(self.scores[-1])}."
        )
        self.update()

    # Where things are

    @property
    def _pitch(self) -> float:
        return self.height() / (GUESSES_SHOWN + 3.6)

    def _cell(self, line: float, at: int, height: float = 0.86) -> QRectF:
        """Line 0 is the bits that can be clicked."""
        left, room = 0.07 * self.width(), (0.88 - BOX_SHARE) * self.width()
        width = min(room / len(self.bits), 2 * self._pitch)
        return QRectF(
            left + at * width, (line + 0.5) * self._pitch, width - 2, height * self._pitch
        )

    @property
    def _box(self) -> QRectF:
        left = self._cell(0, len(self.bits)).left() + 0.05 * self.width()
        return QRectF(left, 0, BOX_SHARE * self.width(), 2.3 * self._pitch)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        theme, size = self._appearance.theme, self._digit_size
        on = f"background: {theme.plain}; color: {theme.card}"
        self.setStyleSheet(
            f"QPushButton {{ font-size: {size}px; padding: 0; }} QPushButton:checked {{ {on} }}"
        )
        for at, bit in enumerate(self.bits):
            bit.setGeometry(self._cell(0, at, 1.3).toRect())
        self.ask.setGeometry(self._box.translated(0, 2.45 * self._pitch).toRect())
        self.ask.resize(QSize(self.ask.width(), round(0.9 * self._pitch)))
        self.update()

    @property
    def _digit_size(self) -> int:
        return max(round(min(0.75 * self._cell(0, 0).width(), 0.5 * self._pitch)), 8)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            surface = Surface(painter, self._appearance)
            self._draw_box(surface)
            newest_first = range(len(self.scores))[::-1][:GUESSES_SHOWN]
            for line, number in enumerate(newest_first):
                self._draw_guess(surface, line + 3.1, number)

    def _draw_box(self, surface: Surface) -> None:
        box, size, theme = self._box, self._digit_size, surface.theme
        asked = self._guesses and (self._guesses[-1] == self._genes).all()
        surface.box(box, "#14161c", 14)
        surface.outline(box, theme.faint, 2, 14)
        answer = self._problem.show(self.scores[-1]) if asked else "?"
        surface.text(
            box,
            answer,
            size_to_fit(answer, box.width() - 16, 3 * size, True),
            "white",
            True,
            CENTRE,
        )
        last = self._cell(0, len(self.bits) - 1, 1.3)
        arrow = QRectF(last.right(), last.top(), box.left() - last.right(), last.height())
        surface.text(arrow, "→", 2 * size, theme.faint, align=CENTRE)
        surface.text(self._cell(1.4, 0), "Click bits to flip them.", size, theme.faint)

    def _draw_guess(self, surface: Surface, line: float, number: int) -> None:
        genes, theme, size = self._guesses[number], surface.theme, self._digit_size
        changed = genes != self._guesses[max(number - 1, 0)]
        for at, gene in enumerate(genes.tolist()):
            cell = self._cell(line, at)
            surface.box(cell, theme.plain if gene else mix(theme.card, theme.plain, 0.12), 4)
            surface.text(cell, str(gene), size, theme.card if gene else theme.faint, align=CENTRE)
            if changed[at]:
                surface.outline(cell, theme.changed, 4, 4)
        first = self._cell(line, 0)
        surface.text(
            QRectF(0, first.top(), first.left() - 12, first.height()),
            f"{number + 1}.",
            size,
            theme.faint,
            align=RIGHT,
        )
        score = QRectF(self._box.left(), first.top(), self._box.width(), first.height())
        surface.text(
            score,
            self._problem.show(self.scores[number]),
            round(1.4 * size),
            bold=True,
            align=CENTRE,
        )
