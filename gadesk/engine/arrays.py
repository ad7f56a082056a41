"""Names for the arrays that pass through the engine.

Shapes in docstrings use N for individuals, L for genes and M for matings.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Genes = NDArray[Any]
Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

# Wide enough for every row and position within the limits, and a quarter the size of int64.
INDEX = np.int16


def freeze(*arrays: NDArray[Any] | None) -> None:
    """Make arrays read-only, so that history can be shared between branches and threads."""
    for array in arrays:
        if array is not None:
            array.setflags(write=False)


def along_rows(table: NDArray[Any], positions: Ints) -> NDArray[Any]:
    """Each row of `table` (n, L) read at that row's own `positions` (n, k)."""
    return np.take_along_axis(table, positions, axis=1)
