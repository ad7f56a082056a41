"""A rectangle of pixels, with y downwards."""

from typing import NamedTuple


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def between(cls, one: tuple[float, float], other: tuple[float, float]) -> "Rect":
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        return cls(left, top, right - left, bottom - top)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.top + self.height / 2

    def inset(self, left: float, top: float, right: float, bottom: float) -> "Rect":
        """Smaller by these margins, but never empty. A negative margin makes it larger."""
        width, height = self.width - left - right, self.height - top - bottom
        return Rect(self.left + left, self.top + top, max(width, 1), max(height, 1))

    def split_top(self, height: float) -> tuple["Rect", "Rect"]:
        """A strip across the top, and the rest."""
        return self._replace(height=height), self.inset(0, height, 0, 0)

    def halves(self, gap: float) -> tuple["Rect", "Rect"]:
        """Side by side."""
        other = (self.width + gap) / 2
        return self.inset(0, 0, other, 0), self.inset(other, 0, 0, 0)

    def overlaps(self, other: "Rect") -> bool:
        """Rectangles that only touch do not overlap."""
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return across > _ROUNDING and down > _ROUNDING

    def contains(self, other: "Rect") -> bool:
        across = min(other.left - self.left, self.right - other.right)
        down = min(other.top - self.top, self.bottom - other.bottom)
        return min(across, down) > -_ROUNDING


_ROUNDING = 1e-6
