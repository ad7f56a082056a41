"""The base of every widget that shows a figure."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.rect import Rect
from gadesk.gui.painting.shape_painter import paint
from gadesk.gui.theme.appearance import Appearance


class FigureWidget(QWidget):
    # For a figure that is scaled to fit: the least width and height that it is laid out in.
    least: tuple[float, float] | None = None

    def __init__(self, name: str, appearance: Appearance) -> None:
        super().__init__()
        self.appearance = appearance
        self._drawing: Drawing | None = None
        self.setAccessibleName(name)
        appearance.changed.connect(self.redraw)

    def figure(self) -> Drawing:
        raise NotImplementedError

    def redraw(self) -> None:
        self._drawing = None
        self.update()

    @property
    def drawing(self) -> Drawing:
        """What is on view, or soon will be."""
        if self._drawing is None:
            self._drawing = self.figure()
        return self._drawing

    @property
    def scale(self) -> float:
        if self.least is None:
            return 1
        return min(self.width() / self.least[0], self.height() / self.least[1])

    @property
    def box(self) -> Rect:
        """The whole widget, in the figure's units."""
        return Rect(0, 0, self.width() / self.scale, self.height() / self.scale)

    def target_at(self, point: QPointF) -> object:
        return self.drawing.target_at(point.x() / self.scale, point.y() / self.scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._drawing = self.figure()
        with QPainter(self) as painter:
            painter.scale(self.scale, self.scale)
            paint(painter, self._drawing.shapes, self.appearance.theme)
