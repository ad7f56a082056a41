"""One lesson on the Lessons page: its picture, its title and what it is about."""

from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gadesk.drawing.sizes import TextSize
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import ARROWS, keep_keys, tooltip

WIDTH, PICTURE, WORDS, PADDING = 200, 88, 84, 9
WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop


class LessonTile(QAbstractButton):
    focused = Signal(object)  # Its path.
    stepped = Signal(int)  # By an arrow key: 1 or −1.

    def __init__(self, path: Path, title: str, about: str, appearance: Appearance) -> None:
        super().__init__()
        self.path, self._appearance = path, appearance
        self.picture: QPixmap | None = None
        self.done = self.suggested = False
        self.setAccessibleName(title)
        self.setAccessibleDescription(about)
        self.setToolTip(tooltip(about or str(path)))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        keep_keys(self, Qt.Key.Key_Space, *ARROWS)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.focused.emit(self.path)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        elif event.key() in ARROWS:
            self.stepped.emit(-1 if event.key() == Qt.Key.Key_Left else 1)
        else:
            super().keyPressEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(self._appearance.px(WIDTH), self._appearance.px(PICTURE + WORDS))

    @property
    def picture_size(self) -> QSize:
        return QSize(self._appearance.px(WIDTH - 2 * PADDING), self._appearance.px(PICTURE))

    def paintEvent(self, event: QPaintEvent) -> None:
        appearance, theme = self._appearance, self._appearance.theme
        lit = self.suggested or self.underMouse()
        edge = theme.accent if lit else theme.border
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setPen(QPen(QColor(edge), 3 if self.suggested else 1))
            painter.setBrush(QColor(theme.card))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(2, 2, -2, -2), 8, 8)
            area = QRectF(self.rect()).adjusted(PADDING, 5, -PADDING, -4)
            if self.picture:
                size = self.picture_size.scaled(
                    int(area.width()),
                    self.picture_size.height(),
                    Qt.AspectRatioMode.KeepAspectRatio,
                )
                corner = QPointF(area.center().x() - size.width() / 2, area.top())
                painter.drawPixmap(QRectF(corner, size), self.picture, QRectF(self.picture.rect()))
            area.setTop(area.top() + appearance.px(PICTURE) + 3)
            painter.setFont(appearance.font(TextSize.BODY, bold=True))
            painter.setPen(QColor(theme.elite if self.done else theme.ink))
            title = self.accessibleName() + ("  ✓" if self.done else "")
            painter.drawText(area, WRAPPED, title)
            area.setTop(painter.boundingRect(area, WRAPPED, title).bottom() + 1)
            painter.setFont(appearance.font(TextSize.SMALL))
            painter.setPen(QColor(theme.faint))
            lines = int(area.height() / painter.fontMetrics().lineSpacing())
            about = painter.fontMetrics().elidedText(
                self.accessibleDescription(),
                Qt.TextElideMode.ElideRight,
                int(0.88 * lines * area.width()),
            )
            painter.drawText(area, WRAPPED, about)
