"""What a notebook shows of a result or a report: a chart, a summary and a table, as HTML."""

from collections.abc import Mapping, Sequence
from html import escape

import numpy as np

from gadesk.drawing.shapes import drawable, padded
from gadesk.engine.arrays import Floats
from gadesk.presenters.views.ticks import round_ticks
from gadesk.presenters.words import shortened

LEFT, RIGHT, TOP, BOTTOM = 70, 480, 24, 230
MOST_POINTS = 500
# Okabe and Ito's, which colour-blind readers can tell apart, on light and dark pages.
COLOURS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"
MOST_LINES = 12


def page(sentences: Sequence[str], *parts: str) -> str:
    first, *rest = map(escape, sentences)
    return f"<div><p><b>{first}</b> {' '.join(rest)}</p>{''.join(parts)}</div>"


def table(rows: Sequence[Sequence[str]]) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    return f"<table>{line(rows[0], 'th')}{''.join(line(row, 'td') for row in rows[1:])}</table>"


def _text(x: float, y: float, text: str, anchor: str) -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text {place} fill="currentColor">{escape(text)}</text>'


def chart(lines: Mapping[str, tuple[Floats, Floats]], across: str, up: str) -> str:
    """Each line is a name, with its x and its y."""
    lines = {name: (x, drawable(y)) for name, (x, y) in list(lines.items())[:MOST_LINES]}
    heights = np.concatenate([y[~np.isnan(y)] for _, y in lines.values()])
    if not len(heights):
        return ""
    end, (low, high) = max(max(x[-1] for x, _ in lines.values()), 1), padded(heights)

    def place(x: Floats | float, y: Floats | float) -> Floats:
        return np.array(
            [np.interp(x, (0, end), (LEFT, RIGHT)), np.interp(y, (low, high), (BOTTOM, TOP))]
        )

    parts = [_text(LEFT, 14, up, "start"), _text(RIGHT, BOTTOM + 36, across, "end")]
    for tick in round_ticks(low, high, 6):
        y = place(0, tick)[1]
        parts.append(f'<path d="M{LEFT},{y:.1f}H{RIGHT}" stroke="currentColor" opacity="0.15"/>')
        parts.append(_text(LEFT - 6, y + 4, f"{tick:,.6g}", "end"))
    for tick in round_ticks(0, end, 6, whole=True):
        parts.append(_text(place(tick, low)[0], BOTTOM + 18, f"{tick:,.0f}", "middle"))
    for at, (name, (x, y)) in enumerate(lines.items()):
        shown = np.unique(np.linspace(0, len(x) - 1, MOST_POINTS).round().astype(int))
        shown, colour = shown[~np.isnan(y[shown])], COLOURS[at % len(COLOURS)]
        points = " ".join(f"{a:.1f},{b:.1f}" for a, b in place(x[shown], y[shown]).T)
        style = f'stroke="{colour}" stroke-dasharray="{"6 5" if at >= len(COLOURS) else "none"}"'
        parts.append(f'<polyline points="{points}" fill="none" stroke-width="2" {style}/>')
        y_key = TOP + 8 + 17 * at
        parts.append(f'<path d="M{RIGHT + 12},{y_key - 4}h18" stroke-width="3" {style}/>')
        parts.append(_text(RIGHT + 36, y_key, shortened(name, 36), "start"))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(up)}" width="760" '
        f'viewBox="0 0 760 274" style="max-width:100%;font:12px sans-serif">{"".join(parts)}</svg>'
    )
