"""Lines that stand for branches or arms: their colours and dashes, and a key to them."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gadesk.gui.theme.appearance import Appearance, TextSize
from gadesk.gui.widgets.charts import DASHES, pen
from gadesk.gui.widgets.controls import LEFT, RIGHT

SAMPLE = 30  # The width of a line's sample.
GAPS = range(12, 6, -1)  # Between columns: the usual, and closer ones if that is what fits.
Block = dict[int, int]  # The columns of numbers that share a line, each with its width.


def series_colour(appearance: Appearance, index: int) -> QColor:
    return QColor(appearance.theme.series[index % len(appearance.theme.series)])


def series_pen(appearance: Appearance, index: int, width: float = 2) -> QPen:
    return pen(series_colour(appearance, index), appearance.px(width), DASHES[index % len(DASHES)])


class Legend(QWidget):
    """A table whose first column is a sample of each line and its name."""

    leading = 1.0
    gaps: Sequence[int] = GAPS

    def __init__(self, appearance: Appearance, size: TextSize = TextSize.SMALL) -> None:
        super().__init__()
        self._appearance, self._size = appearance, size
        self.rows: list[tuple[int | None, Sequence[str]]] = []
        self.setAccessibleName("Key")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        appearance.changed.connect(self.updateGeometry)

    def show_rows(self, rows: list[tuple[int | None, Sequence[str]]]) -> None:
        """Each row is a series' number (None for headings) and its cells."""
        if rows != self.rows:
            self.rows = rows
            self.setAccessibleDescription("; ".join(", ".join(cells) for _, cells in rows))
            self.updateGeometry()
            self.update()

    def text_font(self) -> QFont:
        return self._appearance.font(self._size)

    def pen_of(self, series: int) -> QPen:
        return series_pen(self._appearance, series)

    @property
    def _line(self) -> int:
        return round(self.leading * QFontMetrics(self.text_font()).height()) + 1

    def _blocks(self) -> tuple[list[Block], bool]:
        """The columns in blocks that fit, one under another, and whether names go above numbers.

        A table that is too wide is closed up, and then folded in two. Names get lines of their own
        only as a last resort, since cut short they could be alike.
        """
        px = self._appearance.px
        advance = QFontMetrics(self.text_font()).horizontalAdvance
        columns = zip(*(cells for _, cells in self.rows), strict=True)
        names, *numbers = [max(map(advance, each)) for each in columns] or [0]
        for most_blocks, gap in product((1, 2), self.gaps):
            blocks = _folded(
                [each + px(gap) for each in numbers], self.width() - px(SAMPLE) - names
            )
            if blocks and len(blocks) <= most_blocks:
                return blocks, False
        widths = [each + px(GAPS[0]) for each in numbers]
        return _folded(widths, max([self.width(), *widths])), True

    def sizeHint(self) -> QSize:
        blocks, above = self._blocks()
        named = sum(bool(cells[0]) for _, cells in self.rows)
        return QSize(100, self._line * len(blocks) * (len(self.rows) + named * above))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        appearance, line, sample = self._appearance, self._line, self._appearance.px(SAMPLE)
        (blocks, above), top = self._blocks(), 0
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self.text_font())
            for block, (series, (name, *numbers)) in product(blocks, self.rows):
                x = self.width() - sum(block.values())
                room = (self.width() if above else x) - sample
                if series is not None:
                    painter.setPen(self.pen_of(series))
                    painter.drawLine(QLineF(1, top + line / 2, sample - 6, top + line / 2))
                painter.setPen(
                    QColor(appearance.theme.faint if series is None else appearance.theme.ink)
                )
                name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room + 1)
                painter.drawText(QRectF(sample, top, room + 1, line), LEFT, name)
                top += line * (above and bool(name))
                for place, width in block.items():
                    painter.drawText(QRectF(x, top, width, line), RIGHT, numbers[place])
                    x += width
                top += line


def _folded(widths: list[int], room: int) -> list[Block]:
    """The fewest blocks of about as many columns each that fit the room, or none if none do."""
    for count in range(1, max(len(widths), 1) + 1):
        parts = np.array_split(range(len(widths)), count)
        blocks = [{int(place): widths[place] for place in part} for part in parts]
        if all(sum(block.values()) <= room for block in blocks if block):
            return blocks
    return []
