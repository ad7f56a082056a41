"""The few statistics that a verdict needs, without the weight of scipy."""

import math
from functools import lru_cache

import numpy as np

from gadesk.engine.arrays import Floats

ERROR_RATE = 0.05


@lru_cache(maxsize=16)
def _log_choose(count: int) -> Floats:
    ways = np.log(np.arange(count, 0, -1) / np.arange(1, count + 1))
    return np.concatenate([[0], np.cumsum(ways)])


def at_most(successes: int, count: int, chance: float) -> float:
    """The chance of so many successes or fewer in `count` tries."""
    hits = np.arange(successes + 1)
    logs = _log_choose(count)[: successes + 1] + hits * math.log(chance)
    return float(np.exp(logs + (count - hits) * math.log1p(-chance)).sum())


def sign_test(wins: int, losses: int) -> float:
    """The two-sided chance of a score this uneven between equals."""
    return min(1.0, 2 * at_most(min(wins, losses), wins + losses, 0.5))


def share_interval(wins: int, losses: int, error_rate: float) -> tuple[float, float]:
    """Clopper and Pearson's interval for the true share of wins.

    It leaves out one half exactly when the sign test rejects at the same error rate.
    """

    def upper(successes: int, failures: int) -> float:
        low, high = 0.0, 1.0
        for _ in range(40 if failures else 0):
            middle = (low + high) / 2
            plausible = at_most(successes, successes + failures, middle) > error_rate / 2
            low, high = (middle, high) if plausible else (low, middle)
        return high

    return 1 - upper(losses, wins), upper(wins, losses)


def quartiles(values: Floats) -> Floats:
    """The lower quartile, median and upper quartile along the first axis.

    Infinities take part like any other value, so an unsolved run is never dropped.
    """
    ladder, count = np.sort(values, axis=0), len(values)
    with np.errstate(invalid="ignore"):
        median = ladder[(count - 1) // 2] / 2 + ladder[count // 2] / 2
    return np.array([ladder[(count - 1) // 4], median, ladder[count - 1 - (count - 1) // 4]])
