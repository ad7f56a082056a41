"""The population as a table, for screen readers and for anyone who prefers numbers."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QTableView

from gadesk.gui.widgets.highlight import Highlight
from gadesk.presenters.views.population_table import facts, headings
from gadesk.session.frame import Frame, Individual

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class PopulationModel(QAbstractTableModel):
    frame: Frame | None = None

    def show_frame(self, frame: Frame | None) -> None:
        if frame and self.frame and frame.parents.values is self.frame.parents.values:
            self.frame = frame
            corner = self.index(self.rowCount() - 1, self.columnCount() - 1)
            self.dataChanged.emit(self.index(0, 0), corner)
        else:
            self.beginResetModel()
            self.frame = frame
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.frame.parents.values) if self.frame and not parent.isValid() else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(headings(self.frame)) if self.frame else 0

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole or not self.frame:
            return None
        across = orientation == Qt.Orientation.Horizontal
        return headings(self.frame)[section] if across else f"#{section + 1}"

    def data(self, index: Index, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole or not self.frame:
            return None
        return facts(self.frame, index.row())[index.column()]


class PopulationTable(QTableView):
    def __init__(self, highlight: Highlight) -> None:
        super().__init__()
        self.highlight, self.population = highlight, PopulationModel(self)
        self.setModel(self.population)
        self.setAccessibleName("Population table")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.horizontalHeader().setResizeContentsPrecision(12)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        highlight.changed.connect(self._follow)

    def show_frame(self, frame: Frame | None) -> None:
        earlier = self.population.frame
        self.population.show_frame(frame)
        if frame and (not earlier or earlier.parents is not frame.parents):
            self.resizeColumnsToContents()
        self._follow()

    def currentChanged(self, index: Index, previous: Index) -> None:
        super().currentChanged(index, previous)
        if self.population.frame and index.isValid() and index.row() != previous.row():
            self.highlight.pin(Individual(self.population.frame.parents.number, index.row()))

    def _follow(self) -> None:
        frame, pinned = self.population.frame, self.highlight.pinned
        if frame and pinned and pinned.generation == frame.parents.number:
            self.selectRow(pinned.row)
