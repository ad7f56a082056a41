"""Paints a figure's shapes for a browser, as SVG.

Places are whole numbers, to keep pages small. So lay a figure out at twice the size that it is
shown at, and let the `viewBox` shrink it.
"""

from base64 import b64encode
from collections.abc import Callable
from html import escape
from math import isnan

import numpy as np

from gadesk.drawing.png import png_bytes
from gadesk.drawing.shapes import (
    DASH_PATTERNS,
    CellTexts,
    Circles,
    Image,
    Layer,
    Lines,
    Movement,
    Paths,
    Polygons,
    Rectangles,
    Shape,
)
from gadesk.drawing.text import Align, TextShape
from gadesk.engine.arrays import Floats

ANCHORS = {Align.LEFT: None, Align.CENTRE: "middle", Align.RIGHT: "end"}
BASELINE = 0.35  # Below the middle of a line, in font sizes.
Attributes = dict[str, str | float | None]
Palette = Callable[[str], str]  # From a colour's name to CSS.


def svg_element(shape: Shape, palette: Palette) -> str:
    match shape:
        case Lines():
            return _tag("path", _lines(shape, palette))
        case Polygons():
            outlines = "".join(f"{_path(each)}z" for each in _rounded(shape.outlines))
            edges = None if shape.smooth else "crispEdges"
            return _tag("path", {"d": outlines, "shape-rendering": edges} | _style(shape, palette))
        case Rectangles():
            style = _style(shape, palette) | _dashes(shape)
            return _tag("g", style, _rectangles(shape))
        case Circles():
            return _tag("g", _style(shape, palette), _circles(shape))
        case TextShape():
            return _tag("text", _text(shape, palette), escape(shape.text))
        case CellTexts():
            return _tag("g", _lettering(shape, Align.CENTRE, palette), _cell_texts(shape))
        case Image():
            return _tag("image", _image(shape, palette))
        case Layer():
            place = f"translate({shape.box.left:.0f} {shape.box.top:.0f})"
            content = "".join(svg_element(each, palette) for each in shape.shapes)
            return _tag("g", {"transform": place}, content)


def _tag(name: str, attributes: Attributes, content: str = "") -> str:
    written = ""
    for key, value in attributes.items():
        if value is not None:
            text = escape(value) if isinstance(value, str) else f"{value:.4g}"
            written += f" {key}='{text}'"  # JSON would escape a double quote.
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def _rounded(paths: Paths) -> list[list[list[float]]]:
    if isinstance(paths, np.ndarray):
        return list(np.rint(paths).tolist())
    return [np.rint(path).tolist() for path in paths]


def _path(points: list[list[float]]) -> str:
    """Each point is a step from the one before, which is shorter to write. NaN leaves a gap."""
    commands, before = [], None
    for x, y in points:
        if isnan(x + y):
            before = None
            continue
        if before is None:
            commands.append(f"M{x:.0f},{y:.0f}")
        else:
            commands.append(f"l{x - before[0]:.0f},{y - before[1]:.0f}")
        before = x, y
    return "".join(commands)


def _opacity(opacity: float) -> Attributes:
    return {"opacity": opacity if opacity < 1 else None}


def _stroke(colour: str, width: float) -> Attributes:
    return {"stroke": colour, "stroke-width": round(width, 1) or None}


def _dashes(shape: Lines | Rectangles) -> Attributes:
    lengths = [f"{length * max(shape.width, 1):.3g}" for length in DASH_PATTERNS[shape.dashes]]
    return {"stroke-dasharray": " ".join(lengths) or None}


def _style(shape: Polygons | Rectangles | Circles, palette: Palette) -> Attributes:
    style: Attributes = {"fill": palette(shape.fill) if shape.fill else "none"}
    if shape.stroke:
        style |= _stroke(palette(shape.stroke), shape.width)
    return style | _opacity(shape.opacity)


def _lines(lines: Lines, palette: Palette) -> Attributes:
    return {
        "d": "".join(map(_path, _rounded(lines.paths))),
        "fill": "none",
        "stroke-linecap": "round" if lines.round_ends else None,
        **_stroke(palette(lines.colour), lines.width),
        **_dashes(lines),
        **_opacity(lines.opacity),
        **(_movement(lines.movement) if lines.movement else {}),
    }


def _movement(movement: Movement) -> Attributes:
    start, times = movement.start, movement.times
    return {
        "data-start": None if start is None else "".join(map(_path, _rounded(start))),
        "data-times": None if times is None else " ".join(f"{100 * each:.0f}" for each in times),
        "data-grows": 1 if movement.grows else None,
    }


def _whole(numbers: Floats) -> list[list[int]]:
    return list(np.rint(numbers).astype(int).tolist())


def _rectangles(shape: Rectangles) -> str:
    corners = f" rx='{shape.radius:.0f}'" if shape.radius >= 0.5 else ""
    return "".join(
        f"<rect x='{x}' y='{y}' width='{max(width, 1)}' height='{max(height, 1)}'{corners}/>"
        for x, y, width, height in _whole(shape.boxes)
    )


def _circles(shape: Circles) -> str:
    radius = f"{shape.radius:.3g}"
    return "".join(f"<circle cx='{x}' cy='{y}' r='{radius}'/>" for x, y in _whole(shape.centres))


def _lettering(text: TextShape | CellTexts, align: Align, palette: Palette) -> Attributes:
    return {
        "fill": palette(text.colour),
        "font-size": round(text.size),
        "font-weight": "bold" if text.bold else None,
        "text-anchor": ANCHORS[align],
    }


def _text(text: TextShape, palette: Palette) -> Attributes:
    box, (middle_x, middle_y) = text.box, text.box.centre
    attributes: Attributes = {
        "x": round(box.left + text.align.value * box.width),
        "y": round(middle_y + BASELINE * text.size),
    }
    if text.upwards:
        attributes["transform"] = f"rotate(-90 {middle_x:.0f} {middle_y:.0f})"
    if text.patch:  # A halo, since the text's true width is not known here.
        attributes |= _stroke(palette(text.patch), 0.3 * text.size) | {"paint-order": "stroke"}
    return attributes | _lettering(text, text.align, palette) | _opacity(text.opacity)


def _cell_texts(shape: CellTexts) -> str:
    anchors = shape.boxes[:, :2] + shape.boxes[:, 2:] / 2 + (0, BASELINE * shape.size)
    return "".join(
        f"<text x='{x}' y='{y}'>{escape(text)}</text>"
        for text, (x, y) in zip(shape.texts, _whole(anchors), strict=True)
    )


def _image(image: Image, palette: Palette) -> Attributes:
    used, indexes = np.unique(image.indexes, return_inverse=True)
    colours = [image.colours[each] and palette(image.colours[each]) for each in used]
    png = png_bytes(indexes.reshape(image.indexes.shape), colours)
    return {
        **dict(zip(("x", "y", "width", "height"), map(round, image.box), strict=True)),
        "preserveAspectRatio": "none",
        "image-rendering": None if image.smooth else "pixelated",
        "href": f"data:image/png;base64,{b64encode(png).decode()}",
        **_opacity(image.opacity),
    }
