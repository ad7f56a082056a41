"""The gene pool: how common one allele is at each position, and the losses that matter."""

import numpy as np

from gadesk.analysis.gene_pool import GenePool
from gadesk.analysis.inquiry import Inquiry
from gadesk.analysis.losses import Loss
from gadesk.engine.birth import Source
from gadesk.gui.ancestry.answer import GeneAnswer
from gadesk.gui.ancestry.figure import Mark, gene_colour
from gadesk.gui.ancestry.heat_map import HeatMap
from gadesk.gui.ancestry.key import ChartKey, KeyEntry
from gadesk.gui.services.view_model import ViewModel
from gadesk.gui.theme.appearance import Appearance
from gadesk.presenters.ancestry import answers
from gadesk.presenters.words import parent
from gadesk.session.cursor import Cursor, Stage


class Pool(GeneAnswer):
    found: tuple[GenePool, list[Loss]]

    def __init__(self, appearance: Appearance, view: ViewModel) -> None:
        super().__init__(appearance, view)
        self.chart, self.key = HeatMap(appearance), ChartKey(appearance)
        self.chart.chosen.connect(self.choose_gene)
        self.chart.entered.connect(self.follow_up)
        self.lay_out(self.chart, self.key, self.gene_line, stretch=0)

    def opening_gene(self, inquiry: Inquiry) -> int:
        """The oldest loss that stands, or else a gene that is still wrong, or the longest wait."""
        pool, losses = self.found
        standing = sorted((loss.since, loss.position) for loss in losses if loss.until is None)
        wrong = np.flatnonzero(inquiry.history.latest.genes[inquiry.row] != pool.alleles).tolist()
        telling: list[int] = [*(at for _, at in standing), *wrong, *(x.position for x in losses), 0]
        return telling[0]

    def present(self, inquiry: Inquiry) -> None:
        (pool, losses), history, row = self.found, inquiry.history, inquiry.row
        if inquiry.knows_answer:
            self.tell(answers.missing_answers(pool, losses, history))
            self.detail.setText(answers.allele_fate(pool, self.position, history, row))
        else:
            self.tell(answers.agreement(pool, history, row))
            self.detail.setText(answers.shared_allele(pool, self.position, history, row))
        self.go.setEnabled(bool(self._lost_in(inquiry)))
        name = "right value" if inquiry.knows_answer else parent(row)
        self.chart.show_pool(pool, losses, history.problem.genome, name, self.position)
        self.key.show_entries(self._entries(inquiry))

    def _entries(self, inquiry: Inquiry) -> list[KeyEntry]:
        (pool, losses), history, theme = self.found, inquiry.history, self.appearance.theme
        right, most = inquiry.knows_answer, self.chart.most
        name = answers.allele_name(history.problem.genome, right, inquiry.row)
        entries = [
            KeyEntry(f"How many have {name}:"),
            KeyEntry("none", theme.card),
            KeyEntry(
                f"{'all ' * (most == pool.population)}{most:,}", ramp=self.chart.shade, before="1"
            ),
        ]
        if any(loss.until is None for loss in losses):
            lost = answers.loss_name(history, right)
            entries.append(KeyEntry(lost, theme.danger, Mark.CROSS))
        if any(loss.until for loss in losses):
            entries.append(KeyEntry("long missing", theme.faint, Mark.RING))
            back = gene_colour(theme, Source.MUTATION)
            entries.append(KeyEntry("until a mutation", back, Mark.DIAMOND))
        return entries

    def _lost_in(self, inquiry: Inquiry) -> int | None:
        pool, losses = self.found
        if not inquiry.knows_answer:
            return pool.fixed_since(self.position)
        waits = (loss.since for loss in losses if loss.position == self.position)
        return pool.died_out(self.position) or next(waits, None)

    def follow_up(self) -> None:
        if self.inquiry and (when := self._lost_in(self.inquiry)):
            self.jumped.emit(Cursor(when - 1, Stage.REPLACE), None)
