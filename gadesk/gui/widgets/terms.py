"""Text whose technical terms explain themselves when pointed at."""

import html
import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QLabel, QTextBrowser, QToolTip, QWidget

from gadesk.drawing.theme import mix
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import tooltip
from gadesk.gui.widgets.dialogs import Dialog
from gadesk.presenters.labels.glossary import DEFINITIONS, definition, with_terms

# It must have a letter in it and stand apart, since a schema such as 1**0** has stars too.
EMPHASIS = re.compile(r"(?<![\w*])\*\*(?=[^*]*[^\W\d_])([^*\s](?:[^*]*[^*\s])?)\*\*(?![\w*])")


class TermLabel(QLabel):
    """Takes and gives plain text. The only markup is its own, and **bold** with `emphasis`."""

    def __init__(self, appearance: Appearance, role: str = "", emphasis: bool = False) -> None:
        super().__init__()
        self._emphasis = emphasis
        self._appearance, self._plain = appearance, ""
        self.setProperty("role", role)
        self.setWordWrap(True)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.linkHovered.connect(self._define)
        appearance.changed.connect(self._mark_up)

    def text(self) -> str:
        return self._plain

    def setText(self, text: str) -> None:
        if text != self._plain:
            self._plain = text
            self._mark_up()

    def _mark_up(self) -> None:
        theme = self._appearance.theme
        style = f"color: {theme.ink}; text-decoration-color: {mix(theme.card, theme.faint, 0.5)}"
        pieces = [
            f'<a href="{term}" style="{style}">{html.escape(text)}</a>'
            if term and not self._appearance.printing
            else html.escape(text)
            for text, term in with_terms(self._plain)
        ]
        marked = EMPHASIS.sub(r"<b>\1</b>", "".join(pieces)) if self._emphasis else "".join(pieces)
        super().setText(f'<span style="white-space: pre-wrap">{marked}</span>')

    def _define(self, term: str) -> None:
        QToolTip.showText(QCursor.pos(), tooltip(definition(term)) if term else "", self)


def show_terms(window: QWidget) -> None:
    dialog, text = Dialog(window, "Terms", "Close"), QTextBrowser()
    text.setAccessibleName("Terms")
    entries = (
        f"<p><b>{term.capitalize()}</b><br>{DEFINITIONS[term]}</p>" for term in sorted(DEFINITIONS)
    )
    text.setHtml("".join(entries))
    dialog.refuse.hide()
    dialog.hold(text)
    dialog.resize(window.width() // 2, window.height() * 3 // 4)
    dialog.open()
