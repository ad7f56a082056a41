"""A comparison's large chart: a line for each arm, over time."""

from collections.abc import Sequence

import numpy as np

from gadesk.figures.charts.axes import Axis
from gadesk.figures.charts.curves import limits
from gadesk.figures.charts.line_chart import Band, LineChart
from gadesk.figures.charts.series import ChartSeries, SeriesStyle
from gadesk.figures.charts.series_names import MOST_BESIDE
from gadesk.presenters.comparisons.charts import ArmLines

MOST_BANDS = 4
COLUMNS = 1_000  # The curves are steps, which thinning would blur.


def has_bands(shown: ArmLines) -> bool:
    return not shown.shares and len(shown.lines) <= MOST_BANDS


def arm_chart(
    shown: ArmLines, across: str, styles: Sequence[SeriesStyle], lit: int | None = None
) -> LineChart:
    """If one arm is `lit`, the others fade."""
    usual_width = 0.22 if len(shown.lines) <= MOST_BESIDE else 0.13
    series, bands = [], []
    for line in shown.lines:
        colour, dashes = styles[line.arm]
        width = 1.4 * usual_width if line.arm == lit else usual_width
        opacity = 1 if lit in (None, line.arm) else 0.3
        heights = 100 * line.heights if shown.shares else line.heights
        series.append(
            ChartSeries(line.times, heights, colour, width, dashes, opacity, name=line.name)
        )
        if line.band and (has_bands(shown) or line.arm == lit):
            bands.append(Band(line.times, *line.band, colour, 0.14 * opacity))
    end = max(1, *(line.times[-1] for line in shown.lines))
    x = Axis((0, end), across, whole=True)
    return LineChart(
        x, _y_axis(shown), series, bands, name_size=1.3, names_beside=True, columns=COLUMNS
    )


def _y_axis(shown: ArmLines) -> Axis:
    if shown.shares:
        return Axis((0, 100), unit="%")
    every = np.concatenate([edge for line in shown.lines for edge in line.band or [line.heights]])
    heights = np.log10(every) if shown.logarithmic else every
    return Axis(limits(heights), logarithmic=shown.logarithmic)
