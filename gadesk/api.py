"""gadesk as a library: supply a genome and a fitness function. docs/api.md has examples."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from gadesk.engine import evolve as engine
from gadesk.engine.arrays import Genes
from gadesk.engine.errors import InputError
from gadesk.engine.generation import Generation
from gadesk.engine.problem import Problem
from gadesk.engine.settings import Settings
from gadesk.engine.setup import Setup
from gadesk.engine.stopping import Stop, reason_to_stop
from gadesk.files.sources import load
from gadesk.lab.experiment import USUAL_SEEDS, Results, Vary, conduct
from gadesk.lab.forecast import REBREEDINGS, Forecast, forecast
from gadesk.lab.forecast import rebreed as forecast_rebreed
from gadesk.lab.history import History
from gadesk.lab.run import Run
from gadesk.teaching.verdicts import Report, plan


@dataclass(frozen=True)
class Result:
    """The best individual that a run ever had, and how the run went."""

    solution: Any
    value: float
    genes: Genes
    generation: int
    evaluations: int
    stopped: Stop
    seed: int


def make_setup(problem: Problem | str, settings: dict[str, Any], vary: Vary | None = None) -> Setup:
    if isinstance(problem, str):
        return load(problem).setup.changed(settings)
    if not isinstance(problem, Problem):
        raise InputError("Give a gadesk.Problem(genome, fitness), or the name of a preset.")
    first = {name: values[0] for name, values in (vary or {}).items() if values}
    return Setup(
        problem, Settings.over(problem.genome.usual_settings, {**first, **settings}, problem.genome)
    )


def evolve(problem: Problem | str, **settings: Any) -> Iterator[Generation]:
    """Each generation of a run, from the founders on. `problem` may also name a set-up."""
    return engine.evolve(make_setup(problem, settings))


def solve(problem: Problem | str, **settings: Any) -> Result:
    """Run to the end, and return the best ever found."""
    return _result(make_setup(problem, settings))


def solve_many(problem: Problem | str, runs: int, **settings: Any) -> list[Result]:
    """Results for seed, seed + 1 and so on, with the best of all first."""
    setup = make_setup(problem, settings)
    results = [_result(each) for each in setup.over_seeds(runs)]
    return sorted(results, key=lambda result: -setup.problem.merit(result.value))


def history(problem: Problem | str, generation: int | None = None, **settings: Any) -> History:
    """A whole run, kept for questions about its past. A saved run is taken as it was stored."""
    stored = load(problem) if isinstance(problem, str) and not settings else None
    if stored and stored.has_history:
        run = stored.run
    else:
        run = Run.begin(make_setup(problem, settings))
        for each in engine.evolve(run.setup):
            run.current.timeline.add(each)
        run.current.timeline.seen = each.number
    return History.of(run, run.current.timeline.seen if generation is None else generation)


def odds(history: History) -> Forecast:
    """What selection should do with the last generation."""
    return forecast(history.latest, history.problem, history.setup_at(history.last).settings)


def rebreed(history: History, times: int = REBREEDINGS) -> dict[str, int]:
    """How often the best rises, holds and falls when the last generation is bred afresh."""
    return forecast_rebreed(history.setup_at(history.last), history.latest, times)


def compare(
    problem: Problem | str,
    vary: Vary,
    seeds: int = USUAL_SEEDS,
    baselines: Sequence[str] = (),
    executor: Executor | None = None,
    **settings: Any,
) -> Report:
    """Run every combination of the varied settings on the same seeds, and judge the differences.

    The runs happen in this process unless an executor is given.
    """
    experiment = plan(make_setup(problem, settings, vary), vary, seeds, baselines)
    finished = [row for rows in conduct(experiment, executor) for row in rows]
    return Report.of(Results(experiment).plus(finished))


def _result(setup: Setup) -> Result:
    last = engine.last_of(engine.evolve(setup))
    best, stopped = last.best_ever, reason_to_stop(last, setup.problem, setup.settings)
    assert stopped is not None
    solution, seed = setup.problem.solution(best.genes), setup.settings.seed
    return Result(
        solution, best.value, best.genes, best.generation, last.evaluations, stopped, seed
    )
