"""What is left of the founders: their shares of the genes, and how many are ancestors."""

import numpy as np
from PySide6.QtGui import QPainter

from gadesk.analysis.ancestry import FounderShares
from gadesk.engine.arrays import Floats, Ints
from gadesk.engine.birth import Source
from gadesk.gui.ancestry.axes import Axes, EndLabel
from gadesk.gui.ancestry.figure import Figure, gene_colour
from gadesk.gui.theme.appearance import Appearance, mix
from gadesk.presenters.ancestry.founder_names import founder
from gadesk.presenters.words import count, percent

NAMED_FOUNDERS = 6
STRENGTHS = (0.95, 0.45, 0.75, 0.3, 0.6, 0.2)  # Neighbours differ most.


class SharesChart(Figure):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__("Founders' shares", appearance)
        self._generations = np.zeros(0)
        self._layers: list[tuple[str, Floats, Source | None]] = []

    def show_shares(self, pool: FounderShares) -> None:
        founders = pool.shares[:, :-1]
        # The first of equals leads, as in the sentence.
        leaders = np.argsort(-founders[-1], kind="stable")[:NAMED_FOUNDERS]
        leaders = leaders[founders[-1, leaders] > 0]
        others = np.delete(founders, leaders, axis=1)
        alive = int(np.count_nonzero(others[-1]))
        left = count(alive, "other") if alive else "the rest" if len(leaders) else "founders"
        self._generations = pool.generations.astype(float)
        self._layers = [
            *((founder(row), founders[:, row], Source.INHERITED) for row in leaders.tolist()),
            (left, others.sum(axis=1), None),
            ("mutation", pool.shares[:, -1], Source.MUTATION),
        ]
        self.update()

    def labels(self) -> list[EndLabel]:
        """Largest first, since the last are dropped when there is no room."""
        labels, floor = [], 0.0
        for index, (name, shares, source) in enumerate(self._layers):
            colour = self.theme.ink if source is Source.INHERITED else self.theme.faint
            share = float(shares[-1])
            if shares.any():
                tint = gene_colour(self.theme, source) if source else colour
                text = f"{name} {percent(share)}"
                labels.append((share, EndLabel(text, 100 * (floor + share / 2), tint, not index)))
            floor += share
        return [label for _, label in sorted(labels, key=lambda each: -each[0])]

    def draw(self, painter: QPainter) -> None:
        if not self._layers:
            return
        x, theme = self._generations, self.theme
        axes = Axes(self, int(x[-1]), (0, 100), self.labels(), "%")
        axes.draw_frame(painter, "Whose genes the population has")
        floor = np.zeros(len(x))
        for index, (_, shares, source) in enumerate(self._layers):
            if source is None:
                colour = mix(theme.card, theme.plain, 0.18)
            else:
                strength = 0.55 if source else STRENGTHS[index]
                colour = mix(theme.card, gene_colour(theme, source), strength)
            axes.draw_band(painter, x, floor, floor + 100 * shares, colour)
            floor = floor + 100 * shares
        axes.draw_labels(painter)


class AncestorsChart(Figure):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__("Ancestors", appearance)
        self._counts, self._name = np.zeros(0), ""

    def show_counts(self, counts: Ints, name: str) -> None:
        self._counts, self._name = counts.astype(float), name
        self.update()

    def draw(self, painter: QPainter) -> None:
        if len(self._counts):
            axes = Axes(self, len(self._counts) - 1, (0, self._counts.max()), [], whole=True)
            axes.draw_frame(painter, f"How many ancestors {self._name} has in each generation")
            axes.draw_line(painter, 0, self._counts, self.theme.plain, self.px(2))
