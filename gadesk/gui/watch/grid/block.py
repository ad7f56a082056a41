"""One block of the grid: rows of genes, with a label on the left and notes on the right."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFontMetrics,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QScrollBar

from gadesk.analysis.schemata import Schema
from gadesk.engine.arrays import Flags, Genes
from gadesk.gui.painting.genes import GenePainter, colour_table, marked_wrong
from gadesk.gui.theme.appearance import Appearance, TextSize, mix, sized
from gadesk.gui.watch.grid.accessibility import overview, reading
from gadesk.gui.watch.grid.mouse_wheel import Turning, is_sideways
from gadesk.gui.widgets.canvas import Canvas
from gadesk.gui.widgets.controls import LEFT, RIGHT, keep_keys
from gadesk.gui.widgets.spotlight import Spotlight
from gadesk.presenters.pictures import Pointed
from gadesk.presenters.steps import islands
from gadesk.presenters.views.grid_rows import GridRows, Tint
from gadesk.session.frame import Individual

SMALLEST_CELL = 6  # Below this many pixels, genes are drawn as an image.
MOST_RINGS = 150
SCROLL_BAR = 10
TEXT_SHARE = 0.76  # Of a row's height.
ROW_KEYS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def row_for(text_size: int) -> int:
    """The thinnest row that can hold text of this size."""
    return math.ceil(text_size * 1.1 + 1)


@dataclass(frozen=True)
class Columns:
    """Shared by every block, so that a gene falls straight down."""

    genes: GenePainter
    left: float
    cell: float
    shown: slice
    text_size: int  # The largest at which every gene fits its cell.
    value_width: float
    secret: Genes | None  # Once it is revealed.

    @property
    def right(self) -> float:
        return self.x(self.shown.stop)

    def x(self, position: float) -> float:
        return float(self.left + (position - self.shown.start) * self.cell)


class Block(Canvas):
    sheet: GridRows | None = None
    columns: Columns
    gene_clicked = Signal(int, int)  # A row and a position.

    def __init__(self, name: str, appearance: Appearance, spotlight: Spotlight) -> None:
        super().__init__(name, appearance, spotlight)
        self.pitch = 1.0
        self.header = 0
        self.differing: set[int] = set()  # Rows that are not as they are in another branch.
        self.bar = QScrollBar(Qt.Orientation.Vertical, self)
        self.bar.setAccessibleName(f"Scroll {name.lower()}")
        self.bar.hide()
        self.bar.valueChanged.connect(self.redraw)
        self._scrolling = Turning(notches_a_page=4)
        self._reached = 0  # The row that the arrow keys are at.
        keep_keys(self, *ROW_KEYS)

    def arrange(self, sheet: GridRows, columns: Columns, pitch: float, header: int) -> None:
        self.sheet, self.columns, self.pitch, self.header = sheet, columns, pitch, header
        fits = max(int((self.height() - header) / pitch + 1e-6), 1)
        self.bar.setRange(0, max(len(sheet) - fits, 0))
        self.bar.setPageStep(fits)
        self.bar.setVisible(len(sheet) > fits)
        self.bar.setGeometry(self.width() - SCROLL_BAR, header, SCROLL_BAR, self.height() - header)
        self._reach(self._reached)

    def _reach(self, row: int) -> None:
        if (sheet := self.sheet) is None:
            return
        self._reached = max(min(row, len(sheet) - 1), 0)
        said = [reading(sheet, self._reached)] if self.hasFocus() and len(sheet) else []
        self.setAccessibleDescription(". ".join(filter(None, [*said, overview(sheet)])))
        self.update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._reach(self._reached if self._reached in self.rows else self.rows.start)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._reach(self._reached)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (way := ROW_KEYS.get(Qt.Key(event.key()))) and self.sheet:
            self._reach(self._reached + way)
            self.follow(self._reached)
            self.spotlight.pin(self.sheet.individual(self._reached))
        else:
            event.ignore()

    def follow(self, row: int, other: int | None = None) -> None:
        """Bring a row into view, and another with it if both fit."""
        page = self.bar.pageStep()
        other = other if other is not None and abs(other - row) < page else row
        if row not in self.rows or other not in self.rows:
            self.bar.setValue((row + other - page) // 2 + 1)

    @property
    def rows(self) -> range:
        count = len(self.sheet) if self.sheet is not None else 0
        return range(self.bar.value(), min(self.bar.value() + self.bar.pageStep(), count))

    def top(self, row: int) -> float:
        return self.header + (row - self.bar.value()) * self.pitch

    def box(self, row: int, position: int) -> QRectF:
        return QRectF(self.columns.x(position), self.top(row), self.columns.cell, self.pitch)

    def strip(self, row: int) -> QRectF:
        left = self.columns.left
        return QRectF(left, self.top(row), self.columns.right - left, self.pitch)

    def individual_at(self, point: QPointF) -> Individual | None:
        for row in self.rows:
            if self.sheet is not None and 0 <= point.y() - self.top(row) < self.pitch:
                return self.sheet.individual(row)
        return None

    def pointed_at(self, point: QPointF) -> Pointed:
        individual, x = self.individual_at(point), point.x()
        if not (individual and self.columns.left <= x < self.columns.right):
            return Pointed(individual)
        return Pointed(
            individual, self.columns.shown.start + int((x - self.columns.left) / self.columns.cell)
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        individual, position, _ = self.pointed_at(event.position())
        if individual and position is not None:
            self.gene_clicked.emit(individual.row, position)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() or is_sideways(event) or not self.bar.maximum():
            event.ignore()
        else:
            self.bar.setValue(self.bar.value() - self._scrolling.steps(event, self.bar.pageStep()))

    @property
    def row_text_size(self) -> int:
        """0 when rows are too thin for text."""
        size = min(int(self.pitch * TEXT_SHARE), self.appearance.size(TextSize.LARGE))
        floors = (self.appearance.legible, self.appearance.smallest)
        return next((max(size, floor) for floor in floors if self.pitch >= row_for(floor)), 0)

    @property
    def gene_text_size(self) -> int:
        size = min(self.row_text_size, self.columns.text_size)
        return size if size >= self.appearance.smallest else 0

    def draw(self, painter: QPainter) -> None:
        if self.sheet is None:
            return
        self._draw_header(painter, self.sheet)
        if self.rows:
            self._draw_genes(painter, self.sheet)
            self._draw_bars(painter, self.sheet)
            self._draw_differences(painter)
            self._draw_islands(painter, self.sheet)
            lit = self.sheet.rows_of(self.spotlight.lit) if self.spotlight.lit else []
            self._draw_labels(painter, self.sheet, lit)
            self._draw_outlines(painter, self.sheet, lit)
        if self.hasFocus():
            self._draw_focus(painter)

    def _draw_focus(self, painter: QPainter) -> None:
        painter.setPen(QPen(QColor(self.appearance.theme.ink), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5))
        if self._reached in self.rows:
            painter.drawRect(self.strip(self._reached).adjusted(-3.5, -1.5, 2.5, 1.5))

    def _note_boxes(self, count: int, top: float, height: float) -> list[QRectF]:
        left, right = self.columns.right + self.appearance.px(8), self.width() - SCROLL_BAR - 2
        if count == 1:
            return [QRectF(left, top, right - left, height)]
        split = left + self.columns.value_width + self.appearance.px(8)
        first = QRectF(left, top, self.columns.value_width, height)
        return [first, QRectF(split, top, right - split, height)]

    def _draw_header(self, painter: QPainter, sheet: GridRows) -> None:
        if not self.header:
            return
        theme = self.appearance.theme
        painter.setFont(self.appearance.font(TextSize.BODY, bold=True))
        painter.setPen(QColor(theme.ink))
        line = QRectF(6, 0, self.columns.right - 6, self.header)
        line.setLeft(line.left() + painter.fontMetrics().horizontalAdvance(sheet.title) + 12)
        painter.drawText(QRectF(6, 0, self.width(), self.header), LEFT, sheet.title)
        painter.setFont(self.appearance.font(TextSize.SMALL))
        painter.setPen(QColor(theme.faint))
        if self.bar.maximum():
            rows = self.rows
            painter.drawText(line, LEFT, f"{rows.start + 1:,}–{rows.stop:,} of {len(sheet):,}")
        elif sheet.key:
            painter.drawText(line, LEFT, sheet.key)
        boxes = self._note_boxes(len(sheet.headings), 0, self.header)
        for box, heading in zip(boxes, sheet.headings, strict=False):
            painter.drawText(box, LEFT, heading)

    def _draw_genes(self, painter: QPainter, sheet: GridRows) -> None:
        rows, columns, theme = self.rows, self.columns, self.appearance.theme
        cells = sheet.cells(rows.start, rows.stop)
        genes, secret = cells.genes[:, columns.shown], columns.secret
        wanted = None if secret is None else secret[columns.shown]
        tints, wrong = marked_wrong(genes, cells.tints[:, columns.shown], wanted)
        if min(self.pitch, columns.cell) >= SMALLEST_CELL:
            self._draw_cells(painter, genes, tints)
            self._strike_out(painter, wrong)
        elif self.pitch >= SMALLEST_CELL:
            image = columns.genes.image(genes, tints, columns.shown, theme)
            for index, row in enumerate(rows):
                area = self.strip(row).adjusted(0, 0, 0, -1)
                self._draw_image(painter, area, image.copy(0, index, image.width(), 1))
        else:
            area = self.strip(rows.start).united(self.strip(rows[-1]))
            self._draw_image(painter, area, columns.genes.image(genes, tints, columns.shown, theme))
        self._draw_marks(painter, tints)
        if (schema := self.spotlight.schema) and sheet.is_population:
            self._draw_schema(
                painter, schema, schema.members(cells.genes), tints[:, 0] != Tint.EMPTY
            )

    def _draw_schema(self, painter: QPainter, schema: Schema, members: Flags, born: Flags) -> None:
        """Fade the rows that are not members, and frame the fixed positions."""
        theme, veil = self.appearance.theme, QColor(self.appearance.theme.card)
        veil.setAlphaF(0.78)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for index in np.flatnonzero(born & ~members).tolist():
            painter.fillRect(self.strip(self.rows[index]), veil)
        painter.setPen(QPen(QColor(theme.changed), 3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for position in schema.fixed:
            if self.columns.shown.start <= position < self.columns.shown.stop:
                painter.drawRect(
                    self.box(self.rows[0], position).united(self.box(self.rows[-1], position))
                )

    def _draw_image(self, painter: QPainter, area: QRectF, image: QImage) -> None:
        # Viewers of PDF and SVG would blur a small image as they enlarged it.
        painter.drawImage(
            area, image.scaled((area.size() * 2).toSize()) if self.appearance.printing else image
        )

    def _draw_cells(self, painter: QPainter, genes: np.ndarray, tints: np.ndarray) -> None:
        columns, theme, size = self.columns, self.appearance.theme, self.gene_text_size
        table, text_of = colour_table(theme), columns.genes.genome.gene_text
        inks = {tint: QColor(theme.ink) for tint in Tint} | {Tint.UNUSED: QColor(theme.faint)}
        painter.setFont(sized(size or 1))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        shades = columns.genes.shades(genes, columns.shown).tolist()
        for row, *line in zip(self.rows, genes.tolist(), tints.tolist(), shades, strict=True):
            if line[1][0] == Tint.EMPTY:
                painter.fillRect(self.strip(row).adjusted(0, 0, -1, -1), QColor(theme.well))
                continue
            for position, (gene, tint, shade) in enumerate(
                zip(*line, strict=True), columns.shown.start
            ):
                box = self.box(row, position).adjusted(0, 0, -1, -1)
                if tint == Tint.COVERED:
                    columns.genes.cover(painter, box, theme, size > 0)
                else:
                    text = text_of(gene) if size else ""
                    columns.genes.cell(painter, box, table[tint], shade, text, inks[tint])

    def _strike_out(self, painter: QPainter, wrong: Flags) -> None:
        """A wrong gene is also underlined, since it may have a parent's colour."""
        painter.setPen(QPen(QColor(self.appearance.theme.card), 1))
        painter.setBrush(QColor(self.appearance.theme.danger))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        first_row, first, thick = self.rows.start, self.columns.shown.start, max(self.pitch // 7, 2)
        boxes = (self.box(first_row + row, first + at) for row, at in np.argwhere(wrong).tolist())
        painter.drawRects([box.adjusted(-1, self.pitch - thick - 2, -1, -1) for box in boxes])

    def _draw_marks(self, painter: QPainter, tints: np.ndarray) -> None:
        """Colour is never the only cue: a ring for a mutation, a corner for a blend or repair."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        first_row, first = self.rows.start, self.columns.shown.start
        roomy = min(self.pitch, self.columns.cell) >= SMALLEST_CELL
        mutated = np.argwhere(tints == Tint.MUTATION)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        colour = self.appearance.theme.ink if roomy else self.appearance.theme.mutation
        painter.setPen(QPen(QColor(colour), 1.5))
        for row, position in mutated.tolist() if roomy or len(mutated) <= MOST_RINGS else ():
            box = self.box(first_row + row, first + position).adjusted(0, 0, -1, -1)
            box = box if roomy else box.adjusted(-2, -2, 3, 3)
            radius = min(box.width(), box.height()) / 2
            painter.drawRoundedRect(box, radius, radius)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self.appearance.theme.tint(Tint.MADE))
        side = min(self.pitch, self.columns.cell) / 3
        for row, position in np.argwhere(tints == Tint.MADE).tolist() if roomy else ():
            corner = self.box(first_row + row, first + position).topLeft()
            painter.drawPolygon([corner, corner + QPointF(side, 0), corner + QPointF(0, side)])

    def _draw_bars(self, painter: QPainter, sheet: GridRows) -> None:
        if (bars := sheet.bars()) is None:
            return
        theme, left = self.appearance.theme, self._note_boxes(2, 0, 0)[0].left() - 2
        gap, width = int(self.pitch >= SMALLEST_CELL), self.columns.value_width + 4
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        shades, lengths, chips = sheet.shades().tolist(), bars.tolist(), self.row_text_size
        first, pitch = self.top(0), self.pitch
        for row in self.rows:
            # Under its value, a bar is a whole chip, so that the text has one colour behind it.
            length = width if chips else max(width * lengths[row], 2)
            box = QRectF(left, first + row * pitch, length, pitch - gap)
            painter.fillRect(box, theme.fitness(shades[row]))

    def _draw_differences(self, painter: QPainter) -> None:
        for row in self.differing.intersection(self.rows):
            band = QRectF(0, self.top(row), self.columns.left - 2, self.pitch - (self.pitch > 3))
            painter.fillRect(
                band, mix(self.appearance.theme.card, self.appearance.theme.changed, 0.55)
            )

    def _draw_islands(self, painter: QPainter, sheet: GridRows) -> None:
        """A stripe in each one's colour beside its rows, and a line between neighbours."""
        size, rows, left = len(sheet) // sheet.islands, self.rows, self.columns.left
        for island in range(rows.start // size, rows[-1] // size + 1) if sheet.islands > 1 else ():
            top = self.top(max(island * size, rows.start))
            bottom = self.top(min((island + 1) * size, rows.stop))
            colour = QColor(islands.colour(island))
            painter.fillRect(QRectF(1, top, self.appearance.px(5), bottom - top - 1), colour)
            if island * size >= rows.start:
                painter.fillRect(QRectF(left, top - 1, self.columns.right - left, 2), colour)

    def _labelled_rows(self, sheet: GridRows, lit: list[int], height: float) -> dict[int, float]:
        """The rows that get text, each with its text's top. Thin rows get it only where it fits."""
        if self.row_text_size:
            return {row: self.top(row) for row in self.rows}
        placed: dict[int, float] = {}
        lowest = min(self.top(self.rows.stop), self.height()) - height
        for row in (*lit, *sheet.landmarks(), self.rows[0], self.rows[-1]):
            wanted = min(max(self.top(row) + (self.pitch - height) / 2, self.header), lowest)
            # An important row's label may move aside by a line; its outline shows the true place.
            nudges = (0, height, -height) if row in (*lit, *sheet.landmarks()) else (0,)
            for top in (wanted + nudge for nudge in nudges if row in self.rows):
                free = all(abs(top - other) >= height - 0.5 for other in placed.values())
                if free and row not in placed and self.header <= top <= lowest:
                    placed[row] = top
        return placed

    def _draw_labels(self, painter: QPainter, sheet: GridRows, lit: list[int]) -> None:
        theme, appearance = self.appearance.theme, self.appearance
        size = min(self.row_text_size, appearance.size(TextSize.BODY)) or appearance.size(
            TextSize.SMALL
        )
        plain, bold = sized(size), sized(size, bold=True)
        height = self.pitch if self.row_text_size else size + 3
        metrics = QFontMetrics(plain)
        flags = Qt.TextFlag.TextDontClip
        shades = sheet.shades() if self.row_text_size and sheet.bars() is not None else None
        for row, top in self._labelled_rows(sheet, lit, height).items():
            label = sheet.label(row)
            marked = label.tint is not Tint.PLAIN
            painter.setFont(bold if marked or row in lit else plain)
            painter.setPen(theme.tint(label.tint) if marked else QColor(theme.faint))
            box = QRectF(0, top, self.columns.left - 5, height - 1)
            painter.drawText(box, RIGHT | flags, label.text)
            painter.setFont(plain)
            notes = sheet.notes(row)
            inks = [] if shades is None else [theme.ink_on(theme.fitness(shades[row]))]
            for box, note in zip(self._note_boxes(len(notes), top, height - 1), notes, strict=True):
                painter.setPen(inks.pop() if inks else QColor(theme.ink))
                note = metrics.elidedText(note, Qt.TextElideMode.ElideRight, int(box.width()) + 6)
                if note and not self.row_text_size:  # Or thin bars would seem to strike it out.
                    under = QRectF(box.left() - 2, top, metrics.horizontalAdvance(note) + 4, height)
                    painter.fillRect(under, QColor(theme.card))
                painter.drawText(box, LEFT | flags, note)

    def _draw_outlines(self, painter: QPainter, sheet: GridRows, lit: list[int]) -> None:
        theme = self.appearance.theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        outlines = [
            (row, QPen(theme.tint(sheet.label(row).tint), 1.5))
            for row in sheet.landmarks()
            if sheet.outlines_current or not self.row_text_size
        ]
        if self.spotlight.lit:
            kin = QPen(QColor(theme.accent), 1.5, Qt.PenStyle.DashLine)
            outlines += [(row, kin) for row in sheet.kin_of(self.spotlight.lit)]
        outlines += [(row, QPen(QColor(theme.accent), 2.5)) for row in lit]
        for row, pen in outlines:
            if row in self.rows:
                painter.setPen(pen)
                painter.drawRoundedRect(self.strip(row).adjusted(-2, -1, 1, 0.5), 2, 2)
