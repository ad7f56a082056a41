"""Numbers around a wheel, from 0 to 100, where its slices start."""

from gadesk.drawing.shapes import Lines, Shape
from gadesk.drawing.text import Align, Font, TextShape
from gadesk.engine.arrays import Floats
from gadesk.figures.wheel.geometry import WheelGeometry


def edge_numbers(wheel: WheelGeometry, chances: Floats, font: Font) -> list[Shape]:
    """Where slices are too thin for them all, the earlier numbers are kept."""
    starts, em = wheel.edges(chances)[:-1], font.size
    numbers: list[TextShape] = []
    for turn in starts.tolist():
        x, y = wheel.point(turn, wheel.radius + 1.2 * em).tolist()
        number = font.write(f"{round(100 * turn, 1):g}", x, y, "ink", Align.CENTRE)
        if not any(number.box.overlaps(each.box) for each in numbers):
            numbers.append(number)
    return [Lines(wheel.spokes(starts, wheel.radius, wheel.radius + 0.4 * em), "ink", 3), *numbers]
