"""Questions on mutation: each child as it ends up."""

from collections.abc import Iterator

from gadesk.lessons.practice.codes import MUTATION_PER_CENT
from gadesk.lessons.practice.crossings import chromosome
from gadesk.lessons.practice.exercise import Exercise
from gadesk.lessons.practice.question import NO_BREAK, Question
from gadesk.session.cursor import Cursor, Stage, stage_end

Mistakes = list[tuple[list[int], str]]


def _flips(bits: list[int], bit: int) -> tuple[list[int], Mistakes]:
    """The child if it mutates, and if it mutates in the wrong place."""

    def flipped(number: int) -> list[int]:
        return [each ^ (place == number) for place, each in enumerate(bits, 1)]

    miscounts = (bit - 1, bit + 1, len(bits) + 1 - bit)
    slip = "Count the bits from the left, starting at 1."
    return flipped(bit), [(flipped(other), slip) for other in miscounts]


def _swaps(order: list[int], one: int, other: int) -> tuple[list[int], Mistakes]:
    def swapped(a: int, b: int) -> list[int]:
        return [order[{a: b, b: a}.get(at, at)] for at in range(len(order))]

    by_name = swapped(order.index(one - 1), order.index(other - 1))
    reversal = order[: one - 1] + order[one - 1 : other][::-1] + order[other:]
    mistakes = [
        (by_name, f"Swap the genes in positions {one} and {other}, not the numbers themselves."),
        (reversal, "You made an inversion. A swap moves only two genes."),
    ]
    if other < len(order):
        mistakes.append((swapped(one, other), "Count the positions from the left, starting at 1."))
    return swapped(one - 1, other - 1), mistakes


def rule_of_mutation(exercise: Exercise) -> str:
    rule = (
        "Each child gets a random number from 0 to 99. "
        f"The child mutates if this number is below {MUTATION_PER_CENT}."
    )
    return f"{rule} The elite never mutates." if exercise.setup.settings.elites else rule


def mutations(exercise: Exercise) -> Iterator[Question]:
    birth, text, form = exercise.scene.birth, exercise.text, chromosome(exercise)
    record = birth.record
    rule = rule_of_mutation(exercise)
    for row, (draw, places) in enumerate(zip(exercise.draws, exercise.places, strict=True)):
        before, answer = birth.unmutated(row).tolist(), text(exercise.children[row])
        if exercise.ordered:
            change = f"the genes in positions {places[0]} and {places[1]} swap"
            mutant, mistakes = _swaps(before, *places)
        else:
            change = f"bit {places[0]} flips"
            mutant, mistakes = _flips(before, *places)
        spared = f"{draw} is not below {MUTATION_PER_CENT}, so the child does not mutate."
        spared = "The elite never mutates." if row < len(record.elites) else spared
        hit = f"{draw} is below {MUTATION_PER_CENT}, so {change}."
        unchanged = answer == text(before)
        if unchanged:  # Wherever the learner put a mutation, there should be none.
            mistakes = [(genes, spared) for genes, _ in mistakes]
        slips = [
            (text(genes), slip) for genes, slip in [(mutant, spared), (before, hit), *mistakes]
        ]
        prompt = (
            f"{rule}\n\nChild {row + 1} is {text(before).replace(' ', NO_BREAK)}. "
            f"Its random number is {draw}. If it mutates, {change}. "
            "Count from the left, starting at 1.\n\n"
            f"What is child {row + 1} after this step?"
        )
        done = record.mutations.before(row + 1)
        step = (
            Cursor(0, Stage.MUTATE, done - len(record.mutations) - 1)
            if done
            else stage_end(0, Stage.CROSSOVER, record)
        )
        working = (
            f"{spared} It stays {answer}." if unchanged else f"{hit} The child is now {answer}."
        )
        cuts = tuple(birth.family(row).cuts)
        yield Question(Stage.MUTATE, row, form, prompt, answer, slips, step, working, cuts=cuts)
