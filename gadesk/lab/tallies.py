"""Each arm's runs summed up for tables and charts."""

from dataclasses import dataclass

import numpy as np

from gadesk.engine.arrays import Floats, Ints
from gadesk.lab.experiment import Results
from gadesk.lab.statistics import quartiles
from gadesk.lab.trials import Arm, Clock, Trial, solving_time

CURVE_POINTS = 160


@dataclass(frozen=True)
class Course:
    """How an arm's runs went on one clock. A run that has ended keeps its last best."""

    times: Floats  # (T,)
    best: Floats  # (3, T): the quartiles of the best so far
    solved: Floats  # (T,): the share of runs solved
    solving_times: Floats  # (seeds,): infinite for an unsolved run


@dataclass(frozen=True)
class Tally:
    arm: Arm
    seeds: Ints
    best: Floats  # (seeds,): each run's best within the budget that every arm has
    courses: dict[Clock, Course]

    @property
    def solved(self) -> int:
        return int(np.isfinite(self.courses[Clock.EVALUATIONS].solving_times).sum())

    @property
    def best_quartiles(self) -> Floats:
        return _value_quartiles(self.arm, self.best)


def common_budget(results: Results) -> int:
    return min(arm.budget for arm in results.experiment.arms)


def tallies(results: Results) -> list[Tally]:
    if not results.by_seed:
        return []
    deadline = np.array([common_budget(results)], float)
    everyone = [trial for row in results.by_seed.values() for trial in row]
    ends = {
        Clock.GENERATIONS: max(trial.generations for trial in everyone),
        Clock.EVALUATIONS: max(trial.evaluations for trial in everyone),
    }
    made = []
    for index, arm in enumerate(results.experiment.arms):
        trials = results.trials(index)
        best = np.array([trial.best_by(deadline, Clock.EVALUATIONS)[0] for trial in trials])
        courses = {
            clock: _course(arm, trials, clock, min(ends[clock], arm.limit(clock)))
            for clock in Clock
        }
        made.append(Tally(arm, np.array(sorted(results.by_seed)), best, courses))
    return made


def _course(arm: Arm, trials: list[Trial], clock: Clock, end: int) -> Course:
    times = np.unique(np.round(np.linspace(0, end, CURVE_POINTS)))
    best = _value_quartiles(arm, np.array([trial.best_by(times, clock) for trial in trials]))
    solving_times = np.array([solving_time(trial, arm, clock) for trial in trials])
    solved = np.sort(solving_times).searchsorted(times, "right") / len(trials)
    return Course(times, best, solved, solving_times)


def _value_quartiles(arm: Arm, values: Floats) -> Floats:
    """Taken over merits, so that an undefined value counts as the worst."""
    problem = arm.setup.problem
    merits = quartiles(problem.merit(values))
    return np.where(merits > -np.inf, -merits if problem.minimise else merits, np.nan)
