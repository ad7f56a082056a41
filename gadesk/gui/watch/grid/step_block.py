"""The middle block of the grid: the mating or mutation in hand, with its cuts and moves."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gadesk.figures.survivor_chart import SurvivorChart
from gadesk.gui.painting.genes import thread
from gadesk.gui.painting.shape_painter import paint, rect_of, window_font
from gadesk.gui.theme.appearance import Appearance, TextSize
from gadesk.gui.watch.grid.block import SMALLEST_CELL, Block
from gadesk.gui.widgets.controls import CENTRE
from gadesk.gui.widgets.motion import Motion
from gadesk.gui.widgets.spotlight import Spotlight
from gadesk.presenters.views.grid_rows import MATE_TINTS, Tint
from gadesk.presenters.views.step_rows import StepGridRows, StepRows
from gadesk.session.cursor import Stage
from gadesk.session.frame import Individual


class StepBlock(Block):
    sheet: StepGridRows | None

    def __init__(self, appearance: Appearance, spotlight: Spotlight) -> None:
        super().__init__("The step in hand", appearance, spotlight)
        self.motion = Motion(self)
        self.guided = False  # A lesson says what to press.

    def top(self, row: int) -> float:
        """The result sits apart from what it is made of: under it, or between its parents."""
        assert self.sheet is not None
        bottom = self.height() - self.pitch - 6
        if self.sheet.step.between:
            return (self.header, bottom, (self.header + bottom) / 2)[row]
        return bottom if row and row == len(self.sheet) - 1 else super().top(row)

    def box(self, row: int, position: int) -> QRectF:
        """While the view is in motion, the result's genes travel from where they were copied."""
        assert self.sheet is not None
        box = super().box(row, position)
        working = self.sheet.step
        left = 1 - self.motion.progress
        if left and row == len(self.sheet) - 1 and working.source_lines is not None:
            assert working.source_positions is not None
            source = super().box(working.source_lines[position], working.source_positions[position])
            box.translate((source.topLeft() - box.topLeft()) * left)
        return box

    @property
    def chart(self) -> SurvivorChart | None:
        if self.sheet is None or not (standings := self.sheet.step.standings):
            return None
        box = rect_of(QRectF(self.rect())).inset(10, self.header, 10, 5)
        return SurvivorChart(standings, box, window_font(self.appearance.size(TextSize.SMALL)))

    def individual_at(self, point: QPointF) -> Individual | None:
        if chart := self.chart:
            return chart.individual_at(point.x(), point.y())
        return super().individual_at(point)

    def draw(self, painter: QPainter) -> None:
        if self.sheet is None:
            return
        theme, working = self.appearance.theme, self.sheet.step
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.border))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        self._draw_moves(painter, self.sheet)
        super().draw(painter)
        if chart := self.chart:
            paint(painter, chart.shapes(self.spotlight.lit), theme)
        self._draw_cuts(painter, working)
        self._draw_mask(painter, working)
        self._draw_pulse(painter, working)
        prompts = self.sheet.frame.stage is Stage.EVALUATE
        if working.hint and not self.appearance.printing and not (prompts and self.guided):
            painter.setFont(self.appearance.font(TextSize.BODY))
            painter.setPen(QColor(theme.faint))
            area = QRectF(self.rect()).adjusted(8, self.header / 2, -8, 0)
            painter.drawText(area, CENTRE | Qt.TextFlag.TextWordWrap, working.hint)

    def _gap(self, working: StepRows) -> tuple[float, float]:
        last = len(working.lines) - 1
        return self.top(last - 1) + self.pitch, self.top(last)

    def _draw_moves(self, painter: QPainter, sheet: StepGridRows) -> None:
        """A thread from where each gene that changed place was to where it is."""
        working, columns, last = sheet.step, self.columns, len(sheet) - 1
        if (sources := working.source_positions) is None:
            return
        tints = sheet.cells(last, last + 1).tints[0]
        moved = np.flatnonzero(sources != np.arange(len(sources)))
        painter.save()
        painter.setClipRect(QRectF(columns.left, 0, columns.right - columns.left, self.height()))
        for position in moved[:: math.ceil(SMALLEST_CELL / columns.cell)].tolist():
            line = last - 1 if working.source_lines is None else working.source_lines[position]
            ends = Block.box(self, line, sources[position]), Block.box(self, last, position)
            colour = self.appearance.theme.tint(Tint(tints[position]))
            painter.strokePath(thread(*ends), QPen(colour, 1.2))
        painter.restore()

    def _draw_cuts(self, painter: QPainter, working: StepRows) -> None:
        shown, ink = self.columns.shown, QColor(self.appearance.theme.ink)
        painter.setFont(self.appearance.font(TextSize.BODY, bold=True))
        taken = 12.0 + painter.fontMetrics().horizontalAdvance(working.title)
        painter.setFont(self.appearance.font(TextSize.SMALL))
        width = painter.fontMetrics().horizontalAdvance("cut") + 4
        for cut in working.cuts:
            if shown.start <= cut <= shown.stop:
                x = self.columns.x(cut) - 0.5
                line = QLineF(x, self.header - 3, x, self.height() - 3)
                painter.setPen(QPen(QColor(self.appearance.theme.card), 3))
                painter.drawLine(line)
                painter.setPen(QPen(ink, 2, Qt.PenStyle.DashLine))
                painter.drawLine(line)
                if x - width / 2 >= taken:
                    painter.drawText(QRectF(x - width / 2, 0, width, self.header), CENTRE, "cut")
                    taken = x + width / 2

    def _draw_mask(self, painter: QPainter, working: StepRows) -> None:
        if not working.mask:
            return
        upper, lower = self._gap(working)
        painter.setFont(self.appearance.font(TextSize.TINY, bold=True))
        fits = painter.fontMetrics().horizontalAdvance("A") <= self.columns.cell
        for position in range(self.columns.shown.start, self.columns.shown.stop):
            side = working.mask[position]
            colour = self.appearance.theme.tint(MATE_TINTS[side == "B"])
            box = QRectF(self.columns.x(position), upper, self.columns.cell, lower - upper - 1)
            if fits:
                painter.setPen(colour)
                painter.drawText(box, CENTRE | Qt.TextFlag.TextDontClip, side)
            else:
                box.setHeight(box.height() / 2 - 1)
                painter.fillRect(box.translated(0, box.height() * (side == "B") + 1), colour)

    def _draw_pulse(self, painter: QPainter, working: StepRows) -> None:
        progress = self.motion.progress
        if progress == 1:
            return
        colour = self.appearance.theme.tint(Tint.MUTATION)
        colour.setAlphaF(1 - progress)
        painter.setPen(QPen(colour, 3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        radius = self.pitch * (0.5 + progress)
        for position in {*working.pulse[:1], *working.pulse[-1:]}:
            painter.drawEllipse(self.box(len(working.lines) - 1, position).center(), radius, radius)
