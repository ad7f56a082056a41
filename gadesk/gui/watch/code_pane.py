"""Show the code: the loop as pseudocode, with a line marked, above the functions that ran."""

import math

from PySide6.QtGui import QColor, QResizeEvent, QTextCursor, QTextFormat
from PySide6.QtWidgets import QTextEdit

from gadesk.drawing.theme import mix
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import code_box
from gadesk.gui.widgets.layouts import Card, column
from gadesk.presenters.steps.code_listing import listing
from gadesk.session.frame import Frame

WIDTH = 420


class ListingCard(Card):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self._functions: object = None
        self.pseudocode, self.source = code_box("Pseudocode"), code_box("The engine's code")
        for box in (self.pseudocode, self.source):
            box.setProperty("role", "note")
        layout = column(self.pseudocode, self.source)
        layout.setStretch(1, 1)
        self.hold(layout)
        layout.setContentsMargins(4, 4, 4, 4)

    def show_frame(self, frame: Frame | None) -> None:
        if frame is None:
            return
        shown, theme = listing(frame), self._appearance.theme
        self.setFixedWidth(self._appearance.px(WIDTH))
        marks = ["→ " if number == shown.current else "  " for number in range(len(shown.lines))]
        self.pseudocode.setPlainText("\n".join(map(str.__add__, marks, shown.lines)))
        mark = QTextEdit.ExtraSelection()
        mark.cursor = QTextCursor(self.pseudocode.document().findBlockByNumber(shown.current))
        mark.format.setBackground(QColor(mix(theme.card, theme.accent, 0.2)))
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.pseudocode.setExtraSelections([mark])
        if shown.functions != self._functions:
            self._functions = shown.functions
            self.source.setPlainText(shown.source)
            _hang(self.source)
        _hang(self.pseudocode)
        self._fit_pseudocode()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_pseudocode()

    def _fit_pseudocode(self) -> None:
        """All of it if that leaves the code half the height, and else the part round the mark."""
        box = self.pseudocode
        box.document().setTextWidth(box.viewport().width())
        whole = math.ceil(box.document().size().height()) + box.height() - box.viewport().height()
        box.setFixedHeight(min(whole, self.height() // 2))
        for mark in box.extraSelections():
            box.setTextCursor(mark.cursor)


def _hang(box: QTextEdit) -> None:
    """A line that wraps goes on further in, since indentation is meaning."""
    block, space = box.document().begin(), box.fontMetrics().horizontalAdvance(" ")
    while block.isValid():
        indent = space * (len(block.text()) - len(block.text().lstrip("→ ")) + 6)
        shape = block.blockFormat()
        shape.setLeftMargin(indent)
        shape.setTextIndent(-indent)
        QTextCursor(block).setBlockFormat(shape)
        block = block.next()
