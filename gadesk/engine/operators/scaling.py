"""Fitness scaling: from each individual's value to its share of the roulette wheel.

A scaling takes (S, N) merits, in which more is better, and gives (S, N) weights of zero or more.
There is a row for each population, so usually just one.
"""

from collections.abc import Callable
from enum import Enum, auto

import numpy as np

from gadesk.engine.arrays import Floats, handy_unit

AUTOMATIC_OFFSET = 0.1  # Of the gap from the worst to the best, so that units do not matter.
Offset = float | Floats  # One for all, or (S, 1).


def window(merit: Floats, offset: Offset) -> Floats:
    """The size of each slice is its lead over the worst. The offset leaves the worst a chance."""
    return np.asarray(merit - merit.min(axis=1, keepdims=True) + offset)


def squared(merit: Floats, offset: Offset) -> Floats:
    """The size of each slice is its lead over the worst, squared. The best then get much more."""
    return np.square(window(merit, offset))


def linear(merit: Floats, offset: Offset) -> Floats:
    """Goldberg's: the best gets twice the mean's weight, or less if the worst would go below 0."""
    lead = merit - merit.mean(axis=1, keepdims=True)
    widest = np.abs(lead).max(axis=1, keepdims=True)
    return np.asarray(1 + lead / np.where(widest, widest, np.inf))


def sigma(merit: Floats, offset: Offset) -> Floats:
    """Sigma scaling, as Mitchell gives it: half a share more for each deviation above the mean."""
    lead = merit - merit.mean(axis=1, keepdims=True)
    spread = np.sqrt(np.square(lead).mean(axis=1, keepdims=True))
    return np.asarray(np.maximum(1 + lead / np.where(spread, 2 * spread, np.inf), 0.1))


def exponential(merit: Floats, temperature: Offset) -> Floats:
    """For Boltzmann selection. Measuring from the best changes no ratio, and cannot overflow."""
    with np.errstate(over="ignore"):
        lag = (merit - merit.max(axis=1, keepdims=True)) / np.maximum(temperature, 1e-300)
    return np.asarray(np.exp(lag))


Scaling = Callable[[Floats, Offset], Floats]
SCALINGS: dict[str, Scaling | None] = {
    "none": None,
    "window": window,
    "squared": squared,
    "linear": linear,
    "sigma": sigma,
}


class Adjustment(Enum):
    """What had to be done before values could be slices."""

    NONE = auto()
    INVERTED = auto()  # To 1 / cost.
    SHIFTED = auto()  # To measure from the worst, since some are not above zero.
    FROM_WORST = auto()  # The same, for sharing.
    EQUAL = auto()  # Every weight is zero.
    INFINITE = auto()  # Only the infinitely good get a slice.


def unscaled(merit: Floats, lowest: float, minimise: bool) -> tuple[Floats, Adjustment]:
    """The values themselves wherever a slice can be in proportion to them."""
    if minimise:
        highest = merit.max(axis=1, keepdims=True)
        with np.errstate(all="ignore"):  # Smith's 1 / cost, kept in range, if all are above zero.
            weights = np.where(highest < 0, highest / merit, window(merit, 0))
        return weights, Adjustment.INVERTED if highest[0, 0] < 0 else Adjustment.SHIFTED
    if lowest < 0:
        return merit - merit.min(axis=1, keepdims=True, initial=0), Adjustment.SHIFTED
    return merit, Adjustment.NONE


def shares(
    merit: Floats, minimise: bool, scaling: str, offset: float | None
) -> tuple[Floats, Adjustment]:
    return shares_by(SCALINGS[scaling], merit, minimise, offset)


def shares_from_worst(merit: Floats) -> tuple[Floats, Adjustment]:
    """What sharing divides: the lead over the worst, which is the same however a score is written.

    With 1 / cost, a cost near 0 would outweigh any crowd.
    """
    slices, adjustment = shares_by(window, merit, False, 0)
    return slices, Adjustment.FROM_WORST if adjustment is Adjustment.NONE else adjustment


def sliceable(merit: Floats, minimise: bool) -> Floats:
    """The merits where a wheel could use them as they are, and otherwise the unscaled slices."""
    usable = (merit.min(axis=1) >= 0) & (merit.max(axis=1) > 0) & (merit.max(axis=1) < np.inf)
    return np.where(usable[:, None], merit, shares_by(None, merit, minimise, None)[0])


def shares_by(
    weigh: Scaling | None, merit: Floats, minimise: bool, offset: float | None
) -> tuple[Floats, Adjustment]:
    """(S, N) slices that add up to 1 in each row, for any merits at all.

    The adjustment is true of a single population.
    """
    lowest, highest = merit.item(merit.argmin()), merit.item(merit.argmax())
    if len(merit) > 1 and not _ordinary(merit, lowest, highest):
        each = [shares_by(weigh, row[None], minimise, offset)[0] for row in merit]
        return np.concatenate(each), Adjustment.NONE
    if highest == np.inf:
        return (merit == np.inf) / np.count_nonzero(merit == np.inf), Adjustment.INFINITE
    if highest == -np.inf:
        return np.full(merit.shape, 1 / merit.size), Adjustment.EQUAL
    if lowest == -np.inf:
        slices, defined = np.zeros(merit.shape), merit > -np.inf
        slices[None, defined], adjustment = shares_by(weigh, merit[None, defined], minimise, offset)
        return slices, adjustment
    if (unit := handy_unit(lowest, highest)) != 1:
        # Only ratios matter. An offset that dwarfs the merits need not also overflow.
        return shares_by(weigh, merit / unit, minimise, offset and min(offset / unit, 1e140))
    if weigh:
        added = AUTOMATIC_OFFSET * np.ptp(merit, 1, keepdims=True) if offset is None else offset
        weights, adjustment = weigh(merit, added), Adjustment.NONE
    else:
        weights, adjustment = unscaled(merit, lowest, minimise)
    totals = weights.sum(axis=1, keepdims=True)
    if np.count_nonzero(totals) < len(totals):
        equal = np.where(totals, weights, 1) / np.where(totals, totals, merit.shape[1])
        return equal, Adjustment.EQUAL
    return weights / totals, adjustment


def _ordinary(merit: Floats, lowest: float, highest: float) -> bool:
    """Whether no population has merits so huge or so tiny that it needs a unit of its own."""
    if handy_unit(lowest, highest) != 1:
        return False
    sizes = np.abs(merit).max(axis=1)
    return handy_unit(0, sizes.min(initial=1, where=sizes > 0)) == 1
