"""The gene pool: how common one allele is at each position, and the losses that matter."""

from functools import partial

import numpy as np

from gadesk.analysis.ancestry_query import AncestryQuery
from gadesk.analysis.gene_pool import GenePool
from gadesk.analysis.losses import Loss
from gadesk.engine.birth import Source
from gadesk.figures.ancestry.heat_map import CARRIER_RAMP, HeatMapFigure, most_carriers
from gadesk.figures.ancestry.line_charts import gene_colour
from gadesk.gui.ancestry.answer import GeneAnswer
from gadesk.gui.ancestry.chart_key import ChartKey
from gadesk.gui.ancestry.gene_chooser import GeneChooser
from gadesk.gui.services.view_model import ViewModel
from gadesk.gui.theme.appearance import Appearance
from gadesk.presenters.ancestry import answers
from gadesk.presenters.views.key import KeyEntry, Mark
from gadesk.presenters.words import parent
from gadesk.session.cursor import Cursor, Stage


class Pool(GeneAnswer):
    found: tuple[GenePool, list[Loss]]

    def __init__(self, appearance: Appearance, view: ViewModel) -> None:
        super().__init__(appearance, view)
        self.chart = GeneChooser("Allele frequency by position and generation", appearance)
        self.key = ChartKey(appearance)
        self.chart.chosen.connect(self.choose_gene)
        self.chart.entered.connect(self.follow_up)
        self.lay_out(self.chart, self.key, self.gene_line, stretch=0)

    def opening_gene(self, query: AncestryQuery) -> int:
        """The oldest loss that stands, or else a gene that is still wrong, or the longest wait."""
        pool, losses = self.found
        standing = sorted((loss.since, loss.position) for loss in losses if loss.until is None)
        wrong = np.flatnonzero(query.history.latest.genes[query.row] != pool.alleles).tolist()
        telling: list[int] = [*(at for _, at in standing), *wrong, *(x.position for x in losses), 0]
        return telling[0]

    def present(self, query: AncestryQuery) -> None:
        (pool, losses), history, row = self.found, query.history, query.row
        if query.knows_answer:
            self.tell(answers.missing_answers(pool, losses, history))
            self.detail.setText(answers.allele_fate(pool, self.position, history, row))
        else:
            self.tell(answers.agreement(pool, history, row))
            self.detail.setText(answers.shared_allele(pool, self.position, history, row))
        self.go.setEnabled(bool(self._lost_in(query)))
        name = "right value" if query.knows_answer else parent(row)
        genome = history.problem.genome
        self.chart.show_figure(partial(HeatMapFigure, pool, losses, name, genome, self.position))
        self.key.show_entries(self._entries(query))

    def _entries(self, query: AncestryQuery) -> list[KeyEntry]:
        (pool, losses), history = self.found, query.history
        right, most = query.knows_answer, most_carriers(pool)
        name = answers.allele_name(history.problem.genome, right, query.row)
        highest = f"all {most:,}" if most == pool.population else f"{most:,}"
        entries = [
            KeyEntry.words(f"How many have {name}:"),
            KeyEntry("none", "card", Mark.PATCH),
            KeyEntry.of_ramp("1", CARRIER_RAMP, highest),
        ]
        if any(loss.until is None for loss in losses):
            lost = answers.loss_name(history, right)
            entries.append(KeyEntry(lost, "danger", Mark.CROSS))
        if any(loss.until for loss in losses):
            entries.append(KeyEntry("long missing", "faint", Mark.RING))
            back = gene_colour(Source.MUTATION)
            entries.append(KeyEntry("until a mutation", back, Mark.DIAMOND))
        return entries

    def _lost_in(self, query: AncestryQuery) -> int | None:
        pool, losses = self.found
        if not query.knows_answer:
            return pool.fixed_since(self.position)
        waits = (loss.since for loss in losses if loss.position == self.position)
        return pool.died_out(self.position) or next(waits, None)

    def follow_up(self) -> None:
        if self.query and (when := self._lost_in(self.query)):
            self.jumped.emit(Cursor(when - 1, Stage.REPLACE), None)
