"""The large chart: a line an arm over time, each named where it runs."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QResizeEvent

from gadesk.engine.arrays import Floats
from gadesk.gui.compare.chart import Chart, Scale, sized
from gadesk.gui.compare.line_labels import Place, at_line_ends, beside_lines
from gadesk.gui.theme.appearance import Appearance, mix
from gadesk.gui.widgets.charts import band, limits
from gadesk.gui.widgets.controls import CENTRE, LEFT, RIGHT
from gadesk.presenters.comparisons.charts import MOST_LINES, ArmLines
from gadesk.presenters.comparisons.report import Report

NAME = 1.3  # The size of a line's name, in units.
LEADING, UNDERLINE = 1.25, 0.35  # In heights of the name.
MOST_BESIDE = 8  # More lines than these are named in a margin.
MOST_BANDS = 4


@dataclass(frozen=True)
class LinesLayout:
    """Where everything goes."""

    area: QRectF
    x: Scale
    y: Scale
    points: list[Floats]  # (n, 2) for each line
    names: dict[int, tuple[list[str], Place]]  # By arm: its lines of text, and where.
    name_size: float


class LineChart(Chart):
    def __init__(
        self, name: str, make: Callable[[Report], ArmLines], appearance: Appearance
    ) -> None:
        super().__init__(name, appearance)
        self._make = make
        self.shown = ArmLines(name, "", [])
        self._plan: LinesLayout | None = None

    def show_report(self, report: Report) -> None:
        self.shown = shown = self._make(report)
        names = ", ".join(line.name for line in shown.lines)
        self.setAccessibleDescription(shown.excuse or f"{shown.title}: {names}")
        super().show_report(report)

    def rearrange(self) -> None:
        self._plan = None
        super().rearrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._plan = None

    @property
    def plan(self) -> LinesLayout:
        self._plan = self._plan or self._named_beside() or self._named_in_a_margin()
        return self._plan

    @property
    def _banded(self) -> bool:
        return not self.shown.shares and len(self.shown.lines) <= MOST_BANDS

    @property
    def _underlined(self) -> bool:
        """Where colour alone does not tell whose a name is, it wears its line's dashes."""
        return len({look.colour.rgb() for look in self.looks}) < len(self.looks)

    def _axes(self, margin: float) -> tuple[QRectF, Scale, Scale, list[Floats]]:
        shown, unit = self.shown, self.unit
        area = self.inside.adjusted(0, 2.6 * unit, -max(margin, 1.4 * unit), -3.2 * unit)
        area.setHeight(max(area.height(), unit))
        low, high = 0.0, 1.0
        if not shown.shares:
            every = np.concatenate([each for line in shown.lines for each in line.band or ()])
            low, high = limits(np.log10(every) if shown.logarithmic else every)
        y = Scale(low, high, area.bottom(), area.top(), shown.logarithmic)
        numbers = max((self.text_width(text) for _, text in self._heights(y)), default=0)
        area.setLeft(min(area.left() + numbers + unit / 2, area.right() - unit))
        x = Scale(0, max(1, *(line.times[-1] for line in shown.lines)), area.left(), area.right())
        points = [np.column_stack([x(line.times), y(line.heights)]) for line in shown.lines]
        return area, x, y, points

    def _heights(self, y: Scale) -> list[tuple[float, str]]:
        if not self.shown.shares:
            return y.ticks(3.5 * self.unit)
        parts = 4 if y.start - y.end > 8 * self.unit else 2
        return [(float(y(n / parts)), f"{n / parts:.0%}") for n in range(parts + 1)]

    def _sizes(self, texts: list[list[str]], size: float) -> list[QSizeF]:
        return [
            QSizeF(
                max(self.text_width(each, size, True) for each in text),
                (LEADING * len(text) + UNDERLINE * self._underlined) * size * self.unit,
            )
            for text in texts
        ]

    def _named_beside(self) -> LinesLayout | None:
        """A name is broken in two before it is made smaller."""
        lines = self.shown.lines
        if len(lines) > MOST_BESIDE:
            return None
        area, x, y, points = self._axes(0)
        whole, broken = [[line.name] for line in lines], [_broken(line.name) for line in lines]
        for size, texts in product((NAME, 1), (whole, broken)[: 1 + (whole != broken)]):
            if places := beside_lines(points, self._sizes(texts, size), area, self.unit):
                names = {line.arm: (texts[n], places[n]) for n, line in enumerate(lines)}
                return LinesLayout(area, x, y, points, names, size)
        return None

    def _named_in_a_margin(self) -> LinesLayout:
        """If even that is too small, it names lines from the highest to the lowest, evenly."""
        lines, unit = self.shown.lines, self.unit
        sizes = self._sizes([[line.name] for line in lines], 1)
        width = min(max(size.width() for size in sizes), 0.42 * self.width())
        area, x, y, points = self._axes(width + 1.5 * unit)
        margin = QRectF(
            area.right() + 1.5 * unit, area.top() - unit / 2, width, area.height() + unit
        )
        heights = [np.nan_to_num(each[:, 1]) for each in points]
        ranked = np.lexsort(([each.mean() for each in heights], [each[-1] for each in heights]))
        fitting = min(max(int(margin.height() / sizes[0].height()), 1), len(lines), MOST_LINES)
        named = ranked[np.linspace(0, len(lines) - 1, fitting).round().astype(int)]
        places = at_line_ends([points[n] for n in named], [sizes[n] for n in named], margin)
        names = {lines[n].arm: ([lines[n].name], at) for n, at in zip(named, places, strict=True)}
        return LinesLayout(area, x, y, points, names, 1)

    def draw(self, painter: QPainter) -> None:
        shown = self.shown
        if shown.excuse:
            self.write_title(painter, shown.title)
            painter.setFont(sized(1.2 * self.unit))
            painter.setPen(QColor(self.appearance.theme.ink))
            box = self.inside.adjusted(2 * self.unit, 0, -2 * self.unit, 0)
            painter.drawText(box, CENTRE | Qt.TextFlag.TextWordWrap, shown.excuse)
            return
        notes = ["median, and the middle half of the runs", "median, quartiles"] * self._banded
        self.write_title(painter, shown.title, *notes, shown.note)
        plan = self.plan
        self._draw_axes(painter, plan)
        drawn = sorted(
            zip(shown.lines, plan.points, strict=True), key=lambda e: e[0].arm == self.lit
        )
        for line, points in drawn:
            if line.band and (self._banded or line.arm == self.lit):
                colour = self._colour(line.arm)
                colour.setAlphaF(0.14)
                low, high = map(plan.y, line.band)
                painter.fillPath(band(points[:, 0], low, high, len(points)), colour)
        width = self.unit * (0.22 if len(drawn) <= MOST_BESIDE else 0.13)
        for line, points in drawn:
            pen = self.looks[line.arm].pen(width * (1.4 if line.arm == self.lit else 1))
            pen.setColor(self._colour(line.arm))
            if len(points) == 1:  # With no generation bred, there is only the start.
                points = np.vstack([points, np.add(points, (1, 0))])
            painter.strokePath(pg.arrayToQPath(*points.T, connect="finite"), pen)
        for line, _ in drawn:
            if name := plan.names.get(line.arm):
                self._draw_name(painter, line.arm, *name, plan.name_size)

    def _colour(self, arm: int) -> QColor:
        faded = self.lit not in (None, arm)
        return mix(self.looks[arm].colour, self.appearance.theme.card, 0.7 * faded)

    def _draw_axes(self, painter: QPainter, plan: LinesLayout) -> None:
        assert self.report is not None
        area, unit, left = plan.area, self.unit, self.inside.left()
        for y, text in self._heights(plan.y):
            painter.setPen(QPen(QColor(self.appearance.theme.border), 1))
            painter.drawLine(QLineF(area.left(), round(y) + 0.5, area.right(), round(y) + 0.5))
            box = QRectF(left, y - unit, area.left() - left - unit / 2, 2 * unit)
            self.write(painter, box, text, RIGHT)
        room = self.text_width(f"{plan.x.high:,.0f}") + 2.5 * unit
        for x, text in plan.x.ticks(room, whole=True):
            box = QRectF(x - room / 2, area.bottom() + 0.3 * unit, room, 1.4 * unit)
            box.translate(min(self.width() - x - self.text_width(text) / 2, 0), 0)
            self.write(painter, box, text, CENTRE)
        box = QRectF(area.left(), area.bottom() + 1.75 * unit, area.width(), 1.4 * unit)
        self.write(painter, box, self.report.clock.unit, CENTRE)

    def _draw_name(
        self, painter: QPainter, arm: int, text: list[str], place: Place, size: float
    ) -> None:
        colour, box = self._colour(arm), place.box
        if (tie := place.tie) is not None:
            x = min(max(tie.x(), box.left() - 2), box.right() + 2)
            beside = not box.left() <= tie.x() <= box.right()
            y = box.center().y() if beside else min(max(tie.y(), box.top()), box.bottom())
            painter.setPen(QPen(colour, max(self.unit / 14, 1)))
            painter.drawLine(tie, QPointF(x, y))
            painter.setBrush(colour)
            painter.drawEllipse(tie, self.unit / 6, self.unit / 6)
        if self._underlined:
            pen = self.looks[arm].pen(self.unit / 7)
            pen.setColor(colour)
            box = box.adjusted(0, 0, 0, -UNDERLINE * size * self.unit)
            painter.setPen(pen)
            painter.drawLine(
                QLineF(box.bottomLeft(), box.bottomRight()).translated(0, pen.widthF() / 2)
            )
        step = box.height() / len(text)
        for place_down, each in enumerate(text):
            part = QRectF(box.left(), box.top() + place_down * step, box.width(), step)
            self.write(painter, part, each, LEFT, colour, size, bold=True)


def _broken(name: str) -> list[str]:
    first, comma, rest = name.partition(", ")
    return [f"{first},", rest] if comma else [name]
