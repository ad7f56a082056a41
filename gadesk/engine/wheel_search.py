"""Finding where many spins land, on many wheels at once."""

import numpy as np

from gadesk.engine.arrays import Floats, Ints, as_rows

FEW_SPINS = 500  # So few on one wheel need no table.
CELLS_AN_EDGE = 2


def search_many_spins(spins: Floats, slices: Floats) -> Ints:
    """The row of the stack under each spin. The (S, N) wheels share the spins equally."""
    edges = slices.cumsum(axis=1)
    rows = search_rows(edges, spins.reshape(len(slices), -1) * edges[:, -1:])
    return as_rows(rows, slices.size).reshape(spins.shape)


def search_rows(edges: Floats, spins: Floats) -> Ints:
    """For each of (S, k) spins, the first of its row's (S, N) edges that is past it.

    Edges rise to about 1, and every spin is below the last. They are counted through all the
    rows, so the answer is `edges[s].searchsorted(spins[s], "right") + s × N`.
    """
    stack, size = edges.shape
    # Chen and Asau's guide table: cut each wheel into equal cells, and start at a spin's cell.
    cells = CELLS_AN_EDGE * size
    tops = np.arange(0, stack * (cells + 2), cells + 2)[:, None]
    in_each = np.bincount(((edges * cells).astype(np.intp) + (tops + 1)).ravel())
    found = in_each.cumsum().take((spins * cells).astype(np.intp) + tops).ravel()
    found += edges.take(found) <= spins.ravel()
    late = (edges.take(found) <= spins.ravel()).nonzero()[0]
    if len(late):  # Their cells hold several edges, so halve what is left of each wheel.
        low, wanted = found[late], spins.take(late)
        high = np.minimum(low + in_each.max(), low // size * size + size - 1)
        for _ in range(int(in_each.max()).bit_length()):
            middle = (low + high) >> 1
            past = edges.take(middle) > wanted
            low, high = np.where(past, low, middle), np.where(past, middle, high)
        found[late] = high
    return np.asarray(found).reshape(spins.shape)
