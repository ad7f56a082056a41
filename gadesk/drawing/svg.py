"""Paints a figure's shapes for a browser, as SVG.

Places are whole numbers, to keep pages small. So lay a figure out at twice the size that it is
shown at, and let the `viewBox` shrink it.
"""

from collections.abc import Callable
from html import escape

import numpy as np

from gadesk.drawing.figure import DASH_PATTERNS, RING_WIDTH, FigureShape
from gadesk.drawing.picture_shapes import Box, Dots, Line, Polygon, Stamps
from gadesk.drawing.text import Align, TextShape
from gadesk.engine.arrays import Floats

ANCHORS = {Align.LEFT: None, Align.CENTRE: "middle", Align.RIGHT: "end"}
BASELINE = 0.35  # Below the middle of a line, in font sizes.
Attributes = dict[str, str | float | None]
Palette = Callable[[str], str]  # From a colour's name to CSS.


def svg_element(shape: FigureShape, palette: Palette) -> str:
    common: Attributes = {"opacity": shape.opacity if shape.opacity < 1 else None}
    match shape:
        case Line():
            return _tag("path", common | _line(shape, palette))
        case Polygon():
            return _tag("path", common | {"d": _path(shape.points), "fill": palette(shape.colour)})
        case Box():
            return _tag("rect", common | _box(shape, palette))
        case Dots():
            return _tag("g", common | _dot_colours(shape, palette), _circles(shape))
        case Stamps():
            return _tag("g", common, _stamps(shape, palette))
        case TextShape():
            return _tag("text", common | _text(shape, palette), escape(shape.text))


def _tag(name: str, attributes: Attributes, content: str = "") -> str:
    written = ""
    for key, value in attributes.items():
        if value is not None:
            text = escape(value) if isinstance(value, str) else f"{value:.4g}"
            written += f' {key}="{text}"'
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def _path(points: Floats) -> str:
    """Each point is a step from the one before, which is shorter to write. NaN leaves a gap."""
    commands, before = [], None
    for x, y in np.rint(points).tolist():
        if np.isnan(x + y):
            before = None
            continue
        if before is None:
            commands.append(f"M{x:.0f},{y:.0f}")
        else:
            commands.append(f"l{x - before[0]:.0f},{y - before[1]:.0f}")
        before = x, y
    return "".join(commands)


def _stroke(colour: str, width: float) -> Attributes:
    return {"stroke": colour, "stroke-width": round(width, 1), "stroke-linejoin": "round"}


def _line(line: Line, palette: Palette) -> Attributes:
    dashes = " ".join(f"{length * line.width:.3g}" for length in DASH_PATTERNS[line.dashed])
    path: Attributes = {"d": _path(line.points), "fill": "none", "stroke-dasharray": dashes or None}
    return path | _stroke(palette(line.colour), line.width)


def _box(box: Box, palette: Palette) -> Attributes:
    place: Attributes = {
        "x": box.x,
        "y": box.y,
        "width": box.width,
        "height": box.height,
        "rx": box.radius,
    }
    if box.solid:
        return place | {"fill": palette(box.colour)}
    return place | {"fill": "none"} | _stroke(palette(box.colour), box.line_width)


def _dot_colours(dots: Dots, palette: Palette) -> Attributes:
    if dots.hollow:
        return _stroke(palette(dots.colour), RING_WIDTH * dots.size) | {"fill": palette("card")}
    return {"fill": palette(dots.colour)}


def _circles(dots: Dots) -> str:
    centres = np.rint(dots.points).tolist()
    return "".join(_tag("circle", {"cx": x, "cy": y, "r": dots.size}) for x, y in centres)


def _stamps(stamps: Stamps, palette: Palette) -> str:
    """Those of one colour share a path."""
    paths: dict[str, str] = dict.fromkeys(stamps.fills, "")
    for place, fill in zip(stamps.places, stamps.fills, strict=True):
        paths[fill] += _path(stamps.outline + place) + "z"
    return "".join(_tag("path", {"d": path, "fill": palette(fill)}) for fill, path in paths.items())


def _text(text: TextShape, palette: Palette) -> Attributes:
    box = text.box
    attributes: Attributes = {
        "x": round(box.left + text.align.value * box.width),
        "y": round(box.centre[1] + BASELINE * text.size),
        "fill": palette(text.colour),
        "font-size": round(text.size),
        "font-weight": "bold" if text.bold else None,
        "text-anchor": ANCHORS[text.align],
    }
    if text.patch:  # A halo, since the text's true width is not known here.
        attributes |= _stroke(palette(text.patch), 0.3 * text.size) | {"paint-order": "stroke"}
    return attributes
