"""One problem in the gallery, as a widget that can be clicked."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QSizePolicy

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Shape
from gadesk.figures import problem_tile
from gadesk.files.gallery import GalleryEntry
from gadesk.gui.theme.appearance import LAID_OUT_FOR, Appearance
from gadesk.gui.widgets.controls import tooltip
from gadesk.gui.widgets.figure_widget import FigureWidget
from gadesk.session.frame import Frame

TILE_HEIGHT, LINE_HEIGHT = 174, 39


class GalleryTile(FigureWidget):
    clicked = Signal(object)  # This tile.

    def __init__(self, entry: GalleryEntry, appearance: Appearance) -> None:
        super().__init__(f"{entry.title}. {entry.line or entry.about}", appearance)
        self.entry, self.has_picture = entry, bool(entry.generations or entry.symbol)
        self.frame: Frame | None = None
        self._selected = False
        self._picture: tuple[Rect, list[Shape]] | None = None  # Kept, since it is slow to lay out.
        self.setToolTip(tooltip(entry.about or entry.line))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        appearance.changed.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        least = self.appearance.px(TILE_HEIGHT if self.has_picture else LINE_HEIGHT)
        growth = self.window().height() / self.appearance.px(LAID_OUT_FOR.height())
        return QSize(0, int(least * max(growth, 1)))

    def select(self, selected: bool) -> None:
        if selected != self._selected:
            self._selected = selected
            self.redraw()

    def show_frame(self, frame: Frame) -> None:
        self.frame = frame
        self.redraw()

    def figure(self) -> Drawing:
        entry, box, sizes = self.entry, self.box, self.appearance.sizes
        lit = self._selected or self.underMouse()
        if not self.has_picture:
            title = sizes.font().write_in(box.inset(sizes.px(12), 0, 4, 0), entry.title, "ink")
            return Drawing([problem_tile.tile_border(box, "well", lit), title])
        words = problem_tile.tile_words(entry.title, entry.line, box, sizes)
        picture = self._picture_in(problem_tile.picture_room(box, sizes))
        return Drawing([problem_tile.tile_border(box, "card", lit), *picture, *words])

    def _picture_in(self, room: Rect) -> list[Shape]:
        if self.frame is None:
            return problem_tile.symbol_picture(self.entry.symbol, room, self.appearance.sizes)
        if self._picture is None or self._picture[0] != room:
            self._picture = (
                room,
                problem_tile.problem_picture(self.frame, room, self.appearance.sizes),
            )
        return self._picture[1]

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(
            event.position().toPoint()
        ):
            self.clicked.emit(self)
