"""Whether our operators' children are distributed as DEAP's and pymoo's are."""

import random
from collections import Counter

import numpy as np

import gadesk
from gadesk.engine.effects.crossings import Pairs
from gadesk.engine.operators.crossover import CROSSOVERS
from gadesk.engine.operators.mutation import MUTATIONS
from gadesk.engine.random_streams import RandomStream, StreamId
from gadesk.settings.settings import Settings
from tests.benchmarks.report import at_most

MANY = 40_000
# With this many samples, luck alone passes this gap about one time in a thousand.
LARGEST_GAP = 0.014
NEAR_A_BOUND, WIDE = gadesk.Reals([(0, 1)]), gadesk.Reals([(-50, 50)])


def our_children(name, genome, a, b, **chosen):
    sides = np.arange(MANY) % 2  # Both children of each mating.
    pairs, stream = (
        Pairs(genome, np.array([a, b]), sides, 1 - sides),
        RandomStream(1, StreamId.CROSSOVER),
    )
    return CROSSOVERS[name].given(Settings(**chosen))(pairs, stream).effect.apply(pairs)


def our_mutants(name, genome, genes, **chosen):
    genes, mutation = np.tile(genes, (MANY, 1)), MUTATIONS[name]
    stream = RandomStream(1, StreamId.MUTATION)
    mutation.given(Settings(mutation_rate=1, **chosen))(genes, genome, stream).effect.apply(genes)
    return genes


def same_numbers(what, ours, theirs):
    """Kolmogorov and Smirnov's statistic: the widest gap between two cumulative distributions."""
    ours, theirs = (np.sort(np.ravel(each).round(6)) for each in (ours, theirs))
    at = np.append(ours, theirs)
    shares = [each.searchsorted(at, "right") / len(each) for each in (ours, theirs)]
    at_most(what, np.abs(shares[0] - shares[1]).max(), LARGEST_GAP, "")


def same_children(what, ours, theirs):
    ours, theirs = (Counter(map(tuple, np.array(each).tolist())) for each in (ours, theirs))
    gaps = [ours[key] / ours.total() - theirs[key] / theirs.total() for key in ours | theirs]
    at_most(what, np.abs(gaps).max(), LARGEST_GAP, "")


def against_deap():
    from deap import tools

    random.seed(1)

    def theirs(operator, *parents, **chosen):
        return [operator(*map(list, parents), **chosen) for _ in range(MANY)]

    same_numbers(
        "blx and DEAP's cxBlend",
        our_children("blx", WIDE, [1.0], [3.0]),
        theirs(tools.cxBlend, [1], [3], alpha=0.5),
    )
    same_numbers(
        "sbx and DEAP's cxSimulatedBinaryBounded",
        our_children("sbx", NEAR_A_BOUND, [0.05], [0.6], crossover_eta=2),
        theirs(tools.cxSimulatedBinaryBounded, [0.05], [0.6], eta=2, low=0, up=1),
    )
    same_numbers(
        "gaussian and DEAP's mutGaussian",
        our_mutants("gaussian", WIDE, [1.0], step_size=2),
        theirs(tools.mutGaussian, [1], mu=0, sigma=2, indpb=1),
    )
    same_numbers(
        "polynomial and DEAP's mutPolynomialBounded",
        our_mutants("polynomial", NEAR_A_BOUND, [0.05], mutation_eta=5),
        theirs(tools.mutPolynomialBounded, [0.05], eta=5, low=0, up=1, indpb=1),
    )


def against_pymoo():
    from pymoo.operators.crossover.erx import erx
    from pymoo.operators.crossover.sbx import cross_sbx
    from pymoo.operators.mutation.pm import mut_pm

    stream, (low, high), ones = (
        np.random.default_rng(1),
        np.array([[0.0], [1.0]]),
        np.ones((MANY, 1)),
    )
    parents = np.array([0.05 * ones, 0.6 * ones])
    same_numbers(
        "sbx and pymoo's",
        our_children("sbx", NEAR_A_BOUND, [0.05], [0.6], crossover_eta=2),
        cross_sbx(parents, low, high, 2 * ones, ones / 2, ones / 2, random_state=stream),
    )
    same_numbers(
        "polynomial and pymoo's",
        our_mutants("polynomial", NEAR_A_BOUND, [0.05], mutation_eta=5),
        mut_pm(0.05 * ones, low, high, 5 * ones[:, 0], ones[:, 0], True, random_state=stream),
    )
    # pymoo's gives no preference to an edge that both parents have, so these parents share none.
    a, b = np.arange(5), np.array([0, 2, 4, 1, 3])
    same_children(
        "edge and pymoo's erx",
        our_children("edge", gadesk.Permutation(5), a, b),
        [erx(a, b, random_state=stream) for _ in range(MANY)],
    )
