"""Keeping a card's small controls out of sight until they are wanted."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QAbstractButton, QGraphicsOpacityEffect, QWidget

WATCHED = QEvent.Type.Enter, QEvent.Type.Leave, QEvent.Type.FocusIn, QEvent.Type.FocusOut


class ShownOnHover(QObject):
    """A button shows while the mouse is over its card, or it has the focus, or it is on."""

    def __init__(self, button: QAbstractButton, card: QWidget) -> None:
        super().__init__(button)
        self._button, self._hovered = button, False
        self._effect = QGraphicsOpacityEffect(button, opacity=0)
        button.setGraphicsEffect(self._effect)
        card.installEventFilter(self)
        button.installEventFilter(self)
        button.toggled.connect(self._show)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in WATCHED:
            if watched is not self._button and event.type() in WATCHED[:2]:
                self._hovered = event.type() == QEvent.Type.Enter
            self._show()
        return False

    def _show(self) -> None:
        wanted = self._hovered or self._button.hasFocus() or self._button.isChecked()
        self._effect.setEnabled(not wanted)
