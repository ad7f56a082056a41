"""The roads of a route: how unlike two routes are, and how one is drawn."""

import numpy as np

from gadesk.drawing.geometry import legs
from gadesk.drawing.picture_shapes import Segments
from gadesk.engine.arrays import Floats, Genes, along_rows


def roads_apart(one: Genes, other: Genes, closed: bool) -> Floats:
    """(n,): how many of one route's roads the other does not use, in either direction."""
    when = along_rows(np.argsort(other), one)  # When the other visits each of this one's stops.
    gaps = np.abs(np.diff(when, append=when[:, :1]) if closed else np.diff(when))
    shared = (gaps == 1) | (closed & (gaps == one.shape[1] - 1))
    return np.asarray((~shared).sum(axis=1), float)


def roads(stops: Genes, places: Floats, cities: int) -> Segments:
    """A road is made by the genes at its two ends, and is the same road in either direction."""
    pairs = np.sort(legs(stops.astype(int)))
    genes = legs(np.arange(len(stops)) % cities)
    return Segments(legs(places), genes, keys=pairs[:, 0] * cities + pairs[:, 1])
