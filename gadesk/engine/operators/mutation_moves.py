"""Mutations that move genes about. They keep a permutation whole."""

import numpy as np

from gadesk.engine.arrays import INDEX, Genes, Ints, as_rows
from gadesk.engine.effects.edits import Insertions, Reversals, Shuffles, Swaps
from gadesk.engine.genomes import Genome
from gadesk.engine.operators.mutation import mutation
from gadesk.engine.random_streams import RandomStream


def two_places(genes: Genes, stream: RandomStream, rate: float) -> tuple[Ints, Ints]:
    """The (m,) children whose chance comes up, and (m, 2) positions in each, the smaller first."""
    rows = np.flatnonzero(stream.uniform(len(genes)) < rate)
    ends = stream.two_below(genes.shape[1], len(genes))
    return as_rows(rows, len(genes)), ends[rows]


@mutation("swap", fewest_genes=2, moves_genes=True)
def swap(genes: Genes, genome: Genome, stream: RandomStream, *, mutation_rate: float) -> Swaps:
    """Smith's mutation: two genes trade places. It cannot bring in a value that the child lacks."""
    return Swaps(*two_places(genes, stream, mutation_rate))


@mutation("inversion", fewest_genes=2, moves_genes=True, climbs=True)
def inversion(
    genes: Genes, genome: Genome, stream: RandomStream, *, mutation_rate: float
) -> Reversals:
    """A stretch of genes is turned round."""
    return Reversals(*two_places(genes, stream, mutation_rate))


@mutation("insert", fewest_genes=3, moves_genes=True)
def insert(
    genes: Genes, genome: Genome, stream: RandomStream, *, mutation_rate: float
) -> Insertions:
    """Of two genes, the second moves to just after the first. Those between shift along."""
    return Insertions(*two_places(genes, stream, mutation_rate))


@mutation("scramble", fewest_genes=2, moves_genes=True)
def scramble(
    genes: Genes, genome: Genome, stream: RandomStream, *, mutation_rate: float
) -> Shuffles:
    """A stretch of genes is shuffled."""
    rows, ends = two_places(genes, stream, mutation_rate)
    first, last, place = ends[:, :1], ends[:, 1:], np.arange(genome.length)
    # Each gene of the stretch gets a random place in it, and all are sorted by their places.
    anywhere = first + stream.uniform_for(rows, len(genes), genome.length) * (last - first)
    places = np.where((first <= place) & (place <= last), anywhere, place)
    return Shuffles(rows, ends, np.argsort(places, axis=1, kind="stable").astype(INDEX))
