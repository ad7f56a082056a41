"""The main window: layout, Present mode, and what is remembered between sittings."""

from functools import partial
from importlib.metadata import version

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMessageBox, QStackedWidget, QWidget

from gadesk.engine.setup import Setup
from gadesk.engine.stopping import Stop
from gadesk.files.setups import presets
from gadesk.gui.actions import Actions
from gadesk.gui.compare.page import ComparePage
from gadesk.gui.footer import HINT, Footer
from gadesk.gui.look import THEMES, ZOOMS, Look
from gadesk.gui.panel import Panel
from gadesk.gui.playback import Playback
from gadesk.gui.style import dress, palette
from gadesk.gui.topbar import TopBar
from gadesk.gui.watch import WatchPage
from gadesk.gui.widgets import GAP, column, holder, row

USUAL_SIZE = QSize(1440, 900)
PAIR_WIDTH = 1600
ABOUT = (
    "gadesk {version}\n\nGenetic algorithms, one decision at a time, after Scott Robert Ladd's "
    "“The Power of Life” and Jeff S Smith's “Evolving a Better Solution”.\n\nMIT licence."
)


class Window(QMainWindow):
    def __init__(self, setup: Setup, memory: QSettings) -> None:
        super().__init__()
        self._memory = memory
        self._state_before_present = Qt.WindowState.WindowNoState
        self.look = Look(self)
        self.playback = Playback(setup, self)
        self.commands = Actions(self, self.playback, self.look)
        self.top_bar = TopBar(self.playback, self.commands, self.look)
        self.panel = Panel(self.playback, self.commands, self.look)
        self.watch = WatchPage(self.playback, self.commands, self.look)
        self.footer = Footer(self.commands)
        self.compare = ComparePage(self.playback, self.look)
        self.pages = QStackedWidget()
        self._watching = holder(row(self.panel, self.watch))
        self._add_page("Watch", self._watching)
        self._add_page("Compare", self.compare)
        self.top_bar.tabs.currentChanged.connect(self._turn_to)
        body = row(self.pages)
        body.setContentsMargins(GAP, GAP, GAP, 3)
        layout = column(self.top_bar, body, self.footer, gap=0)
        layout.setStretch(1, 1)
        self._page = holder(layout)
        # A click on anything that takes no focus itself returns the keys to the run.
        self._page.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setCentralWidget(self._page)
        self._fill_menus()
        self.commands.present.triggered.connect(self._present)
        self.commands.leave.triggered.connect(self._leave_present)
        self.playback.said.connect(self.footer.say)
        self.watch.detailed.connect(self.footer.show_details)
        self.compare.detailed.connect(self.footer.show_details)
        self.compare.run_opened.connect(partial(self.show_page, self._watching))
        self.commands.luck.triggered.connect(self._try_luck)
        self.playback.changed.connect(self._make_room)
        for action in self.commands.watching:
            action.triggered.connect(self._return_to_watch)
        self.playback.changed.connect(self._entitle)
        self.look.changed.connect(self._restyle)
        self._recall()
        self.playback.changed.emit()
        self._page.setFocus()

    def _add_page(self, title: str, page: QWidget) -> None:
        self.pages.addWidget(page)
        self.top_bar.tabs.addTab(title)
        key, show = f"Ctrl+{self.pages.count()}", partial(self.show_page, page)
        self.commands.add(self.commands.pages_menu, title, key, show)

    def show_page(self, page: QWidget) -> None:
        self.top_bar.tabs.setCurrentIndex(self.pages.indexOf(page))

    def _turn_to(self, index: int) -> None:
        self.pages.setCurrentIndex(index)
        self.footer.hint = HINT if self.pages.currentWidget() is self._watching else ""
        self.footer.show_details("")
        self.footer.say("")
        if self.pages.currentWidget() is self.compare:
            self.playback.act(lambda: None)
            self.compare.offer()

    def _return_to_watch(self) -> None:
        """Nothing happens to the run out of sight."""
        if self.pages.currentWidget() is self.compare:
            self.show_page(self._watching)

    def _try_luck(self) -> None:
        self.show_page(self.compare)
        self.compare.offer(afresh=True)
        self.compare.ask()

    def _make_room(self) -> None:
        """The panel gives way to Present, and to two branches on a small screen."""
        crowded = self.playback.session.paired and self.width() < self.look.px(PAIR_WIDTH)
        self.panel.setVisible(not (self.look.projected_height or crowded))
        self.compare.question.setVisible(not self.look.projected_height)

    def _fill_menus(self) -> None:
        commands = self.commands
        menu = commands.file_menu.addMenu("Open a &preset")
        for preset in presets():
            commands.add(menu, preset.title, act=partial(self.top_bar.open_preset, preset.name))
        commands.file_menu.addSeparator()
        commands.add(commands.file_menu, "&Quit", "Ctrl+Q", self.close)
        commands.add(commands.help_menu, "&About gadesk", act=self._about)

    def _about(self) -> None:
        box = QMessageBox(self, text=ABOUT.format(version=version("gadesk")))
        box.setWindowTitle("About gadesk")
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()

    def _entitle(self) -> None:
        """The title says how far the run has got, for the task bar and for screen readers."""
        session, frame = self.playback.session, self.playback.frame
        solved = "solved in " if frame and frame.scene.stopped is Stop.TARGET else ""
        where = "running" if self.playback.running else f"generation {session.cursor.generation:,}"
        self.setWindowTitle(f"{session.run.setup.title}, {solved}{where} – gadesk")

    def _restyle(self) -> None:
        QApplication.setPalette(palette(self.look.theme))
        dress(self, self.look)
        self._make_room()
        self.menuBar().setVisible(not self.look.projected_height)

    def _present(self) -> None:
        if not self.look.projected_height:
            self._remember()
            self._state_before_present = self.windowState()
            self._page.setFocus()
            self.showFullScreen()
            self.look.set(projected_height=self.screen().geometry().height())

    def _leave_present(self) -> None:
        if self.look.projected_height:
            self.look.set(projected_height=0)
            self.setWindowState(self._state_before_present)
        else:
            self.watch.spotlight.clear()

    def _recall(self) -> None:
        memory = self._memory
        theme, zoom = memory.value("theme"), memory.value("zoom", 1.0, float)
        self.look.set(
            theme_name=theme if theme in THEMES else "light",
            zoom=zoom if zoom in ZOOMS else 1.0,
            motion=memory.value("motion", True, bool),
        )
        geometry = memory.value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize()
            self.resize(USUAL_SIZE.boundedTo(room))
            if USUAL_SIZE.boundedTo(room) != USUAL_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _remember(self) -> None:
        self._memory.setValue("theme", self.look.theme_name)
        self._memory.setValue("zoom", self.look.zoom)
        self._memory.setValue("motion", self.look.motion)
        if not self.look.projected_height:
            self._memory.setValue("geometry", self.saveGeometry())

    def closeEvent(self, event: QCloseEvent) -> None:
        self._remember()
        self.playback.shut_down()
        self.compare.shut_down()
        super().closeEvent(event)
