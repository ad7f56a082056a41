"""The line chart: curves and bands on two axes, with each curve named where it runs or ends."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gadesk.drawing.geometry import Span, clipped
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Circles, Lines, Polygons, Shape
from gadesk.drawing.text import Font
from gadesk.engine.arrays import Floats
from gadesk.figures.charts.axes import Axes, Axis, bare_axes, numbered_axes
from gadesk.figures.charts.curves import band_outline, lone_points, thinned
from gadesk.figures.charts.series import ChartSeries
from gadesk.figures.charts.series_names import PlacedName, SeriesNames, name_shapes

DENSE_WIDTH = 0.6  # Of a line's own width, where its points are close together.


@dataclass(frozen=True)
class Band:
    """The area between two curves."""

    x: Floats
    one: Floats
    other: Floats
    colour: str
    opacity: float


@dataclass(frozen=True)
class LineChart:
    x: Axis
    y: Axis
    series: Sequence[ChartSeries]  # If only some names fit, the first are kept.
    bands: Sequence[Band] = ()
    numbered: bool = True  # False for a small chart, which has no numbers on its axes.
    name_size: float = 1  # In font sizes.
    names_beside: bool = False  # Whether to look for places among the lines, before their ends.
    columns: int = 300  # Longer curves are thinned. Wide lines through more are slow to draw.
    background: str = "card"


@dataclass(frozen=True)
class ChartLayout:
    """Where everything goes. It holds as long as only colours and widths change."""

    box: Rect
    font: Font
    axes: Axes
    names: dict[int, PlacedName]  # By the index of the series.


def lay_out(chart: LineChart, box: Rect, font: Font, margins: Span = (0, 0)) -> ChartLayout:
    """`margins` are the least at the sides, for axes that must keep still as the data change."""
    names = SeriesNames(chart.series, font, chart.name_size, chart.names_beside)
    if chart.names_beside:
        axes = _axes(chart, box, font, margins)
        if places := names.beside_lines(axes):
            return ChartLayout(box, font, axes, places)
    left, right = margins
    axes = _axes(chart, box, font, (left, max(right, names.margin(box))))
    return ChartLayout(box, font, axes, names.at_ends(axes, box))


def _axes(chart: LineChart, box: Rect, font: Font, margins: Span) -> Axes:
    if chart.numbered:
        return numbered_axes(chart.x, chart.y, box, font, margins)
    area = box.inset(margins[0], font.size / 2, margins[1], font.size / 3)
    return bare_axes(chart.x, chart.y, area, font)


def chart_shapes(
    chart: LineChart, layout: ChartLayout, under: Sequence[Shape] = (), over: Sequence[Shape] = ()
) -> list[Shape]:
    """`under` and `over` are more shapes, for beneath the curves and on top of them."""
    axes, font = layout.axes, layout.font
    shapes = [*axes.shapes, *(_band(band, axes, chart.columns) for band in chart.bands), *under]
    for series in sorted(chart.series, key=lambda each: each.opacity):
        if series.width:
            shapes += _curve(series, axes, font, chart.columns)
    shapes += over
    for index, name in layout.names.items():
        on_grid = not chart.names_beside and name.place.box.overlaps(axes.area)
        shapes += name_shapes(name, chart.series[index], font, chart.background if on_grid else "")
    return shapes


def chart_figure(chart: LineChart, box: Rect, font: Font) -> list[Shape]:
    return chart_shapes(chart, lay_out(chart, box, font))


def _band(band: Band, axes: Axes, columns: int) -> Polygons:
    outline = axes.points(*band_outline(band.x, band.one, band.other, columns).T)
    outline[:, 1] = outline[:, 1].clip(axes.area.top, axes.area.bottom)
    return Polygons([outline] if len(outline) else [], band.colour, opacity=band.opacity)


def _curve(series: ChartSeries, axes: Axes, font: Font, columns: int) -> list[Shape]:
    pixels = axes.points(*thinned(series.x, series.y, columns))
    smooth = len(pixels) <= columns
    width = max(series.width * font.size * (1 if smooth else DENSE_WIDTH), 1)
    room, dots = axes.area.grown(1), lone_points(pixels)
    if series.end_dot:
        dots = np.vstack([dots, pixels[-1:]])
    dots = dots[(dots[:, 1] >= room.top) & (dots[:, 1] <= room.bottom)]
    path, colour, opacity = clipped(pixels, room), series.colour, series.opacity
    shapes: list[Shape] = []
    if np.isfinite(path[:, 1]).sum() > 1:
        shapes.append(Lines(path[None], colour, width, series.dashes, opacity, smooth=smooth))
    if len(dots):
        shapes.append(Circles(dots, 1.3 * width, colour, opacity=opacity))
    return shapes
