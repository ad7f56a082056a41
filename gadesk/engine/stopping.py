"""When a run ends, and why."""

from enum import StrEnum

from gadesk.engine.generation import Outcome
from gadesk.engine.problem import Problem
from gadesk.engine.settings import Stopping


class Stop(StrEnum):
    TARGET = "target"
    CONVERGED = "converged"
    STALLED = "stalled"
    GENERATIONS = "generations"


def reason_to_stop(generation: Outcome, problem: Problem, rules: Stopping) -> Stop | None:
    if not rules.keep_going and problem.solved_by(generation.best_ever.value):
        return Stop.TARGET
    if rules.stop_deviation is not None and generation.summary.deviation <= rules.stop_deviation:
        return Stop.CONVERGED
    waited = generation.number - generation.best_ever.generation
    if rules.stop_stalled is not None and waited >= rules.stop_stalled:
        return Stop.STALLED
    if generation.number >= rules.generations:
        return Stop.GENERATIONS
    return None
