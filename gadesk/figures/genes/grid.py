"""The population grid: rows of genes, each with a label on its left and notes on its right."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gadesk.analysis.schemata import Schema
from gadesk.drawing.colours import fitness_colour, ink_on, pale
from gadesk.drawing.drawing import Drawing
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import DASHED, Rectangles, Shape, bar, bars_by_colour, outline
from gadesk.drawing.text import Align, Font
from gadesk.engine.arrays import Floats, Genes, Ints
from gadesk.figures.genes.cells import SMALLEST_CELL, GeneCells
from gadesk.figures.genes.columns import GeneColumns
from gadesk.presenters.pictures import Pointed
from gadesk.presenters.steps import islands
from gadesk.presenters.views.grid_rows import Cells, GridRows
from gadesk.presenters.views.tints import Tint
from gadesk.session.frame import Individual


@dataclass(frozen=True)
class GridLayout:
    """Watch and Present each choose one, to suit their room."""

    columns: GeneColumns
    box: Rect  # All of it: labels, genes and notes. The first row is at its top.
    shown: range  # Of the rows.
    pitch: float
    value_width: float  # Of the first note, which has the bar behind it.
    font: Font  # For labels and notes.
    gene_font: Font | None
    thin: bool = False  # Whether rows are too thin for text. Then only a few get a label.
    unit: float = 1  # The width of a thin line.

    def top(self, row: int) -> float:
        return self.box.top + (row - self.shown.start) * self.pitch

    def strip(self, row: int) -> Rect:
        return self.columns.strip(self.top(row), self.pitch)

    def label_box(self, top: float, height: float) -> Rect:
        room = self.columns.left - self.box.left - 5 * self.unit
        return Rect(self.box.left, top, max(room, 0), height)

    @property
    def has_labels(self) -> bool:
        return self.label_box(0, 0).width >= self.font.size

    def note_boxes(self, count: int, top: float, height: float) -> list[Rect]:
        left = self.columns.right + 8 * self.unit
        whole = Rect(left, top, max(self.box.right - left, 0), height)
        if count == 1:
            return [whole]
        second = self.value_width + 8 * self.unit
        rest = Rect(left + second, top, max(whole.width - second, 0), height)
        return [whole._replace(width=self.value_width), rest]


def grid_heading(
    rows: GridRows, layout: GridLayout, line: Rect, title_font: Font, font: Font
) -> list[Shape]:
    """The title, which rows are in view, and the names of the notes."""
    title = title_font.write_in(line, rows.title, "ink")
    shown, left = layout.shown, title.box.right + font.size
    some = f"{shown.start + 1:,}–{shown.stop:,} of {len(rows):,}"
    beside = Rect(left, line.top, max(layout.columns.right - left, 0), line.height)
    shapes: list[Shape] = [
        title,
        font.write_in(beside, some if len(shown) < len(rows) else rows.key),
    ]
    boxes = layout.note_boxes(len(rows.headings), line.top, line.height)
    for box, heading in zip(boxes, rows.headings, strict=False):
        if box.left >= title.box.right:
            shapes.append(font.write_in(box, heading))
    return shapes


@dataclass(frozen=True, eq=False)
class GridFigure:
    rows: GridRows
    layout: GridLayout
    secret: Genes | None = None  # Once it is revealed.
    lit: Individual | None = None
    schema: Schema | None = None  # Rows that do not match it fade.
    differing: Collection[int] = ()  # Rows that are not as they are in another branch.
    origins_only: bool = False
    born: int | None = None  # While rows appear one by one: how many have.

    def drawing(self) -> Drawing:
        if not self.layout.shown:
            return Drawing()
        shapes = [*self._genes(), *self._schema(), *self._bars(), *self._differences()]
        return Drawing([*shapes, *self._islands(), *self._words(), *self._outlines()], [self])

    def at(self, x: float, y: float) -> Pointed | None:
        layout = self.layout
        row = layout.shown.start + int((y - layout.box.top) // layout.pitch)
        if row not in layout.shown or not layout.box.left <= x <= layout.box.right:
            return None
        individual = self.rows.individual(row)
        return individual and Pointed(individual, layout.columns.position_at(x))

    def regions(self) -> Iterator[tuple[Shape, object]]:
        for row in self.layout.shown:
            yield bar(self.layout.strip(row), ""), self.rows.individual(row)

    @cached_property
    def _cells(self) -> Cells:
        cells = self.rows.cells(self.layout.shown.start, self.layout.shown.stop)
        if self.born is None:
            return cells
        waiting = np.array(self.layout.shown)[:, None] >= self.born
        return Cells(cells.genes, np.where(waiting, Tint.EMPTY, cells.tints))

    @cached_property
    def _lit_rows(self) -> list[int]:
        return self.rows.rows_of(self.lit) if self.lit else []

    def _genes(self) -> list[Shape]:
        layout, cells = self.layout, self._cells
        genes = GeneCells(
            self.rows.frame.problem.genome,
            cells.genes,
            cells.tints,
            layout.columns,
            layout.box.top,
            layout.pitch,
            layout.gene_font,
            self.secret,
            origins_only=self.origins_only,
        )
        return genes.shapes() + genes.marks(1.5 * layout.unit)

    def _strips(self, places: Ints, left: float, width: float) -> Floats:
        """A box for each of these places among the rows in view."""
        tops = self.layout.box.top + places.astype(float) * self.layout.pitch
        return np.column_stack(np.broadcast_arrays(left, tops, width, self.layout.pitch))

    def _schema(self) -> list[Shape]:
        """Fade the rows that are not members, and frame the fixed positions."""
        if not (self.schema and self.rows.is_population):
            return []
        layout, columns, cells = self.layout, self.layout.columns, self._cells
        others = (cells.tints[:, 0] != Tint.EMPTY) & ~self.schema.members(cells.genes)
        veils = self._strips(np.flatnonzero(others), columns.left, columns.right - columns.left)
        height = len(layout.shown) * layout.pitch
        fixed = [
            columns.cell(at, layout.box.top, height) for at in self.schema.fixed if at in columns
        ]
        frames = [outline(box, "changed", 3 * layout.unit) for box in fixed]
        return [Rectangles(veils, "card", opacity=0.78), *frames]

    @cached_property
    def _bar_colours(self) -> list[str]:
        if self.rows.bars() is None:
            return []
        shown = self.layout.shown
        return list(map(fitness_colour, self.rows.shades()[shown.start : shown.stop].tolist()))

    def _bars(self) -> list[Shape]:
        if (lengths := self.rows.bars()) is None:
            return []
        layout, margin, shown = self.layout, 2 * self.layout.unit, self.layout.shown
        value = layout.note_boxes(2, 0, 0)[0]
        places = np.arange(len(shown))
        boxes = self._strips(places, value.left - margin, value.width + 2 * margin)
        # Under its value, a bar is a whole chip, so that the text has one colour behind it.
        if layout.thin:
            boxes[:, 2] = np.maximum(boxes[:, 2] * lengths[shown.start : shown.stop], margin)
        # Thin bars overlap, to leave no seams.
        boxes[:, 3] += -layout.columns.gap if layout.pitch >= SMALLEST_CELL else 0.5
        return bars_by_colour(boxes, self._bar_colours)

    def _differences(self) -> list[Shape]:
        layout = self.layout
        places = [row - layout.shown.start for row in self.differing if row in layout.shown]
        width = layout.columns.left - layout.box.left - 2 * layout.unit
        bands = self._strips(np.array(places, int), layout.box.left, width)
        bands[:, 3] -= layout.pitch > 3
        return [Rectangles(bands, pale("changed", 0.55))]

    def _islands(self) -> list[Shape]:
        """A stripe in each one's colour beside its rows, and a line between neighbours."""
        if self.rows.islands == 1 or not self.layout.has_labels:
            return []
        layout, shown, unit = self.layout, self.layout.shown, self.layout.unit
        size = len(self.rows) // self.rows.islands
        shapes: list[Shape] = []
        for island in range(shown.start // size, shown[-1] // size + 1):
            top = layout.top(max(island * size, shown.start))
            bottom = layout.top(min((island + 1) * size, shown.stop))
            stripe = Rect(layout.box.left + unit, top, 5 * unit, bottom - top - unit)
            shapes.append(bar(stripe, islands.colour(island)))
            if island * size >= shown.start:
                shapes.append(
                    bar(layout.columns.strip(top - unit, 2 * unit), islands.colour(island))
                )
        return shapes

    def _labelled_rows(self, height: float) -> dict[int, float]:
        """The rows that get text, each with its text's top. Thin rows get it only where it fits."""
        layout, shown = self.layout, self.layout.shown
        if not layout.thin:
            return {row: layout.top(row) for row in shown}
        if not layout.has_labels:
            return {}
        placed: dict[int, float] = {}
        highest, lowest = layout.box.top, min(layout.top(shown.stop), layout.box.bottom) - height
        important = *self._lit_rows, *self.rows.landmarks()
        for row in (each for each in (*important, shown[0], shown[-1]) if each in shown):
            wanted = min(max(layout.top(row) + (layout.pitch - height) / 2, highest), lowest)
            # An important row's label may move aside by a line; its outline shows the true place.
            for top in (wanted, wanted + height, wanted - height) if row in important else [wanted]:
                free = all(abs(top - other) >= height - 0.5 for other in placed.values())
                if free and row not in placed and highest <= top <= lowest:
                    placed[row] = top
        return placed

    def _words(self) -> list[Shape]:
        layout, font = self.layout, self.layout.font
        bold = font.sized(font.size, bold=True)
        height = font.height + layout.unit if layout.thin else layout.pitch
        shapes: list[Shape] = []
        for row, top in self._labelled_rows(height).items():
            label, notes = self.rows.label(row), self.rows.notes(row)
            own = bold if label.tint is not Tint.PLAIN or row in self._lit_rows else font
            box = layout.label_box(top, height - layout.unit)
            shapes.append(own.write_in(box, label.text, label.tint.ink("faint"), Align.RIGHT))
            boxes = layout.note_boxes(len(notes), top, box.height)
            for place, (box, note) in enumerate(zip(boxes, notes, strict=True)):
                on_bar = place == 0 and self._bar_colours and not layout.thin
                ink = ink_on(self._bar_colours[row - layout.shown.start]) if on_bar else "ink"
                text = font.write_fitted(box, note, ink, least=0.7)
                if layout.thin and text.text:  # Or thin bars would seem to strike it out.
                    shapes.append(bar(text.box.inset(-2, 0, -2, 0), "card"))
                shapes.append(text)
        return shapes

    def _outlines(self) -> list[Shape]:
        rows, layout, unit = self.rows, self.layout, self.layout.unit

        def ring(row: int, colour: str, width: float, dashes: int = 0) -> list[Shape]:
            box = layout.strip(row).inset(-2 * unit, -unit, -unit, -unit / 2)
            return (
                [outline(box, colour, width * unit, 2 * unit, dashes)]
                if row in layout.shown
                else []
            )

        shapes: list[Shape] = []
        needs_outlines = layout.has_labels and (rows.outlines_current or layout.thin)
        for row in rows.landmarks() if needs_outlines else ():
            shapes += ring(row, rows.label(row).tint.colour, 1.5)
        for row in rows.kin_of(self.lit) if self.lit else ():
            shapes += ring(row, "accent", 1.5, DASHED)
        for row in self._lit_rows:
            shapes += ring(row, "accent", 2.5)
        return shapes
