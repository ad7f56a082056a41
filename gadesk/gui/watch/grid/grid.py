"""The population grid: it lays out its blocks, and changes what they draw as room runs out."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QScrollBar, QWidget

from gadesk.drawing.sizes import TextSize
from gadesk.engine.genomes import Genome
from gadesk.figures.genes.cells import SMALLEST_CELL
from gadesk.figures.genes.columns import GeneColumns
from gadesk.gui.services.view_model import ViewModel
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.watch.grid.block import SCROLL_BAR, Block, SharedColumns, row_for
from gadesk.gui.watch.grid.mouse_wheel import Turning
from gadesk.gui.watch.grid.ruler import Ruler
from gadesk.gui.watch.grid.step_block import StepBlock
from gadesk.gui.widgets.controls import button, key_name
from gadesk.gui.widgets.highlight import Highlight
from gadesk.gui.widgets.layouts import GAP, holder, row
from gadesk.presenters.views.grid_rows import (
    GridRows,
    ParentRows,
    ReorderedRows,
    SecretRow,
    offspring_rows,
)
from gadesk.presenters.views.step_rows import StepGridRows
from gadesk.session.cursor import Stage
from gadesk.session.frame import Frame

ZOOM_STEP = 1.6
TALLEST_ROW = 52
READABLE_ROW = 18
BLOCK_GAP = 4
FEW = 30  # Individuals that need no sorting to be taken in.
LEAST_IN_VIEW = 0.55  # Of a population's rows.


def _whole(pixels: float) -> float:
    """Cells are whole pixels, to stay crisp. An image is never less than a pixel a gene."""
    return int(pixels) if pixels >= SMALLEST_CELL else max(pixels, 1)


def _shared_out(room: int, populations: list[int], tallest_row: int) -> list[int]:
    """A height for each population. The smaller gets full rows if half the room will hold them."""
    if len(set(populations)) == 1:
        return [room // len(populations)] * len(populations)
    smaller = min(min(populations) * tallest_row, room // 2)
    return [
        smaller if population == min(populations) else room - smaller for population in populations
    ]


def _padding(genome: Genome, appearance: Appearance) -> int:
    """Numbers need a gap between them, or 12 and 15 read as 1215."""
    return 1 if max(map(len, genome.widest_texts)) == 1 else min(appearance.px(3), 4)


class Grid(QWidget):
    def __init__(
        self,
        appearance: Appearance,
        highlight: Highlight,
        view: ViewModel,
        parents_only: bool = False,
        one_population: bool = False,
    ) -> None:
        """With `one_population`, it shows parents or children, whichever the step is about."""
        super().__init__()
        self._parents_only, self._one_population = parents_only, one_population
        self.appearance, self.highlight = appearance, highlight
        self.frame: Frame | None = None
        self._view = view
        self.zoom, self.revealed = view.now.zoom, view.now.revealed
        self._rows: dict[Block, GridRows] = {}
        self._value_width = self._margins = 0
        self.secret = Block("Secret", appearance, highlight)
        self.parents = Block("Parents", appearance, highlight)
        self.step_block = StepBlock(appearance, highlight)
        self.children_block = Block("Offspring", appearance, highlight)
        self._left = self.parents  # The block that had the focus when it was hidden.
        self.bar = QScrollBar(Qt.Orientation.Horizontal)
        self.bar.setAccessibleName("Scroll genes")
        self._scrolling, self._zooming = Turning(notches_a_page=8), Turning()
        wheel = key_name("Ctrl+W").removesuffix("W") + "wheel"
        self._out = button("−", lambda: self.step_zoom(-1), "small", f"Zoom out ({wheel})")
        self._in = button("+", lambda: self.step_zoom(1), "small", f"Zoom in ({wheel})")
        self._out.setAccessibleName("Zoom out")
        self._in.setAccessibleName("Zoom in")
        self.sort = button("Sort", self._rank, "small", "Put the grid and the wheel best first (F)")
        self.sort.setCheckable(True)
        self.tools = row(self.sort, self._out, self._in, gap=2)
        self._tools = holder(self.tools)
        self._ruler = Ruler("Loci", appearance)
        self._drawn_for = self._wanted
        for part in (self._ruler, *self._blocks, self.bar, self._tools):
            part.setParent(self)
            part.hide()
        self.setAccessibleName("Population grid")
        self.setMinimumSize(200, 160)
        self.bar.valueChanged.connect(self._arrange)
        appearance.changed.connect(self._restyle)
        highlight.changed.connect(self._follow_highlight)
        view.changed.connect(self._follow_view)

    @property
    def _blocks(self) -> tuple[Block, ...]:
        return self.secret, self.parents, self.step_block, self.children_block

    def show_frame(self, frame: Frame | None, motion: int = 0) -> None:
        earlier, self.frame = self.frame, frame
        self._drawn_for = self._wanted
        self.zoom, self.revealed = self._view.now.zoom, self._view.now.revealed
        self._rows = self._rows_for(frame) if frame else {}
        if frame and (not earlier or earlier.problem is not frame.problem):
            self._value_width = 0
        for block in self._blocks:
            if block.hasFocus() and block not in self._rows:
                self._left = block
                self.setFocus()  # Or Qt would pass it to some button, and Space would press that.
            block.setVisible(block in self._rows)
            block.rows = None
        self._arrange()
        if self.hasFocus() and self._rows:
            shown = [self._left, self.parents, self.children_block]
            next(block for block in shown if block in self._rows).setFocus()
        self._follow()
        forward = earlier and frame and frame.cursor > earlier.cursor
        self.step_block.motion.play(motion if forward else 0)

    def _rows_for(self, frame: Frame) -> dict[Block, GridRows]:
        view, parents = self._view.now, ParentRows(frame)
        if self._one_population and frame.stage > Stage.SELECT:
            return {self.children_block: offspring_rows(frame)}
        if self._parents_only:
            parents.title = f"Generation {frame.parents.number:,}"
        shown: dict[Block, GridRows] = {}
        if frame.problem.secret is not None and (view.revealed or not self._alone):
            shown[self.secret] = SecretRow(frame, view.revealed)
        shown[self.parents] = (
            ReorderedRows(parents, frame.scene.island_rankings.ravel(), "best first")
            if view.ranked
            else parents
        )
        if not self._alone:
            shown[self.step_block] = StepGridRows(frame)
            # Until there are children, the parents have their room. A lesson may point at it.
            if frame.stage is not Stage.EVALUATE or (view.guide and not frame.scene.stopped):
                shown[self.children_block] = offspring_rows(frame)
        return shown

    @property
    def _alone(self) -> bool:
        return self._parents_only or self._one_population

    @property
    def _wanted(self) -> tuple[object, ...]:
        view = self._view.now
        return view.zoom, view.revealed, view.ranked, view.guide is None

    def _follow_view(self) -> None:
        self.sort.setChecked(self._view.now.ranked)
        if self._wanted != self._drawn_for:
            self.show_frame(self.frame)

    def _rank(self) -> None:
        self._view.set(ranked=self.sort.isChecked())

    def width_for(self, text_size: int, padding: int) -> float:
        """The width at which every gene has room for text of this size."""
        assert self.frame is not None
        genome, font = self.frame.problem.genome, self.appearance.sizes.font().sized(text_size)
        cell = math.ceil(font.widest(genome.widest_texts)) + _padding(genome, self.appearance)
        return self._margins + genome.length * (cell + padding) + 2 * GAP + 2

    def step_zoom(self, steps: int) -> None:
        if (self._in if steps > 0 else self._out).isEnabled():
            self._view.set(zoom=max(self.zoom * ZOOM_STEP**steps, 1.0))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.bar.setValue(self.bar.value() - self._scrolling.steps(event, self.bar.pageStep()))
        elif steps := self._zooming.steps(event):
            self.step_zoom(1 if steps > 0 else -1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        self._follow()

    def _restyle(self) -> None:
        self._value_width = 0
        self._arrange()
        self._follow()

    def _follow(self) -> None:
        for block, rows in self._rows.items():
            if landmarks := rows.landmarks():
                block.follow(*landmarks[:2])
        if self.step_block.rows is not None:
            step, shown = self.step_block.rows.step, self.step_block.columns.genes
            for position in (step.pulse or step.cuts)[:1]:
                if position not in shown:
                    self.bar.setValue(position - self.bar.pageStep() // 2)

    def _follow_highlight(self) -> None:
        pinned = self.highlight.pinned
        if pinned and self.highlight.lit == pinned:
            for block, rows in self._rows.items():
                for lit in rows.rows_of(pinned):
                    block.follow(lit)

    def _columns(self, frame: Frame) -> tuple[SharedColumns, bool]:
        """Where the genes go, and whether they are too narrow for their text."""
        appearance, genome, size = self.appearance, frame.problem.genome, len(frame.parents.values)
        sizes = appearance.sizes
        body, bold, small = (
            sizes.font().width,
            sizes.font(bold=True).width,
            sizes.font(TextSize.SMALL).width,
        )
        brief = frame.parents.summary
        values = [frame.problem.show(value) for value in (brief.best, brief.worst)]
        if values != [frame.problem.show(round(v, 0)) for v in (brief.best, brief.worst)]:
            values.append("0," + "0" * frame.problem.figures + ".")
        # It only ever widens during a run, or the genes would shift from frame to frame.
        widths = (self._value_width, small(frame.problem.score_name), *map(body, values))
        self._value_width = math.ceil(max(widths))
        name = "#" + "0" * len(str(max(size, frame.scene.settings.child_count)))
        left = math.ceil(
            max(bold(f"AB {name}"), bold(f"★✕ {name}"), bold("★ best"))
        ) + appearance.px(8)
        notes = max(
            self._value_width + appearance.px(8) + small("picked"), body(f"{name} × {name}")
        )
        self._margins = left + math.ceil(notes) + appearance.px(8) + SCROLL_BAR + 4
        room = max(self.width() - self._margins, 40)
        text_width = max(map(body, genome.widest_texts))
        readable = text_width + appearance.px(6)
        fitted = min(room / genome.length, text_width + appearance.px(44))
        cell = _whole(max(fitted, min(fitted * self.zoom, readable)))
        count = min(max(int(room / cell + 1e-6), 1), genome.length)
        self.bar.blockSignals(True)
        self.bar.setRange(0, genome.length - count)
        self.bar.setPageStep(count)
        self.bar.blockSignals(False)
        shown = range(self.bar.value(), self.bar.value() + count)
        text_size = int(
            appearance.size(TextSize.BODY)
            * (cell - _padding(genome, appearance))
            / max(text_width, 1)
        )
        narrow = text_size < appearance.sizes.smallest
        secret = frame.problem.secret if self.revealed else None
        return SharedColumns(
            GeneColumns.evenly(shown, left, cell), text_size, self._value_width, secret
        ), narrow

    def _pitch(self, height: int, rows: int, most: int, narrow: bool) -> float:
        """The height of a row, for a population that has this much room."""
        appearance, fitted = self.appearance, min(height / rows, most)
        # Whoever asked for large text would sooner scroll a little than lose it.
        if appearance.enlarged and not narrow:
            for text in (appearance.sizes.smallest, appearance.sizes.legible):
                if height >= LEAST_IN_VIEW * rows * row_for(text):
                    fitted = max(fitted, row_for(text))
        return _whole(max(fitted, min(fitted * self.zoom, appearance.px(READABLE_ROW))))

    def _arrange(self) -> None:
        if self.frame is None:
            self.bar.hide()
            self._tools.hide()
            self._ruler.hide()
            return
        appearance, shown = self.appearance, self._rows
        columns, narrow = self._columns(self.frame)
        step = shown.get(self.step_block)
        header, readable = appearance.size(TextSize.BODY) + 9, appearance.px(READABLE_ROW)
        ended = not (step is not None and self.children_block in shown)
        moves = self.frame.problem.genome.is_ordered
        gap = (
            0
            if ended
            else max(appearance.px(36 if moves else 10), appearance.size(TextSize.TINY) + 2)
        )
        lines = step.most_lines if isinstance(step, StepGridRows) and not ended else 0
        lines = lines or int(step is not None)
        counts = {block: len(rows) for block, rows in shown.items() if rows.is_population}
        populations, top = list(counts.values()), appearance.size(TextSize.TINY) + 3
        singles = lines + (self.secret in shown)
        bar = SCROLL_BAR if self.bar.maximum() else 0
        room = self.height() - top - bar - len(populations) * header - len(shown) * BLOCK_GAP
        room -= (header + gap + 6) * (step is not None)
        even = min(room / (sum(populations) + singles), appearance.px(TALLEST_ROW))
        # The step in hand stays readable however thin the population's rows become.
        least = row_for(appearance.sizes.legible)
        single = int(even if even >= least else least + 2 if appearance.enlarged else readable)
        shares = _shared_out(max(room - singles * single, len(populations)), populations, single)
        heights = dict(zip(counts, shares, strict=True))
        self._ruler.columns, self._ruler.length = columns.genes, self.frame.problem.genome.length
        self._ruler.setGeometry(0, 0, self.width(), top)
        self._ruler.show()
        self._ruler.update()
        shape: tuple[float, int]
        for block, rows in shown.items():
            if block is self.secret:
                height, shape = single, (single, 0)
            elif block is self.step_block:
                height, shape = header + lines * single + gap + 6, (single, header)
            else:
                pitch = self._pitch(heights[block], len(rows), single, narrow)
                population = min(heights[block], int(pitch * len(rows) + 0.999))
                height, shape = header + population + 1, (pitch, header)
            block.setGeometry(0, top, self.width(), height)
            block.arrange(rows, columns, *shape)
            top += height + BLOCK_GAP - (block in (self.parents, self.children_block))
        genes = columns.genes
        self.bar.setVisible(bool(bar))
        self.bar.setGeometry(int(genes.left), top, int(genes.right - genes.left), SCROLL_BAR)
        self._in.setEnabled(narrow or not all(block.row_text_size for block in heights))
        self._out.setEnabled(self.zoom > 1.001)
        for each in (self._in, self._out):
            each.setVisible(self._in.isEnabled() or self._out.isEnabled())
        crowded = len(self.frame.parents.values) > FEW or self._view.now.ranked
        self.sort.setVisible(crowded and self.parents in shown)
        self._tools.setVisible(not appearance.printing)
        self._tools.adjustSize()
        self._tools.move(int(genes.right) - self._tools.width(), next(iter(heights)).y())
