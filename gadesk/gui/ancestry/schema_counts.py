"""How many match a schema in each generation, against what theory expects."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from gadesk.analysis.schemata import SchemaCourse
from gadesk.gui.ancestry.axes import Axes, EndLabel
from gadesk.gui.ancestry.figure import Figure, Mark, gene_colour, stroke
from gadesk.gui.theme.appearance import Appearance

MOST_DOTS = 40


class MembersChart(Figure):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__("Members by generation", appearance)
        self._shown: tuple[SchemaCourse, int] | None = None

    def show_course(self, course: SchemaCourse, population: int) -> None:
        self._shown = course, population
        self.update()

    def draw(self, painter: QPainter) -> None:
        if self._shown is None:
            return
        (course, population), theme = self._shown, self.theme
        counts, colour = course.counts.astype(float), gene_colour(theme)
        forecasts = (
            ("expected", course.expected, theme.ink, Qt.PenStyle.DashLine),
            ("bound", course.bounds, theme.faint, Qt.PenStyle.DotLine),
        )
        labels = [EndLabel(f"now {counts[-1]:,.0f}", counts[-1], colour, bold=True)]
        labels += [
            EndLabel(f"{name} {values[-1]:,.2f}", values[-1], tint)
            for name, values, tint, _ in forecasts
            if np.isfinite(values[-1])
        ]
        # A rare pattern's course would be a flat line on the scale of the whole population.
        top = min(population, max(2 * np.nanmax([*counts, *course.expected]), 10))
        last = len(counts) - 1 + bool(np.isfinite(course.expected[-1]))
        axes = Axes(self, last, (0, top), labels, whole=True)
        axes.draw_frame(painter, f"Members: how many of the {population:,} match")
        wash = gene_colour(theme)
        wash.setAlphaF(0.16)
        axes.draw_band(painter, np.arange(len(counts), dtype=float), 0 * counts, counts, wash)
        axes.draw_line(painter, 0, counts, colour, self.px(3))
        now = axes.point(len(counts) - 1, counts[-1])
        painter.setPen(stroke(theme.faint, 1, Qt.PenStyle.DotLine))
        painter.drawLine(now, axes.point(axes.last, counts[-1]))  # It leads to its label.
        for _, values, tint, dashes in forecasts:
            # Forecasts set out from the founders' count, so that even the first is a line.
            axes.draw_line(painter, 0, np.append(counts[0], values), tint, self.px(1.5), dashes)
            if np.isfinite(values[-1]):
                self.mark(painter, Mark.RING, axes.point(last, values[-1]), self.px(9), tint)
        for number in range(0 if len(counts) <= MOST_DOTS else len(counts) - 1, len(counts)):
            size = self.px(14 if number == len(counts) - 1 else 8)
            self.mark(painter, Mark.DOT, axes.point(number, counts[number]), size, colour)
        axes.draw_labels(painter)
