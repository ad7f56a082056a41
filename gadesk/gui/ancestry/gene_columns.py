"""The base of pictures with a column for each gene, under a numbered row of the genes."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QMouseEvent, QPainter

from gadesk.engine.arrays import Genes
from gadesk.engine.genomes import Bits, Genome
from gadesk.figures.ticks import round_ticks
from gadesk.gui.ancestry.figure import Figure, stroke
from gadesk.gui.theme.appearance import Appearance, mix
from gadesk.gui.widgets.controls import CENTRE, RIGHT


class GeneColumns(Figure):
    chosen = Signal(int)
    entered = Signal()

    def __init__(self, name: str, appearance: Appearance) -> None:
        super().__init__(name, appearance)
        self.genome: Genome | None = None
        self.position = 0
        self.margins = 0.0, 0.0  # Left and right, for labels.
        self.take_keys()

    @property
    def heading_height(self) -> float:
        return self.line + self.px(30)

    @property
    def pitch(self) -> float:
        assert self.genome is not None
        return max(self.width() - sum(self.margins), 1) / self.genome.length

    def cell(self, position: int) -> QRectF:
        return QRectF(self.margins[0] + position * self.pitch, self.line, self.pitch, self.px(30))

    def beside(self, top: float, height: float) -> QRectF:
        """The place for a row's name."""
        return QRectF(0, top, self.margins[0] - self.px(8), height)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.genome:
            self._choose(int((event.position().x() - self.margins[0]) // self.pitch))

    def step(self, across: int, down: int) -> None:
        self._choose(self.position + across)

    def enter(self) -> None:
        self.entered.emit()

    def _choose(self, position: int) -> None:
        if self.genome:
            self.chosen.emit(min(max(position, 0), self.genome.length - 1))

    def draw_genes(self, painter: QPainter, name: str, genes: Genes, tints: list[QColor]) -> None:
        assert self.genome is not None
        theme, gap = self.theme, min(self.pitch // 8, self.px(1))
        self._draw_numbers(painter, self.genome)
        self.write(painter, self.beside(self.line, self.px(30)), name, RIGHT, bold=True)
        texts = [self.genome.gene_text(gene) for gene in genes]
        fits = self._fit_font(painter, max(texts, key=len))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, bool(gap))  # Or seams show.
        for position, (text, tint) in enumerate(zip(texts, tints, strict=True)):
            strong = text == "1" and isinstance(self.genome, Bits)
            fill = tint if strong else mix(theme.card, tint, 0.22)
            box = self.cell(position).adjusted(gap, 0, -gap, 0)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(fill)
            painter.drawRoundedRect(box, 3 * gap, 3 * gap)
            if fits:
                painter.setPen(QColor(theme.card if strong else theme.ink))
                painter.drawText(box, CENTRE | Qt.TextFlag.TextDontClip, text)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def draw_choice(self, painter: QPainter, bottom: float) -> None:
        box = self.cell(self.position)
        box.setBottom(bottom)
        painter.setPen(stroke(self.theme.ink, self.px(2)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(box, 3, 3)

    def _fit_font(self, painter: QPainter, longest: str) -> bool:
        font = self.lettering(bold=True)
        for size in range(self.px(17), self.appearance.smallest - 1, -1):
            font.setPixelSize(size)
            if QFontMetricsF(font).horizontalAdvance(longest) + 4 <= self.pitch:
                painter.setFont(font)
                return True
        return False

    def _draw_numbers(self, painter: QPainter, genome: Genome) -> None:
        room = self.measure(str(genome.length), bold=True) + self.px(6)
        most = genome.length * self.pitch / room
        numbers = {1, *map(int, round_ticks(1, genome.length, most, whole=True))}
        self.write(painter, self.beside(0, self.line), genome.noun, RIGHT, self.theme.faint)
        taken: list[int] = []
        for number in (self.position + 1, *sorted(numbers)):
            if all(abs(number - other) * self.pitch >= room for other in taken):
                box = QRectF(self.cell(number - 1).center().x() - room / 2, 0, room, self.line)
                colour = self.theme.faint if taken else self.theme.ink
                self.write(painter, box, str(number), CENTRE, colour, bold=not taken)
                taken.append(number)
