"""A chooser's list in which each choice has a line under it that says what it means."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem

MEANING = Qt.ItemDataRole.AccessibleDescriptionRole
Index = QModelIndex | QPersistentModelIndex
PADDING = 4


class MeaningDelegate(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.font.setBold(True)
        option.text += "\N{LINE SEPARATOR}"  # Which leaves the second line free.

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        metrics = option.fontMetrics
        width = metrics.horizontalAdvance(index.data(MEANING))
        return QSize(width + 4 * PADDING, 2 * (metrics.height() + PADDING))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        painter.setFont(option.font)
        painter.setPen(option.palette.text().color())
        line = option.rect.adjusted(PADDING - 1, 0, 0, -PADDING)
        painter.drawText(line, Qt.AlignmentFlag.AlignBottom, index.data(MEANING))


class MeaningfulChooser(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setItemDelegate(MeaningDelegate(self))
        self.setMaxVisibleItems(12)

    def add_choice(self, text: str, meaning: str, value: str) -> None:
        self.addItem(text, value)
        self.setItemData(self.count() - 1, meaning, MEANING)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0))
        super().showPopup()
