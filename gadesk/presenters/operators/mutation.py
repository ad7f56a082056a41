"""What is said of each mutation: the edit in hand."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gadesk.engine.birth import Edit
from gadesk.engine.genomes import Genome
from gadesk.engine.operators.operator import OperatorTable
from gadesk.presenters.operators import own
from gadesk.presenters.operators.presenter import Presenter
from gadesk.presenters.words import count, span
from gadesk.session.frame import Frame
from gadesk.settings.problem import show_number


@dataclass(frozen=True)
class MutationPresenter(Presenter):
    event: str  # What one mutation is called.
    condition: str  # The line of pseudocode above its recipe.


def mutation(
    label: str,
    meaning: str,
    recipe: str,
    tell: Callable[[Genome, Edit, str], str],
    event: str = "change",
    condition: str = "if a random number is below the mutation rate",
) -> MutationPresenter:
    """`tell` is given the genome, the edit in hand, and its child's name."""

    def narrate(frame: Frame) -> str:
        assert frame.edit is not None
        return tell(frame.problem.genome, frame.edit, f"child {frame.edit.row + 1}")

    return MutationPresenter(label, meaning, recipe, narrate, event, condition)


def _change(genome: Genome, edit: Edit, name: str) -> str:
    at = int(edit.positions[0])
    old, new = (genome.gene_text(genes[at]) for genes in (edit.before, edit.after))
    if genome.is_binary:
        return f"Bit {at + 1} of {name} flips from {old} to {new}."
    if edit.before[at] == edit.after[at]:
        return f"Gene {at + 1} of {name} stays at {old}: a bound or rounding undoes its step."
    if genome.separator:
        step = show_number(float(edit.after[at] - edit.before[at]), 3)
        return f"Gene {at + 1} of {name} moves by {step}, from {old} to {new}."
    return f"Gene {at + 1} of {name} changes from “{old}” to “{new}”."


def _swap(genome: Genome, edit: Edit, name: str) -> str:
    (first, last), (one, other) = edit.positions, edit.before[edit.positions]
    were = f"They were {genome.gene_text(one)} and {genome.gene_text(other)}."
    effect = "They are alike, so nothing changes." if one == other else were
    return f"In {name}, {genome.noun}s {first + 1} and {last + 1} trade places. {effect}"


def _reversal(genome: Genome, edit: Edit, name: str) -> str:
    stretch = span(genome.noun, int(edit.positions[0]), int(edit.positions[-1]) + 1)
    same = np.array_equal(edit.before, edit.after)
    effect = " They read the same both ways, so nothing changes." if same else ""
    return f"In {name}, {stretch} are reversed.{effect}"


def _insertion(genome: Genome, edit: Edit, name: str) -> str:
    first, last = edit.positions[[0, -1]]
    moved, anchor = (genome.gene_text(edit.before[at]) for at in (last, first - 1))
    if first == last:
        return f"In {name}, {moved} is to follow {anchor}. It does already, so nothing changes."
    return (
        f"In {name}, {moved} moves from place {last + 1} to follow {anchor}. "
        f"That shifts {count(int(last - first), genome.noun)} along by one."
    )


def _shuffle(genome: Genome, edit: Edit, name: str) -> str:
    if np.array_equal(edit.before, edit.after):
        return f"In {name}, a stretch is shuffled. It falls back as it was, so nothing changes."
    stretch = span(genome.noun, int(edit.positions[0]), int(edit.positions[-1]) + 1)
    return f"In {name}, {stretch} are shuffled."


def _each_gene(label: str, meaning: str, recipe: str) -> MutationPresenter:
    return mutation(
        label, meaning, recipe, _change, condition="for each gene that draws below the rate"
    )


PRESENTERS = OperatorTable(
    lambda name: mutation(*own.described(name, "child, rng"), own.mutated, "call"),
    {
        "one-gene": mutation(
            "One gene",
            "A child has one chance to have one gene changed.",
            "change a random gene",
            _change,
        ),
        "repeated": mutation(
            "Repeated",
            "Genes are changed for as long as the chance comes up.",
            "change a random gene",
            _change,
            condition="while a random number is below the rate",
        ),
        "per-gene": _each_gene(
            "Per gene", "Each gene has its own chance to change: for bits, bit-flip.", "change it"
        ),
        "gaussian": _each_gene(
            "Gaussian",
            "Each gene may have a normal random number added.",
            "add a normal random step",
        ),
        "polynomial": _each_gene(
            "Polynomial",
            "Each gene may take a step, most likely a small one.",
            "add a step that stays within bounds",
        ),
        "creep": _each_gene(
            "Creep",
            "Each gene may go up or down by a small whole number.",
            "add or take away a little",
        ),
        "swap": mutation(
            "Swap two", "Two genes trade places.", "swap two random genes", _swap, "swap"
        ),
        "inversion": mutation(
            "Inversion",
            "A stretch of genes is turned round.",
            "reverse a random stretch",
            _reversal,
            "reversal",
        ),
        "insert": mutation(
            "Insert",
            "One gene moves to follow another.",
            "move one gene to follow another",
            _insertion,
            "move",
        ),
        "scramble": mutation(
            "Scramble",
            "A stretch of genes is shuffled.",
            "shuffle a random stretch",
            _shuffle,
            "shuffle",
        ),
    },
)
