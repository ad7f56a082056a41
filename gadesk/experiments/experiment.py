"""An experiment: several arms, each run on the same seeds."""

import itertools
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent import futures
from dataclasses import dataclass, field, replace
from typing import Any

from gadesk.engine.errors import InputError
from gadesk.engine.stacks import evenly
from gadesk.experiments import workers
from gadesk.experiments.baselines import BASELINES
from gadesk.experiments.running import run_trials, stack_size_of
from gadesk.experiments.trials import Arm, Clock, Trial
from gadesk.history.schedule import Schedule, keeping
from gadesk.settings.declared import refuse_unknown, spelt
from gadesk.settings.problem import PERIOD
from gadesk.settings.settings import MOST_GENERATIONS
from gadesk.settings.setup import Setup

USUAL_SEEDS = 200
PLAIN_GA = "genetic algorithm"  # The label of the only arm, where nothing is varied.
MOST_ARMS = 60
MOST_TRIALS = 200_000
TASKS_AHEAD = 32
QUICK_GENES = 400_000_000  # To score so many takes about as long as to start worker processes.

Vary = Mapping[str, Sequence[Any]]
Changer = Callable[[Setup, Mapping[str, Any]], Setup]


@dataclass(frozen=True, eq=False)
class Experiment:
    arms: tuple[Arm, ...]
    seeds: range
    # The varied setting that takes three or more numbers, if there is one.
    sweep: str | None = None
    clock: Clock = Clock.EVALUATIONS  # What every arm gets the same of, and time is counted in.

    @classmethod
    def of(
        cls,
        arms: Sequence[Arm],
        seeds: int,
        baselines: Sequence[str] = (),
        sweep: str | None = None,
        clock: Clock = Clock.EVALUATIONS,
    ) -> "Experiment":
        """These arms on equal terms and on seeds from the first one's own, with any baselines."""
        refuse_unknown(baselines, BASELINES, "baseline")
        arms = [arm.limited(clock, _equal_limit(arm, arms, clock)) for arm in arms]
        arms = [_ending_before_a_change(arm) for arm in arms]
        richest = max(arms, key=lambda arm: (arm.budget, arm.cost(0)))
        problem = richest.ending.problem
        for name in baselines:
            BASELINES[name].check(problem.genome)
        if baselines and any(arm.last_change or problem.environment.get(PERIOD) for arm in arms):
            raise InputError("A baseline has no generations, so its environment cannot change.")
        if baselines and any(arm.ending.problem.unlike(problem) for arm in arms):
            raise InputError("A baseline needs one problem, so vary none of the problem's options.")
        if baselines and any(arm.setup.target != richest.setup.target for arm in arms):
            raise InputError("A baseline needs one target, so do not vary it.")
        if clock is Clock.EVALUATIONS:  # A search gets no more than a GA can use.
            richest = richest.limited(clock, max(arm.limit(clock) for arm in arms))
        searched = replace(richest.setup, problem=problem)
        joining = [
            Arm(BASELINES[name].label, searched, {"algorithm": name}, baseline=name)
            for name in dict.fromkeys(baselines)
        ]
        arms = [*arms, *joining]
        if len(arms) * seeds > MOST_TRIALS:
            raise InputError(f"seeds times arms can be at most {MOST_TRIALS:,} runs.")
        return cls(tuple(arms), arms[0].setup.seeds(seeds), sweep, clock)

    @property
    def quick(self) -> bool:
        """Whether it is surely too small to be worth worker processes."""
        stacked = all(stack_size_of(arm) > 1 for arm in self.arms)
        # An individual costs as much again as some genes, and a generation as some individuals.
        genes = sum(arm.budget * (arm.setup.problem.genome.length + 40) for arm in self.arms)
        turns = sum(arm.limit(Clock.GENERATIONS) for arm in self.arms)
        return stacked and genes * len(self.seeds) + 150_000 * turns < QUICK_GENES

    def holding(self, clock: Clock) -> "Experiment":
        """The same question, with the other thing held equal."""
        gas = [arm for arm in self.arms if not arm.baseline]
        baselines = [arm.baseline for arm in self.arms if arm.baseline]
        return Experiment.of(gas, len(self.seeds), baselines, self.sweep, clock)


def read_budget(name: str) -> Clock:
    refuse_unknown([name := name.strip().lower()], [clock.unit for clock in Clock], "budget")
    return Clock[name.upper()]


def _ending_before_a_change(arm: Arm) -> Arm:
    """No run is judged in an environment that it has had no generation to adapt to."""
    last = arm.limit(Clock.GENERATIONS)
    return arm.limited(Clock.GENERATIONS, last - 1) if 0 < last == arm.last_change else arm


def _equal_limit(arm: Arm, arms: Sequence[Arm], clock: Clock) -> int:
    """The largest arm's. Where a limit is itself varied, only arms that share it are made equal."""
    peers = [
        other
        for other in arms
        if all(other.varied.get(each.unit) == arm.varied.get(each.unit) for each in Clock)
    ]
    if clock is Clock.GENERATIONS:
        return min(peer.limit(clock) for peer in peers)
    reach = min(peer.cost(MOST_GENERATIONS) for peer in peers)
    return min(max(peer.budget for peer in peers), reach)


def varied_arms(
    setup: Setup,
    vary: Vary,
    label: Callable[[dict[str, Any]], str],
    change: Changer,
    schedule: Schedule = (),
) -> list[Arm]:
    """An arm for each combination of the varied values."""
    if "seed" in vary:
        raise InputError("seed cannot be varied: every arm runs on the same seeds.")
    if not 1 <= math.prod(map(len, vary.values())) <= MOST_ARMS:
        raise InputError(f"The varied values must make 1 to {MOST_ARMS} combinations.")
    arms, schedule = list[Arm](), keeping(schedule, lambda name: name not in vary)
    for combination in itertools.product(*vary.values()):
        asked = dict(zip(vary, combination, strict=True))
        changed = change(setup, asked)
        varied = {name: changed.values.get(name, str(asked[name])) for name in vary}
        if any(arm.varied == varied for arm in arms):
            raise InputError(f"A value is given twice: two arms would be {label(varied)}.")
        arms.append(Arm(label(varied) or PLAIN_GA, changed, varied, schedule))
    for name in vary:
        if name in setup.values and not any(arm.setup.applies(name) for arm in arms):
            raise InputError(
                f"{spelt(name)} has no effect with these settings, so cannot be varied. "
                "Choose the method that uses it."
            )
    return arms


def split_values(text: str) -> list[str]:
    """Typed values. Semicolons may separate them instead, leaving commas for decimals."""
    if ";" not in text and (split := re.search(r"\b\d+,0\d+", text)):
        raise InputError(f"If {split[0]} is one number, put semicolons between the values.")
    return [value.strip() for value in text.split(";" if ";" in text else ",") if value.strip()]


def sweep_of(arms: Sequence[Arm]) -> str | None:
    for name in arms[0].varied:
        values = {arm.varied[name] for arm in arms}
        if len(values) >= 3 and all(isinstance(value, int | float) for value in values):
            return name
    return None


@dataclass(frozen=True, eq=False)
class Results:
    """The seeds that have finished, each with a trial for every arm."""

    experiment: Experiment
    by_seed: Mapping[int, tuple[Trial, ...]] = field(default_factory=dict)
    uncut: "Results | None" = None  # The longer runs that these were cut from.

    @property
    def noisy(self) -> bool:
        return any(trial.noisy for row in self.by_seed.values() for trial in row)

    def holding(self, clock: Clock) -> "Results | None":
        """These results with the other thing held equal, or None if that takes new runs."""
        whole = self.uncut or self
        if whole.experiment.clock is clock:
            return whole
        experiment = whole.experiment.holding(clock)
        pairs = list(zip(experiment.arms, whole.experiment.arms, strict=True))
        extra = {new.limit(Clock.EVALUATIONS) - old.limit(Clock.EVALUATIONS) for new, old in pairs}
        # Where the environment changes, a lower limit is not just the same run cut short.
        whole_runs = self.noisy or any(old.last_change for _, old in pairs)
        if max(extra) > 0 or (min(extra) < 0 and whole_runs):
            return None
        rows = [tuple(map(Trial.cut_to, row, experiment.arms)) for row in whole.by_seed.values()]
        return Results(experiment, uncut=whole).plus(rows)

    @property
    def complete(self) -> bool:
        return len(self.by_seed) == len(self.experiment.seeds)

    def trials(self, arm: int) -> list[Trial]:
        return [self.by_seed[seed][arm] for seed in sorted(self.by_seed)]

    def plus(self, rows: Sequence[tuple[Trial, ...]]) -> "Results":
        return replace(self, by_seed={**self.by_seed, **{row[0].seed: row for row in rows}})


class Interrupted(Exception):
    """An experiment could not go on. The seeds that had finished still stand."""


def run_seeds(arms: tuple[Arm, ...], seeds: range) -> list[tuple[Trial, ...]]:
    return run_trials(arms, seeds, workers.give_up_if_dismissed)


def _tasks(experiment: Experiment, sharers: int, first: int) -> Iterator[range]:
    """Each is one stack's worth of seeds, and every worker has as many of them."""
    seeds, most = experiment.seeds, min(map(stack_size_of, experiment.arms))
    if most > first > 0:
        yield seeds[:first]
        seeds = seeds[first:]
    yield from evenly(seeds, min(-(-len(seeds) // (most * sharers)) * sharers, len(seeds)))


def conduct(
    experiment: Experiment,
    executor: futures.Executor | None = None,
    sharers: int | None = None,
    first: int = 0,
) -> Iterator[list[tuple[Trial, ...]]]:
    """Yield the seeds that have finished since last time. Stop iterating to cancel.

    With an executor, of `sharers` workers, this yields ten times a second even if none has, so a
    caller can react. The `first` few seeds can go ahead, so that there is soon something to show.
    """
    if executor is None:
        yield from (run_seeds(experiment.arms, seeds) for seeds in _tasks(experiment, 1, first))
        return
    tasks = _tasks(experiment, sharers or workers.usual_count(), first)
    running = set[futures.Future[list[tuple[Trial, ...]]]]()
    try:
        while True:
            for seeds in itertools.islice(tasks, TASKS_AHEAD - len(running)):
                running.add(executor.submit(run_seeds, experiment.arms, seeds))
            if not running:
                return
            done, running = futures.wait(running, 0.1, futures.FIRST_COMPLETED)
            yield [row for each in done if not each.exception() for row in each.result()]
            for each in done:
                each.result()
            if not done and isinstance(executor, workers.WorkerPool):
                executor.check_alive()
    except futures.BrokenExecutor:
        running.clear()  # The pool fails them itself, and would trip over any that were cancelled.
        raise Interrupted(
            "A worker process died, perhaps for lack of memory. The finished runs are kept."
        ) from None
    finally:
        for each in running:
            each.cancel()
