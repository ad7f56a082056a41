"""The crossovers for permutations that work by cuts or by cycles."""

from collections.abc import Callable
from functools import cache

import numpy as np

from gadesk.operator_checks import rates
from gadesk.operator_checks.cases import Parents, Row, family_case, row
from gadesk.operator_checks.checked_function import Subject
from gadesk.operator_checks.children import permutations
from gadesk.operator_checks.crossover import textbook_variants
from gadesk.operator_checks.crossover.cuts import LONG_SIZE, CutExam
from gadesk.operator_checks.crossover.splices import UNHARMED, genes_stay
from gadesk.operator_checks.finding import Slip
from gadesk.operator_checks.run_inputs import try_lengths, try_repeats
from gadesk.operator_checks.samples import ORDERS
from gadesk.operator_checks.statistical_tests import Breed, gather

SIZES = 4, 5, 6, 8, 10
PAIRS = 14
# Their cycles are places 0 and 3; 1, 4 and 7; 2 and 6; and 5 and 8.
FOUR_CYCLES = (0, 1, 2, 3, 4, 5, 6, 7, 8), (3, 4, 6, 0, 7, 8, 2, 1, 5)


@cache
def shuffled(size: int) -> list[Parents]:
    """The same for every seed. At first A is in order, which is easier to read.

    Later it is not, since that would hide a mix-up of a gene with its place.
    """
    rng = np.random.default_rng(size)
    rows = [tuple(rng.permutation(size).tolist()) for _ in range(2 * PAIRS)]
    firsts = [tuple(range(size))] * (PAIRS // 2) + rows[PAIRS + PAIRS // 2 :]
    return [(a, b) for a, b in zip(firsts, rows[:PAIRS], strict=True) if a != b]


def _two_differ(subject: Subject, breed: Breed, parents: Parents) -> list[list[Row]]:
    """Each child may have cuts of its own, but the two must not always be the same."""
    broods = gather(subject, breed, parents, 50)
    if len(broods) >= 50 and all(len(each) == 2 and each[0] == each[1] for each in broods):
        rows = [row(f"your {which} child", broods[0][0]) for which in ("first", "second")]
        message = "The two children are always the same. Exchange the parents for the second."
        raise Slip("not-complement", message, family_case(parents, *rows))
    return broods


def _as_in_a_run(subject: Subject, breed: Breed) -> None:
    try_repeats(subject, breed, ORDERS)
    try_lengths(subject, breed, ORDERS)
    rates.compare_rate(subject, breed, ORDERS, rates.CUTS)


def _on_short_genomes(exam: CutExam) -> str:
    variant = exam.run(shuffled, SIZES)
    _two_differ(exam.subject, exam.children, FOUR_CYCLES)
    return f"Some cut explains every child, and all cuts are reached. {UNHARMED}{variant}"


def _by_cuts(
    subject: Subject,
    kinds: tuple[textbook_variants.Variant, ...],
    rule: str,
    on_short_genomes: Callable[[CutExam], str] = _on_short_genomes,
) -> str:
    exam = CutExam(subject, permutations, kinds, rule)
    verified = on_short_genomes(exam)
    exam.try_long(ORDERS.unlike(2, LONG_SIZE))
    _as_in_a_run(subject, permutations)
    return verified


def order(subject: Subject) -> str:
    rule = (
        "A child keeps one parent's segment where it is. The other genes fill the free places "
        "in the order that the other parent has them, from the second cut or from the left."
    )
    return _by_cuts(subject, textbook_variants.ORDER, rule)


def crossfill(subject: Subject) -> str:
    rule = (
        "A child keeps one parent's genes up to the cut. The rest follow in the order that the "
        "other parent has them, read from the cut or from its start."
    )
    return _by_cuts(subject, textbook_variants.CROSSFILL, rule)


def pmx(subject: Subject) -> str:
    rule = (
        "A child has one parent's segment, and the other's genes where they stand. "
        "A gene that the segment already holds is replaced by the one that it pushed out."
    )
    return _by_cuts(subject, textbook_variants.PMX, rule, _short_pmx)


def _short_pmx(exam: CutExam) -> str:
    try:
        return _on_short_genomes(exam)
    except Slip as slip:
        spoilt = slip.name in ("repeated-gene", "unfilled-place", "impossible-child")
        if not spoilt or not _right_in_one_step(exam.subject):
            raise
        message = (
            "The mapping is followed only once. The gene that it leads to may be in the "
            "segment too. Keep following it until you are out of the segment: use while, not if."
        )
        raise Slip("pmx-maps-once", message, slip.case, slip.line) from None


def _right_in_one_step(subject: Subject) -> bool:
    """If B is A with pairs of genes exchanged, no mapping ever needs a second step."""
    easy: list[Parents] = []
    for a, places in shuffled(8):
        b = a
        for i, j in zip(places[::2], places[1::2], strict=True):
            b = textbook_variants.swap(b, i, j)
        easy.append((a, b))
    try:
        CutExam(subject, permutations, textbook_variants.PMX, "").explain(easy)
    except Slip:
        return False
    return True


def without_cuts(subject: Subject, breed: Breed) -> list[list[Row]]:
    for size in SIZES:
        for parents in shuffled(size) * 6:
            breed(subject, parents)
    return _two_differ(subject, breed, FOUR_CYCLES)


def _whole_cycles(subject: Subject, parents: Parents) -> list[Row]:
    # A permutation with every gene in a parent's place can only be made of whole cycles.
    children = permutations(subject, parents)
    genes_stay(subject, parents, children)
    return children


def cycle(subject: Subject) -> str:
    broods = without_cuts(subject, _whole_cycles)
    _as_in_a_run(subject, _whole_cycles)
    # Which of the later cycles come from the same parent as the first.
    ways = {tuple((x[at] == at) == (x[0] == 0) for at in (1, 2, 5)) for x, *_ in broods}
    variant = "choose its cycles in a way of its own"
    if ways == {(False, True, False)}:
        variant = "take the cycles from each parent by turns"
    elif ways == {(False, False, False)}:
        variant = "take only the first cycle from one parent"
    return f"Every child is made of whole cycles. {UNHARMED} It seems to {variant}."
