"""The individual that every view lights up."""

from PySide6.QtCore import QObject, Signal

from gadesk.analysis.schemata import Schema
from gadesk.gui.services.view_model import ViewModel
from gadesk.presenters.pictures import Pointed
from gadesk.session.frame import Individual


class Highlight(QObject):
    """Hovering lights an individual for the moment. Clicking pins it, until it is clicked again."""

    changed = Signal()

    def __init__(self, view: ViewModel, parent: QObject) -> None:
        super().__init__(parent)
        self._view = view
        self.hovered: Individual | None = None
        self.gene: int | None = None  # The position that is pointed at.
        view.changed.connect(self.changed)

    @property
    def pinned(self) -> Individual | None:
        return self._view.now.pinned

    @property
    def schema(self) -> Schema | None:
        return self._view.now.schema

    @property
    def lit(self) -> Individual | None:
        return self.hovered or self.pinned

    def row_in(self, generation: int) -> int | None:
        return self.lit.row if self.lit and self.lit.generation == generation else None

    @property
    def pointed(self) -> Pointed:
        lit = self.lit if self.gene is None else self.hovered
        return Pointed(lit, self.gene, self.pinned)

    def hover(self, individual: Individual | None, gene: int | None = None) -> None:
        if (individual, gene) != (self.hovered, self.gene):
            self.hovered, self.gene = individual, gene
            self.changed.emit()

    def pin(self, individual: Individual | None) -> None:
        self._view.set(pinned=individual)

    def click(self, individual: Individual | None) -> None:
        self.pin(None if individual == self.pinned else individual)
