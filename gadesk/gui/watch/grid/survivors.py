"""Who survives: a row of parents above a row of children, best first."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gadesk.engine.arrays import Ints
from gadesk.gui.theme.appearance import Appearance, Text, mix
from gadesk.gui.widgets.controls import LEFT, LOOSE
from gadesk.presenters.steps import islands
from gadesk.presenters.views.grid_rows import FATE_MARKS
from gadesk.presenters.views.survivor_ranking import SurvivorRanking
from gadesk.session.frame import Fate, Individual

WIDEST_BAR = 64
THINNEST_BAR, THINNEST_APART = 2, 9
FOOT = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom


@dataclass(frozen=True)
class StandingsChart:
    standings: SurvivorRanking
    appearance: Appearance
    area: QRectF  # For the bars. The rows' names go to its right.

    @cached_property
    def crowded(self) -> bool:
        """Then each row is ranked on its own, since thin bars with gaps between say nothing."""
        return self.area.width() / len(self.standings.rows) < self.appearance.px(THINNEST_APART)

    @cached_property
    def _columns(self) -> Ints:
        kinds = self.standings.is_child
        own = np.where(kinds, kinds.cumsum(), (~kinds).cumsum()) - 1
        return own if self.crowded else np.arange(len(kinds))

    @cached_property
    def pitch(self) -> float:
        return min(self.area.width() / int(self._columns.max() + 1), self.appearance.px(WIDEST_BAR))

    def _lane(self, children: bool) -> QRectF:
        half = self.area.height() / 2
        return QRectF(
            self.area.left(), self.area.top() + half * children, self.area.width(), 0.94 * half
        )

    @cached_property
    def _slots(self) -> list[list[float]]:
        parents, children = self._lane(False), self._lane(True)
        width = max(self.pitch - min(self.pitch // 5, 3), THINNEST_BAR)
        lefts = parents.left() + self._columns * self.pitch
        tops = np.where(self.standings.is_child, children.top(), parents.top())
        return list(np.array(np.broadcast_arrays(lefts, tops, width, parents.height())).T.tolist())

    def slot(self, place: int) -> QRectF:
        return QRectF(*self._slots[place])

    def individual_at(self, point: QPointF) -> Individual | None:
        here = self._columns == math.floor((point.x() - self.area.left()) / self.pitch)
        here &= self.standings.is_child == (point.y() > self.area.center().y())
        inside = here.any() and self.area.contains(point)
        return self.standings.individual(int(here.argmax())) if inside else None

    def draw(self, painter: QPainter, lit: Individual | None) -> None:
        theme, standings = self.appearance.theme, self.standings
        end = self.area.left() + self.pitch * int(self._columns.max() + 1)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setFont(self.appearance.font(Text.SMALL))
        for children, name in enumerate(("parents", "offspring")):
            lane = self._lane(bool(children))
            painter.setPen(QColor(theme.border))
            painter.drawLine(QLineF(lane.left(), lane.bottom(), end, lane.bottom()))
            painter.setPen(QColor(theme.faint))
            painter.drawText(lane.translated(end - lane.left() + 8, 0), LEFT, name)
        self._draw_bars(painter)
        self._draw_islands(painter)
        if (cut := standings.cut) is not None and not self.crowded:
            x = self.area.left() + cut * self.pitch - 1
            painter.setPen(QPen(QColor(theme.ink), self.appearance.px(2), Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(x, self.area.top() - 3, x, self.area.bottom()))
        if lit and (place := standings.place_of(lit)) is not None:
            painter.setPen(QPen(QColor(theme.accent), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(self.slot(place))

    def _draw_islands(self, painter: QPainter) -> None:
        """A line in each one's colour, under its bars."""
        homes, thick = self.standings.homes, self.appearance.px(3)
        for island in range(homes[-1] + 1) if homes[-1] else ():
            for kind in (False, True):
                if len(
                    own := np.flatnonzero((homes == island) & (self.standings.is_child == kind))
                ):
                    bars = self.slot(own[0]).united(self.slot(own[-1]))
                    under = QRectF(bars.left(), bars.bottom() + 1, bars.width() - 2, thick)
                    painter.fillRect(under, QColor(islands.colour(island)))

    def _draw_bars(self, painter: QPainter) -> None:
        theme, standings = self.appearance.theme, self.standings
        # Where bars would overlap, the first of each kind stands for the rest.
        columns = self._columns * min(self.pitch / THINNEST_BAR, 1) // 1
        kinds = (2 * columns + standings.is_child) * len(Fate) + standings.fates
        places, texts = np.unique(kinds, return_index=True)[1].tolist(), self._texts(painter)
        heights = standings.heights.tolist()
        pale = mix(theme.card, theme.plain, 0.16 if texts else 0.25)
        fates, shades = standings.fates.tolist(), standings.shades.tolist()
        for place in places:
            slot, dead = self.slot(place), fates[place] == Fate.DIES
            bar = slot.adjusted(0, slot.height() * (1 - heights[place]), 0, 0)
            colour = pale if dead else theme.fitness(0.15 + 0.85 * shades[place])
            painter.fillRect(bar, colour)
            if texts:
                needed = painter.fontMetrics().height() * len(texts[place].splitlines())
                inside = bar.height() >= needed or bar.top() - slot.top() < needed
                ink = theme.ink_on(colour) if inside else QColor(theme.ink)
                painter.setPen(QColor(theme.faint) if dead else ink)
                box = bar if inside else slot.adjusted(0, 0, 0, -bar.height())
                painter.drawText(box, FOOT | LOOSE, texts[place])

    def _texts(self, painter: QPainter) -> list[str]:
        """Each bar's value under its mark, or the mark alone, or nothing: whatever has room."""
        standings, metrics = self.standings, painter.fontMetrics()
        if metrics.horizontalAdvance(FATE_MARKS[Fate.DIES]) > self.pitch:
            return []
        marks = list(map(standings.mark, range(len(standings.rows))))
        values = list(map(standings.frame.problem.show, standings.values))
        if max(map(metrics.horizontalAdvance, values)) + 2 > self.pitch:
            return marks
        two_lines = self._lane(False).height() >= 3 * metrics.height()
        return (
            [f"{mark}\n{value}".strip() for mark, value in zip(marks, values, strict=True)]
            if two_lines
            else values
        )
