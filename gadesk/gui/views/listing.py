"""Show the code: pseudocode with the current line marked, beside the engine's real functions."""

from PySide6.QtGui import QColor, QTextCursor, QTextFormat
from PySide6.QtWidgets import QTextEdit

from gadesk.gui.layouts import Card, column
from gadesk.gui.look import Look, Text, mix
from gadesk.gui.widgets import code_box
from gadesk.teaching.frame import Frame
from gadesk.teaching.listing import listing

WIDTH = 440
PSEUDOCODE_LINES = 5


class ListingCard(Card):
    def __init__(self, look: Look) -> None:
        super().__init__()
        self._look = look
        self._functions: object = None
        self.pseudocode, self.source = code_box("Pseudocode"), code_box("The engine's code")
        self.source.setProperty("role", "note")
        layout = column(self.pseudocode, self.source)
        layout.setStretch(1, 1)
        self.hold(layout)
        layout.setContentsMargins(4, 4, 4, 4)

    def show_frame(self, frame: Frame | None) -> None:
        if frame is None:
            return
        shown, theme = listing(frame), self._look.theme
        self.setFixedWidth(self._look.px(WIDTH))
        self.pseudocode.setFixedHeight(
            round(PSEUDOCODE_LINES * 1.3 * self._look.size(Text.BODY)) + 14
        )
        marks = ["→ " if number == shown.current else "  " for number in range(len(shown.lines))]
        self.pseudocode.setPlainText("\n".join(map(str.__add__, marks, shown.lines)))
        mark = QTextEdit.ExtraSelection()
        mark.cursor = QTextCursor(self.pseudocode.document().findBlockByNumber(shown.current))
        mark.format.setBackground(mix(theme.card, QColor(theme.accent), 0.2))
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.pseudocode.setExtraSelections([mark])
        if shown.functions != self._functions:
            self._functions = shown.functions
            self.source.setPlainText(shown.source)
