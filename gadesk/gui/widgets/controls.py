"""Labels, buttons and choosers that behave alike throughout the window."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QFontDatabase, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QLabel,
    QPushButton,
    QSizePolicy,
    QSlider,
    QTextEdit,
    QWidget,
)

from gadesk.gui.widgets.focus import FocusRing

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right)
UP_AND_DOWN = (Qt.Key.Key_Up, Qt.Key.Key_Down)


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label that never takes its text for markup."""
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    return widget


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so make it markup that says just this."""
    return f"<p>{html.escape(text)}</p>"


def key_name(keys: QKeySequence | str) -> str:
    """As this system writes it: on a Mac, Ctrl is ⌘."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def button(text: str, on_click: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    """Give it a parent: until it is deleted, it keeps the owner of `on_click` alive."""
    widget = QPushButton(text)
    widget.setProperty("role", role)
    widget.setAccessibleName(text.strip("◀▶◂▸▾ "))
    widget.setToolTip(tooltip(tip) if tip else "")
    widget.setAutoDefault(True)  # So that Enter presses it when it has the focus.
    widget.clicked.connect(lambda: on_click())
    keep_keys(widget, Qt.Key.Key_Space)
    return widget


def action_button(action: QAction, text: str, role: str = "") -> QPushButton:
    """A button for a menu action, whose tooltip names the key."""
    key = key_name(action.shortcut())
    widget = button(text, action.trigger, role, action.iconText() + (f" ({key})" if key else ""))
    widget.setEnabled(action.isEnabled())
    action.enabledChanged.connect(widget.setEnabled)
    if action.isCheckable():
        widget.setCheckable(True)
        action.toggled.connect(widget.setChecked)
    return widget


def offer_button(action: QAction, parent: QWidget) -> QPushButton:
    """For an action that only some problems offer, each under its own `iconText`."""
    widget = action_button(action, "", "small")
    widget.setParent(parent)

    def follow() -> None:
        widget.setText(action.iconText())
        widget.setAccessibleName(action.iconText())
        widget.setVisible(action.isEnabled())

    action.changed.connect(follow)
    follow()
    return widget


def chooser(name: str, role: str = "") -> QComboBox:
    widget = QComboBox()
    widget.setAccessibleName(name)
    widget.setProperty("role", role)
    keep_keys(widget, Qt.Key.Key_Space)
    return widget


def code_box(name: str, text: str = "") -> QTextEdit:
    box = QTextEdit(readOnly=True, undoRedoEnabled=False)
    box.setPlainText(text)
    box.setAccessibleName(name)
    box.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return box


def keep_keys(widget: QWidget, *keys: Qt.Key) -> None:
    """Make a control take focus only by Tab, and then keep these keys from the window.

    After a click, Space and the arrows still drive the run.
    """
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.installEventFilter(_KeyKeeper(widget, keys))
    if isinstance(widget, QComboBox | QSlider | QCheckBox):
        FocusRing(widget)


class _KeyKeeper(QObject):
    def __init__(self, parent: QWidget, keys: tuple[Qt.Key, ...]) -> None:
        super().__init__(parent)
        self._keys = keys

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        assert isinstance(watched, QWidget)
        listing = isinstance(watched, QComboBox)
        if event.type() == QEvent.Type.Wheel and listing:
            event.ignore()  # Scrolling the panel must not change a setting on the way.
            return True
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyPress:
            # A shortcut that does not apply just now must not choose from a closed list.
            typed = event.text().isprintable() and bool(event.text().strip())
            return typed and listing and not isinstance(watched.window(), QDialog)
        kept = (*self._keys, *UP_AND_DOWN) if listing else self._keys
        if event.type() == QEvent.Type.ShortcutOverride and event.key() in kept:
            event.accept()
            return True
        return False


class OneLine(QLabel):
    """A label that gives way with an ellipsis instead of widening the window."""

    def __init__(self, role: str = "", align: Qt.AlignmentFlag = LEFT) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setAlignment(align)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(
                self.text(), Qt.TextElideMode.ElideRight, self.width()
            )
            painter.drawText(self.rect(), self.alignment(), text)
