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

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls(x - width / 2, y - height / 2, width, height)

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

    def split_bottom(self, height: float) -> tuple["Rect", "Rect"]:
        """The rest, and a strip across the bottom."""
        return self.inset(0, 0, 0, height), Rect(
            self.left, self.bottom - height, self.width, height
        )

    def split_left(self, width: float) -> tuple["Rect", "Rect"]:
        """A strip down the left, and the rest."""
        return self._replace(width=width), self.inset(width, 0, 0, 0)

    def side_by_side(self, share: float, gap: float) -> tuple["Rect", "Rect"]:
        """Two parts, of which the left has this share."""
        left, rest = self.split_left((self.width - gap) * share)
        return left, rest.inset(gap, 0, 0, 0)

    def one_above_other(self, share: float, gap: float) -> tuple["Rect", "Rect"]:
        upper, rest = self.split_top((self.height - gap) * share)
        return upper, rest.inset(0, gap, 0, 0)

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        width = (self.width - gap * (count - 1)) / count
        return [self._replace(width=width).moved(at * (width + gap), 0) for at in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Rect"]:
        height = (self.height - gap * (count - 1)) / count
        return [self._replace(height=height).moved(0, at * (height + gap)) for at in range(count)]

    def moved(self, across: float, down: float) -> "Rect":
        return Rect(self.left + across, self.top + down, self.width, self.height)

    def grown(self, margin: float) -> "Rect":
        return self.inset(-margin, -margin, -margin, -margin)

    def united(self, other: "Rect") -> "Rect":
        first = min(self.left, other.left), min(self.top, other.top)
        return Rect.between(first, (max(self.right, other.right), max(self.bottom, other.bottom)))

    def within(self, other: "Rect") -> "Rect | None":
        """The part of this that is in another, if any."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return (
            Rect(left, top, right - left, bottom - top) if left < right and top < bottom else None
        )

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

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
