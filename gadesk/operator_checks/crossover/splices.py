"""The crossovers that leave every gene in its place: one-point, two-point and uniform."""

from collections.abc import Callable
from functools import partial
from itertools import cycle, islice, pairwise

from gadesk.operator_checks import rates
from gadesk.operator_checks.cases import Parents, Row, child_case, family_case, row
from gadesk.operator_checks.checked_function import Subject
from gadesk.operator_checks.children import any_children, complementary, every_gene
from gadesk.operator_checks.crossover import textbook_variants
from gadesk.operator_checks.crossover.cuts import LONG_SIZE, CutExam
from gadesk.operator_checks.finding import CONFUSIONS, Slip, smallest
from gadesk.operator_checks.mutation.coverage import RANGES
from gadesk.operator_checks.run_inputs import try_as_in_a_run, try_lengths, try_repeats
from gadesk.operator_checks.samples import BITS, REALS
from gadesk.operator_checks.statistical_tests import gather, too_few

ParentsOf = Callable[[int], list[Parents]]

PATTERN = 0, 1, 1, 0, 1, 0, 0, 0, 1, 1
SOME_BITS_SHARED = PATTERN, (1, 1, 0, 0, 0, 1, 0, 1, 1, 0)
UNHARMED = "The parents are unharmed."
ENOUGH_MIXES = 1_000


def _numbered(size: int) -> list[Parents]:
    """Each gene tells which parent and which place it came from."""
    return [tuple(tuple(10 * (place + 1) + side for place in range(size)) for side in (0, 1))]


def _bits(size: int) -> list[Parents]:
    bits = tuple(islice(cycle(PATTERN), size))
    return [(bits, tuple(1 - bit for bit in bits))]


def genes_stay(subject: Subject, parents: Parents, children: list[Row]) -> None:
    message = (
        "A gene has moved to another place. Each of the child's genes must come from the same "
        "place in a parent, so use the same index or slice on both sides."
    )
    a, b = parents
    every_gene(subject, parents, children, lambda at, x: x in (a[at], b[at]), "gene-moved", message)


def _in_place(subject: Subject, parents: Parents) -> list[Row]:
    children, known = any_children(subject, parents), {*parents[0], *parents[1]}
    message = "A gene comes from neither parent. This crossover only copies genes."
    every_gene(subject, parents, children, lambda _, x: x in known, "foreign-gene", message)
    genes_stay(subject, parents, children)
    advice = "Make it from the same cuts or coins, with the parents exchanged."
    complementary(subject, parents, children, advice)
    return children


def _try_fractions(subject: Subject) -> None:
    parents = REALS.unlike(2, 8)
    try:
        for _ in range(50):
            _in_place(subject, parents)
    except Slip:
        subject.notes.append("It is right only for genes that are whole numbers.")


def _on_any_genes(subject: Subject, exam: Callable[[ParentsOf], str]) -> str:
    """A function that makes no sense of numbers gets a second chance, on bits."""
    try:
        verified = exam(_numbered)
    except Slip as slip:
        if slip.name not in ("raises", "foreign-gene"):
            raise
        first = slip
    else:
        _try_fractions(subject)
        return verified
    try:
        for _ in range(50):  # Opposite parents alone would excuse any bit at all.
            _in_place(subject, (PATTERN, PATTERN))
    except Slip:
        raise first from None
    try:
        verified = exam(_bits)
    except Slip as slip:
        raise (first if slip.name in CONFUSIONS else slip) from None
    subject.notes.append("It is right only for genes that are bits.")
    return verified


def _by_cuts(
    subject: Subject,
    kinds: tuple[textbook_variants.Variant, ...],
    rule: str,
    sizes: tuple[int, ...],
) -> str:
    def exam(parents_of: ParentsOf) -> str:
        cuts = CutExam(subject, _in_place, kinds, rule)
        variant = cuts.run(parents_of, sizes)
        cuts.explain([SOME_BITS_SHARED])
        cuts.try_long(parents_of(LONG_SIZE)[0])
        return variant

    _on_any_genes(subject, exam)
    try_repeats(subject, _in_place, BITS)
    try_lengths(subject, _in_place, BITS)
    rates.compare_rate(subject, _in_place, BITS, rates.CUTS)
    return f"Some cut explains every child, and all cuts are reached. {UNHARMED}"


def one_point(subject: Subject) -> str:
    rule = "A child has one parent's genes up to the cut, and the other's from there on."
    return _by_cuts(subject, textbook_variants.ONE_POINT, rule, (3, 4, 6, 10))


def two_point(subject: Subject) -> str:
    rule = "A child has one parent's genes between two cuts, and the other's on either side."
    return _by_cuts(subject, textbook_variants.TWO_POINT, rule, (4, 5, 6, 10))


def uniform(subject: Subject) -> str:
    def exam(parents_of: ParentsOf) -> str:
        for _ in range(50):
            _in_place(subject, parents_of(3)[0])
        tosses = partial(_tosses, subject, parents_of)
        try:
            return tosses(8)
        except Slip as slip:
            raise smallest(slip, tosses, (4, 6)) from None

    verified = _on_any_genes(subject, exam)
    try_as_in_a_run(subject, _in_place, BITS)
    rates.compare_rate(subject, _in_place, BITS, rates.MIXES)
    return verified


def _tosses(subject: Subject, parents_of: ParentsOf, size: int) -> str:
    (parents,) = parents_of(size)
    broods = gather(subject, _in_place, parents, ENOUGH_MIXES)
    masks = [tuple(x == y for x, y in zip(brood[0], parents[0], strict=True)) for brood in broods]
    stuck = [place for place, tosses in enumerate(zip(*masks, strict=True)) if len(set(tosses)) < 2]
    switches = max(sum(x != y for x, y in pairwise(mask)) for mask in set(masks))
    if (stuck or switches < 3) and not too_few(subject, broods, ENOUGH_MIXES):
        if len(stuck) == size:
            message = "The coins always fall the same way. Toss them inside the function."
            raise Slip("fixed-mask", message, child_case(parents, broods[0][0], ()))
        if switches < 3:
            message = (
                "The genes come in blocks. The child never changes parent more than twice, "
                "as if there were cuts. Toss a coin for each gene."
            )
            raise Slip("genes-not-independent", message, child_case(parents, broods[0][0], ()))
        message = f"A gene always comes from the same parent. Each needs its own coin. {RANGES}"
        case = family_case(parents, row("your child", broods[0][0], stuck, parents))
        raise Slip("place-unreachable", message, case)
    share = sum(map(sum, masks)) / (len(masks) * size)
    return (
        f"Each gene comes from either parent, in its own place. {UNHARMED} "
        f"About {round(share, 1):.0%} of a mixed child seems to come from A."
    )
