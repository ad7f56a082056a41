"""The Watch page: it hands each new frame to every view."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from gadesk.engine.errors import InputError
from gadesk.gui.actions import Actions
from gadesk.gui.branches import BranchBar, WhatIfMenu
from gadesk.gui.look import Look
from gadesk.gui.pair import Pair
from gadesk.gui.playback import Playback
from gadesk.gui.spotlight import Spotlight
from gadesk.gui.views.grid import Grid
from gadesk.gui.views.picture import PictureCard
from gadesk.gui.views.plot import FitnessPlot
from gadesk.gui.views.story import Story
from gadesk.gui.views.table import PopulationTable
from gadesk.gui.views.wheel import WheelCard
from gadesk.gui.widgets import Card, action_button, column, divide, splitter
from gadesk.teaching import words
from gadesk.teaching.cursor import Stage, to_stage
from gadesk.teaching.frame import Frame, Individual
from gadesk.teaching.population import details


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
        self.picture = PictureCard(look, self.spotlight)
        self.plot = FitnessPlot(look)
        self._population = QStackedWidget()
        self._population.addWidget(self.grid)
        self._population.addWidget(self.table)
        population = Card(column(self._population))
        population.setContentsMargins(-6, -3, -7, -4)
        self._dials = splitter(Qt.Orientation.Vertical, self.wheel, self.plot)
        self._side = splitter(Qt.Orientation.Vertical, self.picture, self._dials)
        across = self._across = splitter(Qt.Orientation.Horizontal, population, self._side)
        self._arranged_for: tuple[object, ...] = ()
        self.picture.hide()
        self.pair = Pair(look)
        self._stack = QStackedWidget()
        self._stack.addWidget(across)
        self._stack.addWidget(self.pair)
        self.branches = BranchBar(playback, actions)
        self.what_if_menu = WhatIfMenu(self, playback, actions)
        self._what_if = action_button(actions.what_if, "What if… from here", "small")
        self.story.strip.addWidget(self._what_if)
        self.story.strip.addWidget(action_button(actions.luck, "Was that luck?", "small"))
        actions.what_if.triggered.connect(self._ask_what_if)
        layout = column(self.story, self.branches, self._stack, gap=6)
        layout.setStretch(2, 1)
        self.setLayout(layout)
        playback.changed.connect(self._follow)
        playback.progressed.connect(self._show_progress)
        self.spotlight.changed.connect(self._show_details)
        self.plot.rewound.connect(playback.go_to)
        self.pair.plot.rewound.connect(playback.go_to)
        for side in self.pair.sides:
            side.spotlight.changed.connect(self._show_details)
            actions.reveal.toggled.connect(side.grid.reveal)
        self.picture.picture.edited.connect(self._edit_map)
        self.story.stage_chosen.connect(self._go_to_stage)
        actions.reveal.toggled.connect(self.grid.reveal)
        actions.table.toggled.connect(self._show_table)
        actions.zoom_in.triggered.connect(lambda: self.grid.step_zoom(1))
        actions.zoom_out.triggered.connect(lambda: self.grid.step_zoom(-1))
        actions.next_individual.triggered.connect(lambda: self._pin_neighbour(1))
        actions.previous_individual.triggered.connect(lambda: self._pin_neighbour(-1))

    def _follow(self) -> None:
        playback, earlier = self._playback, self._frame
        shown, frame = playback.shown, playback.frame
        motion = playback.motion if self._look.motion else 0
        self._frame = frame
        self._stack.setCurrentIndex(shown.rival is not None)
        self.story.sentence.setVisible(shown.rival is None)
        if frame and shown.rival:
            self.story.show_frame(frame)
            self.pair.show_frames(shown.run, frame, shown.rival, motion)
            self.pair.plot.show_run(shown.run, frame, shown.horizon)
            return
        self.plot.show_run(shown.run, frame, shown.horizon)
        if frame and frame.same_as(self.grid.frame) and frame.same_as(earlier):
            return
        if frame is None:
            self.spotlight.clear()
        elif not earlier or frame.problem is not earlier.problem:
            self._hide_new_secret(frame)
        self.story.show_frame(frame)
        self.grid.show_frame(frame, motion)
        self.wheel.show_frame(frame, motion)
        self.picture.show_frame(frame)
        self._arrange()
        if self._actions.table.isChecked():
            self.table.show_frame(frame)
        self._show_details()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Share out the room afresh for each problem. In between, the user's dragging stands."""
        if self._frame is None:
            return
        problem, pictured = self._frame.problem, not self.picture.isHidden()
        key = (type(problem), problem.genome.length, self.size(), self._look.px(100))
        if key == self._arranged_for:
            return
        self._arranged_for = key
        large = pictured and not self.picture.picture.backdrop.stacked
        wanted = self.grid.natural_width() / max(self.width(), 1)
        divide(self._across, min(max(wanted, 0.4), 0.52) if large else 0.64)
        divide(self._side, 0.54 if large else 0.25)
        self._dials.setOrientation(Qt.Orientation.Horizontal if large else Qt.Orientation.Vertical)
        divide(self._dials, 0.42 if large else 0.56)

    def _hide_new_secret(self, frame: Frame) -> None:
        secret = frame.problem.secret
        known = None if secret is None else secret.tobytes()
        if known != self._secret:
            self._secret = known
            self._actions.reveal.setChecked(False)

    def _edit_map(self, options: dict[str, Any]) -> None:
        try:
            self._playback.change(options, "New run on the edited map.")
        except InputError as error:
            self._playback.said.emit(words.as_sentence(str(error)), False)

    def _show_progress(self, done: int, total: int) -> None:
        if self._frame is None:
            self.story.show_progress(done, total)

    def _show_details(self) -> None:
        paired = self._playback.shown.rival is not None
        grids = [side.grid for side in self.pair.sides] if paired else [self.grid]
        grids.sort(key=lambda grid: grid.spotlight.hovered is None)
        texts = (details(grid.frame, grid.spotlight.lit) for grid in grids if grid.frame)
        self.detailed.emit(next(filter(None, texts), ""))

    def _ask_what_if(self) -> None:
        self.what_if_menu.popup(self._what_if.mapToGlobal(self._what_if.rect().bottomLeft()))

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
