"""Each individual's chance of being picked, as the wheel shows it."""

from dataclasses import dataclass, replace

import numpy as np

from gadesk.engine.arrays import Floats, Genes, Ints
from gadesk.engine.operators.scaling import Adjustment, shares
from gadesk.engine.ranking import rank, selection_weights, wheel_slices
from gadesk.settings.problem import Problem
from gadesk.settings.settings import Settings
from gadesk.settings.setup import Setup


@dataclass(frozen=True)
class Odds:
    """(N,) chances of being picked by one draw. They add up to 1 on each island."""

    chances: Floats
    weights: Floats  # What selection goes by: the merits, or slices.
    unscaled: Floats | None  # What the wheel would be without scaling, if scaling is at work.
    unshared: Floats | None  # The same for sharing.
    crowd: Floats | None  # How many each one shares with.
    adjustments: list[Adjustment]  # Each island's.
    known: bool  # Those of a user's own selection are not, and are NaN.

    def as_picked(self, picks: Ints | None) -> "Odds":
        """For a wheel to show in place of unknown chances: each one's share of these picks."""
        counts = np.bincount(np.zeros(0, int) if picks is None else picks, None, len(self.chances))
        return replace(self, chances=counts * len(self.adjustments) / max(counts.sum(), 1))

    @property
    def adjustment(self) -> Adjustment:
        """The first that any island needed."""
        made = (each for each in self.adjustments if each is not Adjustment.NONE)
        return next(made, Adjustment.NONE)

    @property
    def inner(self) -> Floats | None:
        """The wheel that is drawn inside the real one, to compare with."""
        return self.unscaled if self.unshared is None else self.unshared

    @property
    def inner_name(self) -> str:
        return "raw" if self.unshared is None else "alone"


def odds(values: Floats, problem: Problem, settings: Settings, genes: Genes | None) -> Odds:
    """Only sharing needs the genes."""
    ga = Setup(problem, settings).algorithm
    ranking, selection = rank(ga, values, genes), ga.selection
    merit, crowd, weights = ranking.merit, ranking.crowd, ranking.weights
    scaling = settings.scaling if selection.uses_scaling else "none"
    adjustments, shared = [Adjustment.NONE] * settings.islands, crowd is not None
    if selection.uses_scaling or shared:
        adjustments = [wheel_slices(ga, island[None], shared)[1] for island in merit]

    def chances(weights: Floats) -> Floats:
        own_settings = {name: selection.chosen[name] for name in selection.settings}
        return selection.chances(weights, **own_settings).ravel()

    unshared = selection_weights(ga, merit, np.ones_like(merit)) if shared else None
    return Odds(
        chances(weights),
        weights.ravel(),
        None if scaling == "none" else shares(merit, problem.minimise, "none", 0)[0].ravel(),
        None if unshared is None or selection.own else chances(unshared),
        None if crowd is None else crowd.ravel(),
        adjustments,
        not selection.own,
    )
