"""Exercises as pages to print, their answer key, and a Moodle question bank."""

from collections.abc import Callable
from typing import Any

import jinja2

from gadesk.engine.errors import InputError
from gadesk.engine.evolve import Progress
from gadesk.engine.setup import Setup
from gadesk.files.resources import resource
from gadesk.teaching.cursor import Stage
from gadesk.teaching.practice.exercise import MUTATION_PER_CENT, Exercise, code_for, exercise_for
from gadesk.teaching.practice.questions import TOLERANCE, Question, questions, rule_of_weights

MOST_SHEETS = 500


def exercises(setup: Setup, count: int, progress: Progress | None = None) -> list[Exercise]:
    """So many that all differ, from the set-up's seed onwards."""
    if not 1 <= count <= MOST_SHEETS:
        raise InputError(f"count must be from 1 to {MOST_SHEETS}, not {count}.")
    made: dict[object, Exercise] = {}
    for each in setup.over_seeds(2 * count):
        if progress:
            progress(len(made), count)
        exercise = exercise_for(code_for(each))
        made.setdefault((exercise.setup.founders, *exercise.spins), exercise)
        if len(made) == count:
            return list(made.values())
    raise InputError(f"This problem is too small to give {count} different sheets.")


def _blank(question: Question) -> str:
    return ""


def _answer(question: Question) -> str:
    return question.answer


def _cloze(question: Question) -> str:
    """One of Moodle's embedded answers."""
    if question.stage is Stage.EVALUATE:
        return f"{{1:NUMERICAL:={question.answer}:{TOLERANCE}}}"
    if question.stage is Stage.SELECT:
        return f"{{1:NUMERICAL:={question.answer}:0}}"
    return f"{{1:SHORTANSWER:={question.answer}}}"


def _render(template: str, **values: Any) -> str:
    loader = jinja2.FileSystemLoader(resource("worksheets"))
    return jinja2.Environment(loader=loader, autoescape=True).get_template(template).render(values)


def _sheet(exercise: Exercise, fill: Callable[[Question], str], title: str) -> str:
    cells = {(each.stage.name, each.subject): fill(each) for each in questions(exercise)}
    return _render(
        "sheet.html",
        title=title,
        exercise=exercise,
        settings=exercise.setup.settings,
        values=[f"{value:.0f}" for value in exercise.scene.parents.values],
        weights=rule_of_weights(exercise),
        rate=MUTATION_PER_CENT,
        cells=cells,
    )


def worksheet_page(exercise: Exercise) -> str:
    return _sheet(exercise, _blank, "One generation by hand")


def answer_page(exercise: Exercise) -> str:
    return _sheet(exercise, _answer, "Answers")


def moodle_xml(sheets: list[Exercise]) -> str:
    # The code opens the solution, so here it is only in the feedback.
    return _render("moodle.xml", sheets=[(each.code, _sheet(each, _cloze, "")) for each in sheets])
