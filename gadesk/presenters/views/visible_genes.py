"""Which genes of a long genome are shown, when there is room for only so many."""

import numpy as np

MOST_PLACES_OF_INTEREST = 3


def gene_window(length: int, most: int, focus: list[int]) -> list[int]:
    """Up to `most` positions, in stretches round the first few that the step is about."""
    if length <= most:
        return list(range(length))
    centres = np.array(focus[: min(MOST_PLACES_OF_INTEREST, max(most // 3, 1))] or [0])
    away = np.abs(np.arange(length)[:, None] - centres + 0.25).min(axis=1)
    return sorted(np.argsort(away, kind="stable")[:most].tolist())
