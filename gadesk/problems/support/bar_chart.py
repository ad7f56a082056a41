"""The picture of a point that has too many variables for a landscape: a bar for each."""

import numpy as np

from gadesk.drawing.geometry import points
from gadesk.drawing.picture_shapes import Box, Line, PictureShape, Segments
from gadesk.engine.arrays import Floats

MOST_NAMED, MOST_BOXES = 8, 60


def bar_chart(names: list[str], bases: Floats, tips: Floats, genes_each: int) -> list[PictureShape]:
    """Bars from their bases to their tips, both from 0 to 1. Many bars are only strokes."""
    count = len(names)
    places, genes = np.arange(count), np.arange(count * genes_each).reshape(count, genes_each)
    level = Line(points(np.add.outer(places, [0.0, 1.0]).ravel(), bases.repeat(2)))
    if count > MOST_BOXES:
        ends = np.stack([points(places + 0.5, bases), points(places + 0.5, tips)], axis=1)
        return [level, Segments(ends, genes, width=0.6)]
    # Many numbered variables can be told by their places.
    named = count <= MOST_NAMED or len({name[0] for name in names}) == count
    left, width = (0.45, 0.4) if named else (0.1, 0.8)
    shapes: list[PictureShape] = [level] if bases.any() else []
    for place, (base, tip) in enumerate(zip(bases.tolist(), tips.tolist(), strict=True)):
        if named:
            shapes.append(Box(place, 0, left, 1, False, names[place]))
        own = genes[place].tolist()
        shapes.append(Box(place + left, min(base, tip), width, abs(tip - base), genes=own))
    return shapes
