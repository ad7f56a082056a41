"""Scores as upright bars, best first: a generation's, and two next generations side by side."""

import math
from typing import NamedTuple

import numpy as np

from gadesk.drawing.colours import fitness_colour, ink_on
from gadesk.drawing.drawing import Drawing
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import DASHED, Rectangles, Shape, bar, bars_by_colour, horizontal
from gadesk.drawing.text import Align, Font, TextShape
from gadesk.engine.arrays import Floats
from gadesk.presenters import words
from gadesk.presenters.steps import islands, switch_effects
from gadesk.presenters.views.grid_rows import ParentRows
from gadesk.presenters.views.survivor_ranking import LOWEST_BAR
from gadesk.session.frame import Frame, Individual
from gadesk.session.scene import shades
from gadesk.session.switch_effect import Contrast

MOST_BARS, MOST_LABELLED = 400, 50
# In font sizes.
WIDEST_BAR, SMALLEST_TEXT, LABEL_HEIGHT = 6.8, 0.85, 2.0


def _stride(count: int) -> int:
    """Of a great many bars, evenly spaced ones stand for the rest."""
    return math.ceil(count / MOST_BARS)


class ScoreBar(NamedTuple):
    box: Rect
    colour: str


def _bars(area: Rect, heights: Floats, fitness: Floats, em: float) -> list[ScoreBar]:
    """Heights and fitness are from 0 to 1."""
    heights, fitness = heights[:: _stride(len(heights))], fitness[:: _stride(len(heights))]
    pitch = min(area.width / len(heights), WIDEST_BAR * em)
    width = pitch * (0.88 if pitch > 0.29 * em else 1.2)  # Thin bars overlap, to leave no seams.
    bars = []
    for place, (share, shade) in enumerate(zip(heights.tolist(), fitness.tolist(), strict=True)):
        height = max(area.height * share, 0.1 * em)
        box = Rect(area.left + place * pitch, area.bottom - height, width, height)
        bars.append(ScoreBar(box, fitness_colour(0.08 + 0.92 * shade)))
    return bars


def _bar_shapes(bars: list[ScoreBar], em: float) -> list[Shape]:
    boxes, colours = zip(*bars, strict=True)
    return bars_by_colour(np.array(boxes), colours, 0.29 * em if boxes[0].width > em else 0)


def _generation_bars(frame: Frame, box: Rect, em: float, progress: float) -> list[ScoreBar]:
    rows = frame.scene.ranking
    return _bars(box, progress * ParentRows(frame).bars()[rows], frame.scene.shades[rows], em)


def plain_score_bars(frame: Frame, box: Rect, font: Font) -> list[Shape]:
    return _bar_shapes(_generation_bars(frame, box, font.size, 1), font.size)


def score_bars(frame: Frame, box: Rect, font: Font, progress: float = 1) -> Drawing:
    """With each one's value and name if there is room, and otherwise the best and the worst."""
    problem, rows, em = frame.problem, frame.scene.ranking, font.size
    upper, foot = box.split_top(box.height - 1.7 * em)
    area = upper.inset(0, (LABEL_HEIGHT + 0.1) * em, 0, 0.1 * em)
    bars = _generation_bars(frame, area, em, progress)
    labels = _each_labelled(frame, bars, foot, font) or _ends_labelled(frame, bars, foot, font)
    drawing = Drawing()
    best = frame.parents.values[rows[0]]
    if problem.optimum and not problem.minimise and problem.optimum > best >= 0:
        drawing.shapes.append(horizontal(area, area.top, "faint", em / 14, DASHED))
        text = f"{problem.optimum_name} {problem.show(problem.optimum)}"
        name = font.write(text, area.right, area.top - em, align=Align.RIGHT)
        if not any(
            isinstance(each, TextShape) and name.box.overlaps(each.box) for each in labels.shapes
        ):
            drawing.shapes.append(name)
    drawing.shapes += _bar_shapes(bars, em)
    if frame.scene.settings.islands > 1:
        for row, each in zip(rows[:: _stride(len(rows))], bars, strict=True):
            under = Rect(each.box.left, area.bottom - em / 2, each.box.width, em / 2)
            drawing.shapes.append(bar(under, islands.colour(frame.scene.island_of(row))))
    drawing.add(labels)
    return drawing


def _each_labelled(frame: Frame, bars: list[ScoreBar], foot: Rect, font: Font) -> Drawing | None:
    rows, em, width = frame.scene.ranking.tolist(), font.size, bars[0].box.width
    if len(rows) > MOST_LABELLED:
        return None
    values = [frame.problem.show(frame.parents.values[row]) for row in rows]
    value_font = font.styled(1.7, bold=True).fitted(values, width)
    name_font = font.styled(1.2).fitted([words.parent(len(rows) - 1)], width)
    if min(value_font.size, name_font.size) < SMALLEST_TEXT * em:
        return None
    drawing = Drawing()
    for row, each, value in zip(rows, bars, values, strict=True):
        x, name, colour, own_font = each.box.left + width / 2, words.parent(row), "faint", name_font
        if row == rows[0]:
            name = f"★{name}" if width > 3.6 * em else name
            colour, own_font = "elite", name_font.styled(bold=True).fitted([name], 1.1 * width)
        drawing.shapes += [
            value_font.write(value, x, each.box.top - LABEL_HEIGHT * em / 2, "ink", Align.CENTRE),
            own_font.write(name, x, foot.centre[1], colour, Align.CENTRE),
        ]
        drawing.add_target(each.box, Individual(frame.parents.number, row))
    return drawing


def _ends_labelled(frame: Frame, bars: list[ScoreBar], foot: Rect, font: Font) -> Drawing:
    problem, rows, large = frame.problem, frame.scene.ranking, font.styled(1.36)
    best, worst = (problem.show(value) for value in frame.parents.values[rows[[0, -1]]])
    fifth, lift = len(bars) // 5 + 1, LABEL_HEIGHT * font.size / 2
    left_y, right_y = (
        min(each.box.top for each in part) - lift for part in (bars[:fifth], bars[-fifth:])
    )
    right = min(bars[-1].box.right, foot.right)
    note = f"the {problem.score_name} of all {len(rows):,}, best first"
    return Drawing(
        [
            large.styled(bold=True).write(f"best {best}", foot.left, left_y, "ink"),
            large.write(f"worst {worst}", right, right_y, "ink", Align.RIGHT),
            font.write_in(foot, note, align=Align.CENTRE),
        ]
    )


def outcome_bars(contrast: Contrast, box: Rect, font: Font) -> list[Shape]:
    """The next generation before a switch and after it, on one scale."""
    problem, outcomes, em = contrast.after.problem, contrast.outcomes, font.size
    values = np.array([outcome.values for outcome in outcomes])
    fitness = shades(problem.merit(values.ravel())).reshape(2, -1)
    (meaning, *marks), names = switch_effects.marked(contrast), switch_effects.sides(contrast)
    area, foot = box.split_top(box.height - 1.3 * em)
    shapes: list[Shape] = []
    for side, (half, outcome) in enumerate(zip(area.columns(2, 3.9 * em), outcomes, strict=True)):
        is_new, summary = side == 1, outcome.summary
        title_room, rest = half.split_top(1.65 * em)
        figures_room, body = rest.split_top(2.2 * em)
        title = f"Generation {outcome.number:,} with {names[side]}"
        figures = f"best {problem.show(summary.best)}   mean {problem.show_mean(summary.mean)}"
        large = font.styled(1.57, is_new).fitted([figures], half.width, least=0.64)
        rows = np.argsort(-fitness[side], kind="stable")
        heights = LOWEST_BAR + (1 - LOWEST_BAR) * fitness[side, rows]
        bars = _bars(body.inset(0, 0.35 * em, 0, 0.93 * em), heights, fitness[side, rows], em)
        shapes += [
            font.styled(bold=is_new).write_in(title_room, title, "ink" if is_new else "faint"),
            large.write_in(figures_room, figures, "ink"),
            *_bar_shapes(bars, em),
        ]
        if len(rows) <= MOST_LABELLED:
            shapes += _values_inside(
                bars, [problem.show(each) for each in values[side, rows]], font
            )
        if len(rows) <= MOST_BARS:
            marked = [each for each, row in zip(bars, rows, strict=True) if marks[side][row]]
            shapes += [
                _mark(each.box.left, body.bottom - 0.38 * em, each.box.width, em) for each in marked
            ]
    if values.shape[1] <= MOST_BARS and np.any(marks):
        key = font.write_in(foot, meaning, align=Align.RIGHT)
        shapes += [key, _mark(key.box.left - 2 * em, foot.centre[1], 1.6 * em, em)]
        foot = foot.inset(0, 0, key.box.width + 2.5 * em, 0)
    lowest = problem.show(values.flat[fitness.argmin()])
    note = f"Each bar is one individual. The shortest bar is {lowest}."
    return [*shapes, font.write_in(foot, note)]


def _values_inside(bars: list[ScoreBar], values: list[str], font: Font) -> list[Shape]:
    em, width = font.size, bars[0].box.width
    fitted = font.styled(1.2, bold=True).fitted(values, width - em / 7)
    if fitted.size < SMALLEST_TEXT * em:
        return []
    y = bars[0].box.bottom - 0.82 * em
    return [
        fitted.write(value, each.box.left + width / 2, y, ink_on(each.colour), Align.CENTRE)
        for each, value in zip(bars, values, strict=True)
    ]


def _mark(left: float, middle: float, width: float, em: float) -> Rectangles:
    return bar(Rect(left, middle - 0.3 * em, width, 0.6 * em), "changed", 0.18 * em)
