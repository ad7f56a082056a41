"""The base of Ancestry's figures. They take keys, and their text grows in Present."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import DASHED, Shape, outline
from gadesk.drawing.text import Font
from gadesk.gui.painting.fonts import window_font
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import keep_keys
from gadesk.gui.widgets.figure_widget import FigureWidget

LABEL = 13
PRESENT_BOOST = 1.4
MOST_ZOOM = 1.25
STEPS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def sized(appearance: Appearance, length: float) -> int:
    """This text starts larger than most, and would leave no room to draw if it grew as much."""
    zoom = appearance.zoom
    grown = PRESENT_BOOST * min(zoom, 1) if appearance.projected_height else min(zoom, MOST_ZOOM)
    return max(appearance.px(length * grown / zoom), 1)


class AncestryFigure(FigureWidget):
    @property
    def figure_box(self) -> Rect:
        return self.box.inset(2, 0, 2, 0)  # Clear of the focus ring.

    @property
    def figure_font(self) -> Font:
        return window_font(sized(self.appearance, LABEL))

    def shapes(self) -> list[Shape]:
        raise NotImplementedError

    def figure(self) -> Drawing:
        drawing = Drawing(self.shapes())
        if self.hasFocus():
            drawing.shapes.append(outline(self.box.grown(-0.5), "faint", 1, dashes=DASHED))
        return drawing

    def take_keys(self) -> None:
        """Tab comes here, and then the arrows and Enter are this figure's."""
        keep_keys(self, *STEPS, *ENTER)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def step(self, across: int, down: int) -> None:
        """An arrow key was pressed."""

    def enter(self) -> None:
        """Enter was pressed."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (key := Qt.Key(event.key())) in STEPS:
            self.step(*STEPS[key])
        elif key in ENTER:
            self.enter()
        else:
            event.ignore()
