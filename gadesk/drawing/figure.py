"""What a figure returns, and a painter draws: shapes in pixels, with y downwards.

A width is in pixels, and so is a dot's size, which is its radius.
"""

import numpy as np

from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Dots, Line, Polygon, Stamps, points
from gadesk.drawing.text import TextShape

FigureShape = Line | Polygon | Dots | Stamps | TextShape

# What a Line's `dashed` chooses from: the lengths of ink and gap by turns, in line widths.
DASH_PATTERNS = ((), (4, 2), (1, 2), (4, 2, 1, 2), (4, 2, 1, 2, 1, 2))
SOLID, DASHED, DOTTED = range(3)
RING_WIDTH = 0.4  # Of a hollow dot's line, in radii.
# Outlines for Stamps, of radius 1.
DIAMOND = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])
TRIANGLE_DOWN = np.array([[-1.0, -0.9], [1, -0.9], [0, 1.1]])


def series_colour_name(index: int) -> str:
    """The theme's colour for a branch or an arm."""
    return f"series:{index}"


def horizontal(area: Rect, y: float, colour: str, width: float, dashed: int = SOLID) -> Line:
    return Line(points([area.left, area.right], y), dashed, width, colour=colour)


def vertical(area: Rect, x: float, colour: str, width: float) -> Line:
    return Line(points(x, [area.top, area.bottom]), width=width, colour=colour)


def rectangle(box: Rect, fill: str, edge: str = "", width: float = 0) -> Polygon:
    x, y = [box.left, box.right, box.right, box.left], [box.top, box.top, box.bottom, box.bottom]
    return Polygon(points(x, y), fill, width=width, colour=edge)
