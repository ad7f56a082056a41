"""A picture's key: a sample of each mark, line or ramp, beside what it means."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter
from PySide6.QtWidgets import QSizePolicy

from gadesk.gui.ancestry.figure import Colour, Figure, Mark, stroke
from gadesk.gui.theme.appearance import Appearance


@dataclass(frozen=True)
class KeyEntry:
    """With a colour and no shape, the sample is a patch. With neither, there is only the text."""

    text: str
    colour: Colour | None = None
    shape: Mark | Qt.PenStyle | None = None
    ramp: Callable[[float], QColor] | None = None
    before: str = ""  # At a ramp's low end.


class ChartKey(Figure):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__("Key", appearance)
        self.entries: list[KeyEntry] = []
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_entries(self, entries: list[KeyEntry]) -> None:
        self.entries = entries
        self.setAccessibleDescription("; ".join(f"{e.before} {e.text}".strip() for e in entries))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, round(self.line) + 2)

    def heightForWidth(self, width: int) -> int:
        bottoms = [sample.bottom() for _, sample in self._samples(width)]
        return round(max(bottoms, default=0)) + 2

    def _samples(self, width: int) -> Iterator[tuple[KeyEntry, QRectF]]:
        x = y = 0.0
        for entry in self.entries:
            wide = 80 if entry.ramp else 14 if isinstance(entry.shape, Mark) else 22
            sample = self.px(wide) if entry.ramp or entry.colour else 0
            lead = self.measure(f"{entry.before} ") * bool(entry.before)
            whole = lead + sample + self.measure(f" {entry.text}")
            if x and x + whole > width:
                x, y = 0, y + self.line
            yield entry, QRectF(x + lead, y + 1, sample, self.line)
            x += whole + self.px(16)

    def draw(self, painter: QPainter) -> None:
        for entry, box in self._samples(self.width()):
            lead = self.measure(f"{entry.before} ")
            self.write(painter, box.adjusted(-lead, 0, 0, 0), entry.before)
            left = box.right() + self.measure(" ") * bool(box.width())
            self.write(painter, QRectF(left, box.y(), self.width() - left, self.line), entry.text)
            self._draw_sample(painter, entry, box)

    def _draw_sample(self, painter: QPainter, entry: KeyEntry, box: QRectF) -> None:
        patch, middle = box.adjusted(1, self.px(2), 0, -self.px(2)), box.center().y()
        painter.setPen(stroke(self.theme.border, 1))
        if entry.ramp:
            blend = QLinearGradient(patch.topLeft(), patch.topRight())
            blend.setStops([(share, entry.ramp(share)) for share in (0.0, 0.5, 1.0)])
            painter.setBrush(blend)
            painter.drawRect(patch)
        elif entry.colour and isinstance(entry.shape, Mark):
            self.mark(painter, entry.shape, box.center(), self.px(14), entry.colour)
        elif entry.colour and isinstance(entry.shape, Qt.PenStyle):
            painter.setPen(stroke(entry.colour, self.px(2), entry.shape))
            painter.drawLine(QPointF(box.left(), middle), QPointF(box.right(), middle))
        elif entry.colour:
            painter.setBrush(QColor(entry.colour))
            painter.drawRect(patch)
