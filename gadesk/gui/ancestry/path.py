"""One gene's path: the fitness of whoever carried it, among the rest of the population."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from gadesk.engine.birth import Source
from gadesk.gui.ancestry.axes import Axes, EndLabel
from gadesk.gui.ancestry.figure import Colour, Figure, Mark, gene_colour, stroke
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.charts import limits
from gadesk.gui.widgets.controls import CENTRE
from gadesk.presenters.ancestry.gene_origins import GenePath, fitness_shares

# Scores that range over more than this factor get a logarithmic axis.
WIDE_RANGE = 300


class PathChart(Figure):
    chosen = Signal(int)  # A generation.

    def __init__(self, appearance: Appearance) -> None:
        super().__init__("The gene's path", appearance)
        self.path: GenePath | None = None
        self.title = ""
        self.pointed: int | None = None  # The generation under the mouse, or reached by keys.
        self.take_keys()
        self.setMouseTracking(True)

    def show_path(self, path: GenePath, title: str) -> None:
        self.path, self.title, self.pointed = path, title, None
        self.update()

    def axes(self) -> Axes:
        path, theme = self.path, self.theme
        assert path is not None
        problem, core = path.history.problem, np.concatenate([path.values, path.best])
        (low, high), known = limits(core), core[np.isfinite(core)]
        # The worst may be so bad that it would flatten the path.
        reach = 1.5 * (high - low) if len(known) and known.min() < known.max() else np.inf
        shown = np.concatenate([core, np.clip(path.worst, low - reach, high + reach)])
        wide = bool(len(known) and known.min() > 0 and known.max() / WIDE_RANGE > known.min())
        heights = (known.min() / 2, known.max() * 2) if wide else limits(shown)
        labels = [EndLabel(path.end, path.values[-1], theme.ink, bold=True)]
        if path.best[-1] != path.values[-1]:
            labels.append(
                EndLabel(f"best {problem.show(path.best[-1])}", path.best[-1], theme.faint)
            )
        for name, value in (("mean", path.mean[-1]), ("worst", path.worst[-1])):
            show = problem.show_mean if name == "mean" else problem.show
            labels.append(EndLabel(f"{name} {show(value)}", value, theme.faint))
        return Axes(self, path.history.last, heights, labels, logarithmic=wide)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.path:
            self._point_at(self.axes().generation_at(event.position().x()))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self.enter()

    def step(self, across: int, down: int) -> None:
        if self.path:
            self._point_at((self.path.born if self.pointed is None else self.pointed) + across)

    def enter(self) -> None:
        if self.path:
            self.chosen.emit(self.path.born if self.pointed is None else self.pointed)

    def _point_at(self, generation: int) -> None:
        assert self.path is not None
        self.pointed = min(max(generation, 0), self.path.history.last)
        self.setAccessibleDescription(self.path.stop(self.pointed))
        self.update()

    def draw(self, painter: QPainter) -> None:
        if self.path is None:
            return
        path, axes, theme = self.path, self.axes(), self.theme
        axes.draw_frame(painter, self.title)
        crowd = QColor(theme.plain)
        crowd.setAlphaF(0.13)
        axes.draw_band(
            painter, np.arange(len(path.values), dtype=float), path.best, path.worst, crowd
        )
        axes.draw_line(painter, 0, path.mean, theme.faint, self.px(1), Qt.PenStyle.DashLine)
        earlier, colour = path.values[: path.born + 1], gene_colour(theme, path.source)
        axes.draw_line(painter, 0, earlier, theme.plain, self.px(1.5))
        axes.draw_line(painter, path.born, path.values[path.born :], colour, self.px(3))
        self._draw_carriers(painter, axes, path)
        axes.draw_labels(painter)
        start = axes.point(path.born, path.values[path.born])
        if np.isfinite(path.values[path.born]):
            mark = Mark.DOT if path.source is Source.INHERITED else Mark.DIAMOND
            self.mark(painter, mark, start, self.px(16 if mark is Mark.DOT else 22), colour)
        if self.pointed is None:
            self._tag(painter, axes, path.born, path.start, colour)
        else:
            self._tag(painter, axes, self.pointed, path.stop(self.pointed), theme.ink)

    def _draw_carriers(self, painter: QPainter, axes: Axes, path: GenePath) -> None:
        size = min(axes.box.width() / axes.last * 0.8, self.px(11))
        first = path.born if size >= self.px(5) else path.history.last
        among = np.concatenate([path.best, path.worst])
        shares = fitness_shares(path.values, among, path.history.problem)
        radius = max(size, self.px(5)) / 2
        painter.setPen(stroke(self.theme.ink, 1))
        for number in (first + np.flatnonzero(np.isfinite(path.values[first:]))).tolist():
            painter.setBrush(self.theme.fitness(shares[number]))
            painter.drawEllipse(axes.point(number, path.values[number]), radius, radius)

    def _clear_place(self, axes: Axes, at: QPointF, width: float) -> QRectF:
        """The nearest place above or below a point at which a tag hides least of the path."""
        assert self.path is not None
        area, height, values = axes.box, self.line + self.px(4), self.path.values
        left = max(min(at.x() - width / 2, area.right() - width), area.left() - self.px(6))
        x = np.linspace(left, left + width, 30)
        y = np.interp(x, axes.xs(np.arange(len(values), dtype=float)), axes.ys(values))
        middles = [
            at.y() + side * (reach * height + self.px(14))
            for reach in (0.5, 1.5, 2.5)
            for side in (1, -1)
        ]

        def harm(middle: float) -> tuple[bool, int]:
            inside = area.top() <= middle - height / 4 and middle + height / 4 <= area.bottom()
            return not inside, int((np.abs(y - middle) < height / 2 + self.px(5)).sum())

        top = max(min(middles, key=harm) - height / 2, self.line)  # Never on the title.
        return QRectF(left, top, width, height)

    def _tag(self, painter: QPainter, axes: Axes, number: int, text: str, colour: Colour) -> None:
        assert self.path is not None
        at = axes.point(number, self.path.values[number])
        at = at if np.isfinite(at.y()) else QPointF(at.x(), axes.box.bottom())
        box = self._clear_place(axes, at, self.measure(text, bold=True) + self.px(14))
        painter.setPen(stroke(colour, self.px(1)))
        painter.drawLine(at, QPointF(at.x(), box.center().y()))
        painter.setBrush(QColor(self.theme.card))
        painter.drawRoundedRect(box, self.px(4), self.px(4))
        self.write(painter, box, text, CENTRE, bold=True)
