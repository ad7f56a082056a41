"""One run, boiled down to what a comparison needs."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

import numpy as np

from gadesk.engine.arrays import Floats
from gadesk.engine.setup import Setup
from gadesk.lab.baselines import BASELINES
from gadesk.lab.schedule import Schedule, follow


class Clock(IntEnum):
    """The two ways of telling time, which are also the first two columns of a trial's gains."""

    GENERATIONS = 0
    EVALUATIONS = 1


@dataclass(frozen=True, eq=False)
class Arm:
    """One of the things being compared."""

    label: str
    setup: Setup
    varied: dict[str, Any] = field(default_factory=dict)
    schedule: Schedule = ()
    baseline: str | None = None  # The name of a search that is not a GA.

    @property
    def head_start(self) -> int:
        return self.setup.settings.head_start

    @property
    def budget(self) -> int:
        """The evaluations of a run that goes on to the generation limit."""
        chosen = self.setup.settings
        return self.head_start + (chosen.generations + 1) * chosen.population

    def limit(self, clock: Clock) -> int:
        return self.setup.settings.generations if clock is Clock.GENERATIONS else self.budget


@dataclass(frozen=True, slots=True)
class Trial:
    seed: int
    solved: bool
    generations: int
    evaluations: int
    gains: Floats  # (k, 3): the generation, evaluations and value of each new best.

    @property
    def best(self) -> float:
        return float(self.gains[-1, 2])

    def best_by(self, times: Floats, clock: Clock) -> Floats:
        """The best so far at each of these times, or NaN before the first is known."""
        known = self.gains[:, clock].searchsorted(times, "right")
        return np.where(known > 0, self.gains[known - 1, 2], np.nan)


def solving_time(trial: Trial, arm: Arm, clock: Clock) -> float:
    """When the optimum was first reached. For an unsolved run that is never: infinity."""
    if not trial.solved:
        return math.inf
    first = len(trial.gains) - 1
    while first and arm.setup.problem.solved_by(trial.gains[first - 1, 2]):
        first -= 1
    return float(trial.gains[first, clock])


def run_trial(arm: Arm, seed: int, check: Callable[..., None] = lambda *_: None) -> Trial:
    """`check` is called often, and may raise to give up."""
    check()  # Or a cancelled comparison would still start a Python problem's process.
    setup = arm.setup.changed({"seed": seed})
    problem, gains = setup.problem, list[tuple[int, int, float]]()
    for generation, evaluations, best in _progress(arm, setup, check):
        check()
        if not gains or problem.better(best, than=gains[-1][2]):
            gains.append((generation, evaluations, best))
    solved = problem.solved_by(gains[-1][2])
    return Trial(seed, solved, generation, evaluations, np.array(gains, float))


def _progress(
    arm: Arm, setup: Setup, check: Callable[..., None]
) -> Iterator[tuple[int, int, float]]:
    if arm.baseline is None:
        for generation in follow(setup, arm.schedule, progress=check):
            yield generation.number, generation.evaluations, generation.best_ever.value
        return
    search = BASELINES[arm.baseline].search
    for evaluations, value in search(setup.problem, setup.settings.seed, arm.budget):
        # It has no generations, so it is given the one that a GA would be in at the same cost.
        yield (
            max(evaluations - arm.head_start - 1, 0) // setup.settings.population,
            evaluations,
            value,
        )
        if setup.problem.solved_by(value):
            return
