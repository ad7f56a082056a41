"""The odds before the spin: expected against actual picks, and how many breedings came out."""

from collections.abc import Sequence

import numpy as np

from gadesk.drawing.colours import fitness_colour, ink_on
from gadesk.drawing.drawing import Drawing
from gadesk.drawing.geometry import points
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Circles, Shape, bar, bars_by_colour
from gadesk.drawing.text import Align, Font
from gadesk.engine.arrays import Floats
from gadesk.figures.charts.ticks import round_ticks
from gadesk.presenters import words
from gadesk.session.frame import Frame, Individual

MOST_BARS, MOST_IN_ORDER = 200, 30
BAR_SHARE = 0.88  # Of its column.
OUTCOME_COLOURS = {"better": "elite", "the same": "faint", "worse": "danger"}


def expected_picks(
    frame: Frame, expected: Floats, box: Rect, font: Font, lit: Individual | None = None
) -> Drawing:
    """Everyone in order or, in a crowd, the likeliest. A dot shows how often each was picked."""
    em, in_order = font.size, len(expected) <= MOST_IN_ORDER
    rows = (
        np.arange(len(expected)) if in_order else np.argsort(-expected, kind="stable")[:MOST_BARS]
    )
    upper, foot = box.inset(2.2 * em, font.height / 2, 0, 0).split_bottom(font.height)
    area, picked = upper.inset(0, 0, 0, 0.6 * em), frame.times_picked[rows]
    top = max(np.ceil(expected.max()), picked.max())
    unit, columns = area.height / top, area.columns(len(rows))
    drawing = Drawing()
    for tick in round_ticks(0, top, area.height / font.height / 1.5, whole=True):
        y = area.bottom - tick * unit
        drawing.shapes.append(font.write(f"{tick:g}", area.left - em / 3, y, align=Align.RIGHT))
    boxes, colours = np.array(columns), []
    boxes[:, 1], boxes[:, 3] = area.bottom - expected[rows] * unit, expected[rows] * unit
    boxes[:, 2] *= BAR_SHARE
    for column, row in zip(columns, rows.tolist(), strict=True):
        individual = Individual(frame.parents.number, row)
        colours.append("ink" if individual == lit else fitness_colour(frame.scene.shades[row]))
        drawing.add_target(column._replace(top=box.top, height=box.height), individual)
    drawing.shapes += bars_by_colour(boxes, colours)
    if frame.spins:
        radius = min(max(columns[0].width / 3, 1.5), em / 2.75)
        centres = points(boxes[:, 0] + boxes[:, 2] / 2, area.bottom - picked * unit)
        drawing.shapes.append(Circles(centres, radius, "ink", "card", radius / 3))
    drawing.shapes += _names(len(rows), in_order, foot, font)
    return drawing


def _names(count: int, in_order: bool, foot: Rect, font: Font) -> list[Shape]:
    if in_order and font.width(str(count)) < foot.width / count:
        numbered = enumerate(foot.columns(count), 1)
        return [font.write_in(box, str(number), align=Align.CENTRE) for number, box in numbered]
    text = "parents in order" if in_order else f"the {count} likeliest parents"
    return [font.write_in(foot, text, align=Align.CENTRE)]


def outcome_shares(counts: Sequence[int], box: Rect, font: Font) -> list[Shape]:
    """One bar, split among the breedings that came out better, the same and worse."""
    shapes: list[Shape] = []
    left, total = box.left, sum(counts)
    for (name, colour), times in zip(OUTCOME_COLOURS.items(), counts, strict=False):
        part = box._replace(left=left, width=box.width * times / total)
        shapes.append(bar(part, colour))
        if font.width(text := f"{name} {words.percent(times / total)}") < part.width:
            shapes.append(font.write_in(part, text, ink_on(colour), Align.CENTRE))
        left = part.right
    return shapes
