"""Numbers as a sentence gives them. Tables and exported files keep more figures."""

import numpy as np

from gadesk.settings.problem import show_number

ALMOST_ZERO = 1e-6


def rounded(value: float) -> str:
    """Such as 1,342, 12.3, 0.045, 0.0002 or "almost 0"."""
    size = abs(value)
    if 0 < size < ALMOST_ZERO:
        return "almost 0"
    if 0 < size < 0.1:
        figures = 1 if size < 0.001 else 2
        return np.format_float_positional(value, figures, fractional=False, trim="-")
    return show_number(value, 3)


def rounded_apart(one: float, other: float, most: int) -> tuple[str, str]:
    """Both rounded, but with up to `most` figures if it takes them to show a difference."""
    if rounded(one) != rounded(other) or one == other:
        return rounded(one), rounded(other)
    for figures in range(2 if abs(one) < 0.1 else 3, most):
        if (shown := show_number(one, figures)) != show_number(other, figures):
            return shown, show_number(other, figures)
    return show_number(one, most), show_number(other, most)
