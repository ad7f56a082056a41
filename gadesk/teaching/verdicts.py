"""What a comparison shows, in plain words and with its size and uncertainty."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from gadesk.engine.problem import show_number
from gadesk.engine.selection import SELECTIONS
from gadesk.engine.setup import Setup
from gadesk.lab.duels import Basis, Duel, duels, fair_clock
from gadesk.lab.experiment import Changer, Experiment, Results, Vary, sweep_of, varied_arms
from gadesk.lab.statistics import ERROR_RATE, quartiles
from gadesk.lab.tallies import Tally, common_budget, tallies
from gadesk.lab.trials import Arm, Clock
from gadesk.teaching import words
from gadesk.teaching.futures import change_label, parted

METHOD = (
    "Arms are compared seed by seed with a sign test. The chance that any verdict names a false "
    f"winner, or any range misses the truth, is at most {ERROR_RATE:.0%}."
)


def plan(
    setup: Setup,
    vary: Vary,
    seeds: int,
    baselines: Sequence[str] = (),
    change: Changer = Setup.changed,
) -> Experiment:
    arms = varied_arms(setup, vary, words.settings, change)
    return Experiment.of(arms, seeds, baselines, sweep_of(arms))


def two_switches(setup: Setup) -> dict[str, list[object]]:
    """Elitism on and off, crossed with scaling on and off where selection uses it."""
    chosen = setup.settings
    vary: dict[str, list[object]] = {"elites": [chosen.elites or 1, 0]}
    if SELECTIONS[chosen.selection].uses_scaling:
        vary["scaling"] = ["squared" if chosen.scaling == "none" else chosen.scaling, "none"]
    return vary


@dataclass(frozen=True)
class Verdict:
    duel: Duel
    headline: str
    detail: str

    def __str__(self) -> str:
        return f"{self.headline} {self.detail}"


@dataclass(frozen=True)
class Report:
    """Everything that is shown of a comparison, worked out once."""

    results: Results
    tallies: list[Tally]
    verdicts: list[Verdict]

    @classmethod
    def of(cls, results: Results, judged: bool = True) -> "Report":
        """Leave it unjudged while runs are coming in: repeated looks would find false winners."""
        arms = results.experiment.arms
        verdicts = [_verdict(duel, arms) for duel in duels(results)] if judged else []
        return cls(results, tallies(results), verdicts)

    @property
    def solvable(self) -> bool:
        return any(arm.setup.problem.optimum is not None for arm in self.results.experiment.arms)

    @property
    def by_speed(self) -> bool:
        """Whether time to solve tells the arms apart, rather than the best value."""
        return any(2 * tally.solved >= len(tally.seeds) for tally in self.tallies)

    @property
    def goals(self) -> list[float] | None:
        """Each arm's optimum, if all are known and the arms are different problems."""
        problems = [arm.setup.problem for arm in self.results.experiment.arms]
        known = [each.optimum for each in problems if each.optimum is not None]
        alike = all(map(problems[0].measures_like, problems))
        return known if len(known) == len(problems) and not alike else None

    def table(self, clock: Clock | None = None) -> list[list[str]]:
        """A row of headings, then a row an arm."""
        arms = self.results.experiment.arms
        clock = fair_clock(arms) if clock is None else clock
        solvable = self.solvable
        headings = ["Solved", clock.name.capitalize()] if solvable else []
        rows = [["Arm", *headings, "Best"]]
        for tally in self.tallies:
            arm, times = tally.arm, tally.courses[clock].solving_times
            limit = arm.limit(clock)
            speed = [f"{tally.solved:,} of {len(times):,}", _time(quartiles(times)[1], limit)]
            best = arm.setup.problem.show(tally.best_quartiles[1])
            rows.append([arm.label, *(speed if solvable else []), best])
        return rows

    @property
    def _common_ground(self) -> str:
        """The problem, the seeds, and the switches and changes that every arm shares."""
        experiment = self.results.experiment
        first, *others = arms = [arm for arm in experiment.arms if not arm.baseline]
        changed = {name for arm in arms for change in arm.schedule for name in change.values}
        switches = {
            name: first.setup.values[name]
            for name in ("elites", "scaling")
            if first.setup.applies(name) and name not in {*first.varied, *changed}
        }
        changes = parted(first.schedule, [arm.schedule for arm in others])[0]
        shared = filter(None, [words.settings(switches), *map(change_label, changes)])
        seeds = f"seeds {experiment.seeds[0]} to {experiment.seeds[-1]}"
        return ", ".join([first.setup.title or "The problem", seeds, *shared]) + "."

    @property
    def footnote(self) -> str:
        budget = words.count(common_budget(self.results), "evaluation")
        medians = "Medians, with unsolved runs counted."
        return f"{self._common_ground} {medians} Best is the best within {budget}."


def _time(time: float, limit: int) -> str:
    return show_number(time, 7) if math.isfinite(time) else f"over {limit:,}"


def _verdict(duel: Duel, arms: tuple[Arm, ...]) -> Verdict:
    first, second = arms[duel.first], arms[duel.second]
    one, other, context = first.label, second.label, ""
    if first.baseline or second.baseline:
        one, other = (_searcher(arm) for arm in (first, second))
    elif shared := {k: v for k, v in first.varied.items() if second.varied[k] == v}:
        one, other = (
            words.settings({k: v for k, v in arm.varied.items() if k not in shared})
            for arm in (first, second)
        )
        context = f"with {words.settings(shared)}, "
    if duel.basis is Basis.NOTHING:
        headline = f"{context}{one} and {other} cannot be ranked."
        why = "They are different problems with no known optimum, so their values do not compare."
        return Verdict(duel, words.capital(headline), why)
    if duel.clock is None and first.budget != second.budget:
        context += f"after {words.count(duel.budget, 'evaluation')}, "
    if not duel.clear:
        uneven = (
            abs(duel.solved[0] - duel.solved[1]) >= duel.seeds / 4 and duel.basis is Basis.SPEED
        )
        headline = f"no clear difference{' in speed' * uneven} between {one} and {other}."
    elif duel.small:
        headline = f"{one} is only a little better than {other}."
    else:
        headline = f"{one} beats {other}."
    return Verdict(
        duel, words.capital(context + headline), words.capital(_detail(duel, first, second, one))
    )


def _searcher(arm: Arm) -> str:
    if arm.baseline:
        return arm.label if arm.baseline == "random-search" else f"the {arm.label}"
    return f"the GA with {arm.label}" if arm.varied or arm.schedule else "the GA"


def _detail(duel: Duel, arm: Arm, other: Arm, name: str) -> str:
    if not duel.wins:
        return f"They were level on all {words.count(duel.seeds, 'seed')}."
    score = f"on {duel.wins:,} of {words.count(duel.seeds, 'seed')} and"
    if duel.clock is None:
        problem = arm.setup.problem
        ahead, behind = map(problem.show, duel.medians)
        measure = "gap to its own optimum" if duel.basis is Basis.GAP else problem.measure
        size = (
            f"After {words.count(duel.budget, 'evaluation')}, {name} was better {score} "
            f"worse on {duel.losses:,}: median {measure} {ahead} against {behind}."
        )
    else:
        limits = [each.limit(duel.clock) for each in (arm, other)]
        ahead, behind = map(_time, duel.medians, limits)
        unit = duel.clock.name.lower()
        ahead += " " + (unit.removesuffix("s") if ahead == "1" else unit)
        size = (
            f"{name} was faster {score} slower on {duel.losses:,}: median {ahead} against {behind}."
        )
        if abs(duel.solved[0] - duel.solved[1]) >= duel.seeds / 10:
            size += " It solved {:,} against {:,}.".format(*duel.solved)
        if limits[0] != limits[1]:
            size += f" Their limits differ: {limits[0]:,} {unit} against {limits[1]:,}."
    low, high = duel.interval
    span = f"{math.floor(100 * low)}–{math.ceil(100 * high)}%"
    return f"{size} In the long run it would win {span} of the seeds that are not tied."
