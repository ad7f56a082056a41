"""What a figure returns, and a painter draws: shapes in pixels, with y downwards.

A width is in pixels, and so is a dot's size, which is its radius. A polygon is filled with its
colour, and text is never part of another shape.
"""

from dataclasses import dataclass, field

import numpy as np

from gadesk.drawing.picture_shapes import Box, Dots, Line, Polygon, Stamps, points
from gadesk.drawing.rect import Rect
from gadesk.drawing.text import TextShape

FigureShape = Line | Polygon | Box | Dots | Stamps | TextShape

# What a Line's `dashed` chooses from: the lengths of ink and gap by turns, in line widths.
DASH_PATTERNS = ((), (4, 2), (1, 2), (4, 2, 1, 2), (4, 2, 1, 2, 1, 2))
SOLID, DASHED, DOTTED = range(3)
RING_WIDTH = 0.4  # Of a hollow dot's line, in radii.
# Outlines for Stamps, of radius 1.
DIAMOND = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])
TRIANGLE_DOWN = np.array([[-1.0, -0.9], [1, -0.9], [0, 1.1]])


@dataclass
class Drawing:
    """The shapes of a figure that can be pointed at, and what each part of it stands for."""

    shapes: list[FigureShape] = field(default_factory=list)
    targets: list[tuple[Rect, object]] = field(default_factory=list)

    def add(self, other: "Drawing") -> None:
        self.shapes += other.shapes
        self.targets += other.targets

    def target_at(self, x: float, y: float) -> object:
        return next((what for box, what in self.targets if box.contains(Rect(x, y, 0, 0))), None)

    def highlight(self, target: object, width: float) -> list[FigureShape]:
        """A ring round each part that stands for this."""
        boxes = [box for box, what in self.targets if what == target]
        return [
            outline(box.inset(*[-0.8 * width] * 4), "accent", width, 2 * width) for box in boxes
        ]


def ink_on(colour: str) -> str:
    """Names whichever of the theme's inks is easier to read on a colour."""
    return f"on:{colour}"


def series_colour_name(index: int) -> str:
    """The theme's colour for a branch or an arm."""
    return f"series:{index}"


def horizontal(area: Rect, y: float, colour: str, width: float, dashed: int = SOLID) -> Line:
    return Line(points([area.left, area.right], y), dashed, width, colour=colour)


def vertical(area: Rect, x: float, colour: str, width: float, dashed: int = SOLID) -> Line:
    return Line(points(x, [area.top, area.bottom]), dashed, width, colour=colour)


def bar(box: Rect, colour: str, radius: float = 0) -> Box:
    radius = radius and min(radius, box.width / 3, box.height / 2)
    return Box(*box, radius=radius, colour=colour)


def outline(box: Rect, colour: str, width: float, radius: float = 0) -> Box:
    return Box(*box, solid=False, radius=radius, line_width=width, colour=colour)
