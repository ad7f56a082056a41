"""The bar across the top: the problem, the run's controls, the pages and Present."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QAction, QActionGroup, QFontMetrics
from PySide6.QtWidgets import QFrame, QMenu, QTabBar, QWidget

from gadesk.gui.services.playback import PACES, Playback
from gadesk.gui.shell.actions import Actions
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.watch.panel import WIDTH
from gadesk.gui.widgets.controls import ARROWS, action_button, button, keep_keys
from gadesk.gui.widgets.layouts import GAP, holder, row
from gadesk.gui.widgets.switch import Switch
from gadesk.presenters import words

PAGES_WITHOUT_A_RUN = "Compare", "Lessons"
UNTITLED = "Your own problem"  # A script gives its run no title.


class TopBar(QFrame):
    """Its groups wrap on to another line when the text is large or the window narrow."""

    def __init__(self, playback: Playback, actions: Actions, appearance: Appearance) -> None:
        super().__init__()
        self._playback, self._appearance = playback, appearance
        self.setProperty("role", "bar")
        self.problem = action_button(actions.gallery, "", "problem")
        self.step = action_button(actions.forward[0], "Step ▶", "primary")
        self.run = action_button(actions.run, "Run", "left")
        restart = action_button(actions.restart, "↺")
        restart.setAccessibleName("Restart")
        self.speed = button("▾", self._offer_paces, "right", "Choose how fast it runs ([ and ])")
        self.speed.setAccessibleName("Speed")
        self.paces = QMenu(self)
        choices = QActionGroup(self)
        for pace in PACES:
            choice = choices.addAction(self.paces.addAction(words.capital(pace.name)))
            choice.setCheckable(True)
        choices.triggered.connect(self._choose_pace)
        actions.faster.triggered.connect(lambda: self._change_pace(1))
        actions.slower.triggered.connect(lambda: self._change_pace(-1))
        self.transport = holder(
            row(
                restart,
                action_button(actions.back[0], "◀ Back"),
                self.step,
                action_button(actions.forward[2], "Next generation ▶▶"),
                row(self.run, self.speed, gap=0),
                gap=6,
            )
        )
        self._switches = holder(
            row(
                Switch("Elitism", actions.elitism, appearance),
                Switch("Scaling", actions.scaling, appearance),
                gap=14,
            )
        )
        self._switches.setContentsMargins(4, 0, 0, 0)
        self._present = action_button(actions.present, "Present")
        self._leave = action_button(actions.leave, "Leave")
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Pages")
        self.tabs.setDrawBase(False)
        self.tabs.setUsesScrollButtons(False)
        keep_keys(self.tabs, *ARROWS)
        self._groups: list[QWidget] = [
            self.problem,
            self.transport,
            self._switches,
            holder(row(self.tabs, self._present, self._leave)),
        ]
        for group in self._groups:
            group.setParent(self)
        playback.changed.connect(self._follow)
        appearance.changed.connect(self._restyle)
        self.tabs.currentChanged.connect(self._restyle)
        self._restyle()

    def _offer_paces(self) -> None:
        self.paces.popup(self.run.mapToGlobal(self.run.rect().bottomLeft()))

    def _choose_pace(self, choice: QAction) -> None:
        self._playback.set_pace(PACES[self.paces.actions().index(choice)])

    def _change_pace(self, steps: int) -> None:
        place = min(max(PACES.index(self._playback.pace) + steps, 0), len(PACES) - 1)
        self._playback.set_pace(PACES[place])
        self._playback.said.emit(f"Speed: {PACES[place].name}.", False)

    def _follow(self) -> None:
        self.run.setText("Pause" if self._playback.running else "Run")
        self.run.setAccessibleName(self.run.text())
        self.paces.actions()[PACES.index(self._playback.pace)].setChecked(True)
        title = self._playback.session.run.setup.title or UNTITLED
        self.problem.setAccessibleName(f"Problem: {title}")
        font = self._appearance.sizes.font(bold=True)
        shown = font.elided(title, self._appearance.px(WIDTH - 44))
        self.problem.setText(f"{shown.replace('&', '&&')}  ▾")

    def _restyle(self) -> None:
        appearance, presenting = self._appearance, bool(self._appearance.projected_height)
        self.problem.setFixedWidth(appearance.px(WIDTH))
        self.run.setFixedWidth(
            QFontMetrics(appearance.font()).horizontalAdvance("Pause") + appearance.px(24)
        )
        self.step.setMinimumWidth(appearance.px(104))
        page = self.tabs.tabText(self.tabs.currentIndex())
        has_run = page not in PAGES_WITHOUT_A_RUN
        self.transport.setVisible(has_run)
        self.problem.setVisible(not presenting and page != "Lessons")
        self._present.setVisible(not presenting)
        self._switches.setVisible(presenting and has_run)
        self._leave.setVisible(presenting)
        self._wrap()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._wrap()
        return super().event(event)

    def _wrap(self) -> None:
        groups = [group for group in self._groups if not group.isHidden()]
        line = max(group.sizeHint().height() for group in groups) + 6
        x, y = GAP, 2
        for group in groups:
            size = group.sizeHint().boundedTo(group.maximumSize()).expandedTo(group.minimumSize())
            if x > GAP and x + size.width() + GAP > self.width():
                x, y = GAP, y + line
            if group is groups[-1]:
                x = self.width() - size.width() - GAP
            group.setGeometry(x, y + (line - size.height()) // 2, size.width(), size.height())
            x += size.width() + GAP
        self.setFixedHeight(y + line + 3)
