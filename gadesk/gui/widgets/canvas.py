"""The base of the views that paint themselves and in which individuals can be pointed at."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.spotlight import Spotlight
from gadesk.presenters.pictures import Pointed
from gadesk.session.frame import Individual


class Canvas(QWidget):
    def __init__(self, name: str, appearance: Appearance, spotlight: Spotlight) -> None:
        super().__init__()
        self.appearance, self.spotlight = appearance, spotlight
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        appearance.changed.connect(self.redraw)
        spotlight.changed.connect(self.redraw)

    def redraw(self) -> None:
        self.update()

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def individual_at(self, point: QPointF) -> Individual | None:
        return None

    def pointed_at(self, point: QPointF) -> Pointed:
        """For a view in which genes too can be pointed at."""
        return Pointed(self.individual_at(point))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(painter)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.spotlight.hover(*self.pointed_at(event.position())[:2])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.spotlight.click(self.pointed_at(event.position()).individual)

    def leaveEvent(self, event: QEvent) -> None:
        self.spotlight.hover(None)
