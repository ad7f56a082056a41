"""Ancestry's charts of the founders' shares, the number of ancestors and a schema's members."""

import numpy as np

from gadesk.analysis.ancestry import FounderShares
from gadesk.analysis.schemata import SchemaHistory
from gadesk.drawing.colours import series_colour
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import DASHED, DOTTED, Circles, Shape
from gadesk.drawing.text import Font
from gadesk.engine.arrays import Floats, Ints
from gadesk.engine.birth import Source
from gadesk.figures.charts.axes import Axis
from gadesk.figures.charts.line_chart import Band, LineChart, chart_shapes, lay_out
from gadesk.figures.charts.series import ChartSeries
from gadesk.presenters.ancestry.founder_names import founder
from gadesk.presenters.words import count, percent

NAMED_FOUNDERS = 6
STRENGTHS = (0.95, 0.45, 0.75, 0.3, 0.6, 0.2)  # Neighbours differ most.
MOST_DOTS = 40


def gene_colour(source: Source = Source.INHERITED) -> str:
    """Inherited genes have a colour that is neither fitness's nor a parent's."""
    if source is Source.INHERITED:
        return series_colour(2)
    return "mutation" if source is Source.MUTATION else "made"


def generation_axis(last: float) -> Axis:
    return Axis((0, max(last, 1)), "generation", whole=True)


def rimmed_dots(places: Floats, radius: float, colour: str) -> list[Shape]:
    """A rim of the card's colour makes them stand out from the line that they are on."""
    rims = Circles(places, 1.12 * radius, "card")
    return [rims, Circles(places, 0.88 * radius, colour)]


def shares_chart(pool: FounderShares) -> LineChart:
    founders, x = pool.shares[:, :-1], pool.generations.astype(float)
    # The first of equals leads, as in the sentence.
    leaders = np.argsort(-founders[-1], kind="stable")[:NAMED_FOUNDERS]
    leaders = leaders[founders[-1, leaders] > 0]
    others = np.delete(founders, leaders, axis=1)
    alive = int(np.count_nonzero(others[-1]))
    rest = count(alive, "other") if alive else "the rest" if len(leaders) else "generation 0"
    layers = [
        (founder(row), founders[:, row], gene_colour(), strength)
        for row, strength in zip(leaders.tolist(), STRENGTHS, strict=False)
    ]
    layers.append((rest, others.sum(axis=1), "plain", 0.18))
    layers.append(("mutation", pool.shares[:, -1], gene_colour(Source.MUTATION), 0.55))
    bands, names, floor = [], [], np.zeros(len(x))
    for index, (name, shares, colour, strength) in enumerate(layers):
        ceiling = floor + 100 * shares
        bands.append(Band(x, floor, ceiling, colour, strength))
        if shares.any():
            text, middle = f"{name} {percent(float(shares[-1]))}", (floor[-1] + ceiling[-1]) / 2
            ink = "ink" if index < len(leaders) else colour
            names.append(
                (shares[-1], ChartSeries.name_only(text, x[-1], middle, ink, bold=index == 0))
            )
        floor = ceiling
    largest_first = [name for _, name in sorted(names, key=lambda each: -each[0])]
    y = Axis((0, 100), "Where the population's genes come from", unit="%")
    return LineChart(generation_axis(x[-1]), y, largest_first, bands)


def ancestors_chart(counts: Ints, name: str) -> LineChart:
    title = f"How many ancestors {name} has in each generation"
    line = ChartSeries(np.arange(len(counts), dtype=float), counts.astype(float), "plain")
    y = Axis((0, float(counts.max())), title, whole=True)
    return LineChart(generation_axis(len(counts) - 1), y, [line])


def members_figure(course: SchemaHistory, population: int, box: Rect, font: Font) -> list[Shape]:
    """How many match a schema in each generation, against what theory expects."""
    counts, colour = course.counts.astype(float), gene_colour()
    x = np.arange(len(counts), dtype=float)
    last = len(counts) if np.isfinite(course.expected[-1]) else len(counts) - 1
    series = [
        ChartSeries(x, counts, colour, 0.23, name=f"now {counts[-1]:,.0f}"),
        ChartSeries(
            np.array([x[-1], last]), counts[[-1, -1]], "faint", 0.08, DOTTED
        ),  # To its name.
    ]
    forecasts = []
    for name, values, tint, dashes in (
        ("expected", course.expected, "ink", DASHED),
        ("bound", course.bounds, "faint", DOTTED),
    ):
        # They set out from the founders' count, so that even the first is a line.
        y = np.append(counts[0], values)
        text = f"{name} {y[-1]:,.2f}" if np.isfinite(y[-1]) else ""
        steps = np.arange(len(y), dtype=float)
        forecasts.append(ChartSeries(steps, y, tint, 0.14, dashes, name=text, bold=False))
    # A rare pattern's course would be a flat line on the scale of the whole population.
    top = min(population, max(2 * np.nanmax([*counts, *course.expected]), 10))
    up = Axis((0, top), f"Members: how many of the {population:,} match", whole=True)
    wash = Band(x, np.zeros(len(x)), counts, colour, 0.16)
    chart = LineChart(generation_axis(last), up, series + forecasts, [wash])
    layout = lay_out(chart, box, font)
    axes, em = layout.axes, font.size
    marks: list[Shape] = [
        Circles(axes.points(last, each.y[-1]), 0.35 * em, "card", each.colour, 0.14 * em)
        for each in forecasts
        if each.name
    ]
    if len(counts) <= MOST_DOTS:
        marks += rimmed_dots(axes.points(x, counts), 0.31 * em, colour)
    marks += rimmed_dots(axes.points(x[-1], counts[-1]), 0.54 * em, colour)
    return chart_shapes(chart, layout, over=marks)
