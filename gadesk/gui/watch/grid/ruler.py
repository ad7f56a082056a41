"""The loci: the numbers of the grid's columns."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gadesk.figures.ticks import numbered
from gadesk.gui.theme.appearance import Appearance, TextSize
from gadesk.gui.watch.grid.block import Columns
from gadesk.gui.widgets.controls import CENTRE, LOOSE, RIGHT


class Ruler(QWidget):
    columns: Columns

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance

    def paintEvent(self, event: QPaintEvent) -> None:
        columns, length = self.columns, self.columns.genes.genome.length
        with QPainter(self) as painter:
            painter.setFont(self._appearance.font(TextSize.TINY))
            painter.setPen(QColor(self._appearance.theme.faint))
            painter.drawText(QRectF(0, 0, columns.left - 6, self.height()), RIGHT | LOOSE, "locus")
            for at in numbered(
                length, columns.cell, painter.fontMetrics().horizontalAdvance(str(length))
            ):
                if columns.shown.start <= at < columns.shown.stop:
                    box = QRectF(columns.x(at), 0, columns.cell - 1, self.height())
                    painter.drawText(box, CENTRE | LOOSE, str(at + 1))
