"""The outlines and colours of the moths' picture."""

import numpy as np

from gadesk.drawing.geometry import points
from gadesk.drawing.picture_shapes import PictureShape, Polygon, Stamps
from gadesk.engine.arrays import Floats

WIDTH, HEIGHT = 16, 9
TRUNKS = np.array([[0.25, 4.35], [5.0, 11.0], [11.65, 15.75]])  # The left and right of each.
PALE, DARK = np.array([238, 234, 220]), np.array([38, 35, 33])
CLEAR_AIR, SMOKE = np.array([150, 196, 140]), np.array([128, 116, 100])
GOLDEN = (5**0.5 - 1) / 2

# The right half, from the head round the two wings to the tail. The span is 2.
_HALF = np.array([
    [0, 0.36], [0.05, 0.34], [0.2, 0.6], [0.23, 0.58], [0.08, 0.28], [0.3, 0.36], [0.6, 0.38],
    [0.85, 0.33], [1, 0.22], [0.97, 0.04], [0.86, -0.12], [0.66, -0.2], [0.64, -0.36],
    [0.52, -0.5], [0.34, -0.54], [0.18, -0.46], [0.09, -0.32], [0.06, -0.52], [0, -0.6],
])  # fmt: skip
MOTH = np.vstack([_HALF, _HALF[-2:0:-1] * (-1, 1)])
RING = points(np.cos(turn := np.linspace(0, 2 * np.pi, 20, endpoint=False)), np.sin(turn))


def _blend(start: Floats, end: Floats, share: float) -> str:
    return "#" + bytes(np.rint(start + (end - start) * share).astype(np.uint8)).hex()


def tone(shade: float) -> str:
    """Of wings and bark alike, so that a moth that matches really is hard to see."""
    return _blend(PALE, DARK, shade)


def trees(soot: float) -> list[PictureShape]:
    whole = np.array([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]], float)
    shapes: list[PictureShape] = [Polygon(whole, _blend(CLEAR_AIR, SMOKE, soot), width=0)]
    up = np.linspace(0, HEIGHT, 24)
    for left, right in TRUNKS:
        sides = [points(x + 0.09 * np.sin(0.9 * up + 3 * x), up) for x in (left, right)]
        shapes.append(Polygon(np.vstack([sides[0], sides[1][::-1]]), tone(soot), width=0))
    marks = [tone(abs(soot - 0.1 - 0.03 * (each % 4))) for each in range(70)]
    return [*shapes, Stamps(RING * (0.34, 0.035), perches(len(marks), 0.37), marks)]


def perches(count: int, shift: float = 0) -> Floats:
    """(count, 2) places spread evenly over the trunks, in no visible rows."""
    order, margin = np.arange(count), wingspan(count) / 2
    widths = np.ptp(TRUNKS, axis=1) - 2 * margin
    along = (order + 0.5) / count * widths.sum()
    trunk = widths.cumsum().searchsorted(along)
    across = TRUNKS[trunk, 0] + margin + along - (widths.cumsum() - widths)[trunk]
    return points(across, 0.7 * margin + (HEIGHT - 1.4 * margin) * ((order * GOLDEN + shift) % 1))


def wingspan(count: int) -> float:
    return float(min(9 / np.sqrt(count), 3))


def wing_spots(count: int) -> tuple[Floats, float]:
    """(count, 2) places on the outline's wings, from left to right, and the spots' radius."""
    rows = int(np.ceil(np.sqrt(count / 8)))
    columns = 2 * -(-count // (2 * rows))
    column, row = np.divmod(np.arange(count), rows)
    across = (column + 0.5) / columns * 2 - 1
    place = points(0.1 * np.sign(across) + 0.8 * across, 0.3 - 0.4 * (row + 0.5) / rows)
    return place, min(0.66 / columns, 0.17 / rows)
