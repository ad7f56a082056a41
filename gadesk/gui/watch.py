"""The Watch page: it hands each new frame to every view."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from gadesk.gui.actions import Actions
from gadesk.gui.look import Look
from gadesk.gui.playback import Playback
from gadesk.gui.spotlight import Spotlight
from gadesk.gui.views.grid import Grid
from gadesk.gui.views.plot import FitnessPlot
from gadesk.gui.views.story import Story
from gadesk.gui.views.table import PopulationTable
from gadesk.gui.views.wheel import WheelCard
from gadesk.gui.widgets import GAP, Card, column
from gadesk.teaching.cursor import Stage, to_stage
from gadesk.teaching.frame import Frame, Individual
from gadesk.teaching.population import details


def splitter(orientation: Qt.Orientation, shares: dict[QWidget, int]) -> QSplitter:
    widget = QSplitter(orientation, handleWidth=GAP, childrenCollapsible=False)
    for index, (part, share) in enumerate(shares.items()):
        widget.addWidget(part)
        widget.setStretchFactor(index, share)
    widget.setSizes([100 * share for share in shares.values()])
    return widget


class WatchPage(QWidget):
    detailed = Signal(str)

    def __init__(self, playback: Playback, actions: Actions, look: Look) -> None:
        super().__init__()
        self._playback, self._actions, self._look = playback, actions, look
        self._frame: Frame | None = None
        self._secret: bytes | None = None
        self.spotlight = Spotlight(self)
        self.story = Story(look)
        self.grid = Grid(look, self.spotlight)
        self.table = PopulationTable(self.spotlight)
        self.wheel = WheelCard(look, self.spotlight)
        self.plot = FitnessPlot(look)
        self._population = QStackedWidget()
        self._population.addWidget(self.grid)
        self._population.addWidget(self.table)
        population = Card(column(self._population))
        population.setContentsMargins(-6, -3, -7, -4)
        self.side = splitter(Qt.Orientation.Vertical, {self.wheel: 56, self.plot: 44})
        across = splitter(Qt.Orientation.Horizontal, {population: 64, self.side: 36})
        layout = column(self.story, across)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        playback.changed.connect(self._follow)
        playback.progressed.connect(self._show_progress)
        self.spotlight.changed.connect(self._show_details)
        self.plot.rewound.connect(playback.go_to)
        self.story.stage_chosen.connect(self._go_to_stage)
        actions.reveal.toggled.connect(self.grid.reveal)
        actions.table.toggled.connect(self._show_table)
        actions.zoom_in.triggered.connect(lambda: self.grid.step_zoom(1))
        actions.zoom_out.triggered.connect(lambda: self.grid.step_zoom(-1))
        actions.next_individual.triggered.connect(lambda: self._pin_neighbour(1))
        actions.previous_individual.triggered.connect(lambda: self._pin_neighbour(-1))

    def _follow(self) -> None:
        playback, earlier = self._playback, self._frame
        frame = playback.frame
        if frame is None or playback.session.frame():
            self.plot.show_run(playback.session.run, frame)
        if frame and earlier and (frame.scene, frame.cursor) == (earlier.scene, earlier.cursor):
            return
        self._frame = frame
        if frame is None:
            self.spotlight.clear()
        elif not earlier or frame.problem is not earlier.problem:
            self._hide_new_secret(frame)
        motion = playback.motion if self._look.motion else 0
        self.story.show_frame(frame)
        self.grid.show_frame(frame, motion)
        self.wheel.show_frame(frame, motion)
        if self._actions.table.isChecked():
            self.table.show_frame(frame)
        self._show_details()

    def _hide_new_secret(self, frame: Frame) -> None:
        secret = frame.problem.secret
        known = None if secret is None else secret.tobytes()
        if known != self._secret:
            self._secret = known
            self._actions.reveal.setChecked(False)

    def _show_progress(self, done: int, total: int) -> None:
        if self._frame is None:
            self.story.show_progress(done, total)

    def _show_details(self) -> None:
        self.detailed.emit(details(self._frame, self.spotlight.lit) if self._frame else "")

    def _show_table(self, wanted: bool) -> None:
        self._population.setCurrentWidget(self.table if wanted else self.grid)
        self.table.show_frame(self._frame if wanted else None)
        if wanted:
            self.table.setFocus()

    def _go_to_stage(self, stage: Stage) -> None:
        self._playback.move(partial(to_stage, stage))
        self.story.show_frame(self._frame)  # The click toggled the pill, even if nothing moved.

    def _pin_neighbour(self, offset: int) -> None:
        if self._frame:
            parents = self._frame.parents
            row = self.spotlight.row_in(parents.number)
            row = parents.summary.best_row if row is None else (row + offset) % len(parents.values)
            self.spotlight.hover(None)
            self.spotlight.pin(Individual(parents.number, row))
