"""The founders by name and row, fittest first: what there is to show of one with no ancestors."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gadesk.gui.ancestry.figure import Figure, stroke
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import RIGHT
from gadesk.history.history import History
from gadesk.presenters.ancestry.founder_names import founder
from gadesk.presenters.ancestry.gene_origins import fitness_shares
from gadesk.presenters.words import parent

MOST_ROWS = 20


class FounderList(Figure):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__("The founders", appearance)
        self._history: History | None = None
        self._row = 0

    def show_founders(self, history: History, row: int) -> None:
        self._history, self._row = history, row
        self.update()

    def rows(self) -> list[int]:
        """The fittest that there is room for, and always the one asked about."""
        assert self._history is not None
        merit = self._history.problem.merit(self._history.timeline[0].values)
        room = min(max(int(self.height() / self.line - 1.4), 1), MOST_ROWS)
        rows: list[int] = np.argsort(-merit, kind="stable")[:room].tolist()
        return rows if self._row in rows else [*rows[:-1], self._row]

    def draw(self, painter: QPainter) -> None:
        if self._history is None:
            return
        problem, values, rows = self._history.problem, self._history.timeline[0].values, self.rows()
        some = f"{len(rows)} of the {len(values):,}" if len(rows) < len(values) else "The"
        title = f"{some} founders, by {problem.score_name}{' (lower is better)' * problem.minimise}"
        self.write(painter, QRectF(2, 0, self.width() - 2, self.line), title, bold=True)
        top, gap, shown = 1.4 * self.line, self.px(10), values[rows]
        pitch = min((self.height() - top) / len(rows), 2.2 * self.line)
        names = max(self.measure(founder(row), bold=True) for row in rows) + gap
        left = names + self.measure(parent(len(values))) + 2 * gap
        scores = max(self.measure(problem.show(each), bold=True) for each in shown) + 2 * gap
        # Bars start from nothing, unless some scores are below it.
        lengths = fitness_shares(shown, np.append(shown, 0), problem)
        lengths = np.where(np.isfinite(shown), 1 - lengths if problem.minimise else lengths, 0)
        lengths *= bool(np.any(shown)) * (self.width() - left - scores)
        shares = fitness_shares(shown, values, problem)
        for place, (row, value, share) in enumerate(zip(rows, shown, shares, strict=True)):
            y, bold = top + place * pitch, row == self._row
            self.write(painter, QRectF(0, y, names, pitch), founder(row), RIGHT, bold=bold)
            number = QRectF(names + gap, y, left - names, pitch)
            self.write(painter, number, parent(row), colour=self.theme.faint)
            bar = QRectF(left, y + 0.12 * pitch, max(lengths[place], 2), 0.76 * pitch)
            painter.setPen(stroke(self.theme.ink if bold else self.theme.border, 1 + bold))
            painter.setBrush(self.theme.fitness(share))
            painter.drawRoundedRect(bar, 3, 3)
            score = QRectF(bar.right() + gap, y, scores, pitch)
            self.write(painter, score, problem.show(value), bold=bold)
