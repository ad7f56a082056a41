"""Finding where marbles land, on many wheels at once."""

import numpy as np

from gadesk.engine.arrays import Floats, Ints

FEW = 1_000  # So few marbles on one wheel need no table.
CELLS_AN_EDGE = 2


def search_rows(edges: Floats, marbles: Floats) -> Ints:
    """For each of (S, k) marbles, the first of its row's (S, N) edges that is past it.

    Edges rise to about 1, and every marble is below the last. They are counted through all the
    rows, so the answer is `edges[s].searchsorted(marbles[s], "right") + s × N`.
    """
    stack, size = edges.shape
    if stack == 1 and marbles.size <= FEW:
        order, found = marbles.argsort(axis=None), np.empty(marbles.size, np.intp)
        found[order] = edges[0].searchsorted(marbles.take(order), "right")  # Quicker in order.
        return found[None]
    # Chen and Asau's guide table: cut each wheel into equal cells, and start at a marble's cell.
    cells = CELLS_AN_EDGE * size
    tops = np.arange(0, stack * (cells + 2), cells + 2)[:, None]
    in_each = np.bincount(((edges * cells).astype(np.intp) + (tops + 1)).ravel())
    found = in_each.cumsum().take((marbles * cells).astype(np.intp) + tops).ravel()
    found += edges.take(found) <= marbles.ravel()
    late = (edges.take(found) <= marbles.ravel()).nonzero()[0]
    if len(late):  # Their cells hold several edges, so halve what is left of each wheel.
        low, wanted = found[late], marbles.take(late)
        high = np.minimum(low + in_each.max(), low // size * size + size - 1)
        for _ in range(int(in_each.max()).bit_length()):
            middle = (low + high) >> 1
            past = edges.take(middle) > wanted
            low, high = np.where(past, low, middle), np.where(past, middle, high)
        found[late] = high
    return np.asarray(found).reshape(marbles.shape)
