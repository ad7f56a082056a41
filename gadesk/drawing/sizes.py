"""How large text and lengths are: in the window, at a zoom, or on a projector."""

from dataclasses import dataclass
from enum import IntEnum

from gadesk.drawing.text import Font, Measure, estimated_width

# Present mode's smallest text is 20 px on a screen 1,080 px high.
PRESENT_TEXT_SHARE = 20 / 1080


class TextSize(IntEnum):
    """Sizes in pixels, before any enlargement."""

    TINY = 9
    SMALL = 11
    BODY = 13
    LARGE = 16


@dataclass(frozen=True)
class Sizes:
    zoom: float = 1
    fit: float = 1  # Below 1 on a screen that is sharp but, at its scale factor, small.
    floor: float = 0  # On a projector, the smallest text that the back row can read.
    measure: Measure = estimated_width
    on_paper: bool = False

    def px(self, length: float) -> int:
        """A length that grows with the text."""
        return round(length * self.zoom * max(self.fit, self.floor / TextSize.BODY))

    def size(self, text: TextSize) -> int:
        return max(self.px(text), round(self.floor * min(self.zoom, 1)))

    def font(self, text: TextSize = TextSize.BODY, bold: bool = False) -> Font:
        return Font(self.size(text), self.measure, bold)

    @property
    def smallest(self) -> int:
        """The least that genes may be written at. Larger text must not make them vanish."""
        return round(max(TextSize.TINY * self.fit, self.floor * min(self.zoom, 1)))

    @property
    def legible(self) -> int:
        """The least that genes should be written at, which does grow with the text."""
        return max(self.smallest, self.px(TextSize.TINY + 1) if self.zoom > 1 else 0)
