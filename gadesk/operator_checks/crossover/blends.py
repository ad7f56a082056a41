"""The crossovers that make new numbers. A child's gene is A + weight × (B − A)."""

import numpy as np

from gadesk.engine.arrays import Floats
from gadesk.operator_checks import rates
from gadesk.operator_checks.cases import Parents, Row, child_case, family_case, row
from gadesk.operator_checks.checked_function import Subject
from gadesk.operator_checks.children import complementary, every_gene, numbers
from gadesk.operator_checks.crossover.splices import UNHARMED
from gadesk.operator_checks.finding import Slip
from gadesk.operator_checks.run_inputs import try_all_genes, try_as_in_a_run
from gadesk.operator_checks.samples import REALS
from gadesk.operator_checks.statistical_tests import SURPRISE, Breed, fills_evenly, gather, too_few
from gadesk.user_code.failing_call import FailingCall

# Well inside the bounds that a function is likely to clip to. The last genes are equal.
PARENTS = (0.4, 0.6, 0.45, 0.5), (0.6, 0.5, 0.55, 0.5)
ROUNDING = 1e-6
ENOUGH = 1_000


def _blended(subject: Subject, parents: Parents) -> list[Row]:
    def kept(place: int, gene: float) -> bool:
        return bool(
            parents[0][place] != parents[1][place] or abs(gene - parents[0][place]) < ROUNDING
        )

    children = numbers(subject, parents)
    message = (
        "A gene changes though the parents agree on it. A blend of two equal numbers is that "
        "number, so the shares of A and B must add up to 1."
    )
    every_gene(subject, parents, children, kept, "impossible-child", message)
    return children


def _between(subject: Subject, parents: Parents) -> list[Row]:
    def inside(place: int, gene: float) -> bool:
        low, high = sorted(parent[place] for parent in parents)
        return bool(low - ROUNDING <= gene <= high + ROUNDING)

    children = _blended(subject, parents)
    message = (
        "A gene is not between its parents'. It should be α × A + (1 − α) × B, for α from 0 to 1."
    )
    every_gene(subject, parents, children, inside, "impossible-child", message)
    complementary(subject, parents, children, "Use the same α, with the parents exchanged.")
    return children


def _weights(subject: Subject, breed: Breed, enough: int) -> tuple[list[list[Row]], Floats]:
    """The broods, and the weights of each first child where the parents differ."""
    broods = gather(subject, breed, PARENTS, enough)
    a, b = np.array(PARENTS)[:, :-1]
    weights = (np.array([brood[0][:-1] for brood in broods], float) - a) / (b - a)
    if not _new(weights).any() and not too_few(subject, broods, enough):
        message = "It makes no new numbers. Each gene is only copied from a parent, not blended."
        raise Slip("never-blends", message, child_case(PARENTS, broods[0][0], ()))
    return broods, weights


def _new(weights: Floats) -> Floats:
    """Those that are not a parent's own gene."""
    return np.asarray(weights[np.abs(np.abs(weights - 0.5) - 0.5) > 100 * ROUNDING])


def _alike(weights: Floats, axis: int | None) -> bool:
    return bool(np.ptp(weights, axis=axis).max() < 100 * ROUNDING)


def _ranges(broods: list[list[Row]], wrong: list[int]) -> FailingCall:
    firsts = np.array([brood[0] for brood in broods], float).round(2)
    lowest, highest = firsts.min(axis=0).tolist(), firsts.max(axis=0).tolist()
    return family_case(
        PARENTS, row("your lowest", lowest, wrong), row("your highest", highest, wrong)
    )


def _random_weights(subject: Subject) -> tuple[list[list[Row]], Floats]:
    broods, weights = _weights(subject, _blended, ENOUGH)
    if _alike(weights, 0) and not too_few(subject, broods, ENOUGH):
        message = "The child is always the same. Draw new random numbers inside the function."
        raise Slip("never-random", message, child_case(PARENTS, broods[0][0], ()))
    return broods, weights


def _as_in_a_run(subject: Subject, breed: Breed) -> None:
    try_as_in_a_run(subject, breed, REALS)
    try_all_genes(subject, numbers, 0.0)  # It may be outside the bounds, so any number will do.
    rates.compare_rate(subject, breed, REALS, rates.MIXES)


def arithmetic(subject: Subject) -> str:
    _, weights = _weights(subject, _between, 300)
    _as_in_a_run(subject, _between)
    if _alike(weights, None):
        variant = f"take {1 - weights[0, 0]:.2g} of A every time"
    elif _alike(weights, 1):
        variant = "draw one α for each mating"
    else:
        variant = "weigh each gene separately"
    return f"Every gene is a weighted mean of its parents'. {UNHARMED} It seems to {variant}."


def _compare_alpha(subject: Subject, broods: list[list[Row]], measured: float) -> None:
    alpha = subject.stated.get("alpha")
    if alpha is None or subject.takes_generation:
        return
    # The furthest of many draws falls a little short of the end of their range.
    shortfall = (alpha + 0.5) * SURPRISE / ENOUGH
    if not alpha - shortfall <= measured <= alpha + 100 * ROUNDING:
        message = (
            f"It does not follow its own alpha. Its alpha is {alpha:g}, but the genes go "
            f"{max(measured, 0):.2f} of the gap beyond the parents. Add α × gap on each side."
        )
        raise Slip("default-not-followed", message, _ranges(broods, []))


def blx(subject: Subject) -> str:
    broods, weights = _random_weights(subject)
    genes = [_new(column) - 0.5 for column in weights.T]
    reach = float(np.abs(weights - 0.5).max())
    wrong = [at for at, gene in enumerate(genes) if len(gene) and not fills_evenly(gene, reach)]
    if len(broods) >= ENOUGH:
        wrong += [at for at, gene in enumerate(genes) if not len(gene)]
    if wrong or (reach < 0.45 and not too_few(subject, broods, ENOUGH)):
        message = (
            "The genes do not fill the right range. Each should be equally likely anywhere from "
            "min(A, B) − α × gap to max(A, B) + α × gap, where the gap is abs(A − B)."
        )
        raise Slip("wrong-spread", message, _ranges(broods, wrong))
    _as_in_a_run(subject, _blended)
    if len(broods) >= ENOUGH:
        _compare_alpha(subject, broods, reach - 0.5)
    if reach < 0.5 + 100 * ROUNDING:
        subject.notes.append("It never goes beyond the parents, so a population can only shrink.")
    return (
        f"Each gene is spread evenly round its parents'. {UNHARMED} "
        f"It seems to use α = {max(reach - 0.5, 0):.2f}."
    )


def blend(subject: Subject) -> str:
    _random_weights(subject)
    _as_in_a_run(subject, _blended)
    subject.leave_unchecked(
        "Where the new numbers fall is not checked, because books use the name blend for "
        "different crossovers. If yours is BLX-α, name it blx to have that checked."
    )
    return f"It makes new numbers at random, and keeps a gene that both parents share. {UNHARMED}"


def sbx(subject: Subject) -> str:
    broods, weights = _random_weights(subject)
    beyond = np.abs(_new(weights) - 0.5) > 0.5
    if (beyond.all() or not beyond.any()) and not too_few(subject, broods, ENOUGH):
        message = (
            "The genes fall on only one side of a parent's. About half should be between the "
            "parents and half beyond them, so β must be below 1 as often as it is above."
        )
        raise Slip("wrong-spread", message, _ranges(broods, []))
    _as_in_a_run(subject, _blended)
    subject.leave_unchecked("Whether the spread of the children follows η is not checked.")
    return (
        "Its genes fall both between and beyond the parents', and it keeps a gene that "
        f"both parents share. {UNHARMED}"
    )
