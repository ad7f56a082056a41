"""How many have one allele at each position, with time running down, and the losses that matter."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from gadesk.analysis.gene_pool import GenePool
from gadesk.analysis.losses import Loss
from gadesk.engine.birth import Source
from gadesk.engine.genomes import Genome
from gadesk.figures.ticks import round_ticks
from gadesk.gui.ancestry.figure import Mark, gene_colour, stroke
from gadesk.gui.ancestry.gene_columns import GeneColumns
from gadesk.gui.theme.appearance import Appearance, mix
from gadesk.gui.widgets.controls import CENTRE, RIGHT

MOST_ROWS = 400
MOST_COUNTED_ROWS = 8
SHADES = 64


class HeatMap(GeneColumns):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__("Allele frequency by position and generation", appearance)
        self._pool: GenePool | None = None
        self._name, self._image = "", QImage()
        self.losses: list[Loss] = []
        self.most = 1  # The count that gets the strongest shade.

    def shade(self, share: float) -> QColor:
        """Even one carrier is clearly more than none, which is left blank."""
        return mix(self.theme.card, gene_colour(self.theme), 0.14 + 0.76 * share)

    def show_pool(
        self, pool: GenePool, losses: list[Loss], genome: Genome, name: str, position: int
    ) -> None:
        self._pool, self.losses, self._name = pool, losses, name
        self.genome, self.position = genome, position
        axis = self.measure(f"{len(pool.counts):,}") + 1.5 * self.line
        self.margins = max(self.measure(name, bold=True), axis) + self.px(12), self.px(10)
        self.most = max(int(pool.counts.max()), 2)
        self._image = self._heat(pool)
        self.update()

    def _heat(self, pool: GenePool) -> QImage:
        generations, length = pool.counts.shape
        starts = np.unique(np.linspace(0, generations, MOST_ROWS, endpoint=False).astype(int))
        sizes = np.diff(starts, append=generations)[:, None]
        shares = np.add.reduceat(pool.counts, starts, dtype=float) / sizes / self.most
        ramp = [QColor(self.theme.card), *map(self.shade, np.linspace(0, 1, SHADES))]
        colours = np.array([each.rgb() for each in ramp], np.uint32)
        pixels = colours[np.ceil(shares * SHADES).astype(int)]
        if self.appearance.printing:  # Viewers of PDF and SVG would blur a small image.
            pixels = pixels.repeat(-(-800 // len(pixels)), 0).repeat(-(-1_600 // length), 1)
        height, width = pixels.shape
        return QImage(pixels.tobytes(), width, height, QImage.Format.Format_RGB32).copy()

    @property
    def area(self) -> QRectF:
        assert self.genome is not None
        top = self.heading_height + self.px(10)
        height = max(self.height() - top - self.px(10), 1)
        return QRectF(self.margins[0], top, self.genome.length * self.pitch, height)

    def place(self, position: int, generation: float) -> QPointF:
        assert self._pool is not None
        down = (generation + 0.5) / len(self._pool.counts) * self.area.height()
        return QPointF(self.cell(position).center().x(), self.area.top() + down)

    def draw(self, painter: QPainter) -> None:
        if self._pool is None:
            return
        pool, area = self._pool, self.area
        tints = [QColor(self.theme.plain)] * len(pool.alleles)
        self.draw_genes(painter, self._name, pool.alleles, tints)
        if len(pool.counts) == 1:
            self._draw_bars(painter, pool)
        else:
            painter.drawImage(area, self._image)
            self._draw_generations(painter, len(pool.counts) - 1)
            self._draw_counts(painter, pool)
        if self.pitch >= 12:
            painter.setPen(stroke(self.theme.card, 1))
            for x in area.left() + self.pitch * np.arange(1, len(pool.alleles)):
                painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
        self.draw_choice(painter, area.bottom())
        for loss in self.losses:
            self._draw_loss(painter, loss)

    def _draw_generations(self, painter: QPainter, last: int) -> None:
        area, line = self.area, self.line
        ticks = round_ticks(0, last, area.height() / (1.8 * line), whole=True)
        now = self.place(0, last).y()
        for number in [*(n for n in ticks if now - self.place(0, n).y() >= line), last]:
            box = self.beside(self.place(0, number).y() - line / 2, line)
            colour = self.theme.ink if number == last else self.theme.faint
            self.write(painter, box, f"{number:,.0f}", RIGHT, colour, bold=number == last)
        self._name_axis(painter, "generation")

    def _name_axis(self, painter: QPainter, name: str) -> None:
        painter.save()
        painter.translate(2, self.area.bottom())
        painter.rotate(-90)
        box = QRectF(0, 0, self.area.height(), self.line)
        self.write(painter, box, name, CENTRE, self.theme.faint)
        painter.restore()

    def _draw_counts(self, painter: QPainter, pool: GenePool) -> None:
        """While there are few generations, each cell has room to say what its shade means."""
        height = self.area.height() / len(pool.counts)
        crowded = len(pool.counts) > MOST_COUNTED_ROWS or height < self.line
        if crowded or self.measure(str(pool.population)) + 4 > self.pitch:
            return
        for (generation, position), carriers in np.ndenumerate(pool.counts):
            box = QRectF(0, 0, self.pitch, height)
            box.moveCenter(self.place(position, generation))
            ink = self.theme.ink_on(self.shade(carriers / self.most))
            self.write(painter, box, str(carriers), CENTRE, ink)

    def _draw_bars(self, painter: QPainter, pool: GenePool) -> None:
        """The founders alone have no history to map."""
        area, counted = self.area, self.measure(str(pool.population)) + 4 <= self.pitch
        painter.fillRect(area, self.theme.well)
        for position, carriers in enumerate(pool.counts[0].tolist()):
            share, left = carriers / self.most, self.cell(position).left()
            height = share * (area.height() - self.line)
            bar = QRectF(left, area.bottom() - height, self.pitch, height)
            painter.fillRect(bar, self.shade(carriers / self.most))
            if counted:
                above = QRectF(left, bar.top() - self.line, self.pitch, self.line)
                self.write(painter, above, str(carriers), CENTRE)
        self._name_axis(painter, "founders that have it")

    def _draw_loss(self, painter: QPainter, loss: Loss) -> None:
        size = min(max(0.8 * self.pitch, self.px(7)), self.px(20))
        start = self.place(loss.position, loss.since)
        if loss.until is not None:
            end = self.place(loss.position, loss.until)
            painter.setPen(stroke(self.theme.faint, self.px(1), Qt.PenStyle.DashLine))
            painter.drawLine(start, end)
            back = gene_colour(self.theme, Source.MUTATION)
            self.mark(painter, Mark.RING, start, 0.6 * size, self.theme.faint)
            self.mark(painter, Mark.DIAMOND, end, 1.1 * size, back)
        else:
            self.mark(painter, Mark.CROSS, start, size, self.theme.danger)
