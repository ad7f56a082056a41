"""Calling a selection many times, and counting whom it picks."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gadesk.engine.arrays import Floats, Ints
from gadesk.operator_checks.cases import MOST_CELLS, Row, row
from gadesk.operator_checks.checked_function import Subject, plain
from gadesk.operator_checks.finding import Slip
from gadesk.user_code.failing_call import CaseRow, FailingCall


@dataclass
class PickCounts:
    values: Row
    calls: list[Ints] = field(default_factory=list)  # How often each row was picked in each.
    # It waits, since a wheel that cannot stop on the last row often shows as picks gone missing.
    miscount: Slip | None = None

    @property
    def by_row(self) -> Ints:
        return np.asarray(np.sum(self.calls, axis=0))

    @property
    def by_rank(self) -> Ints:
        return self.by_row[np.argsort(self.values)]

    def add(self, subject: Subject, count: int, calls: int) -> None:
        for _ in range(calls):
            rows = self.pick(subject, count)
            self.calls.append(np.bincount(np.array(rows, int), minlength=len(self.values)))

    def pick(self, subject: Subject, count: int) -> list[int]:
        result = plain(subject.call((subject.copy_of(self.values), count), self._shown))
        picks = result if isinstance(result, tuple) else (result,)
        rows, size = [each for each in picks if each is not None], len(self.values)
        if wrong := [x for x in rows if type(x) not in (int, float) or x not in range(size)]:
            places = [place for place, each in enumerate(picks) if each in wrong]
            case = self._shown(row("your picks", picks, places))
            raise subject.slip(*self._not_rows(rows, wrong[0]), case)
        if len(rows) != count and not self.miscount:
            message = (
                f"It returns the wrong number of picks. It was asked for {count} rows, and gave "
                f"{len(rows)}. Make one pick for each of range(count), and return them all."
            )
            self.miscount = subject.slip(
                "wrong-count", message, self._shown(row("your picks", picks))
            )
        return rows

    def _not_rows(self, picks: list[Any], wrong: Any) -> tuple[str, str]:
        last = len(self.values) - 1
        rows = f"A row is a place in values, from 0 to {last} here."
        if all(each in self.values for each in picks):
            return (
                "values-for-rows",
                f"It returns values, not rows. {rows} Return i, not values[i].",
            )
        if type(wrong) is int:
            return (
                "row-out-of-range",
                f"It picks a row that does not exist. It gave {wrong}. {rows}",
            )
        return "wrong-type", f"It does not return rows. One pick was {str(wrong)[:60]}. {rows}"

    def _shown(self, *rows: CaseRow) -> FailingCall:
        return FailingCall((row("values", self.values), *rows))

    def case(self, chances: Floats, blamed: int | None = None) -> FailingCall:
        """`chances` go from worst to best. Unless a row is blamed, the furthest out is marked."""
        right = chances[np.argsort(np.argsort(self.values))]
        shares = self.by_row / max(self.by_row.sum(), 1)
        at = int(np.abs(shares - right).argmax()) if blamed is None else blamed
        start = max(at + 1 - MOST_CELLS, 0)
        shown = slice(start, start + MOST_CELLS)
        return FailingCall(
            (
                row("row", range(len(right))[shown]),
                row("values", self.values[shown]),
                row("right chances", [f"{each:.0%}" for each in right[shown]]),
                row("your picks", [f"{each:.0%}" for each in shares[shown]], [at - start]),
            )
        )
