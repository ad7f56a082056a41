"""Lines that stand for branches or arms: their colours and dashes, and a key to them."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from gadesk.gui.look import Look, Text
from gadesk.gui.views.charts import DASHES, pen
from gadesk.gui.widgets import LEFT, RIGHT


def series_colour(look: Look, index: int) -> QColor:
    return QColor(look.theme.series[index % len(look.theme.series)])


def series_pen(look: Look, index: int, width: float = 2) -> QPen:
    return pen(series_colour(look, index), look.px(width), DASHES[index % len(DASHES)])


class Legend(QWidget):
    """A table whose first column is a sample of each line and its name."""

    def __init__(self, look: Look, size: Text = Text.SMALL) -> None:
        super().__init__()
        self._look, self._size = look, size
        self.rows: list[tuple[int | None, Sequence[str]]] = []
        self.setAccessibleName("Key")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        look.changed.connect(self.updateGeometry)

    def show_rows(self, rows: list[tuple[int | None, Sequence[str]]]) -> None:
        """Each row is a series' number (None for headings) and its cells."""
        if rows != self.rows:
            self.rows = rows
            self.setAccessibleDescription("; ".join(", ".join(cells) for _, cells in rows))
            self.updateGeometry()
            self.update()

    @property
    def _line(self) -> int:
        return QFontMetrics(self._look.font(self._size)).height() + 1

    def sizeHint(self) -> QSize:
        return QSize(100, self._line * len(self.rows))

    def paintEvent(self, event: QPaintEvent) -> None:
        look, line, sample = self._look, self._line, self._look.px(30)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(look.font(self._size))
            metrics = painter.fontMetrics()
            columns = list(zip(*(cells for _, cells in self.rows), strict=True))[1:]
            widths = [max(map(metrics.horizontalAdvance, each)) + look.px(14) for each in columns]
            for place, (series, (name, *numbers)) in enumerate(self.rows):
                top, x = place * line, self.width() - sum(widths)
                if series is not None:
                    painter.setPen(series_pen(look, series))
                    painter.drawLine(QLineF(1, top + line / 2, sample - 6, top + line / 2))
                painter.setPen(QColor(look.theme.faint if series is None else look.theme.ink))
                name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, x - sample)
                painter.drawText(QRectF(sample, top, x - sample, line), LEFT, name)
                for number, width in zip(numbers, widths, strict=True):
                    painter.drawText(QRectF(x, top, width, line), RIGHT, number)
                    x += width
