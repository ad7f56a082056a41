"""The widget for a family tree, in which the mouse and the arrow keys choose an ancestor."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent

from gadesk.analysis.ancestry import FamilyTree
from gadesk.drawing.shapes import Shape, outline
from gadesk.figures.ancestry.family_tree import FamilyTreeFigure, Place
from gadesk.gui.ancestry.figure import AncestryFigure
from gadesk.gui.theme.appearance import Appearance
from gadesk.settings.problem import Problem


class FamilyTreeView(AncestryFigure):
    chosen = Signal(object)

    def __init__(self, appearance: Appearance) -> None:
        super().__init__("Family tree", appearance)
        self._shown: tuple[FamilyTree, Problem] | None = None
        self._reached: Place | None = None  # By the arrow keys.
        self.take_keys()

    def show_tree(self, tree: FamilyTree, problem: Problem) -> None:
        self._shown, self._reached = (tree, problem), None
        self.redraw()

    def laid_out(self) -> FamilyTreeFigure | None:
        return self._shown and FamilyTreeFigure(*self._shown, self.figure_box, self.figure_font)

    def _in_hand(self, figure: FamilyTreeFigure) -> Place:
        return self._reached if self._reached in figure.boxes else next(iter(figure.boxes))

    def shapes(self) -> list[Shape]:
        if not (figure := self.laid_out()):
            return []
        shapes, em = figure.shapes(), figure.font.size
        if self.hasFocus():
            _, box = figure.boxes[self._in_hand(figure)]
            shapes.append(outline(box.grown(3), "ink", em / 6.5, 0.4 * em))
        return shapes

    def mousePressEvent(self, event: QMouseEvent) -> None:
        figure, point = self.laid_out(), event.position()
        for (_, individual), (_, box) in figure.boxes.items() if figure else ():
            if box.holds(point.x(), point.y()):
                self.chosen.emit(individual)

    def step(self, across: int, down: int) -> None:
        if not (figure := self.laid_out()):
            return
        boxes, here = figure.boxes, self._in_hand(figure)
        offsets = {
            place: box.centre[1] - boxes[here][1].centre[1]
            for place, (_, box) in boxes.items()
            if place[0] == here[0] - across
        }
        onward = [place for place, offset in offsets.items() if across or offset * down > 0]
        self._reached = min(onward, key=lambda place: abs(offsets[place]), default=here)
        self.setAccessibleDescription(figure.text(boxes[self._reached][0]))
        self.redraw()

    def enter(self) -> None:
        if figure := self.laid_out():
            self.chosen.emit(self._in_hand(figure)[1])
