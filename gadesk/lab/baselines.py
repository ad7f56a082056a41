"""Simple searches to hold a GA against. Each yields (evaluations so far, best value so far)."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from gadesk.engine.draws import Draws, Purpose
from gadesk.engine.genomes import FreeGenes
from gadesk.engine.mutation import MUTATIONS
from gadesk.engine.problem import Problem

Search = Iterator[tuple[int, float]]
BLOCK = 256


def random_search(problem: Problem, seed: int, budget: int) -> Search:
    """Guess afresh each time, and remember the best."""
    best_merit, best = -np.inf, np.nan
    for block, spent in enumerate(range(0, budget, BLOCK)):
        guesses = problem.genome.random(Draws(seed, Purpose.BASELINE, block), BLOCK)
        if not block and problem.safe_founder is not None:
            guesses[0] = problem.safe_founder
        values = problem.evaluate(guesses[: budget - spent])
        records = np.maximum.accumulate(np.append(best_merit, problem.merit(values)))
        for index in np.flatnonzero(records[1:] > records[:-1]).tolist():
            best_merit, best = records[index + 1], float(values[index])
            yield spent + index + 1, best
        yield spent + len(values), best


def hill_climber(problem: Problem, seed: int, budget: int) -> Search:
    """Change one gene (or reverse one stretch of a permutation), and keep it unless it is worse.

    For speed, several tries are scored at once. Those after the first that is kept are thrown
    away uncounted and made again, so the result is that of trying one at a time.
    """
    genome = problem.genome
    mutation = MUTATIONS["one-gene" if isinstance(genome, FreeGenes) else "inversion"]
    here = genome.random(Draws(seed, Purpose.BASELINE), 1)
    if problem.safe_founder is not None:
        here[0] = problem.safe_founder
    value, spent, at_once = float(problem.evaluate(here)[0]), 1, 1
    yield spent, value
    for block in itertools.count(1):
        tries, done = mutation.draw(Draws(seed, Purpose.BASELINE, block), BLOCK, genome, 1), 0
        while done < BLOCK:
            if not (count := min(at_once, BLOCK - done, budget - spent)):
                return
            neighbours = here.repeat(count, axis=0)
            mutation.apply(neighbours, tries.of_rows(done, done + count), genome)
            values = problem.evaluate(neighbours)
            kept = np.flatnonzero(problem.merit(values) >= problem.merit(value))
            if len(kept):
                count = int(kept[0]) + 1
                here, value = neighbours[count - 1 : count], float(values[count - 1])
            done, spent, at_once = done + count, spent + count, 2 * count
            yield spent, value


@dataclass(frozen=True)
class Baseline:
    label: str
    search: Callable[[Problem, int, int], Search]


BASELINES = {
    "random-search": Baseline("random search", random_search),
    "hill-climber": Baseline("hill climber", hill_climber),
}
