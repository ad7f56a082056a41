"""Crossovers that make new numbers. A child's gene is A + weight × (B − A).

So a weight of 0 is A's gene, 1 is B's, and one outside those lies beyond a parent.
"""

import numpy as np

from gadesk.engine.arrays import Floats, portable
from gadesk.engine.effects.crossings import Mix, Pairs
from gadesk.engine.genomes import Reals
from gadesk.engine.operators.crossover import crossover
from gadesk.engine.random_streams import RandomStream

BLEND_REACH = -1, 2


@crossover("blend", works_on=Reals)
def blend(pairs: Pairs, stream: RandomStream) -> Mix:
    """Line recombination: one weight for all genes, so a point on the line through both parents.

    Weights run from −1 to 2. Staying between the parents would shrink the population to a dot.
    """
    low, high = BLEND_REACH
    return Mix((high - low) * stream.uniform(pairs.count, 1) + low)


@crossover("arithmetic", works_on=Reals)
def arithmetic(pairs: Pairs, stream: RandomStream, *, weight: float | None) -> Mix:
    """Whole arithmetic crossover: the weighted mean α × A + (1 − α) × B.

    α is the `weight` or, with none, is drawn for each mating.
    """
    alpha = stream.uniform(pairs.count, 1) if weight is None else np.full((pairs.count, 1), weight)
    return Mix(1 - alpha)


def room_beyond(pairs: Pairs) -> tuple[Floats, Floats]:
    """(n, L) twice: how far the bounds are beyond A and beyond B, in gaps between the two."""
    assert isinstance(pairs.genome, Reals)
    a, b, (low, high) = pairs.a, pairs.b, pairs.genome.reach
    gap = np.where(a == b, np.inf, np.abs(b - a))
    with np.errstate(over="ignore"):
        return np.where(a < b, a - low, high - a) / gap, np.where(a < b, high - b, b - low) / gap


@crossover("blx", works_on=Reals)
def blx(pairs: Pairs, stream: RandomStream, *, alpha: float) -> Mix:
    """Eshelman and Schaffer's BLX-α: each gene is anywhere between the parents', or α gaps beyond.

    Where that would pass a bound, it is drawn from the part that does not.
    """
    beyond_a, beyond_b = (np.minimum(room, alpha) for room in room_beyond(pairs))
    return Mix(stream.uniform(pairs.count, pairs.length) * (beyond_a + 1 + beyond_b) - beyond_a)


@crossover("sbx", works_on=Reals)
def simulated_binary(pairs: Pairs, stream: RandomStream, *, crossover_eta: float) -> Mix:
    """Deb and Agrawal's SBX: a gene lands near one parent's, and the nearer the larger η is.

    As in NSGA-II, half the genes are crossed, and the spread is cut off at the bounds.
    """
    crossed, side, u = stream.uniform(pairs.count, pairs.length, 3).transpose(2, 0, 1)
    near_a, power = side < 0.5, crossover_eta + 1
    widest = 1 + 2 * np.minimum(np.where(near_a, *room_beyond(pairs)), 1e100)
    u = u * (2 - widest**-power)  # Up to 2 if there is room, and less near a bound.
    # β: the distance between the two children, as a share of that between the parents.
    spread = portable(np.where(u <= 1, u, 1 / (2 - u)) ** (1 / power))
    return Mix(np.where(crossed < 0.5, 0.5 + np.where(near_a, -spread, spread) / 2, 0))
