"""The last few generations of an individual's ancestors, oldest on the left."""

from itertools import takewhile

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPainterPath

from gadesk.analysis.ancestry import FamilyTree, Relative
from gadesk.engine.arrays import Floats
from gadesk.gui.ancestry.figure import Figure, Mark, stroke
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import CENTRE
from gadesk.presenters.ancestry.founder_names import ancestor
from gadesk.presenters.ancestry.gene_origins import fitness_shares
from gadesk.presenters.views.grid_rows import MATE_TINTS, Tint
from gadesk.session.frame import Individual
from gadesk.settings.problem import Problem

# By steps back and by individual, since one that lives long can be both parent and grandparent.
Place = tuple[int, Individual]
Boxes = dict[Place, tuple[Relative, QRectF]]
DASHES = {Tint.B: Qt.PenStyle.DashLine, Tint.PLAIN: Qt.PenStyle.DotLine}


def ties(child: Relative) -> tuple[Tint, ...]:
    if len(child.parents) == 1:
        return (Tint.ELITE if child.elite else Tint.PLAIN,)
    return tuple(MATE_TINTS[: len(child.parents)])


class FamilyTreeView(Figure):
    chosen = Signal(object)

    def __init__(self, appearance: Appearance) -> None:
        super().__init__("Family tree", appearance)
        self._shown: tuple[FamilyTree, Problem] | None = None
        self._reached: Place | None = None  # By the arrow keys.
        self.take_keys()

    def show_tree(self, tree: FamilyTree, problem: Problem) -> None:
        self._shown, self._reached = (tree, problem), None
        self.update()

    @property
    def values(self) -> Floats:
        """Those that the ramp spans."""
        assert self._shown is not None
        return np.array([each.value for level in self._shown[0].recent for each in level])

    def text(self, relative: Relative) -> str:
        assert self._shown is not None
        name = "★" * relative.elite + ancestor(relative.generation, relative.row)
        return f"{name}: {self._shown[1].show(relative.value)}"

    def boxes(self) -> Boxes:
        if self._shown is None:
            return {}
        top, least = 1.4 * self.line, self.line + self.px(4)
        height = max(self.height() - top, least)
        # As many generations as have room for their text.
        levels = list(takewhile(lambda level: len(level) * least <= height, self._shown[0].recent))
        texts = [self.text(each) for level in levels for each in level]
        wide = max(self.measure(text, bold=True) for text in texts) + self.px(24)
        levels = levels[: max(int(self.width() / (wide + self.px(24))), 2)]
        width, boxes = self.width() / len(levels), {}
        for age, level in enumerate(levels):
            pitch = height / len(level)
            for place, relative in enumerate(level):
                tall = min(pitch - self.px(3), 1.9 * self.line)
                box = QRectF(0, 0, min(max(wide, 0.5 * width), 1.5 * wide, 0.9 * width), tall)
                x = self.width() - (age + 0.5) * width
                box.moveCenter(QPointF(x, top + (place + 0.5) * pitch))
                boxes[age, Individual(relative.generation, relative.row)] = relative, box
        return boxes

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for (_, individual), (_, box) in self.boxes().items():
            if box.contains(event.position()):
                self.chosen.emit(individual)

    def _in_hand(self, boxes: Boxes) -> Place:
        return self._reached if self._reached in boxes else next(iter(boxes))

    def step(self, across: int, down: int) -> None:
        if not (boxes := self.boxes()):
            return
        here = self._in_hand(boxes)
        offsets = {
            place: box.center().y() - boxes[here][1].center().y()
            for place, (_, box) in boxes.items()
            if place[0] == here[0] - across
        }
        onward = [place for place, offset in offsets.items() if across or offset * down > 0]
        self._reached = min(onward, key=lambda place: abs(offsets[place]), default=here)
        self.setAccessibleDescription(self.text(boxes[self._reached][0]))
        self.update()

    def enter(self) -> None:
        if boxes := self.boxes():
            self.chosen.emit(self._in_hand(boxes)[1])

    def draw(self, painter: QPainter) -> None:
        if self._shown is None:
            return
        boxes, theme, corner = self.boxes(), self.theme, self.px(5)
        for (back, _), (relative, box) in boxes.items():
            self._draw_ties(painter, relative, box, boxes, back + 1)
        self._draw_headings(painter, boxes)
        values = np.array([relative.value for relative, _ in boxes.values()])
        shares = fitness_shares(values, self.values, self._shown[1])
        for (relative, box), share in zip(boxes.values(), shares, strict=True):
            fill = theme.fitness(share)
            painter.setPen(stroke(theme.border, 1))
            painter.setBrush(fill)
            painter.drawRoundedRect(box, corner, corner)
            self.write(painter, box, self.text(relative), CENTRE, theme.ink_on(fill), bold=True)
            if relative.mutated:
                at = QPointF(box.left(), box.center().y())
                self.mark(painter, Mark.DIAMOND, at, self.px(17), theme.tint(Tint.MUTATION))
        if self.hasFocus():
            painter.setPen(stroke(theme.ink, self.px(2)))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            ring = boxes[self._in_hand(boxes)][1].adjusted(-3, -3, 3, 3)
            painter.drawRoundedRect(ring, corner, corner)

    def _draw_headings(self, painter: QPainter, boxes: Boxes) -> None:
        assert self._shown is not None
        columns = {back: box.center().x() for (back, _), (_, box) in boxes.items()}
        spans, width = [], self.width() / len(columns)
        for level in self._shown[0].recent[: len(columns)]:
            born = sorted(each.generation for each in level)
            spans.append("–".join(f"{each:,}" for each in dict.fromkeys((born[0], born[-1]))))
        roomy = all(self.measure(f"generation {span}  ") <= width for span in spans)
        for span, x in zip(spans, columns.values(), strict=True):
            text = "founders" if span == "0" else f"{'generation' if roomy else 'gen.'} {span}"
            box = QRectF(x - width / 2, 0, width, self.line)
            self.write(painter, box, text, CENTRE, self.theme.faint)

    def _draw_ties(
        self, painter: QPainter, child: Relative, box: QRectF, boxes: Boxes, back: int
    ) -> None:
        for each, tint in zip(child.parents, ties(child), strict=True):
            if found := boxes.get((back, Individual(*each))):
                # A and B arrive apart, so both show even when they are one individual.
                apart = {Tint.A: -1, Tint.B: 1}.get(tint, 0) * box.height() / 6
                start = QPointF(found[1].right(), found[1].center().y() + apart)
                end = QPointF(box.left(), box.center().y() + apart)
                tie, middle = QPainterPath(start), (start.x() + end.x()) / 2
                tie.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
                dashes = DASHES.get(tint, Qt.PenStyle.SolidLine)
                painter.strokePath(tie, stroke(self.theme.tint(tint), self.px(2), dashes))
