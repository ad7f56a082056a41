"""The step in hand as a few huge rows of genes: a crossover, a mutation, an elite or a contest."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPen

from gadesk.engine.arrays import Genes, Ints
from gadesk.engine.genomes import Bits, Reals
from gadesk.figures.ticks import numbered
from gadesk.gui.painting.genes import PAINTERS, colour_table, marked_wrong, thread
from gadesk.gui.present.surface import DETAIL, LABEL, NOTE, Surface, size_to_fit, text_width
from gadesk.gui.widgets.controls import CENTRE, RIGHT
from gadesk.presenters.views.grid_rows import MATE_TINTS, Tint
from gadesk.presenters.views.step_rows import StepRow, StepRows
from gadesk.presenters.views.visible_genes import gene_window
from gadesk.session.frame import Frame

LABELS = 215  # The room for them, on the left.
TALLEST_ROW, WIDEST_CELL = 150, 260
ROW_GAP, SECRET_HEIGHT, RULER_HEIGHT = 14, 52, 46
CUT_GAP, BREAK_GAP = 20, 44
SMALLEST_DIGIT = 34
MOST_ARROWS = 4
TEXT_SHADE = 26  # For genes whose value is told by their text alone.


@dataclass
class GeneRows:
    surface: Surface
    area: QRectF
    frame: Frame
    working: StepRows
    revealed: bool = False
    with_secret: bool = True

    def draw(self) -> None:
        self._lay_out_columns()
        self._lay_out_rows()
        if self._secret_top is not None:
            self._draw_secret(self._secret_top)
        self._draw_links()
        for index, line in enumerate(self.working.lines):
            self._draw_line(index, line)
        self._draw_cuts()
        self._draw_rings()
        self._draw_ruler()

    # Layout

    def _lay_out_columns(self) -> None:
        working, genome = self.working, self.frame.problem.genome
        notes = [self.frame.problem.score_name, *(line.note for line in working.lines)]
        self._notes = min(max(text_width(note, DETAIL, True) for note in notes) + 44, 280)
        room = self.area.width() - LABELS - self._notes
        texts = {
            genome.gene_text(gene) for line in working.lines for gene in line.genes[:200].tolist()
        }
        self._widest = max(texts, key=lambda text: text_width(text, LABEL, True))
        least = text_width(self._widest, SMALLEST_DIGIT, True) + (
            10 if len(self._widest) == 1 else 16
        )
        focus = working.pulse[:1] + working.pulse[-1:] or working.cuts or working.changed
        fits = genome.length * least + CUT_GAP * min(len(working.cuts), 2) <= room
        most = genome.length if fits else max(int((room - 3 * BREAK_GAP) / least), 1)
        self.shown = gene_window(genome.length, most, focus)
        gaps = [
            0
            if at == 0
            else BREAK_GAP
            if at - 1 not in self.shown
            else CUT_GAP * (at in working.cuts)
            for at in self.shown
        ]
        tail = BREAK_GAP * (self.shown[-1] < genome.length - 1)
        self._cell = min((room - sum(gaps) - tail) / len(self.shown), max(WIDEST_CELL, 1.3 * least))
        lefts = self.area.left() + LABELS + np.cumsum(gaps) + self._cell * np.arange(len(gaps))
        self._lefts = dict(zip(self.shown, lefts.tolist(), strict=True))
        self._right = lefts[-1] + self._cell + tail

    def _lay_out_rows(self) -> None:
        area, lines = self.area.adjusted(0, 0, 0, -RULER_HEIGHT), len(self.working.lines)
        has_secret = self.with_secret and self.frame.problem.secret is not None
        self._secret_top = area.top() if has_secret else None
        self._heading = QRectF(self._right, area.top(), self._notes, SECRET_HEIGHT)
        area.setTop(area.top() + SECRET_HEIGHT + 22 * has_secret)
        linked = self.working.source_positions is not None
        links = 2 if self.working.between else int(linked)
        gaps = ROW_GAP * (lines - 1 - links)
        self._height = min((area.height() - gaps) / (lines + 0.85 * links), TALLEST_ROW)
        link = min(
            (area.height() - gaps - lines * self._height) / max(links, 1), 1.2 * self._height
        )
        if self.working.between:
            self._tops = [area.top() + (self._height + link) * place for place in (0, 2, 1)]
        else:
            self._tops = [area.top() + (self._height + ROW_GAP) * place for place in range(lines)]
            self._tops[-1] += (link - ROW_GAP) * linked

    def box(self, line: int, position: int) -> QRectF:
        gap = min(self._cell / 12, 8)
        return QRectF(self._lefts[position], self._tops[line], self._cell - gap, self._height)

    # Rows

    def _draw_secret(self, top: float) -> None:
        surface, secret = self.surface, self.frame.problem.secret
        assert secret is not None
        line = QRectF(self.area.left(), top, LABELS - 26, SECRET_HEIGHT)
        surface.text(line, "secret", LABEL, surface.theme.faint, align=RIGHT)
        boxes = [
            QRectF(self._lefts[at], top, self.box(0, at).width(), SECRET_HEIGHT)
            for at in self.shown
        ]
        tints = np.full(len(secret), Tint.PLAIN if self.revealed else Tint.COVERED)
        self._draw_cells(boxes, secret, tints, LABEL)

    def _draw_line(self, index: int, line: StepRow) -> None:
        surface, theme, working = self.surface, self.surface.theme, self.working
        label = QRectF(self.area.left(), self._tops[index], LABELS - 26, self._height)
        colour = theme.ink if line.label.tint is Tint.PLAIN else theme.tint(line.label.tint)
        name = line.label.text.removeprefix("A ").removeprefix("B ")
        title, under = (line.title, name) if line.title else (name, "")
        size = size_to_fit(title, label.width(), DETAIL, True)
        surface.text(label.translated(0, -18 * bool(under)), title, size, colour, True, RIGHT)
        surface.note(label.translated(0, 22), under, RIGHT)
        note = QRectF(self._right, label.top(), self._notes, self._height)
        surface.text(
            note,
            line.note,
            size_to_fit(line.note, self._notes - 16, 48, True),
            bold=True,
            align=CENTRE,
        )
        if not index:
            surface.note(self._heading, self.frame.problem.score_name, CENTRE)
        boxes = [self.box(index, at) for at in self.shown]
        if index == len(working.lines) - 1:
            boxes = [self._falling(box, at) for box, at in zip(boxes, self.shown, strict=True)]
        self._draw_cells(boxes, line.genes, np.broadcast_to(line.tints, line.genes.shape), 64)
        for at in self.shown:
            for side, missing in ((-1, at - 1), (1, at + 1)):
                if missing not in self._lefts and (
                    missing >= 0 if side < 0 else at == self.shown[-1] < len(line.genes) - 1
                ):
                    box = self.box(index, at)
                    centre = box.center() + QPointF(side * (box.width() + BREAK_GAP + 4) / 2, 0)
                    surface.note(QRectF(centre, centre), "…", CENTRE)
        surface.offer(boxes[0].united(boxes[-1]), line.individual)

    def _falling(self, box: QRectF, position: int) -> QRectF:
        """While the stage is in motion, the result's genes travel from where they were copied."""
        working, left = self.working, 1 - self.surface.progress
        if not left or working.source_lines is None or working.source_positions is None:
            return box
        start = int(working.source_positions[position])
        source = self.box(
            working.source_lines[position], start if start in self._lefts else position
        )
        return box.translated((source.topLeft() - box.topLeft()) * left)

    def _draw_cells(self, boxes: list[QRectF], genes: Genes, tints: Ints, largest: int) -> None:
        surface, theme, genome = self.surface, self.surface.theme, self.frame.problem.genome
        painter, table = PAINTERS[genome.kind](genome, rounding=0.14), colour_table(theme)
        secret = self.frame.problem.secret if self.revealed else None
        tints, wrong = marked_wrong(genes, tints, secret)
        shades = painter.shades(genes, slice(None))
        size = size_to_fit(
            self._widest, 0.8 * boxes[0].width(), min(largest, int(0.6 * self._height)), True
        )
        surface.use_font(size, bold=True)
        for box, at in zip(boxes, self.shown, strict=True):
            tint = Tint(tints[at])
            if tint is Tint.COVERED:
                painter.cover(surface.painter, box, theme, True)
                continue
            shade = shades[at] if isinstance(genome, Bits | Reals) else TEXT_SHADE
            ink = QColor(theme.faint if tint is Tint.UNUSED else theme.ink)
            painter.cell(surface.painter, box, table[tint], shade, genome.gene_text(genes[at]), ink)
            if wrong[at]:
                foot = box.adjusted(0, box.height() - 14, 0, 0)
                surface.box(foot.adjusted(0, -3, 0, 0), theme.card, 0)
                surface.box(foot, theme.danger, 5)

    # What joins them

    def _draw_links(self) -> None:
        working, last = self.working, len(self.working.lines) - 1
        if (sources := working.source_positions) is None:
            return
        tints = np.broadcast_to(working.lines[-1].tints, sources.shape)
        moved = [at for at in self.shown if sources[at] != at]
        for at in self.shown if working.between else moved:
            line = last - 1 if working.source_lines is None else working.source_lines[at]
            if (start := int(sources[at])) in self._lefts:
                pen = QPen(self.surface.theme.tint(Tint(tints[at])), min(self._cell / 14, 5))
                self.surface.painter.strokePath(
                    thread(self.box(line, start), self.box(last, at)), pen
                )
        if working.between or moved:
            return
        if working.mask:
            for at in self.shown:
                side = working.mask[at]
                colour = self.surface.theme.tint(MATE_TINTS[side == "B"])
                self.surface.text(
                    self._gap_over(at, at), side, min(DETAIL, int(self._cell)), colour, True, CENTRE
                )
            return
        shown = [at for at in working.pulse if at in self._lefts] or self.shown
        places = {at: place for place, at in enumerate(self.shown)}
        together = groupby(
            enumerate(shown), lambda each: (tints[each[1]], places[each[1]] - each[0])
        )
        runs = [[at for _, at in run] for _, run in together]
        for run in runs if len(runs) <= MOST_ARROWS else ():
            self._draw_arrow(self._gap_over(run[0], run[-1]), Tint(tints[run[0]]))

    def _gap_over(self, first: int, last: int) -> QRectF:
        """Between the result's cells at these positions and the row above them."""
        cells = self.box(-1, first).united(self.box(-1, last))
        top = self._tops[-2] + self._height
        return QRectF(cells.left(), top, cells.width(), cells.top() - top)

    def _draw_arrow(self, gap: QRectF, tint: Tint) -> None:
        unit, centre = min(gap.height() * 0.36, 34), gap.center()
        half = [(0.24, -1), (0.24, 0.05), (0.62, 0.05), (0, 1)]
        corners = [*half, *((-x, y) for x, y in reversed(half))]
        self.surface.painter.setPen(Qt.PenStyle.NoPen)
        self.surface.painter.setBrush(self.surface.theme.tint(tint))
        self.surface.painter.drawPolygon([centre + QPointF(x, y) * unit for x, y in corners])

    def _draw_cuts(self) -> None:
        for at in self.working.cuts:
            if at in self._lefts and at - 1 in self._lefts:
                x = (self.box(0, at - 1).right() + self._lefts[at]) / 2
                line = QLineF(x, min(self._tops) - 14, x, max(self._tops) + self._height + 14)
                self.surface.line(line, self.surface.theme.ink, 5, Qt.PenStyle.DashLine)

    def _draw_rings(self) -> None:
        """Round what has just mutated, or what a switch has changed."""
        surface, working = self.surface, self.working
        for places, colour in (
            (working.pulse, surface.theme.ink),
            (working.changed, surface.theme.changed),
        ):
            visible = [at for at in places if at in self._lefts]
            swell = 5 + 30 * (1 - surface.progress)
            for _, run in groupby(enumerate(visible), lambda each: each[1] - each[0]):
                ends = [at for _, at in run]
                for line in range(len(working.lines)):
                    box = self.box(line, ends[0]).united(self.box(line, ends[-1]))
                    surface.outline(box.adjusted(-swell, -swell, swell, swell), colour, 6, 14)

    def _draw_ruler(self) -> None:
        length, working = self.frame.problem.genome.length, self.working
        room = text_width(str(length), NOTE, True)
        spoken = {*working.pulse[:1], *working.pulse[-1:], *(at - 1 for at in working.cuts[:2])}
        usual = numbered(length, self._cell, room * (1 if length <= 20 else 2.5))
        if len(self.shown) < length:
            usual = [at for at in self.shown if at - 1 not in self._lefts] + self.shown[-1:]
        taken: list[float] = []
        for at in (each for each in (*spoken, *usual) if each in self._lefts):
            box = self.box(0, at)
            if all(abs(box.left() - x) > 1.25 * room for x in taken):
                taken.append(box.left())
                under = QRectF(box.left(), max(self._tops) + self._height + 12, box.width(), 36)
                colour = None if at in spoken else self.surface.theme.faint
                self.surface.text(under, str(at + 1), NOTE, colour, at in spoken, CENTRE)
