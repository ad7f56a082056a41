"""What Compare's charts share: a title, and sizes that follow the room there is."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gadesk.gui.compare.series import Look, looks_of
from gadesk.gui.theme.appearance import Appearance, TextSize
from gadesk.gui.widgets.controls import LEFT
from gadesk.presenters.comparisons.report import Report

# In units, each of which is the height of an axis's numbers.
MARGIN = 0.8
TITLE = 1.2


def sized(pixels: float, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(round(pixels))
    font.setBold(bold)
    return font


class Chart(QWidget):
    def __init__(self, name: str, appearance: Appearance) -> None:
        super().__init__()
        self.appearance = appearance
        self.report: Report | None = None
        self.looks: list[Look] = []
        self.unit = float(appearance.size(TextSize.BODY))
        self.lit: int | None = None  # The arm that is pointed at.
        self.setAccessibleName(name)
        appearance.changed.connect(self.rearrange)

    def show_report(self, report: Report) -> None:
        self.report = report
        self.rearrange()

    def set_unit(self, unit: float) -> None:
        if unit != self.unit:
            self.unit = unit
            self.rearrange()

    def light(self, arm: int | None) -> None:
        if arm != self.lit:
            self.lit = arm
            self.update()

    def rearrange(self) -> None:
        if self.report:
            self.looks = looks_of(self.report.results.experiment, self.appearance.theme)
        self.update()

    @property
    def inside(self) -> QRectF:
        margin = MARGIN * self.unit
        return QRectF(self.rect()).adjusted(margin, margin / 2, -margin, -margin / 2)

    def text_width(self, text: str, units: float = 1, bold: bool = False) -> float:
        metrics = QFontMetricsF(sized(units * self.unit, bold))
        return math.ceil(metrics.horizontalAdvance(text)) + 1

    def write(
        self,
        painter: QPainter,
        box: QRectF,
        text: str,
        align: Qt.AlignmentFlag = LEFT,
        colour: QColor | str = "",
        units: float = 1,
        bold: bool = False,
    ) -> None:
        """One line, cut short if it is wider than its box."""
        painter.setFont(font := sized(units * self.unit, bold))
        painter.setPen(QColor(colour or self.appearance.theme.faint))
        text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width() + 1)
        painter.drawText(box, align | Qt.TextFlag.TextDontClip, text)

    def write_title(self, painter: QPainter, title: str, *notes: str) -> None:
        """With the first of the notes that fits after it."""
        box = self.inside
        box.setHeight(1.7 * self.unit)
        self.write(painter, box, title, LEFT, self.appearance.theme.ink, TITLE, bold=True)
        box.adjust(self.text_width(title, TITLE, True) + 0.7 * self.unit, 0.15 * self.unit, 0, 0)
        self.write(painter, box, next((n for n in notes if self.text_width(n) < box.width()), ""))

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.report and self.report.tallies:
                self.draw(painter)
