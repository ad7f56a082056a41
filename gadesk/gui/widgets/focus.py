"""Showing where the keyboard is, and keeping its place."""

from collections.abc import Iterable
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget


class FocusRing(QWidget):
    """For a control whose focus Qt's own style marks too faintly."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        control.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        changes = QEvent.Type.FocusIn, QEvent.Type.FocusOut, QEvent.Type.Resize
        if event.type() in changes and isinstance(watched, QWidget):
            self.resize(watched.size())
            self.setVisible(watched.hasFocus())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self.palette().windowText(), 2))
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 3, 3)


class Bookmark(QWidget):
    """Holds the focus and takes no keys. It is the window's, so hiding a pane leaves it be."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control.window())
        self._control = control
        control.destroyed.connect(self._discard)
        self.resize(0, 0)
        self.setAccessibleName(control.accessibleName())
        self.show()

    def focusNextPrevChild(self, onward: bool) -> bool:
        if self._control.isVisible():
            self._control.setFocus()
        return super().focusNextPrevChild(onward)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.window().focusWidget() is not self:
            self.deleteLater()

    def _discard(self) -> None:
        self.clearFocus()
        self.deleteLater()


def let_go(control: QWidget) -> None:
    """Give the keys back to the run. The next Tab still goes on from this control."""
    if control.hasFocus():
        Bookmark(control).setFocus()


def tab_through(parts: Iterable[QWidget]) -> None:
    """Left alone, Tab goes through controls in the order in which they were made."""
    direct = Qt.FindChildOption.FindDirectChildrenOnly
    every = (each for part in parts for each in (part, *part.findChildren(QWidget, options=direct)))
    controls = [each for each in every if each.focusPolicy() & Qt.FocusPolicy.TabFocus]
    for before, after in pairwise(controls):
        QWidget.setTabOrder(before, after)
