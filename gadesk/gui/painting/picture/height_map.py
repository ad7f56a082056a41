"""A landscape as an image, in steps of the fitness ramp with contour lines between."""

from functools import lru_cache

import numpy as np
from PySide6.QtGui import QImage

from gadesk.drawing.picture_shapes import Relief
from gadesk.engine.arrays import Floats
from gadesk.gui.painting.genes import as_image
from gadesk.gui.theme.appearance import Theme, mix


def _stretched(levels: Floats, size: int) -> Floats:
    """Along the first axis, by straight lines between neighbours."""
    at = np.linspace(0, len(levels) - 1, size)
    below = np.minimum(at.astype(int), max(len(levels) - 2, 0))
    share = (at - below)[:, None]
    return np.asarray(levels[below] * (1 - share) + levels[below + (len(levels) > 1)] * share)


@lru_cache(maxsize=4)
def relief_image(relief: Relief, width: int, height: int, theme: Theme) -> QImage:
    """Where there is no height it is left clear."""
    levels = _stretched(_stretched(relief.levels[::-1].T, width).T, height)
    steps = np.nan_to_num(levels * relief.STEPS).astype(int).clip(0, relief.STEPS - 1)
    edge = (np.diff(steps, axis=0, prepend=steps[:1]) != 0) | (
        np.diff(steps, axis=1, prepend=steps[:, :1]) != 0
    )
    fills = [theme.fitness(share) for share in np.linspace(0, 0.92, relief.STEPS)]
    table = [[fill.rgb(), mix(fill, theme.card, 0.3).rgb()] for fill in fills]
    return as_image(np.array(table, np.uint32)[steps, edge.astype(int)] * ~np.isnan(levels))
