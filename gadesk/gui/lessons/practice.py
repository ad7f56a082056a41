"""Practice: the learner is the algorithm, and each answer is checked at once."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from gadesk.gui.services.playback import Playback
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import button, label
from gadesk.gui.widgets.layouts import Card, column, holder, row, scrolling
from gadesk.gui.widgets.terms import TermLabel
from gadesk.lessons.practice.exercise import Exercise
from gadesk.lessons.practice.forms import Score
from gadesk.lessons.practice.question import Question
from gadesk.lessons.practice.questions import questions
from gadesk.presenters.words import parent
from gadesk.session.cursor import Cursor, Stage
from gadesk.session.view_state import Guide

TITLE, WIDTH = "Practice", 292


def _table(rows: Sequence[Sequence[str]]) -> QWidget:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(2)
    for down, cells in enumerate(rows):
        for across, text in enumerate(cells):
            cell = label(text, "" if down and across else "heading")
            grid.addWidget(cell, down, across, Qt.AlignmentFlag.AlignRight)
    return holder(grid)


class PracticePane(Card):
    """The views stay one step behind the question, so they show only what has been answered."""

    left = Signal()
    finished = Signal()  # It was followed to its end.

    def __init__(self, exercise: Exercise, playback: Playback, appearance: Appearance) -> None:
        super().__init__()
        self._playback, self._appearance = playback, appearance
        self.setAccessibleName(TITLE)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.exercise, self.questions = exercise, questions(exercise)
        self.index, self.answered = 0, False
        self._first_time: dict[int, bool] = {}
        self.prompt, self.known = TermLabel(appearance), label(role="note", wrap=True)
        self.entry = QLineEdit(placeholderText="Type here, then press Enter")
        self.entry.setAccessibleName("Your answer")
        self.entry.returnPressed.connect(self._submit)
        self.feedback = label(role="heading", wrap=True)
        statement = exercise.statement
        self.problem = holder(column(label(statement.text, wrap=True), _table(statement.table)))
        self.problem.setContentsMargins(0, 8, 0, 8)
        self._lay_out()
        appearance.changed.connect(self._restyle)
        self._restyle()
        playback.act(partial(playback.session.begin, exercise.setup))
        self._ask(0)

    def _lay_out(self) -> None:
        self.place = label(role="note")
        self.back = button("Previous", self.go_back)
        self.next = button("Next ▶", self.go_on, "primary")
        self.leave = button("End", self.left.emit, "small", "Go back to your own run")
        heading = column(label(TITLE, "heading"), row(self.place, None, self.leave), gap=0)
        buttons = row(self.back, self.next)
        buttons.setStretch(1, 1)
        for edge in (heading, buttons):
            edge.setContentsMargins(11, 6, 9, 6)
        body = column(self.prompt, self.entry, self.feedback, self.problem, self.known, None)
        self.area = scrolling(body)
        self.setLayout(column(heading, self.area, buttons, gap=0))

    def _restyle(self) -> None:
        self.setFixedWidth(self._appearance.px(WIDTH))

    @property
    def question(self) -> Question:
        return self.questions[self.index]

    def go_on(self) -> None:
        if not self.answered:
            self._first_time.setdefault(self.index, False)
            self._reveal(self.question.working)
        elif self.index + 1 < len(self.questions):
            self._ask(self.index + 1)
        else:
            self.finished.emit()

    def go_back(self) -> None:
        self._ask(max(self.index - 1, 0))

    def _submit(self) -> None:
        if self.answered:
            return self.go_on()
        right, remark = self.question.judge(self.entry.text())
        if right is not None:
            self._first_time.setdefault(self.index, right)
        return self._reveal(remark) if right else self.feedback.setText(remark)

    def _ask(self, index: int) -> None:
        self.index, self.answered = index, False
        self.place.setText(f"Question {index + 1} of {len(self.questions)}")
        self.prompt.setText(self.question.prompt)
        # The problem is stated at the start, and wherever a child is to be scored.
        self.problem.setVisible(index == 0 or isinstance(self.question.form, Score))
        self.feedback.clear()
        self.entry.clear()
        self.entry.setReadOnly(False)
        self.entry.setFocus()
        self.next.setText("Show me ▶")
        self.back.setEnabled(index > 0)
        self._show_answers(index)

    def _reveal(self, remark: str) -> None:
        self.answered, last = True, self.index + 1 == len(self.questions)
        score = (
            f" You got {sum(self._first_time.values())} of {len(self.questions)} right "
            "on the first try."
        )
        self.feedback.setText(remark + score * last)
        self.entry.setReadOnly(True)
        self.next.setText("Finish" if last else "Next ▶")
        self._show_answers(self.index + 1)

    def _show_answers(self, count: int) -> None:
        done = self.questions[:count]
        chances = [f"{parent(q.subject)}: {q.answer}%" for q in done if q.stage is Stage.EVALUATE]
        scores = [f"C{q.subject + 1}: {q.answer}" for q in done if isinstance(q.form, Score)]
        scoring = isinstance(self.question.form, Score)
        known = [",  ".join(scores)] if scoring else chances
        heading = "The children so far:" if scoring else "The selection chances:"
        known = [heading, *known] if any(known) else []
        self.known.setText("\n".join([*known, f"Exercise code: {self.exercise.code}"]))
        # The wheel would give the chances away.
        covered = any(q.stage is Stage.EVALUATE for q in self.questions[count:])
        place = done[-1].step if done else Cursor()
        place = place if self.answered else self.question.backdrop or place
        has_own_step = self.answered and (count < 2 or place != done[-2].step)
        lags = not has_own_step and place != Cursor()
        self._playback.view.set(page="Watch", guide=Guide(covers_wheel=covered, lags=lags))
        self._playback.act(partial(self._playback.session.jump_to, place), animated=True)
