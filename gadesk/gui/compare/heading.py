"""The top of the findings: the terms in small type, the headline, and what bears it out."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from gadesk.gui.compare.chart import MARGIN
from gadesk.gui.painting.fonts import qt_font
from gadesk.gui.widgets.controls import OneLine, label
from gadesk.gui.widgets.layouts import column

# Sizes in units, from the largest. The first that fits on so many lines is taken.
HEADLINE = ((2.0, 1), (1.85, 1), (1.7, 1), (1.7, 2), (1.45, 2), (1.25, 3))
SUPPORT = ((1.45, 1), (1.3, 1), (1.3, 2), (1.1, 2), (1.0, 3))
LEAST_HEIGHT = 36


def set_size(widget: QWidget, pixels: float) -> None:
    """The window's style sheet would overrule a font."""
    if (sheet := f"font-size: {round(pixels)}px;") != widget.styleSheet():
        widget.setStyleSheet(sheet)


class Heading(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.caption = OneLine("note")
        self.headline, self.support = label(role="title", wrap=True), label(wrap=True)
        for each in (self.headline, self.support):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            each.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self._body = column(self.caption, self.headline, self.support, gap=2)
        self.setLayout(self._body)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def say(self, caption: str, headline: str, support: str) -> None:
        for widget, text in (
            (self.caption, caption),
            (self.headline, headline),
            (self.support, support),
        ):
            widget.setText(text)
            widget.setVisible(bool(text))

    def fit(self, unit: float, width: int, height: int) -> None:
        """Given the room of the whole page. If text is large for that, the headline grows less."""
        shrink = min(height / (LEAST_HEIGHT * unit), 1)
        headline, support = (
            tuple((max(size * shrink, 1), lines) for size, lines in sizes)
            for sizes in (HEADLINE, SUPPORT)
        )
        margin = round(MARGIN * unit)
        self._body.setContentsMargins(margin, margin // 2, margin, margin // 2)
        set_size(self.caption, unit)
        largest = _fit(self.headline, headline, unit, width - 2 * margin, bold=True)
        smaller = tuple(each for each in support if each[0] <= max(0.81 * largest, 1))
        _fit(self.support, smaller, unit, width - 2 * margin, bold=False)


def _fit(
    text: QLabel, sizes: tuple[tuple[float, int], ...], unit: float, width: int, bold: bool
) -> float:
    for size, lines in sizes:
        metrics = QFontMetrics(qt_font(round(size * unit), bold))
        room = QRect(0, 0, max(width - 4, 1), 0)
        height = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text.text()).height()
        if height < (lines + 0.5) * metrics.lineSpacing():
            break
    set_size(text, size * unit)
    # A user's long names must not push the chart out of the window.
    text.setFixedHeight(min(height, 4 * metrics.lineSpacing()) + 1)
    return size
