"""Where did this gene come from? A mosaic of origins, and one gene's path."""

from PySide6.QtCore import Qt

from gadesk.analysis.ancestry import Lineage
from gadesk.analysis.inquiry import Inquiry
from gadesk.engine.birth import Source
from gadesk.gui.ancestry.answer import GeneAnswer
from gadesk.gui.ancestry.figure import gene_colour
from gadesk.gui.ancestry.founder_list import FounderList
from gadesk.gui.ancestry.key import ChartKey, KeyEntry
from gadesk.gui.ancestry.mosaic import Mosaic
from gadesk.gui.ancestry.path import PathChart
from gadesk.gui.services.view_model import ViewModel
from gadesk.gui.theme.appearance import Appearance, mix
from gadesk.gui.widgets.layouts import column
from gadesk.presenters.ancestry import answers
from gadesk.presenters.ancestry.gene_origins import GenePath, path_title
from gadesk.session.frame import Individual


class OriginsAnswer(GeneAnswer):
    found: Lineage

    def __init__(self, appearance: Appearance, view: ViewModel) -> None:
        super().__init__(appearance, view)
        self.mosaic, self.chart = Mosaic(appearance), PathChart(appearance)
        self.key, self.founder_list = ChartKey(appearance), FounderList(appearance)
        self.mosaic.chosen.connect(self.choose_gene)
        self.mosaic.entered.connect(self.follow_up)
        self.chart.chosen.connect(self._jump_to)
        below = column(self.chart, self.founder_list, self.key, gap=0)
        for index in (0, 1):
            below.setStretch(index, 1)
        self.lay_out(self.mosaic, self.gene_line, below, stretch=2)

    def present(self, inquiry: Inquiry) -> None:
        history, lineage, position = inquiry.history, self.found, self.position
        self.tell(answers.lineage(lineage, history))
        self.detail.setText(answers.gene_origin(lineage, position, history))
        self.mosaic.show_lineage(lineage, history.problem.genome, position)
        path = GenePath.of(lineage, position, history)
        self.chart.show_path(path, path_title(history.problem, position))
        self.founder_list.show_founders(history, inquiry.row)
        self.key.show_entries(self._entries(path))
        self.founder_list.setVisible(not history.last)
        for part in (self.chart, self.key):
            part.setVisible(bool(history.last))

    def _entries(self, path: GenePath) -> list[KeyEntry]:
        theme, noun = self.appearance.theme, path.history.problem.genome.noun
        entries = [KeyEntry(f"this {noun}", gene_colour(theme, path.source), Qt.PenStyle.SolidLine)]
        if path.born:
            entries.append(
                KeyEntry(f"the {noun} it was made from", theme.plain, Qt.PenStyle.SolidLine)
            )
        entries.append(KeyEntry("everyone, worst to best", mix(theme.card, theme.plain, 0.13)))
        entries.append(KeyEntry("mean", theme.faint, Qt.PenStyle.DashLine))
        hinted = not (self.appearance.printing or self.appearance.enlarged)
        return (
            entries
            + [KeyEntry(f"Click a {noun} for its path, or the path to see a birth.")] * hinted
        )

    def follow_up(self) -> None:
        if self.inquiry:
            self._jump_to(int(self.found.generations[self.position]))

    def _jump_to(self, generation: int) -> None:
        assert self.inquiry is not None
        history, lineage, position = self.inquiry.history, self.found, self.position
        born = int(lineage.generations[position])
        row, mutated = int(lineage.carriers[generation, position]), None
        if generation == born and lineage.sources[position] == Source.MUTATION:
            mutated = int(lineage.positions[born, position])
        searched = generation == born and lineage.sources[position] == Source.LOCAL_SEARCH
        self.jumped.emit(
            answers.birth_step(history, generation, row, mutated, searched),
            Individual(generation, row),
        )
