"""Questions on crossover: each child before it mutates."""

from collections.abc import Iterator

import numpy as np

from gadesk.engine.birth import Family
from gadesk.engine.effects.crossings import Pairs
from gadesk.engine.operators.crossover import CROSSOVERS
from gadesk.engine.random_streams import RandomStream, ScriptedStream, StreamId
from gadesk.lessons.practice.exercise import Exercise
from gadesk.lessons.practice.forms import BitString, Form, Order
from gadesk.lessons.practice.picks import best
from gadesk.lessons.practice.question import Question, Slips
from gadesk.presenters.words import listing, parent
from gadesk.session.cursor import Cursor, Stage, stage_start
from gadesk.settings.scripted_breeding import draws_for

NAMES = {"order": "Order crossover", "pmx": "PMX"}
# What follows "The child keeps one parent's stretch."
FILLING = {
    "order": "Read the other parent from just after the second cut, wrapping round, and skip the "
    "genes that the child has. Write them in from just after the second cut, wrapping round.",
    "pmx": "Outside it, copy the other parent's genes, each to its own place. If one is already in "
    "the stretch, take the gene that the other parent has at that place of the stretch, and repeat "
    "until it is new.",
}


def chromosome(exercise: Exercise) -> Form:
    return (Order if exercise.ordered else BitString)(exercise.setup.problem.genome.length)


def crossings(exercise: Exercise) -> Iterator[Question]:
    birth, form = exercise.scene.birth, chromosome(exercise)
    for row, genes in enumerate(map(birth.unmutated, range(len(exercise.children)))):
        made = birth.family(row)
        ask = _elite if made.elite else _two_cuts if exercise.ordered else _one_cut
        prompt, slips, working = ask(exercise, made, genes.tolist())
        step, picked = Cursor(0, Stage.CROSSOVER, row), Cursor(0, Stage.SELECT, 2 * made.mating + 1)
        if made.elite:
            step = stage_start(0, Stage.SELECT, birth.record)
        asked = form, prompt, exercise.text(genes), slips, step, working
        backdrop = None if made.elite else picked
        yield Question(Stage.CROSSOVER, row, *asked, backdrop, cuts=tuple(made.cuts))


def _elite(exercise: Exercise, made: Family, child: list[int]) -> tuple[str, Slips, str]:
    slip = f"An elite is the one with the {best(exercise)}."
    return (
        "Elitism is on. What is child 1, before mutation?",
        [(exercise.text(each), slip) for each in exercise.scene.parents.genes],
        f"It is a copy of the fittest, {parent(made.first)}: {exercise.text(child)}.",
    )


def _one_cut(exercise: Exercise, made: Family, child: list[int]) -> tuple[str, Slips, str]:
    (cut,), first = made.cuts, parent(made.first)
    a, b = map(exercise.text, exercise.scene.parents.genes[[made.first, made.second]])
    slips = [
        (a[:at] + b[at:], f"The cut is off by one: it falls after bit {cut}.")
        for at in (cut - 1, cut + 1)
    ]
    slips.append((b[:cut] + a[cut:], f"The parents are the wrong way round: start with {first}."))
    prompt = (
        f"Child {made.row + 1} starts as {first} and ends as {parent(made.second)}. "
        f"The cut falls after bit {cut}. What is the child?"
    )
    return prompt, slips, f"{a[:cut]} and then {b[cut:]} make {exercise.text(child)}."


def _two_cuts(exercise: Exercise, made: Family, child: list[int]) -> tuple[str, Slips, str]:
    (start, stop), name, text = made.cuts, exercise.setup.settings.crossover, exercise.text
    filler, keeper = exercise.scene.parents.genes[[made.first, made.second]].tolist()

    def with_cuts(genes: list[int]) -> str:
        return " | ".join(map(text, (genes[:start], genes[start:stop], genes[stop:])))

    prompt = (
        f"{NAMES[name]}: child {made.row + 1} keeps the stretch of {parent(made.second)} between "
        f"the cuts. {FILLING[name].replace('the other parent', parent(made.first))}\n\n"
        f"{parent(made.second)}:  {with_cuts(keeper)}\n{parent(made.first)}:  {with_cuts(filler)}"
        "\n\nWhat is the child?"
    )
    if name == "order":
        how = f"{text(child[stop:] + child[:start])} fill in from place {stop + 1}, wrapping round"
    else:
        outside = [at for at in range(len(child)) if not start <= at < stop]
        moves = [
            f"{filler[at] + 1} gives way to {child[at] + 1}"
            for at in outside
            if filler[at] != child[at]
        ]
        how = listing(moves or ["nothing repeats"])
    working = f"{text(child[start:stop])} is kept; {how}. It is {text(child)}."
    slips = [(text(genes), slip) for genes, slip in _two_cut_slips(exercise, made, filler, keeper)]
    return prompt, slips, working


def _two_cut_slips(
    exercise: Exercise, made: Family, filler: list[int], keeper: list[int]
) -> Iterator[tuple[list[int], str]]:
    (start, stop), name, length = made.cuts, exercise.setup.settings.crossover, len(filler)
    stretch, parents = keeper[start:stop], exercise.scene.parents.genes

    def crossed(method: str, cuts: tuple[int, int] = (start, stop), way: int = 1) -> list[int]:
        rows = np.array([[made.first], [made.second]])[::way]
        pairs = Pairs(exercise.setup.problem.genome, parents, *rows)
        draws = [draws_for(np.array([cuts]) - 1, length - 1)]
        crossing = CROSSOVERS[method](
            pairs, ScriptedStream(RandomStream(0, StreamId.EXERCISE), draws)
        ).effect
        return list(crossing.apply(pairs)[0].tolist())

    def around(rest: list[int]) -> list[int]:
        return rest[:start] + stretch + rest[start:]

    yield (
        crossed(name, way=-1),
        f"That keeps the wrong stretch: keep that of {parent(made.second)}.",
    )
    outside = filler[:start] + filler[stop:]
    yield around(outside), "That is two-point crossover, which repeats genes and loses others."
    if name == "order":
        from_left = [gene for gene in filler if gene not in stretch]
        from_cut = [gene for gene in filler[stop:] + filler[:stop] if gene not in stretch]
        tail = length - stop
        yield around(from_left), "Both read and write from after the second cut, not from the left."
        yield around(from_cut), "Start writing after the second cut, not at the left."
        yield (
            around(from_left[tail:] + from_left[:tail]),
            f"Start reading {parent(made.first)} after the second cut, not at the left.",
        )
        yield crossed("pmx"), "That is PMX. Order crossover keeps the others' order, not places."
    else:
        partner = dict(zip(stretch, filler[start:stop], strict=True))
        yield (
            around([partner.get(gene, gene) for gene in outside]),
            "A gene that you brought in is in the stretch too. Follow the mapping again.",
        )
        yield crossed("order"), "That is order crossover. In PMX, the others keep their places."
    for cuts in ((start - 1, stop), (start + 1, stop), (start, stop - 1), (start, stop + 1)):
        if 0 < cuts[0] < cuts[1] < length:
            yield crossed(name, cuts), f"A cut is off by one: keep places {start + 1} to {stop}."
