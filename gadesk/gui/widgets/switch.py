"""The on-off switches for elitism and scaling."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton

from gadesk.drawing.sizes import TextSize
from gadesk.drawing.theme import mix
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import LEFT, keep_keys, tooltip


class Switch(QAbstractButton):
    """An on-off switch for a checkable action."""

    def __init__(self, text: str, action: QAction, appearance: Appearance) -> None:
        super().__init__()
        self._appearance, self._action = appearance, action
        self.setText(text)
        self.setAccessibleName(text)
        self.setToolTip(tooltip(f"{text} ({action.shortcut().toString()})"))
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        keep_keys(self, Qt.Key.Key_Space)
        action.changed.connect(self._follow)
        appearance.changed.connect(self.updateGeometry)
        self._follow()

    def nextCheckState(self) -> None:
        self._action.trigger()

    def _follow(self) -> None:
        self.setChecked(self._action.isChecked())
        self.setEnabled(self._action.isEnabled())

    def sizeHint(self) -> QSize:
        text = QFontMetrics(self._appearance.font(bold=True)).horizontalAdvance(self.text())
        return QSize(text + self._appearance.px(47), self._appearance.px(24))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, px = self._appearance.theme, self._appearance.px
        track = QRectF(self.width() - px(38) - 2, (self.height() - px(20)) / 2, px(38), px(20))
        on = self.isChecked()
        knob = QRectF(track.right() - px(20) if on else track.left(), track.top(), px(20), px(20))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.45)
            font = QFont(self._appearance.font(TextSize.BODY, bold=True))
            font.setUnderline(self.hasFocus())
            painter.setFont(font)
            painter.setPen(QColor(theme.ink))
            painter.drawText(self.rect(), LEFT, self.text())
            painter.setPen(QPen(QColor(theme.ink), 2) if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.accent if on else mix(theme.card, theme.faint, 0.6)))
            painter.drawRoundedRect(track, px(10), px(10))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.card))
            painter.drawEllipse(knob.adjusted(3, 3, -3, -3))
