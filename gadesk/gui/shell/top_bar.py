"""The bar across the top: the preset, the transport and Present."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QFrame, QSlider, QTabBar, QWidget

from gadesk.drawing.sizes import TextSize
from gadesk.files.setups import presets
from gadesk.gui.services.playback import PACES, Playback
from gadesk.gui.shell.actions import Actions
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.watch.panel import WIDTH
from gadesk.gui.widgets.controls import (
    ARROWS,
    CENTRE,
    action_button,
    chooser,
    keep_keys,
    label,
    tooltip,
)
from gadesk.gui.widgets.focus import let_go
from gadesk.gui.widgets.layouts import GAP, column, holder, row
from gadesk.gui.widgets.switch import Switch

UNTITLED = "Your own problem"  # A script gives its run no title.


class TopBar(QFrame):
    """Its groups wrap on to another line when the text is large or the window narrow."""

    preset_chosen = Signal(str)

    def __init__(self, playback: Playback, actions: Actions, appearance: Appearance) -> None:
        super().__init__()
        self._playback, self._appearance = playback, appearance
        self.setProperty("role", "bar")
        self.presets = chooser("Preset")
        self.presets.setMaxVisibleItems(30)
        for index, preset in enumerate(presets()):
            self.presets.addItem(preset.title, preset.name)
            self.presets.setItemData(index, tooltip(preset.about), Qt.ItemDataRole.ToolTipRole)
        self.presets.activated.connect(self._open_preset)
        self.step = action_button(actions.forward[0], "Step ▶", "primary")
        self.run = action_button(actions.run, "Run")
        transport = row(
            action_button(actions.restart, "Restart"),
            action_button(actions.back[0], "◀ Back"),
            self.step,
            action_button(actions.forward[1], "Stage"),
            action_button(actions.forward[2], "Generation"),
            self.run,
            gap=5,
        )
        self.speed = QSlider(Qt.Orientation.Horizontal)
        self.speed.setAccessibleName("Speed")
        self.speed.setRange(0, len(PACES) - 1)
        self.speed.setPageStep(1)
        self.speed.setValue(PACES.index(playback.pace))
        self.speed.valueChanged.connect(self._set_pace)
        keep_keys(self.speed, *ARROWS)
        actions.faster.triggered.connect(lambda: self.speed.setValue(self.speed.value() + 1))
        actions.slower.triggered.connect(lambda: self.speed.setValue(self.speed.value() - 1))
        self.pace = label(playback.pace.name, "note")
        self.pace.setAlignment(CENTRE)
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
            self.presets,
            holder(transport),
            holder(column(self.speed, self.pace, gap=0)),
            self._switches,
            holder(row(self.tabs, self._present, self._leave)),
        ]
        for group in self._groups:
            group.setParent(self)
        playback.changed.connect(self._follow)
        appearance.changed.connect(self._restyle)
        self.tabs.currentChanged.connect(self._restyle)
        self._restyle()

    def _open_preset(self) -> None:
        self.preset_chosen.emit(self.presets.currentData())
        let_go(self.presets)  # So that Space runs it.

    def _set_pace(self, index: int) -> None:
        self.pace.setText(PACES[index].name)
        if PACES[index] is not self._playback.pace:
            self._playback.set_pace(PACES[index])

    def _follow(self) -> None:
        self.run.setText("Pause" if self._playback.running else "Run")
        self.run.setAccessibleName(self.run.text())
        self.speed.setValue(PACES.index(self._playback.pace))
        title = self._playback.session.run.setup.title or UNTITLED
        self.presets.setPlaceholderText(title)
        self.presets.setCurrentIndex(self.presets.findText(title))

    def _restyle(self) -> None:
        appearance, presenting = self._appearance, bool(self._appearance.projected_height)
        self.presets.setFixedWidth(appearance.px(WIDTH))
        self.run.setFixedWidth(
            QFontMetrics(appearance.font()).horizontalAdvance("Pause") + appearance.px(24)
        )
        small = QFontMetrics(appearance.font(TextSize.SMALL))
        self.pace.setFixedWidth(max(small.horizontalAdvance(pace.name) for pace in PACES) + 4)
        self.presets.setVisible(not presenting)
        self._present.setVisible(not presenting)
        # They are the run's, and would seem to contradict a comparison.
        self._switches.setVisible(
            presenting and self.tabs.tabText(self.tabs.currentIndex()) != "Compare"
        )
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
