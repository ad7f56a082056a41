"""Adding what is on screen to a lesson file."""

from pathlib import Path

from PySide6.QtWidgets import QFormLayout, QPlainTextEdit

from gadesk.engine.errors import InputError
from gadesk.gui.lessons.catalogue import Catalogue
from gadesk.gui.services.file_jobs import FileJobs
from gadesk.gui.widgets.controls import chooser, label
from gadesk.gui.widgets.dialogs import Dialog
from gadesk.lessons.appending import add_step
from gadesk.lessons.lesson import MOST_CHOICES
from gadesk.lessons.moments import Step, held_back

VIEWS = {
    "What this step is about": None,
    "The scores": "scores",
    "The population": "parents",
    "The wheel": "wheel",
    "The plot": "plot",
    "The picture": "picture",
    "What the switch did": "switch",
}
RUNS = {
    "Nothing": [],
    "Take a step": ["step"],
    "Finish the stage": ["stage"],
    "Breed a generation": ["generation"],
    "Run to the end": ["end"],
}
COMPARE, SWITCH = "Run this comparison", "Make this switch"


class MomentDialog(Dialog):
    def __init__(self, jobs: FileJobs, catalogue: Catalogue, moment: Step) -> None:
        super().__init__(jobs.window, "Add this moment to a lesson", "Add")
        self._jobs, self._catalogue, self._moment = jobs, catalogue, moment
        self.lesson, self.view, self.run = map(chooser, ("Lesson", "Show", "Then"))
        self.answer = chooser("Right choice")
        for path in catalogue.own_lessons:
            self.lesson.addItem(path.name, path)
        self.lesson.addItem("A new lesson…")
        switched = moment["point"] == "switch"
        self.view.addItems([name for name in VIEWS if switched or VIEWS[name] != "switch"])
        self.view.setCurrentText(
            {point: name for name, point in VIEWS.items()}.get(moment["point"], "")
        )
        compared = any(each.startswith("compare") for each in moment["prepare"])
        self.run.addItems(["Nothing", COMPARE] if compared else [*RUNS, *[SWITCH] * switched])
        self.text, self.choices, self.explanation, self.notes = (
            QPlainTextEdit(placeholderText=hint, tabChangesFocus=True)
            for hint in (
                "What the class reads. End with a question, and it is shown largest. "
                "{best} and {mean} become the run's own numbers.",
                f"For a question, 2 to {MOST_CHOICES} of them, each on its own line.",
                "What it reads afterwards, if anything.",
                "Only for you, if anything.",
            )
        )
        self.error, self._form = label(role="error", wrap=True), (form := QFormLayout())
        rows = {
            "&Lesson": self.lesson,
            "&Show": self.view,
            "&Text": self.text,
            "&Choices": self.choices,
            "&Right choice": self.answer,
            "T&hen": self.run,
            "&Explanation": self.explanation,
            "&Notes": self.notes,
        }
        for name, part in rows.items():
            part.setAccessibleName(name.replace("&", ""))
            form.addRow(name, part)
        self.choices.textChanged.connect(self._offer_choices)
        self._offer_choices()
        shown = (each for each in moment["prepare"] if each != "show log")
        own_view = any(each.startswith(("compare", "show")) for each in shown)
        form.setRowVisible(self.view, not own_view)  # The other pages have their own.
        form.setRowVisible(self.run, compared or not own_view)
        self.hold(form, self.error)
        self.resize(640, 560)
        self.text.setFocus()

    def _offer_choices(self) -> None:
        lines = [*filter(None, map(str.strip, self.choices.toPlainText().splitlines()))]
        right = self.answer.currentText()
        self.answer.clear()
        self.answer.addItems(lines)
        self.answer.setCurrentIndex(self.answer.findText(right))  # Never a guess.
        if lines and self.answer.isHidden() and self.run.findText(COMPARE) >= 0:
            self.run.setCurrentText(COMPARE)  # Or its headline would give the answer away.
        self._form.setRowVisible(self.answer, bool(lines))

    def accept(self) -> None:
        """It stays open, with all that was typed, until the step is in the file."""
        if not self.text.toPlainText().strip():
            self.error.setText("Write what the step says.")
        elif self.answer.count() == 1 or self.answer.count() > MOST_CHOICES:
            self.error.setText(f"Give 2 to {MOST_CHOICES} choices, or none.")
        elif self.answer.count() and self.answer.currentIndex() < 0:
            self.error.setText("Say which choice is right.")
        elif path := self.lesson.currentData():
            self._add_to(path)
        else:
            self._jobs.ask_where("New lesson", "my_lesson", {".toml": "Lesson"}, self._add_to)

    def _add_to(self, path: Path) -> None:
        typed = {"text": self.text, "explain": self.explanation, "notes": self.notes}
        step, then = self._moment, self.run.currentText()
        step = step if self.view.isHidden() else step | {"point": VIEWS[self.view.currentText()]}
        step = step | {"run": RUNS[then]} if then in RUNS else held_back(step)
        if choices := {str(at + 1): self.answer.itemText(at) for at in range(self.answer.count())}:
            step |= {"choices": choices, "answer": str(self.answer.currentIndex() + 1)}
        try:
            count = add_step(
                path, step | {key: box.toPlainText().strip() for key, box in typed.items()}
            )
        except InputError as error:
            self.error.setText(str(error))
            return
        self._catalogue.remember(path)
        self._jobs.say_done(f"That is step {count} of {path.name}, which is on the Lessons page.")
        super().accept()
