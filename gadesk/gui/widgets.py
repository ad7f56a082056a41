"""Small building blocks shared by the whole window."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt, QVariantAnimation
from PySide6.QtGui import (
    QAction,
    QColor,
    QFontDatabase,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from gadesk.gui.look import Look, Text, mix

GAP = 8
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right)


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


def button(text: str, on_click: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setProperty("role", role)
    widget.setAccessibleName(text.strip("◀▶▸▾ "))
    widget.setToolTip(tooltip(tip) if tip else "")
    widget.clicked.connect(lambda: on_click())
    keep_keys(widget, Qt.Key.Key_Space)
    return widget


def action_button(action: QAction, text: str, role: str = "") -> QPushButton:
    """A button for a menu action, whose tooltip names the key."""
    key = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
    widget = button(text, action.trigger, role, action.iconText() + (f" ({key})" if key else ""))
    widget.setEnabled(action.isEnabled())
    action.enabledChanged.connect(widget.setEnabled)
    if action.isCheckable():
        widget.setCheckable(True)
        action.toggled.connect(widget.setChecked)
    return widget


def chooser(name: str, role: str = "") -> QComboBox:
    widget = QComboBox()
    widget.setAccessibleName(name)
    widget.setProperty("role", role)
    keep_keys(widget, Qt.Key.Key_Space)
    return widget


def code_box(name: str, text: str = "") -> QPlainTextEdit:
    box = QPlainTextEdit(readOnly=True)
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


class _KeyKeeper(QObject):
    def __init__(self, parent: QWidget, keys: tuple[Qt.Key, ...]) -> None:
        super().__init__(parent)
        self._keys = keys

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QComboBox):
            event.ignore()  # Scrolling the panel must not change a setting on the way.
            return True
        overriding = event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and event.key() in self._keys:
            event.accept()
            return True
        return False


Item = QWidget | QLayout | None


def _fill(layout: QBoxLayout, items: tuple[Item, ...], gap: int) -> None:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def row(*items: Item, gap: int = GAP) -> QHBoxLayout:
    """Items side by side. None stands for stretch."""
    layout = QHBoxLayout()
    _fill(layout, items, gap)
    return layout


def column(*items: Item, gap: int = GAP) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, items, gap)
    return layout


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def splitter(orientation: Qt.Orientation, *parts: QWidget) -> QSplitter:
    widget = QSplitter(orientation, handleWidth=GAP, childrenCollapsible=False)
    for part in parts:
        widget.addWidget(part)
    return widget


def divide(widget: QSplitter, first_share: float) -> None:
    widget.setSizes([round(10_000 * first_share), round(10_000 * (1 - first_share))])


def scrolling(layout: QLayout) -> QScrollArea:
    """The inside of a card that may have more than fits."""
    layout.setContentsMargins(11, 8, 9, 8)
    area, inside = QScrollArea(), holder(layout)
    area.setWidget(inside)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    for part in (area, area.viewport(), inside):
        part.setProperty("role", "clear")
    return area


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


class Card(QFrame):
    def __init__(self, layout: QLayout | None = None) -> None:
        super().__init__()
        self.setProperty("role", "card")
        if layout is not None:
            self.hold(layout)

    def hold(self, layout: QLayout) -> None:
        layout.setContentsMargins(12, 8, 12, 8)
        self.setLayout(layout)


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


class Motion(QVariantAnimation):
    """Progress from 0 to 1 that repaints its view. At rest it is 1."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self._view = view
        self.valueChanged.connect(self._repaint)

    def play(self, milliseconds: int) -> None:
        self.stop()
        if milliseconds:
            self.setDuration(milliseconds)
            self.start()

    @property
    def progress(self) -> float:
        if self.state() != self.State.Running:
            return 1.0
        return 1 - (1 - float(self.currentValue())) ** 3

    def _repaint(self) -> None:
        self._view.update()


class Switch(QAbstractButton):
    """An on-off switch for a checkable action."""

    def __init__(self, text: str, action: QAction, look: Look) -> None:
        super().__init__()
        self._look, self._action = look, action
        self.setText(text)
        self.setAccessibleName(text)
        self.setToolTip(tooltip(f"{text} ({action.shortcut().toString()})"))
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        keep_keys(self, Qt.Key.Key_Space)
        action.changed.connect(self._follow)
        look.changed.connect(self.updateGeometry)
        self._follow()

    def nextCheckState(self) -> None:
        self._action.trigger()

    def _follow(self) -> None:
        self.setChecked(self._action.isChecked())
        self.setEnabled(self._action.isEnabled())

    def sizeHint(self) -> QSize:
        text = QFontMetrics(self._look.font(bold=True)).horizontalAdvance(self.text())
        return QSize(text + self._look.px(47), self._look.px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, px = self._look.theme, self._look.px
        track = QRectF(self.width() - px(38) - 2, (self.height() - px(20)) / 2, px(38), px(20))
        on = self.isChecked()
        knob = QRectF(track.right() - px(20) if on else track.left(), track.top(), px(20), px(20))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.45)
            painter.setFont(self._look.font(Text.BODY, bold=True))
            painter.setPen(QColor(theme.ink))
            painter.drawText(self.rect(), LEFT, self.text())
            painter.setPen(QPen(QColor(theme.ink), 2) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.accent) if on else mix(theme.card, theme.faint, 0.6))
            painter.drawRoundedRect(track, px(10), px(10))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.card))
            painter.drawEllipse(knob.adjusted(3, 3, -3, -3))
