"""The middle block of the grid: the step in hand, in the same columns as the population."""

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.shapes import Shape, outline
from gadesk.drawing.sizes import TextSize
from gadesk.drawing.text import Align, TextShape
from gadesk.figures.genes.grid import GridLayout
from gadesk.figures.genes.step import StepFigure, StepLayout, line_tops
from gadesk.figures.survivor_chart import SurvivorChart
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.watch.grid.block import Block
from gadesk.gui.widgets.highlight import Highlight
from gadesk.gui.widgets.motion import Motion
from gadesk.presenters.views.step_rows import StepGridRows, StepRows
from gadesk.session.cursor import Stage

FOOT = 6  # Under the last line.


class StepBlock(Block):
    rows: StepGridRows | None

    def __init__(self, appearance: Appearance, highlight: Highlight) -> None:
        super().__init__("The step in hand", appearance, highlight)
        self.motion = Motion(self)
        self.guided = False  # A lesson says what to press.

    def step_layout(self, step: StepRows, grid: GridLayout) -> StepLayout:
        spare = self.height() - FOOT - self.header - self.pitch * len(step.lines)
        tops = line_tops(step, self.header, self.pitch, 0, spare / 2 if step.between else spare)
        labels, (notes,) = grid.label_box(0, 0), grid.note_boxes(1, 0, 0)
        bold = grid.font.styled(bold=True)
        return StepLayout(
            grid.columns, tops, self.pitch, labels, notes, bold, grid.font, grid.gene_font
        )

    def figure(self) -> Drawing:
        if self.rows is None:
            return Drawing()
        step, grid, lit = self.rows.step, self.grid_layout, self.highlight.lit
        layout, small = self.step_layout(step, grid), self.appearance.sizes.font(TextSize.SMALL)
        border = outline(self.box.grown(-0.5), "border", 1, 6)
        drawing = Drawing([border, *self._heading(self.rows, grid), *self._hint(self.rows)])
        if step.standings:
            box = self.box.inset(10, self.header, 10, 5)
            drawing.add(SurvivorChart(step.standings, box, small).drawing(lit))
        elif step.lines:
            genome, progress = self.rows.frame.problem.genome, self.motion.progress
            figure = StepFigure(step, genome, layout, self.columns.secret, progress, lit)
            drawing.add(figure.drawing())
            drawing.shapes += self._cut_names(figure.cut_places(), drawing.shapes)
        drawing.shapes += self._focus(layout.tops[self._reached] if step.lines else 0)
        return drawing

    def _hint(self, rows: StepGridRows) -> list[Shape]:
        lesson_prompts = self.guided and rows.frame.stage is Stage.EVALUATE
        if self.appearance.printing or lesson_prompts:
            return []
        box, font = (
            self.box.inset(8, 0.8 * self.header, 8, 0.3 * self.header),
            self.appearance.sizes.font(),
        )
        return [*font.paragraph(box, rows.step.hint, "faint", centred=True)]

    def _cut_names(self, places: list[float], shapes: list[Shape]) -> list[Shape]:
        """In the heading, wherever it has room."""
        font = self.appearance.sizes.font(TextSize.SMALL)
        taken = [shape.box.grown(2) for shape in shapes if isinstance(shape, TextShape)]
        names: list[Shape] = []
        for x in places:
            name = font.write("cut", x, self.header / 2 - 1, "ink", Align.CENTRE)
            if not any(map(name.box.overlaps, taken)):
                names.append(name)
                taken.append(name.box.grown(2))
        return names
