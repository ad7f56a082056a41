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

RULE_OF_SPINS = (
    "The wheel goes from 0 to 100. The slice of #1 starts at 0. Each other slice starts at the "
    "end of the previous slice. Each slice is as wide as its chance. A spin is a random number. "
    "It picks the individual whose slice contains that number."
)


def best(exercise: Exercise) -> str:
    return f"{'lowest' if exercise.setup.problem.minimise else 'highest'} {exercise.score_name}"


def rule_of_weights(exercise: Exercise) -> str:
    chosen, score_name = exercise.setup.settings, exercise.score_name
    if not (formula := scaling_formula(chosen, exercise.setup.problem)):
        return f"An individual's chance is its {score_name} divided by the total {score_name}."
    return (
        f"Scaling gives each individual a weight. The weight is {formula}. Here f is the "
        f"individual's {score_name}, and “worst” is the worst {score_name} in the population. "
        "An individual's chance is its weight divided by the total weight."
    )


def rule_of_tournaments(exercise: Exercise) -> str:
    return (
        f"In a tournament, the individual with the {best(exercise)} wins. "
        "In a tie, the one that is listed first wins."
    )


def _other_wheels(exercise: Exercise) -> list[tuple[Floats, str]]:
    scene = exercise.scene
    if scene.settings.scaling == "none":
        return []
    mistakes: list[tuple[dict[str, object], str]] = [
        ({"window_offset": 0}, "You forgot to add 1."),
        ({"scaling": "window"}, "You forgot to square the weights."),
    ]
    values = scene.parents.values
    return [
        (values / values.sum(), f"You used the raw {exercise.score_name}. Use the weights."),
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
        slips.append(
            (
                str(100 * shares[: row + 1].sum()),
                "You added the chances of the earlier individuals. Give only this one's chance.",
            )
        )
        answer, weight = f"{100 * chance:.1f}", round(weights[row])
        yield Question(
            Stage.EVALUATE,
            row,
            Chance(),
            f"{rule_of_weights(exercise)}\n\nWhat is the chance that one spin picks "
            f"{parent(row)}? Type a fraction, a decimal or a percentage.",
            answer,
            slips,
            Cursor(),
            f"{weight:,} / {total:,} = {answer}%.",
            fraction=(weight, total),
        )


def picks(exercise: Exercise) -> Iterator[Question]:
    return _spins(exercise) if exercise.spins else _tournaments(exercise)


def _pick(index: int) -> str:
    return f"parent {'AB'[index % 2]} of pair {index // 2 + 1}"


def _spins(exercise: Exercise) -> Iterator[Question]:
    record, raw = exercise.scene.birth.record, _other_wheels(exercise)[:1]
    for index in record.pedigree.picks_used:
        spin, row = exercise.spins[index], int(record.picks.rows.flat[index])
        slips = [
            (str(1 + np.searchsorted(100 * wheel.cumsum(), spin)), slip) for wheel, slip in raw
        ]
        slips += [
            (
                str(row + 1 + side),
                "That slice is next to the right one. Add the chances again, starting with #1.",
            )
            for side in (-1, 1)
        ]
        prompt = (
            f"{RULE_OF_SPINS}\n\nNow we pick {_pick(index)}. The spin is {spin}. "
            "Which individual is picked?"
        )
        edges = 100 * np.cumsum([0, *exercise.scene.odds.chances])[row : row + 2]
        working = (
            f"The slice of {parent(row)} goes from {edges[0]:.1f} to {edges[1]:.1f}. "
            f"This slice contains {spin}."
        )
        step = Cursor(0, Stage.SELECT, index)
        yield Question(Stage.SELECT, index, Parent(), prompt, str(row + 1), slips, step, working)


def _tournaments(exercise: Exercise) -> Iterator[Question]:
    record, values = exercise.scene.birth.record, exercise.scene.parents.values

    def slip(row: int, met: list[int]) -> str:
        if row not in met:
            return f"{parent(row)} is not in this tournament, so it cannot win."
        if values[row] == values[winner]:
            return "This is a tie, so the one that is listed first wins."
        if met.count(row) > 1:
            return f"Being listed twice does not help. The {best(exercise)} wins."
        return f"The winner is not random. The {best(exercise)} wins."

    for index in record.pedigree.picks_used:
        met, winner = exercise.contestants[index], int(record.picks.rows.flat[index])
        slips = [(str(row + 1), slip(row, met)) for row in range(len(values)) if row != winner]
        prompt = (
            f"{rule_of_tournaments(exercise)}\n\nThe tournament for {_pick(index)} is between "
            f"{listing([parent(row) for row in met])}. Which individual wins?"
        )
        scores = listing([f"{values[row]:.0f}" for row in met])
        working = f"Their scores are {scores}, so {parent(winner)} wins."
        step = Cursor(0, Stage.SELECT, index)
        yield Question(Stage.SELECT, index, Parent(), prompt, str(winner + 1), slips, step, working)
