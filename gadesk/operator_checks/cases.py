"""Setting out the genes of a failing call as rows of cells."""

from collections.abc import Collection, Iterable
from typing import Any

from gadesk.user_code.failing_call import CaseRow, FailingCall, Mark

Row = tuple[Any, ...]
Parents = tuple[Row, ...]  # Two for a crossover, and one for a mutation.

MOST_CELLS = 12
LONGEST_WHOLE = 20  # A failing call is easier to repeat if all its genes are shown.
WIDEST_CELL = 6


def cell(value: object) -> str:
    text = f"{value:.4g}" if isinstance(value, float) else str(value)
    if isinstance(value, float) and len(text) > WIDEST_CELL:
        text = f"{value:.3f}" if abs(value) < 1 else f"{value:.0e}"
    return text if len(text) <= WIDEST_CELL else text[: WIDEST_CELL - 1] + "…"


def percent(share: float) -> str:
    return f"{share:.0%}" if share >= 0.0095 or not share else f"{100 * share:.1g}%"


def row(
    label: str, values: Iterable[object], wrong: Collection[int] = (), parents: Parents = ()
) -> CaseRow:
    """A gene that stands where one of two parents has it gets that parent's mark."""

    def mark(place: int, value: object) -> Mark:
        if place in wrong:
            return "wrong"
        owners = [parent[place : place + 1] == (value,) for parent in parents]
        return "a" if owners == [True, False] else "b" if owners == [False, True] else ""

    shown = list(values)
    marks = tuple(mark(place, value) for place, value in enumerate(shown))
    return CaseRow(label, tuple(map(cell, shown)), marks if any(marks) else ())


def family_case(parents: Parents, *rows: CaseRow) -> FailingCall:
    if len(parents) == 1:
        return FailingCall((row("genes", parents[0]), *rows))
    a, b = parents
    return FailingCall((_parent("a", a), _parent("b", b), *rows))


def _parent(mark: Mark, genes: Row) -> CaseRow:
    return CaseRow(f"parent {mark.upper()}", tuple(map(cell, genes)), (mark,) * len(genes))


def child_case(parents: Parents, child: Row, wrong: Collection[int], *rows: CaseRow) -> FailingCall:
    return family_case(parents, row("your child", child, wrong, parents), *rows)


def shortened(case: FailingCall) -> FailingCall:
    """A long case is cut down to the places round its first wrong cell."""
    longest = max(len(each.cells) for each in case.rows)
    if longest <= LONGEST_WHOLE:
        return case
    wrong = [each.marks.index("wrong") for each in case.rows if "wrong" in each.marks]
    shown = MOST_CELLS - 2
    first = min(max(min(wrong, default=0) - shown // 2, 0), longest - shown)

    def cut(whole: CaseRow) -> CaseRow:
        start = first if len(whole.cells) > first else 0
        stop = start + shown
        before, after = int(start > 0), int(len(whole.cells) > stop)
        plain: tuple[Mark, ...] = ("",)
        cells = ("…",) * before + whole.cells[start:stop] + ("…",) * after
        marks = whole.marks and plain * before + whole.marks[start:stop] + plain * after
        return CaseRow(whole.label, cells, marks)

    return FailingCall(tuple(map(cut, case.rows)))


def differences(one: Row, other: Row) -> list[int]:
    return [place for place, (x, y) in enumerate(zip(one, other, strict=False)) if x != y]
