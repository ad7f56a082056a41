"""The base of the views in which individuals can be pointed at."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent

from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.figure_widget import FigureWidget
from gadesk.gui.widgets.highlight import Highlight
from gadesk.presenters.pictures import NOBODY, Pointed
from gadesk.session.frame import Individual


class Canvas(FigureWidget):
    def __init__(self, name: str, appearance: Appearance, highlight: Highlight) -> None:
        super().__init__(name, appearance)
        self.highlight = highlight
        self.setMouseTracking(True)
        highlight.changed.connect(self.redraw)

    def pointed_at(self, point: QPointF) -> Pointed:
        target = self.target_at(point)
        if isinstance(target, Individual):
            return Pointed(target)
        return target if isinstance(target, Pointed) else NOBODY

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pointed = self.pointed_at(event.position())
        self.highlight.hover(pointed.individual, pointed.gene)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.highlight.click(self.pointed_at(event.position()).individual)

    def leaveEvent(self, event: QEvent) -> None:
        self.highlight.hover(None)
