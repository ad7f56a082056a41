"""Edge recombination: does a child keep to its parents' edges, and which neighbour is preferred?"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from gadesk.operator_checks import rates
from gadesk.operator_checks.cases import Parents, Row, child_case
from gadesk.operator_checks.checked_function import Subject
from gadesk.operator_checks.children import permutations
from gadesk.operator_checks.crossover.orderings import shuffled, without_cuts
from gadesk.operator_checks.crossover.splices import UNHARMED
from gadesk.operator_checks.finding import Slip
from gadesk.operator_checks.run_inputs import at_length, try_lengths, try_repeats
from gadesk.operator_checks.samples import ORDERS
from gadesk.operator_checks.statistical_tests import gather, too_few

# Long enough that a child has many choices in it.
PREFERENCE_SIZE, PREFERENCE_PAIRS = 20, 6
# A plain way of writing it takes L³ steps, which is seconds for a few hundred genes.
LONGEST = 51

# For each gene, its neighbours in both parents. A shared neighbour is listed twice.
Table = dict[int, list[int]]
Preference = Callable[[Iterable[int]], int]  # min or max, of the neighbours' own neighbours left.


@lru_cache(maxsize=256)
def _neighbours(parents: Parents, ring: bool) -> Table:
    table: Table = {gene: [] for gene in parents[0]}
    for parent in parents:
        for x, y in zip(parent, parent[1:] + parent[:ring], strict=False):
            table[x].append(y)
            table[y].append(x)
    return table


def _may_follow(table: Table, end: int, new: int, used: Row, prefer: Preference | None) -> bool:
    free = set(table[end]).difference(used)
    if new not in free:
        return not free
    if not prefer or table[end].count(new) > 1:
        return True
    left = {gene: len(set(table[gene]).difference(used)) for gene in free}
    return left[new] == prefer(left.values())


def _can_grow(child: Row, table: Table, prefer: Preference | None) -> bool:
    """Whether it can be built at either end, leaving the parents' edges only at a dead end."""
    starts = set(range(len(child)))  # Of the segments of each length that can be built.
    for length in range(1, len(child)):
        longer = set()
        for start in starts:
            stop = start + length
            used = child[start:stop]
            if start and _may_follow(table, used[0], child[start - 1], used, prefer):
                longer.add(start - 1)
            if stop < len(child) and _may_follow(table, used[-1], child[stop], used, prefer):
                longer.add(start)
        starts = longer
    return bool(starts)


def _possible(parents: Parents, child: Row, prefer: Preference | None = None) -> bool:
    # A copy is possible, since a function may have a rate of its own.
    tables = (_neighbours(parents, ring) for ring in (True, False))
    return child in parents or any(_can_grow(child, table, prefer) for table in tables)


def _by_edges(subject: Subject, parents: Parents) -> list[Row]:
    children = permutations(subject, parents)
    for child in children:
        if not _possible(parents, child):
            table = _neighbours(parents, False)
            new = [at for at in range(1, len(child)) if child[at] not in table[child[at - 1]]]
            message = (
                "The child has an edge that it did not need. A marked gene follows one that "
                "it is beside in neither parent. That is allowed only when all the neighbours "
                "of the gene before it are used up."
            )
            raise subject.slip("impossible-child", message, child_case(parents, child, new))
    return children


def _prefers_the_fewest(subject: Subject) -> bool:
    made: list[tuple[Parents, Row]] = []
    for parents in shuffled(PREFERENCE_SIZE)[-PREFERENCE_PAIRS:]:
        with at_length(PREFERENCE_SIZE):
            broods = gather(subject, _by_edges, parents, 10)[:10]
        too_few(subject, broods, 10)
        made += [(parents, brood[0]) for brood in broods]
    odd = [(parents, child) for parents, child in made if not _possible(parents, child, min)]
    if odd and all(_possible(parents, child, max) for parents, child in made):
        message = (
            "It prefers the wrong neighbour. It goes on to the neighbour that has the most "
            "neighbours left. Choose the one that has the fewest, so that dead ends are rare."
        )
        raise Slip("wrong-neighbour", message, child_case(*odd[0], ()))
    return not odd


def edge(subject: Subject) -> str:
    without_cuts(subject, _by_edges)
    try_repeats(subject, _by_edges, ORDERS)
    try_lengths(subject, permutations, ORDERS, LONGEST)
    rates.compare_rate(subject, permutations, ORDERS, rates.CUTS)
    verified = f"Every child keeps to its parents' edges until it meets a dead end. {UNHARMED}"
    if _prefers_the_fewest(subject):
        return f"{verified} It prefers a shared neighbour, or one with the fewest neighbours left."
    subject.leave_unchecked(
        "Its way of choosing among neighbours is not one that gadesk knows. The textbook takes a "
        "neighbour that both parents share, or else the one with the fewest neighbours left."
    )
    return verified
