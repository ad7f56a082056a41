"""Text in a figure: how wide it is, and the shape that it is written as."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum

from gadesk.drawing.picture_shapes import Styled
from gadesk.drawing.rect import Rect

LINE_HEIGHT = 1.2  # In font sizes.
NARROW, WIDE = " .,:;'!|()[]/-fijlrtI", "%#@&+=−×<>→…mwMW"


class Align(Enum):
    """Each value is how far across its box a text is anchored."""

    LEFT = 0.0
    CENTRE = 0.5
    RIGHT = 1.0


@dataclass(frozen=True, eq=False)
class TextShape(Styled):
    """One line of text. Its box is just large enough, so that a test can look for overlaps."""

    text: str
    box: Rect
    size: float
    bold: bool = False
    align: Align = Align.LEFT  # The edge that stays in place if the real font is narrower.
    patch: str = ""  # A colour behind it, so that no line strikes it out.


def estimated_width(text: str, size: float, bold: bool) -> float:
    """For a browser, whose font is unknown. It follows DejaVu Sans, which is wider than most."""
    return size * sum(map(_character_width, text)) * (1.12 if bold else 1)


def _character_width(character: str) -> float:
    if character in NARROW:
        return 0.37
    if character in WIDE or unicodedata.east_asian_width(character) in "WF":
        return 1.0
    return 0.76 if character.isupper() else 0.64


@dataclass(frozen=True)
class Font:
    size: float  # In pixels. A figure's lengths are multiples of it.
    measure: Callable[[str, float, bool], float] = estimated_width
    bold: bool = False

    @property
    def height(self) -> float:
        return LINE_HEIGHT * self.size

    def styled(self, scale: float = 1, bold: bool = False) -> "Font":
        return Font(scale * self.size, self.measure, bold)

    def width(self, text: str) -> float:
        return self.measure(text, self.size, self.bold)

    def fitted(self, texts: Iterable[str], room: float, least: float = 0) -> "Font":
        """Made smaller until the widest text fits, but no smaller than `least` times this."""
        widest = max(map(self.width, texts))
        if widest <= room:
            return self
        size = int(int(self.size) * room / widest)  # Whole, since screens round it.
        return replace(self, size=max(size, least * self.size, 1))

    def elided(self, text: str, room: float) -> str:
        """Cut short with an ellipsis, if it is wider than the room."""
        if self.width(text) <= room + 0.01:
            return text
        length = int(len(text) * room / self.width(text)) + 1
        while length > 0 and self.width(f"{text[:length]}…") > room:
            length -= 1
        return f"{text[:length]}…" if length > 0 else ""

    def write(
        self,
        text: str,
        x: float,
        y: float,
        colour: str = "faint",
        align: Align = Align.LEFT,
        patch: str = "",
    ) -> TextShape:
        """Anchored at `x`, with the middle of the line at `y`."""
        width = self.width(text)
        box = Rect(x - align.value * width, y - self.height / 2, width, self.height)
        return TextShape(text, box, self.size, self.bold, align, patch, colour=colour)

    def write_in(
        self, box: Rect, text: str, colour: str = "faint", align: Align = Align.LEFT
    ) -> TextShape:
        """Halfway down a box, and cut short if it is wider."""
        x = box.left + align.value * box.width
        return self.write(self.elided(text, box.width), x, box.centre[1], colour, align)
