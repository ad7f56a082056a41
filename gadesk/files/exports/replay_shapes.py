"""A picture's shapes as the replay's shapes.js reads them: [kind, colour, opacity, *its own]."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from gadesk.drawing.geometry import Span
from gadesk.drawing.picture_shapes import (
    Box,
    Dots,
    Line,
    PictureShape,
    Polygon,
    Relief,
    Segments,
    Stamps,
)
from gadesk.drawing.pictured import Backdrop
from gadesk.engine.arrays import Floats, Ints
from gadesk.files.exports.replay_parts import PartTable

# A number is two of these, none of which needs an escape. The highest number stands for NaN.
NUMERALS = "".join(each for each in map(chr, range(33, 127)) if each not in "\"&'<>\\")
GAP = len(NUMERALS) ** 2 - 1
# A picture is so many units each way, and starts at ORIGIN, since a curve may run out of it.
UNITS, ORIGIN = 2_000, 2_800
# Long lists go in pieces, so that one that grows or changes at each step is not written anew.
PIECE = 128
NOTATION = {"numerals": NUMERALS, "units": UNITS, "origin": ORIGIN}
_CODES = np.frombuffer(NUMERALS.encode(), np.uint8)
_PAIRS = _CODES[np.stack(np.divmod(np.arange(GAP + 1), len(NUMERALS)), axis=1)]


class ShapeWriter:
    def __init__(self, backdrop: Backdrop, table: PartTable) -> None:
        self._place = table.place
        self._low = backdrop.x[0], backdrop.y[0]
        self._spans = backdrop.x[1] - backdrop.x[0], backdrop.y[1] - backdrop.y[0]
        self._scale = UNITS / np.array(self._spans)
        self._boxes: dict[tuple[Span, Span], int] = {}  # The same few recur at every step.

    def shapes(self, shapes: Iterable[PictureShape]) -> int:
        return self._place(tuple(self._shape(each) for each in shapes))

    def points(self, points: Floats) -> int:
        with np.errstate(over="ignore", invalid="ignore"):
            return self._numbers((points - self._low) * self._scale)

    def _numbers(self, units: Floats | Ints) -> int:
        # fmin turns NaN, which clip lets through, into the gap.
        numbers = np.fmin((units.ravel() + (ORIGIN + 0.5)).clip(0, GAP - 1), GAP).astype(int)
        text = _PAIRS[numbers].tobytes().decode()
        if len(text) <= PIECE:
            return self._place(text)
        return self._place(
            tuple(self._place(text[at : at + PIECE]) for at in range(0, len(text), PIECE))
        )

    def _shape(self, shape: PictureShape) -> int:
        kind = type(shape).__name__
        return self._place((kind, shape.colour, round(shape.opacity, 2), *self._own(shape)))

    def _own(self, shape: PictureShape) -> tuple[Any, ...]:
        match shape:
            case Line():
                style = round(shape.width, 2), int(shape.dashed), int(shape.flown)
                return self.points(shape.points), shape.points.shape[-2], *style
            case Segments():
                flown = None if shape.flown is None else self._numbers(shape.flown)
                start = None if shape.start is None else self.points(shape.start)
                style = round(shape.width, 2), int(shape.dashed), self.points(shape.ends)
                return style if flown is None and start is None else (*style, flown, start)
            case Polygon():
                inside = shape.colour if shape.solid else shape.fill
                return self.points(shape.points), inside, round(shape.width, 2)
            case Stamps():
                # An outline is small, so it needs finer units than a place does.
                outline = tuple((shape.outline / self._spans).round(5).ravel().tolist())
                turns = None if shape.turns is None else self._numbers(shape.turns % 360)
                fills = self._place(tuple(shape.fills))
                return self._place(outline), self.points(shape.places), fills, turns
            case Dots():
                flags = map(int, (shape.marked, shape.hollow, shape.telling))
                names = self._place(tuple(shape.names))
                return self.points(shape.points), names, round(shape.size, 2), *flags
            case Box():
                return self._corners(shape), int(shape.solid), shape.text, shape.name
            case Relief():
                levels = self._numbers(shape.levels * UNITS)
                return levels, shape.heights.shape[1], shape.STEPS

    def _corners(self, box: Box) -> int:
        corners = (box.x, box.y), (box.x + box.width, box.y + box.height)
        if corners not in self._boxes:
            self._boxes[corners] = self.points(np.array(corners))
        return self._boxes[corners]
