"""A key: a sample of each mark, line or ramp, beside what it means."""

from collections.abc import Iterator, Sequence

import numpy as np

from gadesk.drawing.colours import fitness_colour
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import (
    DASHED,
    DIAMOND,
    DOTTED,
    SOLID,
    Image,
    Lines,
    Polygons,
    Shape,
    bar,
    circle,
    horizontal,
)
from gadesk.drawing.text import Align, Font
from gadesk.presenters.views.key import KeyEntry, Mark

LINE_MARKS = {Mark.LINE: SOLID, Mark.DASHES: DASHED, Mark.DOTS: DOTTED}
FITNESS_RAMP = tuple(fitness_colour(share) for share in np.linspace(0, 1, 16))
# In font sizes.
SAMPLE_WIDTHS = {Mark.NONE: 0, Mark.RAMP: 6.5, Mark.PATCH: 1.3, **dict.fromkeys(LINE_MARKS, 1.7)}
POINT_WIDTH, AFTER_SAMPLE, BETWEEN_ENTRIES, LINE_PITCH = 0.95, 0.35, 1.2, 1.35


def point_mark(mark: Mark, x: float, y: float, size: float, colour: str) -> list[Shape]:
    """Each has a rim of the card's colour, to stand out from whatever it is on."""
    centre, radius = np.array([x, y]), size / 2
    if mark is Mark.DIAMOND:
        return [Polygons([centre + radius * DIAMOND], colour, "card", size / 8)]
    if mark is Mark.RING:
        return [circle(centre, 0.8 * radius, "card", colour, size / 6)]
    dot = circle(centre, radius, colour, "card", size / 8)
    if mark is Mark.CROSS:
        arms = np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]]) * radius / 2
        return [dot, Lines(centre + arms, "card", size / 7)]
    return [dot]


def _sample_width(entry: KeyEntry, font: Font) -> float:
    return SAMPLE_WIDTHS.get(entry.mark, POINT_WIDTH) * font.size


def _sample_start(entry: KeyEntry, font: Font) -> float:
    return font.width(entry.before) + AFTER_SAMPLE * font.size if entry.before else 0


def _text_start(entry: KeyEntry, font: Font) -> float:
    if entry.mark is Mark.NONE:
        return 0
    return _sample_start(entry, font) + _sample_width(entry, font) + AFTER_SAMPLE * font.size


def _width(entry: KeyEntry, font: Font) -> float:
    return _text_start(entry, font) + font.width(entry.text)


def _sample(entry: KeyEntry, box: Rect, em: float) -> list[Shape]:
    x, y = box.centre
    patch = Rect.around(x, y, box.width, em)
    if entry.mark is Mark.NONE:
        return []
    if entry.mark is Mark.RAMP:
        return [Image(patch, np.arange(len(entry.ramp))[None], entry.ramp)]
    if entry.mark is Mark.PATCH:
        return [bar(patch, entry.colour, em / 6, "border")]
    if entry.mark in LINE_MARKS:
        return [horizontal(box, y, entry.colour or "faint", em / 5.5, LINE_MARKS[entry.mark])]
    return point_mark(entry.mark, x, y, box.width, entry.colour)


def _entry(entry: KeyEntry, box: Rect, font: Font, ink: str) -> list[Shape]:
    sample = box.moved(_sample_start(entry, font), 0)._replace(width=_sample_width(entry, font))
    if entry.mark is Mark.NONE:
        ink = entry.colour or ink
    return [
        font.write_in(box, entry.before, ink),
        *_sample(entry, sample, font.size),
        font.write_in(box.inset(_text_start(entry, font), 0, 0, 0), entry.text, ink),
    ]


def key_line(
    entries: Sequence[KeyEntry], box: Rect, font: Font, align: Align = Align.LEFT
) -> list[Shape]:
    """As many as fit on one line."""
    placed, taken, gap = [], 0.0, BETWEEN_ENTRIES * font.size
    for entry in entries:
        if entry.text and taken + (width := _width(entry, font)) <= box.width:
            placed.append((entry, Rect(taken, box.top, width, box.height)))
            taken += width + gap
    left = box.left + align.value * (box.width - taken + gap)
    return [
        shape for entry, own in placed for shape in _entry(entry, own.moved(left, 0), font, "faint")
    ]


def _wrapped(entries: Sequence[KeyEntry], room: float, font: Font) -> Iterator[Rect]:
    x, y, pitch = 0.0, 0.0, LINE_PITCH * font.size
    for entry in entries:
        width = min(_width(entry, font), room)
        if x + width > room:
            x, y = 0, y + pitch
        yield Rect(x, y, width, pitch)
        x += width + BETWEEN_ENTRIES * font.size


def key_height(entries: Sequence[KeyEntry], width: float, font: Font) -> float:
    return max((box.bottom for box in _wrapped(entries, width, font)), default=0)


def key_lines(entries: Sequence[KeyEntry], box: Rect, font: Font) -> list[Shape]:
    """All of them, on as many lines as it takes."""
    shapes: list[Shape] = []
    for entry, own in zip(entries, _wrapped(entries, box.width, font), strict=True):
        shapes += _entry(entry, own.moved(box.left, box.top), font, "ink")
    return shapes
