"""Mutations that add a step to a number. Each gene has its own chance, and keeps its bounds."""

import numpy as np

from gadesk.engine.arrays import INDEX, Floats, Genes, Ints, as_rows, portable
from gadesk.engine.effects.edits import Writes
from gadesk.engine.genomes import Reals
from gadesk.engine.operators.mutation import PER_GENE, each_gene, mutation
from gadesk.engine.random_streams import RandomStream

USUAL_SIGMA = 0.1  # Of a gene's range.


def stepped(genes: Genes, genome: Reals, rows: Ints, positions: Ints, steps: Floats) -> Writes:
    """A step past a bound bounces back from it. A whole gene always changes."""
    old = genes[rows, positions]
    new = genome.reflect(old + steps, positions)
    if genome.whole.any():
        new = genome.unlike(old, new, steps, positions)
    return Writes(as_rows(rows, len(genes)), positions.astype(INDEX), new)


@mutation("gaussian", works_on=Reals, **PER_GENE)
def gaussian(
    genes: Genes,
    genome: Reals,
    stream: RandomStream,
    *,
    mutation_rate: float,
    step_size: float | None,
) -> Writes:
    """Add a normal random number, whose standard deviation σ is the step size."""
    rows, positions, draws = each_gene(genes, stream, mutation_rate, 2)
    sigma = step_size or USUAL_SIGMA * (genome.high - genome.low)[positions]
    # Box and Muller's way from two uniform numbers to a normal one.
    normal = np.sqrt(-2 * np.log1p(-draws[:, 0])) * np.cos(2 * np.pi * draws[:, 1])
    return stepped(genes, genome, rows, positions, sigma * portable(normal))


@mutation("polynomial", works_on=Reals, **PER_GENE)
def polynomial(
    genes: Genes, genome: Reals, stream: RandomStream, *, mutation_rate: float, mutation_eta: float
) -> Writes:
    """Deb's: small steps are the likeliest, the more so the larger η is. None passes a bound."""
    rows, positions, draws = each_gene(genes, stream, mutation_rate, 1)
    old, (low, high) = genes[rows, positions], (end[positions] for end in genome.reach)
    down, span, power = draws[:, 0] < 0.5, high - low, mutation_eta + 1
    room = np.where(down, old - low, high - old) / np.where(span, span, 1)  # As a share of it.
    u = 2 * np.minimum(draws[:, 0], 1 - draws[:, 0])
    share = portable(1 - (u + (1 - u) * (1 - room) ** power) ** (1 / power))
    return stepped(genes, genome, rows, positions, np.where(down, -share, share) * span)


@mutation("creep", works_on=Reals, whole_only=True, **PER_GENE)
def creep(
    genes: Genes,
    genome: Reals,
    stream: RandomStream,
    *,
    mutation_rate: float,
    step_size: float | None,
) -> Writes:
    """Add or take away a small whole number, from 1 up to the step size."""
    rows, positions, draws = each_gene(genes, stream, mutation_rate, 2)
    grain = genome.grain[positions]
    size = grain * (1 + np.floor(draws[:, 0] * np.maximum((step_size or 1) // grain, 1)))
    return stepped(genes, genome, rows, positions, np.where(draws[:, 1] < 0.5, -size, size))
