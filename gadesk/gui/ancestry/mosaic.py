"""An individual's genes, and under them a lane for each founder or mutation that gave some."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from gadesk.analysis.ancestry import Lineage
from gadesk.engine.birth import Source
from gadesk.engine.genomes import Genome
from gadesk.gui.ancestry.figure import gene_colour
from gadesk.gui.ancestry.gene_columns import GeneColumns
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import RIGHT
from gadesk.presenters.ancestry.gene_origins import Lane, lanes
from gadesk.presenters.words import count, parent


class Mosaic(GeneColumns):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__("The individual's genes, by origin", appearance)
        self._lineage: Lineage | None = None
        self.lanes: list[Lane] = []

    def show_lineage(self, lineage: Lineage, genome: Genome, position: int) -> None:
        self._lineage, self.genome, self.position = lineage, genome, position
        self.lanes = lanes(lineage, 4 if self.appearance.enlarged else 7)
        names = ["from mutation", *(f"from {lane.name}" for lane in self.lanes)]
        self.margins = (
            max(self.measure(name, bold=True) for name in names) + self.px(12),
            self.measure(count(genome.length, genome.noun)) + self.px(12),
        )
        self.setFixedHeight(round(self._top_of(len(self.lanes))) + self.px(4))
        self.update()

    def _top_of(self, lane: int) -> float:
        return self.heading_height + self.px(4) + lane * self.line

    def draw(self, painter: QPainter) -> None:
        if self._lineage is None:
            return
        lineage = self._lineage
        tints = [gene_colour(self.theme, Source(each)) for each in lineage.sources]
        self.draw_genes(painter, parent(lineage.row), lineage.genes, tints)
        for index, lane in enumerate(self.lanes):
            self._draw_lane(painter, lane, self._top_of(index))
        self.draw_choice(painter, self._top_of(len(self.lanes)) + 1)

    def _draw_lane(self, painter: QPainter, lane: Lane, top: float) -> None:
        assert self.genome is not None
        bold, inset = bool(lane.genes[self.position]), self.px(2)
        self.write(painter, self.beside(top, self.line), f"from {lane.name}", RIGHT, bold=bold)
        left, width = self.margins[0], self.genome.length * self.pitch
        total = QRectF(left + width + self.px(8), top, self.margins[1], self.line)
        genes = count(lane.genes.sum(), self.genome.noun)
        self.write(painter, total, genes, colour=self.theme.faint)
        track = QRectF(left, top + inset, width, self.line - 2 * inset)
        painter.fillRect(track, self.theme.well)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(gene_colour(self.theme, lane.source))
        edges = np.flatnonzero(np.diff(lane.genes, prepend=False, append=False))
        for start, stop in edges.reshape(-1, 2).tolist():
            x, wide = left + start * self.pitch, (stop - start) * self.pitch
            painter.drawRoundedRect(QRectF(x, track.y(), wide, track.height()), inset, inset)
