"""What a run gives a selection beyond small cases: equal values, zeros and more rows.

A run never gives values that are all zero, and the textbook's wheel has no answer for them. So
they are not tried.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gadesk.engine.arrays import Floats, Ints
from gadesk.engine.operators.selection import by_place
from gadesk.operator_checks.cases import row
from gadesk.operator_checks.checked_function import Subject
from gadesk.operator_checks.finding import Slip, adding
from gadesk.operator_checks.selection.chances import Models
from gadesk.operator_checks.selection.pick_counts import PickCounts
from gadesk.operator_checks.statistical_tests import fits, within
from gadesk.user_code.failing_call import FailingCall

PICKS = 2_000
WATCHED_CALLS = 5
LARGE_POPULATION = 101
# The chances of the places are only estimates, so a row may get this much more than they say.
FACTOR, EXTRA = 1.6, 0.005

UNFAIR_TIES = (
    "Rows with equal values do not get a fair chance. One of them takes the picks of the others. "
    "Pick a row's number directly, because values.index(x) always finds the first row with x."
)
WRONG_AT_ZERO = (
    "The picks are wrong when some values are 0. A row with a value of 0 is still a row, and is "
    "the worst. Look for a search that starts from best = 0, or a list that leaves the zeros out."
)


@dataclass(frozen=True)
class Pattern:
    shares: tuple[float, ...]  # Of the best value. They repeat in a larger population.
    circumstance: str
    slip: str
    message: str


TIED = Pattern(
    (0.4, 0.1, 1, 0.4, 0.1, 1),
    "This happened when some values were equal, which is common in a run.",
    "unfair-ties",
    UNFAIR_TIES,
)
ALL_EQUAL = Pattern(
    (0.5,),
    "This happened when all the values were equal, which is common late in a run.",
    "unfair-ties",
    UNFAIR_TIES,
)
ZEROS = tuple(
    Pattern(shares, "This happened when some values were 0.", "wrong-at-zero", WRONG_AT_ZERO)
    for shares in ((0, 0.4, 0, 0.1, 1, 0), (0, 0, 0, 0, 1, 0))
)


@dataclass(frozen=True)
class TieExam:
    subject: Subject
    rising_values: (
        Floats  # The different values on which the function was right, from worst to best.
    )
    places: Floats  # (M, N): each set of chances that fitted those values, the likeliest first.
    # For a selection whose chances come from the values themselves, and not from their order.
    by_value: Callable[[Floats], Models] | None

    def run(self, pattern: Pattern) -> None:
        size = len(self.rising_values)
        values = (np.resize(pattern.shares, size) * self.rising_values[-1]).round(6)
        tally, count = PickCounts(tuple(values.tolist())), 2 * size
        with adding(pattern.circumstance):
            with self.subject.watched():
                tally.add(self.subject, count, WATCHED_CALLS)
            tally.add(self.subject, count, PICKS // count)
            if tally.miscount:
                raise tally.miscount
        rising_values = np.sort(values)
        if self.by_value:
            table = np.array([w / w.sum() for _, w in self.by_value(rising_values) if w.any()])
            fair = bool(fits(tally.by_rank, table).any())
            right = table[(np.log(table + 1e-3) @ tally.by_rank).argmax()]
        else:
            fair = self._fair_by_order(rising_values, tally.by_rank)
            right = by_place(rising_values[None], self.places[0])[0]
        if not fair:
            raise Slip(pattern.slip, pattern.message, tally.case(right))

    def _fair_by_order(self, rising_values: Floats, counts: Ints) -> bool:
        """Equal rows may share their places, or take them in any order."""
        groups = [rising_values == value for value in np.unique(rising_values)]
        for worse, better in pairwise(groups):
            most = FACTOR * worse.sum() / (FACTOR * worse.sum() + better.sum())
            if not within(counts[worse].sum(), counts[worse | better].sum(), 0, most):
                return False
        shared = all(fits(counts[g], np.full((1, g.sum()), 1 / g.sum()))[0] for g in groups)
        ordered = all(
            within(counts[g].max(), counts.sum(), 0, FACTOR * self.places[:, g].max() + EXTRA)
            for g in groups
        )
        return shared or ordered


def try_top_rows(subject: Subject) -> None:
    """For a selection that returns the best `count` rows, each of them once."""
    tally = PickCounts((70.0, 0.0, 70.0, 20.0, 70.0, 0.0))
    with adding(TIED.circumstance):
        picks = tally.pick(subject, 4)
    if sorted(picks) != [0, 2, 3, 4]:
        case = FailingCall((row("values", tally.values), row("your picks", picks)))
        raise subject.slip("unfair-ties", UNFAIR_TIES, case)


def try_more_rows(subject: Subject, best: float) -> None:
    """A run asks for about as many picks as there are rows, and always for an even number."""
    rng = np.random.default_rng(abs(subject.seed))
    tally = PickCounts(tuple((rng.uniform(0.1, 1, LARGE_POPULATION) * best).tolist()))
    with adding(f"This happened with {LARGE_POPULATION} rows, and not with fewer."):
        for count in (LARGE_POPULATION - 1, LARGE_POPULATION + 1):
            tally.add(subject, count, 3)
        if tally.miscount:
            raise tally.miscount
