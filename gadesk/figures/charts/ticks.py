"""Round numbers for an axis, or for a ruler over genes."""

import math

import numpy as np

from gadesk.settings.problem import show_number

STEPS = (1, 5, 10, 20, 50, 100, 200, 500, 1_000)
EIGHTS = (1, 4, 8, 16, 32, 64, 128, 256, 512)


def round_ticks(
    low: float, high: float, most: float, whole: bool = False, logarithmic: bool = False
) -> list[float]:
    """No more than about `most` multiples of a round step, or round numbers' logarithms."""
    if logarithmic and high - low <= 1.5:
        return [math.log10(each) for each in round_ticks(10**low, 10**high, most - 1)]
    whole = whole or logarithmic
    wanted = (high - low) / max(most, 2.5)
    if not 1e-300 < wanted < 1e300:
        return []
    power = 10.0 ** np.floor(np.log10(wanted))
    steps = [power * each for each in (0.5, 1, 2, 5, 10)]
    # One tick would give no scale, so a smaller step is taken if need be.
    steps = [step for step in steps if high // step > math.ceil(low / step)] or steps
    step = next((step for step in steps if step >= wanted), steps[-1])
    step = max(step, 1) if whole else step
    return [float(step * count) for count in range(math.ceil(low / step), int(high // step) + 1)]


def tick_text(place: float, logarithmic: bool = False) -> str:
    """The number at a place on an axis. On a logarithmic one, a place is a power of ten."""
    return show_number(10**place, 3) if logarithmic else show_number(place, 7)


def numbered(length: int, cell: float, text_width: float) -> list[int]:
    """The positions that have room for their number: the first, and then at round steps."""
    step = next(
        (each for each in (STEPS if length % 8 else EIGHTS) if each * cell >= 1.35 * text_width),
        STEPS[-1],
    )
    return sorted({0, *range(step - 1, length, step)})
