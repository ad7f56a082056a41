"""The family tree, and beside it each founder's share of the gene pool."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from gadesk.analysis.ancestry import FamilyTree, FounderShares
from gadesk.analysis.inquiry import Inquiry
from gadesk.figures.ancestry_charts import ancestors_chart, shares_chart
from gadesk.figures.line_chart import chart_figure
from gadesk.gui.ancestry.answer import Answer
from gadesk.gui.ancestry.charts import StaticChart
from gadesk.gui.ancestry.figure import Mark
from gadesk.gui.ancestry.founder_list import FounderList
from gadesk.gui.ancestry.key import ChartKey, KeyEntry
from gadesk.gui.ancestry.pedigree import DASHES, FamilyTreeView, ties
from gadesk.gui.services.view_model import ViewModel
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.layouts import column, holder, row
from gadesk.presenters.ancestry import answers
from gadesk.presenters.views.grid_rows import Tint
from gadesk.presenters.words import parent
from gadesk.session.frame import Individual
from gadesk.settings.problem import Problem

TIES = {Tint.A: "parent A", Tint.B: "parent B", Tint.PLAIN: "copy", Tint.ELITE: "★ elite copy"}


class FamilyTreeAnswer(Answer):
    found: tuple[FamilyTree, FounderShares]

    def __init__(self, appearance: Appearance, view: ViewModel) -> None:
        super().__init__(appearance, view)
        self.pedigree, self.founder_list = FamilyTreeView(appearance), FounderList(appearance)
        self.pedigree.chosen.connect(self._jump_to)
        self.shares = StaticChart("Founders' shares", appearance)
        self.ancestors = StaticChart("Ancestors", appearance)
        self.key = ChartKey(appearance)
        left = column(self.pedigree, self.founder_list, self.key, gap=4)
        right = column(self.shares, self.ancestors)
        self._legacy = holder(right)
        both = row(left, self._legacy, gap=20)
        for layout, shares in ((left, (1, 1)), (right, (5, 2)), (both, (3, 2))):
            for index, share in enumerate(shares):
                layout.setStretch(index, share)
        self.lay_out(both, stretch=0)

    def present(self, inquiry: Inquiry) -> None:
        (tree, pool), history = self.found, inquiry.history
        self.tell(answers.pedigree(tree, pool, history))
        self.pedigree.show_tree(tree, history.problem)
        self.founder_list.show_founders(history, inquiry.row)
        self.shares.show_figure(partial(chart_figure, shares_chart(pool)))
        ancestors = ancestors_chart(tree.ancestors, parent(inquiry.row))
        self.ancestors.show_figure(partial(chart_figure, ancestors))
        self.key.show_entries(self._entries(tree, history.problem))
        bred = len(tree.recent) > 1
        self.founder_list.setVisible(not bred)
        self.pedigree.setVisible(bred)
        self.key.setVisible(bred)
        self._legacy.setVisible(bool(history.last))
        self.ancestors.setVisible(bred and not self.appearance.enlarged)

    def _entries(self, tree: FamilyTree, problem: Problem) -> list[KeyEntry]:
        theme, values = self.appearance.theme, self.pedigree.values
        relatives = [each for level in tree.recent for each in level]
        used = {tint for each in relatives for tint in ties(each)}
        entries = [
            KeyEntry(name, theme.tint(tint), DASHES.get(tint, Qt.PenStyle.SolidLine))
            for tint, name in TIES.items()
            if tint in used
        ]
        if any(each.mutated for each in relatives):
            entries.append(KeyEntry("mutated", theme.tint(Tint.MUTATION), Mark.DIAMOND))
        if len(known := np.unique(values[np.isfinite(values)])) > 1:
            worst, best = map(problem.show, known[[-1, 0] if problem.minimise else [0, -1]])
            entries.append(
                KeyEntry(best, ramp=theme.fitness, before=f"{problem.score_name} {worst}")
            )
        elif len(known):
            entries.append(
                KeyEntry(f"{problem.score_name} {problem.show(known[0])}", theme.fitness(0.5))
            )
        hinted = not (self.appearance.printing or self.appearance.enlarged)
        return entries + [KeyEntry("Click for a birth.")] * hinted

    def _jump_to(self, individual: Individual) -> None:
        assert self.inquiry is not None
        self.jumped.emit(answers.birth_step(self.inquiry.history, *individual), individual)
