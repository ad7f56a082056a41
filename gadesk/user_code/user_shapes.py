"""The shapes that a user's `draw` returns. Each is checked as it is made, and is kept as JSON."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from re import fullmatch
from typing import Any, ParamSpec

import numpy as np

from gadesk.drawing import picture_shapes
from gadesk.drawing.geometry import legs
from gadesk.engine.arrays import Floats
from gadesk.engine.errors import InputError
from gadesk.settings.declared import refuse_unknown

Arguments = ParamSpec("Arguments")

MOST_SHAPES, MOST_POINTS, LONGEST_TEXT = 2_000, 10_000, 100
# fmt: off
COLOURS = {
    "black": "ink", "grey": "faint", "gray": "faint", "white": "#e4e4e4", "red": "#d63a3a",
    "orange": "#e8862a", "yellow": "#e6c229", "green": "#2e9e5b", "blue": "#3b78d8",
    "purple": "#8e5bc7", "pink": "#e57fb5", "brown": "#92623a",
}
# fmt: on


@dataclass(frozen=True)
class Drawn:
    """Points are (x, y) pairs, with y upwards. With no colour, a shape takes its individual's."""

    kind: str
    points: Floats
    colour: str = ""
    texts: tuple[str, ...] = ()
    genes: tuple[int, ...] = ()
    size: float = 1
    dashed: bool = False

    @classmethod
    def checked(
        cls,
        kind: str,
        points: Any,
        colour: Any = "",
        texts: Any = (),
        genes: Any = (),
        size: Any = 1,
        dashed: Any = False,
    ) -> "Drawn":
        try:
            places, width = np.array(list(points), float), float(size)
            made_by = tuple(map(int, genes if isinstance(genes, Iterable) else [genes]))
            words = tuple(str(each)[:LONGEST_TEXT] for each in texts)
        except (TypeError, ValueError, OverflowError):
            places = np.zeros(1)
        if not (places.shape[1:] == (2,) and np.abs(places).max() < 1e100) and places.size:
            raise InputError(
                f"A {kind} takes finite numbers. Points are pairs, as in [(0, 0), (1, 2)]."
            )
        if len(places) > MOST_POINTS or not 0 < width <= 20:
            raise InputError(
                f"A {kind} has at most {MOST_POINTS:,} points, and a width or size up to 20."
            )
        colour = str(colour or "").lower()
        if colour and not fullmatch("#([0-9a-f]{3}){1,2}", colour):
            refuse_unknown([colour], COLOURS, "colour")
        return cls(kind, places.reshape(-1, 2), colour, words, made_by, width, bool(dashed))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Drawn) and self.as_json() == other.as_json()

    def as_json(self) -> str:
        # Six figures are finer than any screen, and keep a saved run small.
        places = [[float(f"{number:.6g}") for number in point] for point in self.points.tolist()]
        parts = self.kind, places, self.colour, self.texts, self.genes, self.size, self.dashed
        return json.dumps(parts, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Drawn":
        return cls.checked(*json.loads(text))

    def shape(self, length: int, in_backdrop: bool = False) -> picture_shapes.PictureShape | None:
        """As the views paint it, for a genome of this length."""
        points, named = self.points, COLOURS.get(self.colour, self.colour)
        if len(named) == 4 and named[0] == "#":
            named = "#" + "".join(2 * digit for digit in named[1:])
        genes = self.genes if all(0 <= gene < length for gene in self.genes) else ()
        quiet = "unused" if self.kind in ("Box", "Polygon") else "faint"
        colour, texts = named or (quiet if in_backdrop and not genes else ""), self.texts
        match self.kind:
            case "Line" if len(points) > 1:
                if not genes:
                    return picture_shapes.Line(points, self.dashed, self.size, colour=colour)
                makers = (
                    np.array(genes)
                    if len(genes) == len(points) - 1
                    else np.tile(genes, (len(points) - 1, 1))
                )
                return picture_shapes.Segments(
                    legs(points), makers, None, self.dashed, self.size, colour=colour
                )
            case "Dots" | "Text" if len(points):
                names = texts if len(texts) == len(points) else ()
                marked = self.kind == "Dots"
                return picture_shapes.Dots(
                    points, names, marked, self.size, telling=True, colour=colour
                )
            case "Box" if len(points) == 2:
                (x, y), (width, height) = (
                    points.min(axis=0).tolist(),
                    np.ptp(points, axis=0).tolist(),
                )
                return picture_shapes.Box(
                    x, y, width, height, True, "".join(texts), genes=genes, colour=colour
                )
            case "Polygon" if len(points) > 2:
                return picture_shapes.Polygon(
                    points, genes=genes, width=0, solid=True, colour=colour
                )
        return None


def _spelling(shape: Callable[Arguments, Drawn]) -> Callable[Arguments, Drawn]:
    @wraps(shape)
    def make(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Drawn:
        if "color" in keywords:
            raise InputError(f"{shape.__name__} spells it colour.")
        return shape(*arguments, **keywords)

    return make


@_spelling
def Line(
    points: Any, *, colour: str = "", width: float = 1, dashed: bool = False, genes: Any = ()
) -> Drawn:
    """`genes` has the index of the gene that makes each leg."""
    return Drawn.checked("Line", points, colour, (), genes, width, dashed)


@_spelling
def Dots(points: Any, *, names: Sequence[Any] = (), colour: str = "", size: float = 1) -> Drawn:
    return Drawn.checked("Dots", points, colour, names, (), size)


@_spelling
def Text(x: float, y: float, text: Any, *, colour: str = "") -> Drawn:
    return Drawn.checked("Text", [(x, y)], colour, [text])


@_spelling
def Box(
    x: float,
    y: float,
    width: float,
    height: float,
    *,
    text: Any = "",
    colour: str = "",
    genes: Any = (),
) -> Drawn:
    """From its lower left corner. `genes` has the index of each gene that makes it."""
    box = Drawn.checked("Box", [(x, y), (width, height)], colour, [text], genes)
    return replace(box, points=box.points.cumsum(axis=0))


@_spelling
def Polygon(points: Any, *, colour: str = "", genes: Any = ()) -> Drawn:
    return Drawn.checked("Polygon", points, colour, (), genes)


def Axes(*, x: tuple[float, float], y: tuple[float, float]) -> Drawn:
    """Fixes the part that is shown, and lets x and y have different scales."""
    spans = Drawn.checked("Axes", [x, y])
    if not (np.diff(spans.points) > 0).all():
        raise InputError("Axes take a (low, high) pair for x and for y.")
    return replace(spans, points=spans.points.T)


def picture_from(returned: Any) -> list[str]:
    """What `draw` returned, as JSON."""
    parts = [returned] if isinstance(returned, Drawn) else returned
    parts = list(parts) if isinstance(parts, Iterable) else [parts]
    if strays := [each for each in parts if not isinstance(each, Drawn)]:
        raise InputError(
            "draw must return a list of gadesk.Line, Dots, Box, Polygon, Text or Axes, "
            f"not {strays[0]!r:.60}."
        )
    if len(parts) > MOST_SHAPES:
        raise InputError(f"A picture can have at most {MOST_SHAPES:,} shapes, not {len(parts):,}.")
    return [each.as_json() for each in parts]
