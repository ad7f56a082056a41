"""The last few generations of an individual's ancestors, oldest on the left."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

import numpy as np

from gadesk.analysis.ancestry import FamilyTree, Relative
from gadesk.drawing.colours import fitness_colour, ink_on
from gadesk.drawing.geometry import s_curve
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape, bar, line
from gadesk.drawing.text import Align, Font
from gadesk.engine.arrays import Floats
from gadesk.figures.ancestry.gene_heading import LINE
from gadesk.figures.key import FITNESS_RAMP, LINE_MARKS, point_mark
from gadesk.presenters.ancestry.gene_origins import fitness_shares
from gadesk.presenters.views.key import KeyEntry, Mark
from gadesk.presenters.views.tints import MATE_TINTS, Tint
from gadesk.presenters.words import parent
from gadesk.session.frame import Individual
from gadesk.settings.problem import Problem

# By steps back and by individual, since one that lives long can be both parent and grandparent.
Place = tuple[int, Individual]
TIES = {
    Tint.A: KeyEntry("parent A", Tint.A.colour),
    Tint.B: KeyEntry("parent B", Tint.B.colour, Mark.DASHES),
    Tint.PLAIN: KeyEntry("copy", Tint.PLAIN.colour, Mark.DOTS),
    Tint.ELITE: KeyEntry("★ elite copy", Tint.ELITE.colour),
}


def _ties(child: Relative) -> tuple[Tint, ...]:
    if len(child.parents) == 1:
        return (Tint.ELITE if child.elite else Tint.PLAIN,)
    return tuple(MATE_TINTS[: len(child.parents)])


def _values(tree: FamilyTree) -> Floats:
    """Those that the ramp spans."""
    return np.array([each.value for level in tree.recent for each in level])


def family_tree_key(tree: FamilyTree, problem: Problem) -> list[KeyEntry]:
    relatives, values = [each for level in tree.recent for each in level], _values(tree)
    used = {tint for each in relatives for tint in _ties(each)}
    entries = [entry for tint, entry in TIES.items() if tint in used]
    if any(each.mutated for each in relatives):
        entries.append(KeyEntry("mutated", Tint.MUTATION.colour, Mark.DIAMOND))
    if len(known := np.unique(values[np.isfinite(values)])) > 1:
        worst, best = map(problem.show, known[[-1, 0] if problem.minimise else [0, -1]])
        entries.append(KeyEntry.of_ramp(f"{problem.score_name} {worst}", FITNESS_RAMP, best))
    elif len(known):
        text = f"{problem.score_name} {problem.show(known[0])}"
        entries.append(KeyEntry(text, fitness_colour(0.5), Mark.PATCH))
    return entries


@dataclass(frozen=True, eq=False)
class FamilyTreeFigure:
    tree: FamilyTree
    problem: Problem
    box: Rect
    font: Font

    def text(self, relative: Relative) -> str:
        name, value = parent(relative.row), self.problem.show(relative.value)
        return f"★{name}: {value}" if relative.elite else f"{name}: {value}"

    @cached_property
    def boxes(self) -> dict[Place, tuple[Relative, Rect]]:
        """For as many generations as have room for their text."""
        em = self.font.size
        area, least = self.box.inset(0, 1.4 * LINE * em, 0, 0), (LINE + 0.3) * em
        height = max(area.height, least)
        levels = list(takewhile(lambda level: len(level) * least <= height, self.tree.recent))
        texts = (self.text(each) for level in levels for each in level)
        wide = self.font.styled(bold=True).widest(texts) + 1.85 * em
        levels = levels[: max(int(area.width / (wide + 1.85 * em)), 2)]
        columns, boxes = area._replace(height=height).columns(len(levels))[::-1], {}
        for back, (level, column) in enumerate(zip(levels, columns, strict=True)):
            width = min(max(wide, 0.5 * column.width), 1.5 * wide, 0.9 * column.width)
            for relative, cell in zip(level, column.rows(len(level)), strict=True):
                box = Rect.around(*cell.centre, width, min(cell.height - em / 4, 1.9 * LINE * em))
                boxes[back, Individual(relative.generation, relative.row)] = relative, box
        return boxes

    def shapes(self) -> list[Shape]:
        bold, em, shapes = self.font.styled(bold=True), self.font.size, self._headings()
        for (back, _), (relative, box) in self.boxes.items():
            shapes += self._lines_to_parents(relative, box, back + 1)
        values = np.array([relative.value for relative, _ in self.boxes.values()])
        shares = fitness_shares(values, _values(self.tree), self.problem)
        for (relative, box), share in zip(self.boxes.values(), shares, strict=True):
            fill = fitness_colour(share)
            shapes.append(bar(box, fill, 0.4 * em, "border"))
            shapes.append(bold.write_in(box, self.text(relative), ink_on(fill), Align.CENTRE))
            if relative.mutated:
                shapes += point_mark(Mark.DIAMOND, box.left, box.centre[1], 1.3 * em, "mutation")
        return shapes

    def _headings(self) -> list[Shape]:
        count, spans = max(back for back, _ in self.boxes) + 1, []
        for level in self.tree.recent[:count]:
            born = sorted(each.generation for each in level)
            spans.append("–".join(f"{each:,}" for each in dict.fromkeys((born[0], born[-1]))))
        cells = self.box._replace(height=LINE * self.font.size).columns(count)[::-1]
        roomy = self.font.widest(f"generation {span}  " for span in spans) <= cells[0].width
        word = "generation" if roomy else "gen."
        return [
            self.font.write_in(cell, f"{word} {span}", align=Align.CENTRE)
            for span, cell in zip(spans, cells, strict=True)
        ]

    def _lines_to_parents(self, child: Relative, box: Rect, back: int) -> list[Shape]:
        shapes: list[Shape] = []
        for each, tint in zip(child.parents, _ties(child), strict=True):
            if found := self.boxes.get((back, Individual(*each))):
                # A and B arrive apart, so both show even when they are one individual.
                apart = {Tint.A: -1, Tint.B: 1}.get(tint, 0) * box.height / 6
                start = np.array([found[1].right, found[1].centre[1] + apart])
                end = np.array([box.left, box.centre[1] + apart])
                curve, dashes = s_curve(start, end, downwards=False), LINE_MARKS[TIES[tint].mark]
                shapes.append(line(curve, tint.colour, self.font.size / 6.5, dashes))
        return shapes
