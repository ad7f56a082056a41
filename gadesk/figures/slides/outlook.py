"""A switch's future: the next generations both ways, and the same choice on many seeds."""

import numpy as np

from gadesk.analysis.outlook import AFTER, BEFORE, GENERATIONS, SEEDS, Outlook
from gadesk.drawing.geometry import drawable, legs, points
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import DASHED, SOLID, Circles, Lines, Shape, bar
from gadesk.drawing.text import Align, Font, TextShape
from gadesk.engine.arrays import Flags
from gadesk.figures.charts.axes import Axis
from gadesk.figures.charts.curves import limits
from gadesk.figures.charts.line_chart import Band, ChartLayout, LineChart, chart_shapes, lay_out
from gadesk.figures.charts.series import ChartSeries
from gadesk.presenters.steps import outlook_text, switch_effects
from gadesk.session.switch_effect import Contrast

DOTS_ACROSS = 25
LONGEST_LINE_NAME = 12
PANEL_SHARE = 0.32
COLOURS = "ink", "accent"  # Before the change, and after it.


def outlook_figure(contrast: Contrast, outlook: Outlook, box: Rect, font: Font) -> list[Shape]:
    chart, panel = box.side_by_side(1 - PANEL_SHARE, 1.4 * font.size)
    names = switch_effects.side_names(contrast)
    return _chart(outlook, names, chart, font) + _seeds(contrast, outlook, names, panel, font)


def _chart(outlook: Outlook, names: tuple[str, str], box: Rect, font: Font) -> list[Shape]:
    first, readings = outlook.fork.parents.number, drawable(outlook.readings)
    x, ends = first + np.arange(readings.shape[1], dtype=float), outlook_text.last_readings(outlook)
    if max(map(len, names)) > LONGEST_LINE_NAME:
        names = "before", "now"
    series = [
        ChartSeries(
            x, readings[side], COLOURS[side], width, dashes, name=f"{names[side]}: {ends[side]}"
        )
        for side, width, dashes in ((AFTER, 0.3, SOLID), (BEFORE, 0.18, DASHED))
    ]
    low, high = limits(readings)
    if outlook.fork.counts_losses:  # Room for the word "lost".
        low, high = low - 0.06 * (high - low), high + 0.06 * (high - low)
    whole = bool((readings == np.rint(readings)).all())
    chart = LineChart(
        Axis((first, first + GENERATIONS), "generation", whole=True),
        Axis((low, high), outlook_text.measure_name(outlook), whole=whole),
        series,
        [Band(x, readings[BEFORE], readings[AFTER], "changed", 0.28)],
        name_size=1.2,
    )
    layout = lay_out(chart, box, font)
    shapes = chart_shapes(chart, layout)
    return _with_losses(shapes, outlook, layout) if outlook.fork.counts_losses else shapes


def _with_losses(shapes: list[Shape], outlook: Outlook, layout: ChartLayout) -> list[Shape]:
    """Each fall of the best in red, and named wherever there is room."""
    font, first = layout.font.styled(bold=True), outlook.fork.parents.number
    taken = [shape.box for shape in shapes if isinstance(shape, TextShape)]
    away = -font.size if outlook.fork.setup.problem.minimise else font.size
    for readings, lost in zip(drawable(outlook.readings), outlook.losses, strict=True):
        falls = legs(layout.axes.points(first + np.arange(len(lost), dtype=float), readings))[
            lost[1:]
        ]
        shapes.append(Lines(falls, "danger", 0.42 * font.size, round_ends=True))
        for x, y in falls[:, 1].tolist():
            name = font.write("lost", x, y + away, "danger", Align.CENTRE, patch="card")
            if layout.box.contains(name.box) and not any(map(name.box.grown(4).overlaps, taken)):
                shapes.append(name)
                taken.append(name.box)
    return shapes


def _seeds(
    contrast: Contrast, outlook: Outlook, names: tuple[str, str], box: Rect, font: Font
) -> list[Shape]:
    em, large = font.size, font.styled(1.2, bold=True)
    title, rest = box.inset(em, 0.6 * em, em, 0.6 * em).split_top(1.7 * em)
    question, rest = rest.split_top(2.7 * em)
    body, foot = rest.split_bottom(4.1 * em)
    shapes: list[Shape] = [
        bar(box, "well", 0.6 * em),
        large.write_in(title, "Was that luck?", "ink"),
    ]
    if not outlook.seeds:
        return [*shapes, *font.paragraph(question, "Other runs are being bred…", "faint")]
    shapes += font.paragraph(question, outlook_text.what_is_counted(outlook), "faint")
    for side, part in zip((AFTER, BEFORE), body.rows(2, 0.4 * em), strict=True):
        line, dots = part.split_top(1.9 * em)
        marked, colour = (
            outlook.marked[side],
            "danger" if outlook.fork.counts_losses else COLOURS[side],
        )
        count = large.write_in(
            line, outlook_text.tally(outlook, side), colour if marked.any() else "ink", Align.RIGHT
        )
        for_name = line.inset(0, 0, count.box.width + em / 2, 0)
        shapes += [large.write_fitted(for_name, names[side], COLOURS[side], least=0.7), count]
        shapes += _dots(marked, dots, colour)
    conclusion = outlook_text.conclusion(contrast, outlook)
    return [*shapes, *font.paragraph(foot.inset(0, 0.2 * em, 0, 0), conclusion)]


def _dots(marked: Flags, box: Rect, colour: str) -> list[Shape]:
    """One for each seed, the marked ones first."""
    rows, places = np.divmod(np.arange(len(marked)), DOTS_ACROSS)
    across, down = box.width / DOTS_ACROSS, box.height / (SEEDS / DOTS_ACROSS)
    down = min(down, across)
    centres = points(box.left + (places + 0.5) * across, box.top + (rows + 0.5) * down)
    count, radius = int(marked.sum()), 0.38 * down
    return [Circles(centres[:count], radius, colour), Circles(centres[count:], radius, "border")]
