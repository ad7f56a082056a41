"""Edge recombination, which passes on which items are neighbours rather than where they stand."""

import numpy as np

from gadesk.engine.arrays import Flags, Ints, along_rows, places_in
from gadesk.engine.effects.crossings import Gather, Pairs
from gadesk.engine.genomes import Permutation
from gadesk.engine.operators.crossover import crossover
from gadesk.engine.random_streams import RandomStream


def edge_table(pairs: Pairs) -> tuple[Ints, Flags, Flags]:
    """(n, L, 4) each: an item's two neighbours in A and two in B, and two facts about each.

    They are whether both parents have that edge, and whether it is listed for the first time.
    """
    sides = [
        along_rows(np.roll(parent, shift, axis=1), places_in(parent))
        for parent in (pairs.a, pairs.b)
        for shift in (1, -1)
    ]
    table = np.stack(sides, axis=2).astype(np.intp)
    same = table[..., :, None] == table[..., None, :]
    return table, same.sum(axis=3) > 1, ~np.tril(same, -1).any(axis=3)


@crossover("edge", works_on=Permutation, fewest_genes=3)
def edge(pairs: Pairs, stream: RandomStream) -> Gather:
    """Whitley's edge-3: go on to a neighbour that either parent has, and that is not yet used.

    A neighbour in both parents comes first, and then the one with the fewest neighbours left.
    With none, go on from the child's other end, or failing that from any unused item.
    """
    table, common, listed = edge_table(pairs)
    lot = along_rows(stream.uniform(pairs.count, pairs.length), places_in(pairs.a))  # Breaks ties.
    rows, child = np.arange(pairs.count), np.empty(lot.shape, np.intp)
    unused, left = np.ones(lot.shape, bool), listed.sum(axis=2)
    here = lot.argmin(axis=1)
    for place in range(pairs.length):
        child[:, place], unused[rows, here] = here, False
        np.subtract.at(left, (rows[:, None], table[rows, here]), listed[rows, here])
        turning = np.flatnonzero((left[rows, here] == 0) & (left[rows, child[:, 0]] > 0))
        child[turning, : place + 1] = child[turning, place::-1]
        here = child[:, place]
        offered = table[rows, here]
        rank = np.where(common[rows, here], 0, 1 + along_rows(left, offered))
        rank = np.where(along_rows(unused, offered), rank + along_rows(lot, offered), np.inf)
        here, stuck = offered[rows, rank.argmin(axis=1)], np.isinf(rank.min(axis=1))
        here[stuck] = np.where(unused[stuck], lot[stuck], np.inf).argmin(axis=1)
    # A gene counts as B's if only B has the edge that leads to it.
    beside = table[rows[:, None], child] == np.roll(child, 1, axis=1)[..., None]
    from_b = beside[..., 2:].any(axis=2) & ~beside[..., :2].any(axis=2)
    in_a, in_b = (along_rows(places_in(parent), child) for parent in (pairs.a, pairs.b))
    return Gather.of(from_b, np.where(from_b, in_b, in_a))
