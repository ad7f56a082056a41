"""The gallery of problems, which opens over the window. Typing filters it."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from gadesk.engine.initial_population import Progress
from gadesk.files.gallery import GalleryEntry, gallery_groups, pictured_frame
from gadesk.gui.services.worker_thread import Cancelled, WorkerThread
from gadesk.gui.shell.gallery_tile import GalleryTile
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.controls import button, label
from gadesk.gui.widgets.layouts import GAP, Card, column, holder, row, scrolling
from gadesk.session.frame import Frame

TILES_ACROSS, LINES_ACROSS, GROUPS_ACROSS = 3, 2, 2
ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
IN_ORDER = {
    Qt.Key.Key_Tab: 1,
    Qt.Key.Key_Backtab: -1,
    Qt.Key.Key_PageDown: 1,
    Qt.Key.Key_PageUp: -1,
}


class GalleryGroup(QWidget):
    def __init__(self, title: str, tiles: list[GalleryTile]) -> None:
        super().__init__()
        self.title, self.tiles = title, tiles
        self._across = TILES_ACROSS if tiles[0].has_picture else LINES_ACROSS
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        for place in range(self._across):
            self._grid.setColumnStretch(place, 1)
        self.setLayout(column(label(title, "title"), self._grid, None, gap=4))

    def keep(self, typed: str) -> list[GalleryTile]:
        """Show only the tiles that match, and return them."""
        kept = [tile for tile in self.tiles if tile.entry.matches(typed, self.title)]
        for tile in self.tiles:
            self._grid.removeWidget(tile)
            tile.setParent(self)
            tile.setVisible(tile in kept)
        for place, tile in enumerate(kept):
            self._grid.addWidget(tile, *divmod(place, self._across))
        return kept


class Gallery(QWidget):
    """The search box keeps the focus and takes every key, so none reaches the run."""

    chosen = Signal(object)  # A GalleryEntry.
    closed = Signal()

    def __init__(self, window: QWidget, appearance: Appearance) -> None:
        super().__init__(window)
        self.setProperty("role", "dimmed")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.search = QLineEdit(placeholderText="Type to find a problem")
        self.search.setAccessibleName("Find a problem")
        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._filter)
        self.shown: list[GalleryTile] = []
        self.selected: GalleryTile | None = None
        self._groups = [
            GalleryGroup(title, [self._tile(entry, appearance) for entry in entries])
            for title, entries in gallery_groups().items()
        ]
        self._none = label("No problem matches these words.", "note")
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(18)
        for place in range(GROUPS_ACROSS):
            self._grid.setColumnStretch(place, 1)
        self._area = scrolling(column(self._none, holder(self._grid), None))
        self._grid.setContentsMargins(0, 0, 0, 0)
        close = button("Close", self.put_away, tip="Keep the problem that is open (Esc)")
        heading = row(label("Choose a problem", "title"), self.search, close, gap=18)
        heading.setContentsMargins(11, 4, 9, 0)
        self._card = Card(column(heading, self._area, gap=0))
        layout = column(self._card)
        layout.setContentsMargins(GAP, GAP, GAP, GAP)
        self.setLayout(layout)
        self._worker = WorkerThread(self)
        window.installEventFilter(self)
        self.hide()

    def _tile(self, entry: GalleryEntry, appearance: Appearance) -> GalleryTile:
        tile = GalleryTile(entry, appearance)
        tile.clicked.connect(self._choose)
        return tile

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def shut_down(self) -> None:
        self._worker.shut_down()

    def open(self, title: str) -> None:
        """With the problem of this title selected, if there is one."""
        self._fill_window()
        self.show()
        self.raise_()
        self.search.clear()
        self._filter("")
        self._select(
            next((tile for tile in self.shown if tile.entry.title == title), self.shown[0])
        )
        self.search.setFocus()
        self._make_next_picture()

    def _fill_window(self) -> None:
        self.setGeometry(self.window().rect())
        for tile in self.findChildren(GalleryTile):
            tile.updateGeometry()  # Its height follows the window's.

    def put_away(self) -> None:
        self.closed.emit()  # First, so that the focus has somewhere to go.
        self.hide()

    def _choose(self, tile: GalleryTile) -> None:
        self.put_away()
        self.chosen.emit(tile.entry)

    def _filter(self, typed: str) -> None:
        self.shown, place = [], 0
        for group in self._groups:
            self._grid.removeWidget(group)
            if kept := group.keep(typed):
                self._grid.addWidget(group, *divmod(place, GROUPS_ACROSS))
                place += 1
            group.setVisible(bool(kept))
            self.shown += kept
        self._none.setVisible(not self.shown)
        by_title = (tile for tile in self.shown if typed.casefold() in tile.entry.title.casefold())
        self._select(next(by_title, next(iter(self.shown), None)))

    def _select(self, tile: GalleryTile | None) -> None:
        self.selected = tile
        for each in (each for group in self._groups for each in group.tiles):
            each.select(each is tile)
        if tile:
            self._area.ensureWidgetVisible(tile)
        self.search.setAccessibleDescription(tile.accessibleName() if tile else self._none.text())

    def _neighbour(self, tile: GalleryTile, across: int, down: int) -> GalleryTile:
        """The nearest tile in that direction, or else the same one."""

        def offset(other: GalleryTile) -> QPoint:
            return other.mapTo(self, other.rect().center()) - tile.mapTo(self, tile.rect().center())

        def distance(other: GalleryTile) -> int:
            """Straight ahead counts as nearer than off to one side."""
            x, y = abs(offset(other).x()), abs(offset(other).y())
            return x + 4 * y if across else y + 4 * x

        ahead = [
            each for each in self.shown if offset(each).x() * across + offset(each).y() * down > 8
        ]
        return min(ahead, key=distance, default=tile)

    def _take_key(self, key: Qt.Key) -> bool:
        tile = self.selected
        if key == Qt.Key.Key_Escape:
            self.put_away()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and tile:
            self._choose(tile)
        elif key in ARROWS and tile:
            self._select(self._neighbour(tile, *ARROWS[key]))
        elif key in IN_ORDER and tile:
            self._select(self.shown[(self.shown.index(tile) + IN_ORDER[key]) % len(self.shown)])
        else:
            return key in IN_ORDER
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is not self.search:
            if event.type() == QEvent.Type.Resize:
                self._fill_window()
        elif event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._take_key(Qt.Key(event.key()))
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._card.geometry().contains(event.position().toPoint()):
            self.put_away()

    def _make_next_picture(self) -> None:
        """One at a time, away from the window's thread, so that the gallery opens at once."""
        tiles = (tile for group in self._groups for tile in group.tiles)
        waiting = next((tile for tile in tiles if tile.entry.generations and not tile.frame), None)
        if waiting and not self.busy:
            self._worker.submit(partial(_run, waiting.entry), partial(self._show_picture, waiting))

    def _show_picture(
        self, tile: GalleryTile, frame: Frame | None, error: BaseException | None
    ) -> None:
        if frame:
            tile.show_frame(frame)
            self._make_next_picture()
        elif error and not isinstance(error, Cancelled):
            raise error


def _run(entry: GalleryEntry, progress: Progress) -> Frame:
    return pictured_frame(entry)
