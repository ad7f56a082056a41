"""Every island's wheel, side by side, and the migrants between them. Usually there is one."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from gadesk.engine.arrays import Flags, Floats, Ints
from gadesk.gui.painting.wheel_painting import WheelPainting
from gadesk.gui.theme.appearance import Appearance, TextSize, sized
from gadesk.gui.widgets.controls import CENTRE, LOOSE
from gadesk.presenters.steps import islands
from gadesk.session.frame import Frame, Individual

MOST_TRAVELLERS = 32
LEAST_WITH_HUB = 9  # The radius, in text heights, from which a wheel has room for an inner one.


def ring_of(area: QRectF, count: int, caption: float) -> list[QRectF]:
    """Cells as large as can be, along rows that turn back, so that neighbours are side by side."""

    def side(columns: int) -> float:
        return min(area.width() / columns, area.height() / math.ceil(count / columns) - caption)

    columns = max(range(1, count + 1), key=side)
    rows = math.ceil(count / columns)
    width, height = area.width() / columns, min(area.height() / rows, 1.2 * side(columns) + caption)
    top, places = (
        area.center().y() - rows * height / 2,
        (divmod(at, columns) for at in range(count)),
    )
    return [
        QRectF(
            area.left() + width * (columns - 1 - x if y % 2 else x), top + height * y, width, height
        )
        for y, x in places
    ]


class Wheels:
    def __init__(
        self,
        appearance: Appearance,
        area: QRectF,
        frame: Frame,
        ranked: bool = False,
        margin: float | None = None,
        named: bool = True,
    ) -> None:
        self._appearance, self._shown, self._voyages = (
            appearance,
            frame,
            islands.MigrationStep.of(frame),
        )
        self.frame = frame = self._voyages.after if self._voyages else frame
        count, self._caption = frame.scene.settings.islands, 1.3 * appearance.size(TextSize.SMALL)
        if count == 1:
            self.each = [WheelPainting(appearance, area, frame, ranked, margin)]
            return
        self._caption *= named
        cells = [
            each.adjusted(0, 0, 0, -self._caption) for each in ring_of(area, count, self._caption)
        ]
        margin = 0.11 * min(cells[0].width(), cells[0].height()) if named else 4
        self.each = [
            WheelPainting(appearance, cell, frame, ranked, margin, island)
            for island, cell in enumerate(cells)
        ]

    def _inner(self, inner: Floats | None) -> Floats | None:
        roomy = self.each[0].radius >= LEAST_WITH_HUB * self._appearance.size(TextSize.SMALL) / 2
        return inner if len(self.each) == 1 or (roomy and not self._voyages) else None

    def individual_at(self, point: QPointF, chances: Floats) -> Individual | None:
        odds = self.frame.scene.odds
        chances = odds.chances if self._voyages else chances
        rows = (wheel.row_at(point, chances, self._inner(odds.inner)) for wheel in self.each)
        if (row := next((row for row in rows if row is not None), None)) is None:
            return None
        return (
            self._shown.resident(row)
            if self._voyages
            else Individual(self.frame.parents.number, row)
        )

    def draw_slices(
        self,
        painter: QPainter,
        chances: Floats,
        inner: Floats | None = None,
        name: str = "",
        opened: float = 1,
        lit: int | None = None,
        labelled: bool = True,
        progress: float = 1,
    ) -> None:
        """During migration they are the next generation's, which change as a migrant lands."""
        if voyages := self._voyages:
            old, new = (each.scene.odds.chances for each in (voyages.before, voyages.after))
            chances, lit = old + (new - old) * max(4 * progress - 3, 0), None
            arrived = len(voyages.targets) - voyages.moving * (progress < 0.75)
            for source, target in zip(voyages.sources[:arrived], voyages.targets, strict=False):
                self._wheel_of(target).marked[int(target)] = self._home_colour(source)
        for island, wheel in enumerate(self.each):
            wheel.draw_slices(painter, chances, self._inner(inner), name, opened, lit, labelled)
            if len(self.each) > 1:
                self._draw_shore(painter, wheel, island)
        if voyages and labelled:
            moving = slice(-min(voyages.moving, MOST_TRAVELLERS), None)
            for source, target in zip(
                voyages.sources[moving], voyages.targets[moving], strict=True
            ):
                self._draw_voyage(painter, chances, source, target, min(progress / 0.75, 1))

    def draw_picks(self, painter: QPainter, chances: Floats, rolled: float = 1) -> None:
        for wheel in self.each if self.frame.spins else ():
            wheel.draw_picks(painter, chances, rolled)

    def draw_marbles(self, painter: QPainter, rows: Ints, turns: Floats, changed: Flags) -> None:
        for island, wheel in enumerate(self.each):
            own = rows // len(wheel.order) == island
            wheel.draw_marbles(painter, turns[own], changed[own])

    def _wheel_of(self, row: int) -> WheelPainting:
        return self.each[self.frame.scene.island_of(row)]

    def _home_colour(self, row: int) -> QColor:
        return QColor(islands.colour(self.frame.scene.island_of(row)))

    def _draw_shore(self, painter: QPainter, wheel: WheelPainting, island: int) -> None:
        """A ring in the island's colour, and under it the island's number and its best."""
        colour, width = QColor(islands.colour(island)), max(wheel.radius / 14, 2)
        painter.setPen(QPen(colour, width))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(wheel.centre, wheel.radius + width / 2, wheel.radius + width / 2)
        if not self._caption:
            return
        scene, size = self.frame.scene, self._appearance.size(TextSize.SMALL)
        best = self.frame.problem.show(scene.parents.values[scene.island_rankings[island, 0]])
        painter.setFont(sized(size, bold=True))
        texts = (
            f"{islands.name(island)}: best {best}",
            f"{island + 1}: best {best}",
            f"{island + 1}: {best}",
        )
        fitting = (
            t for t in texts if painter.fontMetrics().horizontalAdvance(t) <= 2.5 * wheel.radius
        )
        under = wheel.centre + QPointF(0, 1.2 * wheel.radius + self._caption / 2)
        painter.drawText(QRectF(under, under), CENTRE | LOOSE, next(fitting, str(island + 1)))

    def _draw_voyage(
        self, painter: QPainter, chances: Floats, source: int, target: int, done: float
    ) -> None:
        """From the migrant's own slice to the one that it takes."""
        start, end = (self._wheel_of(row).middle(chances, row, 1) for row in (source, target))
        way, theme = end - start, self._appearance.theme
        path = QPainterPath(start)
        path.quadTo((start + end) / 2 + QPointF(way.y(), -way.x()) * 0.2, end)
        size = max(self.each[0].radius / 7, self._appearance.px(5))
        for colour, width in (
            (QColor(theme.card), 0.6 * size),
            (self._home_colour(source), 0.32 * size),
        ):
            painter.strokePath(path, QPen(colour, width, c=Qt.PenCapStyle.RoundCap))
        painter.setPen(QPen(QColor(theme.card), size / 4))
        painter.setBrush(self._home_colour(source))
        painter.drawEllipse(start, size / 2, size / 2)
        centre = path.pointAtPercent(done)
        painter.drawEllipse(centre, size, size)
        painter.setFont(sized(round(1.3 * size), bold=True))
        home = str(self.frame.scene.island_of(source) + 1)
        painter.drawText(QRectF(centre, centre), CENTRE | LOOSE, home)
