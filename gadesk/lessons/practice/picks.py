"""Questions on selection: the chances and spins of a wheel, or the winners of tournaments."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gadesk.engine.arrays import Floats
from gadesk.engine.operators.scaling import SCALINGS
from gadesk.lessons.practice.codes import WINDOW_OFFSET
from gadesk.lessons.practice.exercise import Exercise
from gadesk.lessons.practice.forms import Chance, Parent
from gadesk.lessons.practice.question import Question
from gadesk.presenters.operators.scaling import scaling_formula
from gadesk.presenters.words import listing, parent
from gadesk.session.cursor import Cursor, Stage


def best(exercise: Exercise) -> str:
    return f"{'lowest' if exercise.setup.problem.minimise else 'highest'} {exercise.score_name}"


def rule_of_weights(exercise: Exercise) -> str:
    formula = scaling_formula(exercise.setup.settings, exercise.setup.problem)
    score_name = exercise.score_name
    weight = f"{formula}, where f is its {score_name}" if formula else f"its {score_name}"
    return (
        f"On the wheel, an individual's weight is {weight}. Its chance is its share of the total."
    )


def rule_of_tournaments(exercise: Exercise) -> str:
    return f"The contestant with the {best(exercise)} wins. Among equals, the first drawn wins."


def _other_wheels(exercise: Exercise) -> list[tuple[Floats, str]]:
    scene = exercise.scene
    if scene.settings.scaling == "none":
        return []
    mistakes: list[tuple[dict[str, object], str]] = [
        ({"window_offset": 0}, "That leaves out the + 1."),
        ({"scaling": "window"}, "That leaves out the squaring."),
    ]
    values = scene.parents.values
    return [
        (values / values.sum(), f"That comes from raw {exercise.score_name}. Scale it first."),
        *(
            (replace(scene, settings=scene.settings.changed(change)).odds.chances, slip)
            for change, slip in mistakes
        ),
    ]


def chances(exercise: Exercise) -> Iterator[Question]:
    if not exercise.spins:
        return
    scene, shares, wheels = exercise.scene, exercise.scene.odds.chances, _other_wheels(exercise)
    weigh, merit = SCALINGS[scene.settings.scaling], scene.problem.merit(scene.parents.values)
    weights = weigh(merit[None], WINDOW_OFFSET)[0] if weigh else merit
    total = round(weights.sum())
    for row, chance in enumerate(shares):
        slips = [(str(100 * wheel[row]), slip) for wheel, slip in wheels]
        slips.append((str(100 * shares[: row + 1].sum()), "That is the running total."))
        answer, weight = f"{100 * chance:.1f}", round(weights[row])
        yield Question(
            Stage.EVALUATE,
            row,
            Chance(),
            f"{rule_of_weights(exercise)} What is the chance of {parent(row)}? Give a fraction, a "
            "decimal or a percentage.",
            answer,
            slips,
            Cursor(),
            f"{weight:,} / {total:,} = {answer}%.",
            fraction=(weight, total),
        )


def picks(exercise: Exercise) -> Iterator[Question]:
    return _spins(exercise) if exercise.spins else _tournaments(exercise)


def _pick(index: int) -> str:
    return f"parent {'AB'[index % 2]} of mating {index // 2 + 1}"


def _spins(exercise: Exercise) -> Iterator[Question]:
    record, raw = exercise.scene.birth.record, _other_wheels(exercise)[:1]
    for index in record.pedigree.picks_used:
        spin, row = exercise.spins[index], int(record.picks.rows.flat[index])
        slips = [
            (str(1 + np.searchsorted(100 * wheel.cumsum(), spin)), slip) for wheel, slip in raw
        ]
        slips += [
            (str(row + 1 + side), "That is the next slice along. Check the running totals.")
            for side in (-1, 1)
        ]
        prompt = (
            f"The slices lie in order, from 0 to 100. The spin for {_pick(index)} is {spin}. "
            "Which individual is picked?"
        )
        edges = 100 * np.cumsum([0, *exercise.scene.odds.chances])[row : row + 2]
        working = f"{spin} is in the slice of {parent(row)}: {edges[0]:.1f} to {edges[1]:.1f}."
        step = Cursor(0, Stage.SELECT, index)
        yield Question(Stage.SELECT, index, Parent(), prompt, str(row + 1), slips, step, working)


def _tournaments(exercise: Exercise) -> Iterator[Question]:
    record, values = exercise.scene.birth.record, exercise.scene.parents.values

    def slip(row: int, met: list[int]) -> str:
        if row not in met:
            return (
                f"{parent(row)} was not drawn. Only a contestant can win, however good others are."
            )
        if values[row] == values[winner]:
            return "They are equal, so the first drawn wins."
        if met.count(row) > 1:
            return f"Being drawn twice is no help: the {best(exercise)} wins."
        return f"No luck is left once they are drawn: the {best(exercise)} wins."

    for index in record.pedigree.picks_used:
        met, winner = exercise.contestants[index], int(record.picks.rows.flat[index])
        slips = [(str(row + 1), slip(row, met)) for row in range(len(values)) if row != winner]
        prompt = (
            f"{rule_of_tournaments(exercise)} For {_pick(index)}, the draw is "
            f"{listing([parent(row) for row in met])}. Which individual is picked?"
        )
        scores = listing([f"{values[row]:.0f}" for row in met])
        working = f"They score {scores}, so {parent(winner)} wins."
        step = Cursor(0, Stage.SELECT, index)
        yield Question(Stage.SELECT, index, Parent(), prompt, str(winner + 1), slips, step, working)
