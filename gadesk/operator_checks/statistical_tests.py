"""Telling a slip from bad luck. Each test here wrongs a right function less than once in 10⁷."""

from collections.abc import Callable

import numpy as np

from gadesk.engine.arrays import Flags, Floats, Ints
from gadesk.operator_checks.cases import Parents, Row, child_case
from gadesk.operator_checks.checked_function import Subject
from gadesk.operator_checks.finding import Slip

# Luck alone gives a surprise this large with a chance of 2 × exp(−24), or one in 10¹⁰.
SURPRISE = 24
MOST_CALLS = {1: 20_000, 2: 8_000}  # By the number of parents: a mutation's own rate is lower.
CALLS_A_ROUND = 50

Breed = Callable[[Subject, Parents], list[Row]]


def fits(counts: Ints, chances: Floats) -> Flags:
    """Whether luck explains (N,) counts, for each of (M, N) sets of chances.

    It is Chernoff's bound, for each count and each running total. Unlike χ², that stays true for
    tiny chances, and for picks that are spread more evenly than independent ones.
    """
    total = counts.sum()
    seen = np.append(counts, counts.cumsum()[:-1]) / max(total, 1)
    due = np.hstack([chances, chances.cumsum(axis=1)[:, :-1]]).clip(1e-15, 1 - 1e-15)
    surprise = sum(
        share * np.log(np.maximum(share, 1e-300) / chance)
        for share, chance in ((seen, due), (1 - seen, 1 - due))
    )
    return np.asarray(total * np.max(surprise, axis=1) < SURPRISE)


def within(seen: int, trials: int, least: float, most: float) -> bool:
    """Whether luck explains the count, for some chance from the least to the most."""
    nearest = min(max(seen / max(trials, 1), least), most, 1)
    return bool(fits(np.array([seen, trials - seen]), np.array([[nearest, 1 - nearest]]))[0])


def fills_evenly(numbers: Floats, reach: float) -> bool:
    """Whether they could be uniform from −reach to reach, and come near both ends."""
    shares, count = np.sort(numbers) / (2 * reach) + 0.5, len(numbers)
    near = SURPRISE / count  # Also as much as a reach measured from the numbers falls short.
    gap = np.abs(shares - (np.arange(count) + 0.5) / count).max()
    # The limit on the gap is Dvoretzky, Kiefer and Wolfowitz's.
    return bool(max(shares[0], 1 - shares[-1]) < near and gap < np.sqrt(near / 2) + near)


def gather(
    subject: Subject,
    breed: Breed,
    parents: Parents,
    enough: int,
    done: Callable[[list[list[Row]]], bool] = lambda broods: False,
) -> list[list[Row]]:
    """The children of `enough` calls that did more than copy, or fewer if that is `done`.

    A function with a low rate of its own may run out of calls first.
    """
    broods: list[list[Row]] = []
    for _ in range(MOST_CALLS[len(parents)] // CALLS_A_ROUND):
        fresh = (breed(subject, parents) for _ in range(CALLS_A_ROUND))
        news = [brood for brood in fresh if any(child not in parents for child in brood)]
        broods += news
        if len(broods) >= enough or (news and done(broods)):
            break
    if broods:
        return broods
    if len(parents) == 1:
        name, headline = "never-changes", "It never changes the genes"
    else:
        name, headline = "never-crosses", "The child is always a copy of a parent"
    message = (
        f"{headline}. That was so in all of {MOST_CALLS[len(parents)]:,} calls. "
        "See that you return the thing that you changed, and that a cut or a rate can take effect."
    )
    raise Slip(name, message, child_case(parents, breed(subject, parents)[0], ()))


def too_few(subject: Subject, broods: list[list[Row]], enough: int) -> bool:
    """Whether something not yet seen may only be rare. If so, the finding says so."""
    if len(broods) < enough:
        subject.leave_unchecked(
            "It changes the genes so seldom that some of the checks could not be finished. "
            "Give it a higher rate while you check it."
        )
    return len(broods) < enough
