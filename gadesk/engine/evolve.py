"""The genetic algorithm: the one loop that the window, the command line and experiments share.

Each stage asks its operator what to do, and gets back an effect: who was picked, where the cuts
fall, which genes change. The effects go into the generation's record, from which it can be shown
step by step, or rebuilt, without any operator.

`ga.selection`, `ga.crossover` and the rest are the chosen operators. Each is a function in the
operators folder, so read `one_point` in operators/crossover.py next.

In the shapes of arrays, μ or N is the population, λ its children, L the genes and M the matings.
An individual's value is its score. Its merit is the same, turned so that more is always better.

The same code breeds a stack of S populations at once, one after another in the same arrays. They
are the islands of a run, or runs with different seeds. On first reading, take S to be 1.
"""

from collections.abc import Iterator

import numpy as np

from gadesk.engine.algorithm import Algorithm
from gadesk.engine.arrays import Flags, Floats, Genes, freeze
from gadesk.engine.effects.crossings import Crossing, Pairs
from gadesk.engine.effects.edits import Edits
from gadesk.engine.effects.effect import Step
from gadesk.engine.effects.improvements import Climbs, Improvements
from gadesk.engine.effects.migrants import Migrants
from gadesk.engine.effects.survivors import Survivors
from gadesk.engine.generation import Generation, next_generation, with_new_scores
from gadesk.engine.operators.local_search import Brood
from gadesk.engine.operators.selection import fittest
from gadesk.engine.operators.survival import Candidates
from gadesk.engine.random_streams import RandomStream, StreamId
from gadesk.engine.record import Pedigree, Record, cross_or_copy
from gadesk.engine.retesting import retested
from gadesk.engine.seeds import Seeds
from gadesk.engine.stopping import reasons_to_stop


def evolve(ga: Algorithm, generation: Generation) -> Iterator[Generation]:
    """Yield each generation after this one, until there is a reason to stop."""
    while not all(reasons := reasons_to_stop(ga, generation)):
        if any(reasons):  # In a stack of runs, those that have ended leave.
            generation = generation.of_runs(np.array([not reason for reason in reasons]))
        generation = breed(ga, generation)
        generation = retested(ga, generation)  # This does nothing unless scores may be noisy.
        yield generation


def breed(ga: Algorithm, parents: Generation) -> Generation:
    """One generation: select, cross, mutate, evaluate, survive."""
    seeds, now = parents.seeds, parents.number
    pedigree = select(ga, parents, ga.stream(seeds, StreamId.SELECTION, now))
    pairs = pedigree.pairs(parents.genes, ga.problem.genome)
    children, crossed, crossing = cross(
        ga, pedigree, pairs, ga.stream(seeds, StreamId.CROSSOVER, now)
    )
    repairs = repair(ga, children, pairs)
    mutations = mutate(ga, pedigree, children, ga.stream(seeds, StreamId.MUTATION, now))
    mending = mend(ga, children, ~pedigree.is_elite, seeds, now)
    values = evaluate(ga, children, seeds, now + 1)
    children, values, search = improve(ga, parents, pedigree, children, values)
    survival = survive(ga, parents, children, values, pedigree, pairs)
    migration = migrate(ga, parents, values, survival.effect)
    made = pedigree, crossed, crossing, repairs, mutations
    record = Record(*made, values, survival, migration, search or mending)
    return next_generation(ga.problem, parents, children, record)


def select(ga: Algorithm, parents: Generation, stream: RandomStream) -> Pedigree:
    """Pick two parents for each mating, the fitter more often, and note who the elites are.

    The first children will be copies of the elites, who can still be picked as parents too.
    """
    merit = ga.merits(parents.values)
    elites = fittest(merit, ga.elite_count)
    picks = ga.selection(ga.weigh(merit, ga.crowds(parents.genes)), ga.matings, stream)
    return Pedigree(picks, elites, ga.brood, ga.offspring * len(parents.seeds), len(merit))


def cross(
    ga: Algorithm, pedigree: Pedigree, pairs: Pairs, stream: RandomStream
) -> tuple[Genes, Flags, Step[Crossing]]:
    """Make the (λ, L) children. Those of a pair that is not crossed are copies."""
    if ga.brood == 2:
        stream = stream.shared_by(pedigree.matings())  # Two siblings have the same cuts.
    crossed = stream.uniform(pairs.count) < ga.crossover_rate
    crossed[pedigree.elite_children] = False
    step = ga.crossover(pairs, stream, only=crossed)
    return cross_or_copy(step.effect, pairs, crossed), crossed, step


def repair(ga: Algorithm, children: Genes, pairs: Pairs) -> Step[Edits] | None:
    """Mend the children in place, if this crossover can spoil this genome."""
    if ga.repair is None:
        return None
    step = ga.repair(children, pairs)
    step.effect.apply(children)
    return step


def mutate(ga: Algorithm, pedigree: Pedigree, children: Genes, stream: RandomStream) -> Step[Edits]:
    """Change a few genes of the children, in place. The elites are spared."""
    step = ga.mutation(children, ga.problem.genome, stream, only=~pedigree.is_elite)
    step = Step(step.family, step.operator, step.effect.sparing(pedigree.is_elite))
    step.effect.apply(children)
    return step


def mend(
    ga: Algorithm, genes: Genes, only: Flags, seeds: Seeds, generation: int
) -> Step[Improvements] | None:
    """If the user has an `improve` function, let it change these individuals in place."""
    if not (ga.local_search and ga.local_search.own):
        return None
    stream = ga.stream(seeds, StreamId.LOCAL_SEARCH, generation)
    step = ga.local_search(genes, ga.problem.genome, stream, only=only)
    genes[:] = step.effect.genes
    return step


def evaluate(ga: Algorithm, genes: Genes, seeds: Seeds, generation: int) -> Floats:
    """Score each individual. Every score is one evaluation, the usual measure of a run's cost."""
    freeze(genes)
    return np.array(ga.problem.score(genes, (seeds[0], generation, StreamId.SCORING)), float)


def improve(
    ga: Algorithm, parents: Generation, pedigree: Pedigree, children: Genes, values: Floats
) -> tuple[Genes, Floats, Step[Improvements] | None]:
    """Let each child but the elites search near itself, if there is a local search."""
    if ga.local_search is None or ga.local_search.own:
        return children, values, None
    seeds, now = parents.seeds, parents.number

    def score(genes: Genes, move: int) -> Floats:
        return ga.problem.score(genes, (seeds[0], now + 1, StreamId.LOCAL_SEARCH, move))

    if not ga.local_search.effect.inherited:  # An elite's genes alone would not earn its score.
        values[pedigree.elite_children] = parents.values[pedigree.elites]
    brood = Brood(ga.problem, children, values, np.flatnonzero(~pedigree.is_elite), score)
    step = ga.local_search(brood, ga.stream(seeds, StreamId.LOCAL_SEARCH, now))
    assert isinstance(step.effect, Climbs)
    return step.effect.apply(children), step.effect.values, step


def survive(
    ga: Algorithm,
    parents: Generation,
    children: Genes,
    values: Floats,
    pedigree: Pedigree,
    pairs: Pairs,
) -> Step[Survivors]:
    """Choose the next generation from the parents and their scored children."""
    known = parents.values, parents.ages, values, children
    return ga.survival(Candidates(ga.problem, *known, pedigree, pairs))


def migrate(
    ga: Algorithm, parents: Generation, values: Floats, survivors: Survivors
) -> Step[Migrants] | None:
    """Let some of the survivors move between islands, if there are islands."""
    if ga.migration is None:
        return None
    return ga.migration(ga.merits(survivors.apply(parents.values, values)), parents.number + 1)


def score_again(ga: Algorithm, generation: Generation) -> Generation:
    """When the environment changes, everyone is scored again: elites and survivors too."""
    values = evaluate(ga, generation.genes, generation.seeds, generation.number)
    return with_new_scores(generation, values)
