"""The individual that every view lights up."""

from PySide6.QtCore import QObject, Signal

from gadesk.teaching.frame import Individual


class Spotlight(QObject):
    """Hovering lights an individual for the moment. Clicking pins it, until it is clicked again."""

    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.hovered: Individual | None = None
        self.pinned: Individual | None = None

    @property
    def lit(self) -> Individual | None:
        return self.hovered or self.pinned

    def row_in(self, generation: int) -> int | None:
        return self.lit.row if self.lit and self.lit.generation == generation else None

    def hover(self, individual: Individual | None) -> None:
        if individual != self.hovered:
            self.hovered = individual
            self.changed.emit()

    def pin(self, individual: Individual | None) -> None:
        if individual != self.pinned:
            self.pinned = individual
            self.changed.emit()

    def click(self, individual: Individual | None) -> None:
        self.pin(None if individual == self.pinned else individual)

    def clear(self) -> None:
        self.hover(None)
        self.pin(None)
