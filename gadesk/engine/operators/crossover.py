"""Crossover: how two parents' genes combine into a child.

Each method is given the parents of n children, and returns how each child is put together.
`pairs.a` and `pairs.b` are (n, L) arrays. A mating's two children get the same luck, with the
parents exchanged, so the second takes what the first leaves.

Those here suit any genome. Two more files have those for real numbers and for permutations.
"""

from collections.abc import Callable
from typing import Any

from gadesk.engine.effects.crossings import Crossing, Cuts, Mask, Pairs
from gadesk.engine.operators.operator import Function, Operator, OperatorTable
from gadesk.engine.operators.own import own_crossover
from gadesk.engine.random_streams import RandomStream

CROSSOVERS = OperatorTable[Operator[Crossing]](
    lambda name: Operator(family="crossover", name=name, function=own_crossover)
)


def crossover(name: str, **facts: Any) -> Callable[[Function], Function]:
    return Operator.enter(CROSSOVERS, family="crossover", name=name, **facts)


@crossover("one-point", fewest_genes=2)
def one_point(pairs: Pairs, stream: RandomStream) -> Cuts:
    """A's genes up to the cut, then B's. The cut falls after gene 1 to L − 1."""
    return Cuts(1 + stream.below(pairs.length - 1, pairs.count, 1))


@crossover("two-point", fewest_genes=3)
def two_point(pairs: Pairs, stream: RandomStream) -> Cuts:
    """B's genes between two different cuts, and A's on either side."""
    return Cuts(1 + stream.two_below(pairs.length - 1, pairs.count))


@crossover("uniform")
def uniform(pairs: Pairs, stream: RandomStream) -> Mask:
    """A coin is tossed for each gene."""
    return Mask(stream.coins(pairs.count, pairs.length))
