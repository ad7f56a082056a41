"""One curve of a line chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gadesk.drawing.colours import series_colour
from gadesk.drawing.shapes import SERIES_DASHES, SOLID
from gadesk.engine.arrays import Floats


class SeriesStyle(NamedTuple):
    colour: str
    dashes: int = SOLID


def branch_style(index: int) -> SeriesStyle:
    return SeriesStyle(series_colour(index), SERIES_DASHES[index % len(SERIES_DASHES)])


@dataclass(frozen=True)
class ChartSeries:
    x: Floats
    y: Floats  # NaN leaves a gap.
    colour: str
    width: float = 0.16  # In font sizes.
    dashes: int = SOLID
    opacity: float = 1
    end_dot: bool = False
    name: str = ""
    bold: bool = True
    notes: Sequence[str] = ()  # Smaller lines of text under the name.

    @classmethod
    def name_only(
        cls, name: str, x: float, y: float, colour: str, bold: bool = False
    ) -> "ChartSeries":
        """For what is not drawn as a line, such as a band."""
        return cls(np.array([x], float), np.array([y], float), colour, 0, name=name, bold=bold)
