"""A key to the lines that stand for branches or arms, with their numbers."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.sizes import TextSize
from gadesk.figures.charts.series import branch_style
from gadesk.figures.series_table import SeriesTable, TableRow
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.figure_widget import FigureWidget


class Legend(FigureWidget):
    def __init__(self, appearance: Appearance, size: TextSize = TextSize.SMALL) -> None:
        super().__init__("Key", appearance)
        self._size = size
        self.rows: list[TableRow] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        appearance.changed.connect(self.updateGeometry)

    def show_rows(self, rows: list[TableRow]) -> None:
        if rows != self.rows:
            self.rows = rows
            self.setAccessibleDescription("; ".join(", ".join(cells) for _, cells in rows))
            self.updateGeometry()
            self.redraw()

    def table(self) -> SeriesTable:
        return SeriesTable(
            self.rows, branch_style, self.width(), self.appearance.sizes.font(self._size)
        )

    def figure(self) -> Drawing:
        return Drawing(self.table().shapes())

    def sizeHint(self) -> QSize:
        return QSize(100, self.table().height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()
