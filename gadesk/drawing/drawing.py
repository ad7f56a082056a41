"""A figure's shapes, together with what each part stands for when it is pointed at."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape, bar, outline


class Target(Protocol):
    def at(self, x: float, y: float) -> object:
        """What is at this pixel, such as an individual, or None."""

    def regions(self) -> Iterator[tuple[Shape, object]]:
        """The same as shapes, for a browser, which cannot ask."""


@dataclass(frozen=True)
class BoxTarget:
    box: Rect
    what: object

    def at(self, x: float, y: float) -> object:
        return self.what if self.box.holds(x, y) else None

    def regions(self) -> Iterator[tuple[Shape, object]]:
        yield bar(self.box, ""), self.what


@dataclass
class Drawing:
    shapes: list[Shape] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)

    def add(self, other: "Drawing") -> None:
        self.shapes += other.shapes
        self.targets += other.targets

    def add_target(self, box: Rect, what: object) -> None:
        if what is not None:
            self.targets.append(BoxTarget(box, what))

    def target_at(self, x: float, y: float) -> object:
        found = (target.at(x, y) for target in self.targets)
        return next((what for what in found if what is not None), None)

    def highlight(self, what: object, width: float) -> list[Shape]:
        """A ring round each box that stands for this."""
        return [
            outline(target.box.grown(0.8 * width), "accent", width, 2 * width)
            for target in self.targets
            if isinstance(target, BoxTarget) and target.what == what
        ]
