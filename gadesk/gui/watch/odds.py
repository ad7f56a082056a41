"""The odds before the spin: expected against actual picks, and the same breeding many times."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from gadesk.analysis.forecast import REBREEDINGS, Forecast, forecast, outcome_of
from gadesk.engine.arrays import Ints
from gadesk.engine.errors import InputError
from gadesk.figures.ticks import round_ticks
from gadesk.gui.services.view_model import ViewModel
from gadesk.gui.theme.appearance import Appearance, TextSize, sized
from gadesk.gui.widgets.canvas import Canvas
from gadesk.gui.widgets.controls import CENTRE, RIGHT, OneLine, button, label
from gadesk.gui.widgets.layouts import Card, column, row
from gadesk.gui.widgets.spotlight import Spotlight
from gadesk.presenters import words
from gadesk.presenters.ancestry import answers
from gadesk.session.frame import Frame, Individual

MOST_BARS = 200
ROOMY = 1_000  # Wider than this, it has the window to itself.
AGAIN = f"Breed it {REBREEDINGS:,} times"


class Copies(Canvas):
    def __init__(self, appearance: Appearance, spotlight: Spotlight) -> None:
        super().__init__("Expected and actual picks", appearance, spotlight)
        self.shown: tuple[Frame, Forecast] | None = None
        self.setMinimumHeight(60)

    @property
    def text_size(self) -> TextSize:
        return TextSize.LARGE if self.width() > ROOMY else TextSize.SMALL

    @property
    def rows(self) -> Ints:
        """Everyone in order or, in a crowd, the likeliest."""
        assert self.shown is not None
        expected = self.shown[1].expected
        crowd = len(expected) > 30
        return (
            np.argsort(-expected, kind="stable")[:MOST_BARS] if crowd else np.arange(len(expected))
        )

    @property
    def area(self) -> QRectF:
        size = self.appearance.size(self.text_size)
        return QRectF(self.rect()).adjusted(2.2 * size, size / 2 + 2, 0, -1.4 * size - 5)

    def individual_at(self, point: QPointF) -> Individual | None:
        if self.shown is None or not self.area.left() <= point.x() < self.area.right():
            return None
        place = int((point.x() - self.area.left()) / self.area.width() * len(self.rows))
        return Individual(self.shown[0].parents.number, int(self.rows[place]))

    def draw(self, painter: QPainter) -> None:
        if self.shown is None:
            return
        (frame, found), rows, area, theme = self.shown, self.rows, self.area, self.appearance.theme
        top = max(np.ceil(found.expected.max()), frame.times_picked[rows].max())
        unit, width = area.height() / top, area.width() / len(rows)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(self.appearance.font(self.text_size))
        line, loose = painter.fontMetrics().height(), Qt.TextFlag.TextDontClip
        painter.setPen(QColor(theme.faint))
        for tick in round_ticks(0, top, area.height() / line / 1.5, whole=True):
            y = area.bottom() - tick * unit
            painter.drawText(
                QRectF(0, y - line / 2, area.left() - 4, line), RIGHT | loose, f"{tick:g}"
            )
        named = len(rows) <= 30 and painter.fontMetrics().horizontalAdvance(str(len(rows))) < width
        below = QRectF(area.left(), self.height() - line, area.width(), line)
        if not named:
            order = "parents in order" if len(rows) <= 30 else f"the {len(rows)} likeliest parents"
            painter.drawText(below, CENTRE | loose, order)
        lit = self.spotlight.row_in(frame.parents.number)
        dot = min(max(width / 3, 1.5), self.appearance.size(self.text_size) / 2.75)
        for place, each in enumerate(rows.tolist()):
            left, height = area.left() + place * width, found.expected[each] * unit
            colour = QColor(theme.ink) if each == lit else theme.fitness(frame.scene.shades[each])
            painter.fillRect(QRectF(left, area.bottom() - height, 0.88 * width, height), colour)
            if named:
                painter.setPen(QColor(theme.faint))
                painter.drawText(
                    QRectF(left, below.top(), width, line), CENTRE | loose, str(each + 1)
                )
            if frame.spins:
                painter.setPen(QPen(QColor(theme.card), dot / 3))
                painter.setBrush(QColor(theme.ink))
                centre = QPointF(
                    left + 0.44 * width, area.bottom() - frame.times_picked[each] * unit
                )
                painter.drawEllipse(centre, dot, dot)


class Shares(QWidget):
    """One bar, split among the ways in which many breedings came out."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self._appearance = appearance
        self.tally: dict[str, int] = {}

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, left = self._appearance.theme, 0.0
        colours = {"better": theme.elite, "the same": theme.faint, "worse": theme.danger}
        total = sum(self.tally.values())
        with QPainter(self) as painter:
            painter.setFont(sized(self.height() // 3, True))
            for (name, colour), times in zip(colours.items(), self.tally.values(), strict=False):
                box = QRectF(left, 4, self.width() * times / total, self.height() - 8)
                painter.fillRect(box, QColor(colour))
                text, left = f"{name} {words.percent(times / total)}", box.right()
                if painter.fontMetrics().horizontalAdvance(text) < box.width():
                    painter.setPen(theme.ink_on(QColor(colour)))
                    painter.drawText(box, CENTRE, text)


class OddsCard(Card):
    asked = Signal()  # To start re-breeding, or to cancel it.

    def __init__(self, appearance: Appearance, spotlight: Spotlight, view: ViewModel) -> None:
        super().__init__()
        self._view = view
        self._frame: Frame | None = None
        self.copies = Copies(appearance, spotlight)
        self._title, self._key = label("Picks", "heading"), OneLine("note", RIGHT)
        self._key.setText("bar: expected · dot: actual")
        self.sentence, self.outcomes = label(wrap=True), label(role="heading", wrap=True)
        self.again = button(AGAIN, self.asked.emit, "small")
        heading = row(self._title, self._key)
        heading.setStretch(1, 1)
        self.shares = Shares(appearance)
        parts = self.copies, self.sentence, self.shares, self.outcomes, self.again
        layout = column(heading, *parts, gap=2)
        layout.setStretch(1, 1)
        self.hold(layout)
        view.changed.connect(self._show_tally)

    def resizeEvent(self, event: QResizeEvent) -> None:
        size = self.copies.appearance.px(20)
        self.shares.setFixedHeight(4 * size)
        for part in (self._title, self._key, self.sentence, self.outcomes):
            part.setStyleSheet(f"font-size: {size}px" * (self.width() > ROOMY))
        self._show_tally()

    def show_frame(self, frame: Frame | None) -> None:
        self.copies.shown = None
        self._frame = frame
        if frame:
            try:
                found = forecast(frame.parents, frame.problem, frame.scene.settings)
            except InputError as unknown:
                self.sentence.setText(str(unknown))
            else:
                self.copies.shown, best = (frame, found), frame.parents.summary.best_row
                self.sentence.setText(answers.best_missed(found, best))
            self.again.setEnabled(frame.problem.can_score)
        self.copies.update()
        self._show_tally()

    def show_progress(self, done: int, total: int) -> None:
        self.again.setText(f"Cancel ({done:,} of {total:,})")

    def show_end(self, trouble: str) -> None:
        self.again.setText(AGAIN)
        if trouble:
            self.sentence.setText(words.shortened(trouble, 160))

    def _show_tally(self) -> None:
        tally = self._view.now.tally
        self.shares.tally = tally or {}
        self.shares.setVisible(bool(tally) and self.width() > ROOMY)
        self.shares.update()
        self.outcomes.setVisible(tally is not None)
        self.again.setVisible(tally is None)
        if tally and self._frame:
            scene = self._frame.scene
            real = (
                outcome_of(scene.parents, scene.children, scene.problem) if scene.children else None
            )
            self.outcomes.setText(answers.rebred(tally, real, scene.problem))
