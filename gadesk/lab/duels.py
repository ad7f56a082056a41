"""Which arm did better than which, seed by seed, and whether luck could explain it."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from gadesk.engine.arrays import Floats
from gadesk.engine.problem import Problem
from gadesk.lab.experiment import Results
from gadesk.lab.statistics import ERROR_RATE, quartiles, share_interval, sign_test
from gadesk.lab.trials import Arm, Clock, solving_time


class Basis(Enum):
    """What decides which of two runs did better."""

    SPEED = auto()
    VALUE = auto()
    # Where the two problems differ, values are compared only as gaps to each one's own optimum.
    GAP = auto()
    NOTHING = auto()


@dataclass(frozen=True)
class Duel:
    """Two arms on the same seeds. The first has at least as many wins as losses."""

    first: int
    second: int
    wins: int
    losses: int
    seeds: int
    solved: tuple[int, int]
    basis: Basis
    # How speed was measured, or None if they were judged by their best values instead.
    clock: Clock | None
    budget: int  # The evaluations that both had, at which best values are compared.
    medians: tuple[float, float]
    error_rate: float

    @property
    def p_value(self) -> float:
        return sign_test(self.wins, self.losses)

    @property
    def clear(self) -> bool:
        return self.p_value <= self.error_rate

    @property
    def small(self) -> bool:
        """Real, perhaps, but under two wins in three, or on under a fifth of the seeds."""
        solves_more = 5 * (self.solved[0] - self.solved[1]) >= self.seeds
        return not solves_more and (self.wins < 2 * self.losses or 5 * self.wins < self.seeds)

    @property
    def interval(self) -> tuple[float, float]:
        return share_interval(self.wins, self.losses, self.error_rate)


def fair_clock(arms: Sequence[Arm]) -> Clock:
    """Generations are a fair measure only where they cost the same."""
    costs = {(arm.setup.settings.population, arm.head_start, arm.baseline) for arm in arms}
    return Clock.GENERATIONS if len(costs) == 1 else Clock.EVALUATIONS


def duels(results: Results) -> list[Duel]:
    """The duels worth reporting.

    Arms meet if they differ in one setting. Where a setting has many values, only its leader's
    duels are reported, but the error rate is shared among all that were looked at (Bonferroni).
    """
    if not results.by_seed:
        return []
    arms = results.experiment.arms
    leagues = _leagues(arms)
    pairs = {pair for league in leagues for pair in itertools.combinations(league, 2)}
    gas = [index for index, arm in enumerate(arms) if not arm.baseline]
    baselines = [index for index, arm in enumerate(arms) if arm.baseline]
    pairs |= set(itertools.product(gas, baselines))
    judge = _Judge(results, ERROR_RATE / max(len(pairs), 1))
    fought = {pair: judge.duel(*pair) for pair in sorted(pairs)}

    def leader(league: list[int]) -> int:
        lead = Counter[int]()
        for duel in fought.values():
            if duel.first in league and duel.second in league:
                lead[duel.first] += duel.wins - duel.losses
                lead[duel.second] -= duel.wins - duel.losses
        return max(league, key=lambda arm: lead[arm])

    reported = [(leader(league), other) for league in leagues for other in league]
    reported += [(leader(gas), baseline) for baseline in baselines]
    return [fought[min(pair), max(pair)] for pair in reported if pair[0] != pair[1]]


def _leagues(arms: tuple[Arm, ...]) -> list[list[int]]:
    """The groups of GA arms that differ in just one varied setting."""
    gas = {index: arm for index, arm in enumerate(arms) if not arm.baseline}
    if not arms[0].varied:
        return [list(gas)]
    leagues: dict[tuple[object, ...], list[int]] = {}
    for name in arms[0].varied:
        for index, arm in gas.items():
            others = (value for other, value in arm.varied.items() if other != name)
            leagues.setdefault((name, *others), []).append(index)
    return list(leagues.values())


class _Judge:
    def __init__(self, results: Results, error_rate: float) -> None:
        self._arms, self._error_rate = results.experiment.arms, error_rate
        self._trials = [results.trials(index) for index in range(len(self._arms))]
        self._times = [
            np.array([[solving_time(trial, arm, clock) for clock in Clock] for trial in trials])
            for arm, trials in zip(self._arms, self._trials, strict=True)
        ]

    def duel(self, one: int, other: int) -> Duel:
        pair = [self._arms[one], self._arms[other]]
        clock, budget = fair_clock(pair), min(arm.budget for arm in pair)
        times = [self._times[index][:, clock] for index in (one, other)]
        basis = _basis(times, [arm.setup.problem for arm in pair])
        scores = [
            -time if basis is Basis.SPEED else self._merits(index, budget, basis)
            for index, time in zip((one, other), times, strict=True)
        ]
        wins, losses = int((scores[0] > scores[1]).sum()), int((scores[0] < scores[1]).sum())
        sign = 1 if basis is Basis.VALUE and not pair[0].setup.problem.minimise else -1
        medians = [sign * float(quartiles(score)[1]) for score in scores]
        if losses > wins:
            one, other, wins, losses, medians = other, one, losses, wins, medians[::-1]
        return Duel(
            first=one,
            second=other,
            wins=wins,
            losses=losses,
            seeds=len(scores[0]),
            solved=(self._solved(one), self._solved(other)),
            basis=basis,
            clock=clock if basis is Basis.SPEED else None,
            budget=budget,
            medians=(medians[0], medians[1]),
            error_rate=self._error_rate,
        )

    def _solved(self, arm: int) -> int:
        return sum(trial.solved for trial in self._trials[arm])

    def _merits(self, arm: int, budget: int, basis: Basis) -> Floats:
        deadline = np.array([budget], float)
        values = [trial.best_by(deadline, Clock.EVALUATIONS)[0] for trial in self._trials[arm]]
        problem = self._arms[arm].setup.problem
        if basis is Basis.NOTHING:
            return np.zeros(len(values))
        optimum = problem.optimum if basis is Basis.GAP else 0
        return problem.merit(np.array(values) - (optimum or 0))


def _basis(times: list[Floats], problems: list[Problem]) -> Basis:
    if np.isfinite(np.minimum(*times)).mean() >= 0.5:
        return Basis.SPEED
    if problems[0].measures_like(problems[1]):
        return Basis.VALUE
    return Basis.NOTHING if any(each.optimum is None for each in problems) else Basis.GAP
