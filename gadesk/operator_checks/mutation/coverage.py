"""Does a mutation reach every gene?"""

from collections.abc import Iterable

from gadesk.operator_checks.cases import Parents, Row, differences, family_case, row
from gadesk.operator_checks.finding import Slip

RANGES = (
    "Remember that range(i, j), rng.integers(i, j) and a slice [i:j] all stop before j, "
    "but random.randint(i, j) can give j."
)
# A fair mutation touches any one of L places in 1 / L of its changes, or more. So L times this
# many changes all miss a place with a chance of exp(−20).
CHANGES_A_PLACE = 20


def untouched(genes: Row, children: Iterable[Row]) -> list[int]:
    changed = {place for child in set(children) for place in differences(genes, child)}
    return [place for place in range(len(genes)) if place not in changed]


def every_place_changes(parents: Parents, children: Iterable[Row], never: Row = ()) -> None:
    """`never` is a right child that was not made, if there is one to show."""
    (genes,), last = parents, len(parents[0]) - 1
    still = untouched(genes, children)
    if not still:
        return
    if still in ([last], [0, last]):
        name, headline = "never-last", "It never reaches the last gene"
    elif still == [0]:
        name, headline = "never-first", "It never reaches the first gene"
    else:
        name, headline = "place-unreachable", "Some genes are never reached"
    rows = [row("ever changed", ["no" if at in still else "yes" for at in range(last + 1)], still)]
    rows += [row("never made", never)] if never else []
    message = f"{headline}. Every gene should have a chance to change. {RANGES}"
    raise Slip(name, message, family_case(parents, *rows))
