"""The last page of a lesson: its recap, and buttons for the next lesson and for finishing."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from gadesk.gui.lessons.lesson_text import CHOICE, LAID_OUT_FOR, QUESTION, SMALLEST, TEXT
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import button, label
from gadesk.gui.widgets.layouts import column, row
from gadesk.gui.widgets.terms import TermLabel
from gadesk.lessons.lesson import Lesson

LARGEST_SCALE = 1.15


class EndPage(QWidget):
    """Its text shrinks until it fits, since a clicker cannot scroll."""

    continued = Signal()
    finished = Signal()

    def __init__(self, lesson: Lesson, following: str | None, appearance: Appearance) -> None:
        """`following` is the title of the next lesson, if there is one."""
        super().__init__()
        self._appearance = appearance
        heading = "What this lesson showed" if lesson.recap else "This is the end of the lesson."
        self.heading = label(heading, wrap=True)
        self.points = [TermLabel(appearance, emphasis=True) for _ in lesson.recap]
        self._bullets = [label("•") for _ in lesson.recap]
        self._all = column(self.heading)
        for bullet, point, text in zip(self._bullets, self.points, lesson.recap, strict=True):
            bullet.setAlignment(Qt.AlignmentFlag.AlignTop)
            point.setAlignment(Qt.AlignmentFlag.AlignTop)
            point.setText(text)
            self._all.addLayout(line := row(bullet, point, gap=12))
            line.setStretch(1, 1)
        self.finish = button("Finish", self.finished.emit, "" if following else "primary")
        self.buttons = [self.finish]
        if following:
            onward = button(f"Next lesson: {following} ▶", self.continued.emit, "primary")
            self.buttons.insert(0, onward)
        self._all.addSpacing(8)
        self._all.addLayout(row(*self.buttons, None, gap=12))
        # Placed by hand, so that a long recap cannot make the window grow.
        self._inside = QWidget(self)
        self._inside.setLayout(self._all)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        appearance.changed.connect(self._fit)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        width, height = self.width(), self.height()
        scale = LARGEST_SCALE * self._appearance.zoom * self.window().width() / LAID_OUT_FOR
        while True:
            self._set_scale(scale)
            needed = self._all.totalHeightForWidth(width)
            fits = needed <= height and self._all.totalMinimumSize().width() <= width
            if fits or TEXT * scale <= SMALLEST:
                break
            scale *= 0.93
        self._inside.setGeometry(0, max(height - needed, 0) // 3, width, needed)

    def _set_scale(self, scale: float) -> None:
        self.heading.setStyleSheet(f"font-size: {round(QUESTION * scale)}px; font-weight: bold")
        for part in (*self._bullets, *self.points):
            part.setStyleSheet(f"font-size: {round(TEXT * scale)}px")
        padding = f"padding: {round(8 * scale)}px {round(20 * scale)}px"
        for each in self.buttons:
            each.setStyleSheet(f"font-size: {round(CHOICE * scale)}px; {padding}")
        self._all.setSpacing(round(16 * scale))
        for line in self._all.findChildren(QHBoxLayout):
            line.invalidate()
        self._all.invalidate()
