"""One block of the grid, as a widget: it scrolls, takes keys, and speaks to a screen reader."""

import math
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.shapes import DASHED, Shape, outline
from gadesk.drawing.sizes import TextSize
from gadesk.engine.arrays import Genes
from gadesk.figures.genes.columns import GeneColumns
from gadesk.figures.genes.grid import GridFigure, GridLayout, grid_heading
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.watch.grid.accessibility import overview, reading
from gadesk.gui.watch.grid.mouse_wheel import Turning, is_sideways
from gadesk.gui.widgets.canvas import Canvas
from gadesk.gui.widgets.controls import keep_keys
from gadesk.gui.widgets.highlight import Highlight
from gadesk.presenters.views.grid_rows import GridRows

SCROLL_BAR = 10
TEXT_SHARE = 0.76  # Of a row's height.
ROW_KEYS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def row_for(text_size: int) -> int:
    """The thinnest row that can hold text of this size."""
    return math.ceil(text_size * 1.1 + 1)


@dataclass(frozen=True)
class SharedColumns:
    """What every block of a grid has in common."""

    genes: GeneColumns
    text_size: int  # The largest at which every gene fits its cell.
    value_width: float
    secret: Genes | None  # Once it is revealed.


class Block(Canvas):
    rows: GridRows | None = None
    columns: SharedColumns
    gene_clicked = Signal(int, int)  # A row and a position.

    def __init__(self, name: str, appearance: Appearance, highlight: Highlight) -> None:
        super().__init__(name, appearance, highlight)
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

    def arrange(self, rows: GridRows, columns: SharedColumns, pitch: float, header: int) -> None:
        self.rows, self.columns, self.pitch, self.header = rows, columns, pitch, header
        fits = max(int((self.height() - header) / pitch + 1e-6), 1)
        self.bar.setRange(0, max(len(rows) - fits, 0))
        self.bar.setPageStep(fits)
        self.bar.setVisible(len(rows) > fits)
        self.bar.setGeometry(self.width() - SCROLL_BAR, header, SCROLL_BAR, self.height() - header)
        self._reach(self._reached)

    @property
    def in_view(self) -> range:
        count = len(self.rows) if self.rows is not None else 0
        return range(self.bar.value(), min(self.bar.value() + self.bar.pageStep(), count))

    def follow(self, row: int, other: int | None = None) -> None:
        """Bring a row into view, and another with it if both fit."""
        page = self.bar.pageStep()
        other = other if other is not None and abs(other - row) < page else row
        if row not in self.in_view or other not in self.in_view:
            self.bar.setValue((row + other - page) // 2 + 1)

    # Keys and mouse

    def _reach(self, row: int) -> None:
        if (rows := self.rows) is None:
            return
        self._reached = max(min(row, len(rows) - 1), 0)
        said = [reading(rows, self._reached)] if self.hasFocus() and len(rows) else []
        self.setAccessibleDescription(". ".join(filter(None, [*said, overview(rows)])))
        self.redraw()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._reach(self._reached if self._reached in self.in_view else self.in_view.start)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._reach(self._reached)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (way := ROW_KEYS.get(Qt.Key(event.key()))) and self.rows:
            self._reach(self._reached + way)
            self.follow(self._reached)
            self.highlight.pin(self.rows.individual(self._reached))
        else:
            event.ignore()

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

    # The figure

    @property
    def row_text_size(self) -> int:
        """0 when rows are too thin for text."""
        sizes = self.appearance.sizes
        size = min(int(self.pitch * TEXT_SHARE), sizes.size(TextSize.LARGE))
        floors = sizes.legible, sizes.smallest
        return next((max(size, floor) for floor in floors if self.pitch >= row_for(floor)), 0)

    @property
    def gene_text_size(self) -> int:
        size = min(self.row_text_size, self.columns.text_size)
        return size if size >= self.appearance.sizes.smallest else 0

    @property
    def grid_layout(self) -> GridLayout:
        sizes, row_size, gene_size = self.appearance.sizes, self.row_text_size, self.gene_text_size
        body = sizes.font()
        return GridLayout(
            self.columns.genes,
            self.box.inset(0, self.header, SCROLL_BAR, 0),
            self.in_view,
            self.pitch,
            self.columns.value_width,
            font=body.sized(min(row_size, body.size)) if row_size else sizes.font(TextSize.SMALL),
            gene_font=body.sized(gene_size) if gene_size else None,
            thin=not row_size,
        )

    def figure(self) -> Drawing:
        if self.rows is None:
            return Drawing()
        layout, highlight = self.grid_layout, self.highlight
        drawing = GridFigure(
            self.rows, layout, self.columns.secret, highlight.lit, highlight.schema, self.differing
        ).drawing()
        drawing.shapes += self._heading(self.rows, layout) + self._focus(layout.top(self._reached))
        return drawing

    def _heading(self, rows: GridRows, layout: GridLayout) -> list[Shape]:
        if not self.header:
            return []
        sizes, line = self.appearance.sizes, self.box.inset(6, 0, 0, 0)._replace(height=self.header)
        return grid_heading(rows, layout, line, sizes.font(bold=True), sizes.font(TextSize.SMALL))

    def _focus(self, top_of_reached: float) -> list[Shape]:
        if not self.hasFocus():
            return []
        boxes = [self.box.grown(-0.5)]
        if self._reached in self.in_view:
            strip = self.columns.genes.strip(top_of_reached, self.pitch)
            boxes.append(strip.inset(-3.5, -1.5, -2.5, -1.5))
        return [outline(box, "ink", 1, dashes=DASHED) for box in boxes]
