"""The Watch page: it hands each new frame to the views, and their requests to the playback."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from gadesk.engine.errors import InputError
from gadesk.gui.present.slide_canvas import SlideCanvas, SwitchCanvas
from gadesk.gui.services.playback import Playback
from gadesk.gui.services.rebreeder import Rebreeder
from gadesk.gui.shell.actions import Actions
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.watch.branch_views import BranchViews
from gadesk.gui.watch.branches import BranchBar, WhatIfMenu
from gadesk.gui.watch.grid.grid import Grid
from gadesk.gui.watch.narration_bar import Story
from gadesk.gui.watch.side_by_side import SideBySide
from gadesk.gui.widgets.controls import action_button, button, offer_button
from gadesk.gui.widgets.hover import ShownOnHover
from gadesk.gui.widgets.layouts import Card, column, row
from gadesk.presenters import words
from gadesk.presenters.steps import outlook_text
from gadesk.presenters.views.population_table import details
from gadesk.session.cursor import Stage, to_stage
from gadesk.session.frame import Individual


class WatchPage(QWidget):
    detailed = Signal(str)
    slide_shown_changed = Signal()

    def __init__(
        self, playback: Playback, rebreeder: Rebreeder, actions: Actions, appearance: Appearance
    ) -> None:
        super().__init__()
        self._playback, self._view, self._appearance = playback, playback.view, appearance
        self._actions, self._showed_slide = actions, False
        self.story = Story(appearance)
        self.branch_views = board = BranchViews(appearance, playback.view)
        self.pair: SideBySide | None = None  # Made when first wanted, to keep the start quick.
        self._stack = QStackedWidget()
        self.slide: SlideCanvas | None = None
        self.switch = SwitchCanvas("What the change did", appearance, board.highlight, self._view)
        back = button(
            "Close", playback.dismiss_contrast, "", "Keep the change, and go back to the run (Esc)"
        )
        self.switch_views = [
            button(text, partial(playback.look_ahead, ahead), "stage")
            for ahead, text in ((False, "This generation"), (True, outlook_text.TITLE))
        ]
        for each in self.switch_views:
            each.setCheckable(True)
        self._switch_card = Card(column(row(*self.switch_views, None, back), self.switch, gap=6))
        self.switch.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._stack.addWidget(board)
        self._stack.addWidget(self._switch_card)
        self.branches = BranchBar(playback, actions)
        self.what_if_menu = WhatIfMenu(self, playback, actions)
        self._what_if = action_button(actions.what_if, "What if…", "small")
        odds = action_button(actions.odds, "Odds", "small")
        board.wheel.heading_line.insertWidget(1, odds)
        ShownOnHover(odds, board.wheel)
        self.environment = offer_button(actions.environment, board.picture)
        board.picture.heading.insertWidget(2, self.environment)
        self.story.strip.addWidget(self._what_if)
        self._invitations = [self._what_if, action_button(actions.luck, "Was that luck?", "small")]
        self.story.strip.addWidget(self._invitations[1])
        self.body = column(self.story, self.branches, self._stack, gap=6)
        self.body.setStretch(2, 1)
        self.setLayout(self.body)
        playback.changed.connect(self._follow)
        playback.progressed.connect(self._show_progress)
        board.highlight.changed.connect(self._show_details)
        playback.view.changed.connect(self._follow_view)
        appearance.changed.connect(self._follow_view)
        board.odds.asked.connect(rebreeder.start_or_cancel)
        rebreeder.progressed.connect(board.odds.show_progress)
        rebreeder.ended.connect(board.odds.show_end)
        board.plot.rewound.connect(playback.go_to)
        board.picture.picture.edited.connect(self._edit_map)
        self.story.stage_chosen.connect(self._go_to_stage)
        actions.what_if.triggered.connect(self._ask_what_if)
        actions.zoom_in.triggered.connect(lambda: self._zoom(1))
        actions.zoom_out.triggered.connect(lambda: self._zoom(-1))
        actions.next_individual.triggered.connect(lambda: self._pin_neighbour(1))
        actions.previous_individual.triggered.connect(lambda: self._pin_neighbour(-1))

    @property
    def shows_slide(self) -> bool:
        """Whether a slide is shown. Practice, the table and the odds need the usual views."""
        view = self._view.now
        wanted = view.in_lesson if view.guide else bool(self._appearance.projected_height)
        return wanted and not (view.table or view.odds)

    def _follow(self) -> None:
        shown = self._playback.shown
        motion = self._playback.motion if self._appearance.motion else 0
        plain = not (self.shows_slide or self._view.now.in_lesson)
        self.story.setVisible(plain)
        self.branches.setVisible(shown.run.rival is not None and plain)
        self._show_invitations()
        guide = self._view.now.guide
        self.story.show_moment(shown, lags=bool(guide and guide.lags))
        if shown.frame is None and self._playback.halted:
            self.story.sentence.setText(
                "The initial population could not be scored. Press Step to try again."
            )
        if self.shows_slide:
            self.slide = self.slide or self._make_slide()
            self.slide.waiting = self.story.sentence.text()
            self._stack.setCurrentWidget(self.slide)
            self.slide.show_moment(shown, motion)
        elif shown.frame and shown.rival:
            self.pair = self.pair or self._make_pair()
            self._stack.setCurrentWidget(self.pair)
            self.pair.show_moment(shown, motion)
        else:
            self._stack.setCurrentWidget(self._switch_card if shown.contrast else self.branch_views)
            self.switch.show_moment(shown, motion)
            for ahead, each in enumerate(self.switch_views):
                each.setChecked(shown.looks_ahead == ahead)
            self.branch_views.show_frame(shown.frame, motion)
            self.branch_views.plot.show_run(shown.run, shown.frame, shown.horizon)
        self._show_details()

    def _make_slide(self) -> SlideCanvas:
        slide = SlideCanvas(
            self._appearance, self.branch_views.highlight, self._view, self._actions
        )
        slide.stage_chosen.connect(self._go_to_stage)
        slide.edited.connect(self._edit_map)
        self._stack.addWidget(slide)
        return slide

    def _make_pair(self) -> SideBySide:
        pair = SideBySide(self._appearance, self._view)
        self._stack.addWidget(pair)
        pair.plot.rewound.connect(self._playback.go_to)
        for side in pair.sides:
            side.highlight.changed.connect(self._show_details)
        return pair

    def _show_invitations(self) -> None:
        """They wait until there is a run to ask about, to keep the first screen calm."""
        view, begun = self._view.now, self._playback.session.latest > 0
        for invitation in self._invitations:
            invitation.setVisible(begun and not (view.guide or view.code))

    def _follow_view(self) -> None:
        self._show_invitations()
        if self.shows_slide != self._showed_slide:
            self._showed_slide = self.shows_slide
            self._follow()
            self.slide_shown_changed.emit()

    def _edit_map(self, options: dict[str, Any]) -> None:
        try:
            self._playback.change(options, "New run on the edited picture.")
        except InputError as error:
            self._playback.said.emit(words.as_sentence(str(error)), False)

    def _show_progress(self, done: int, total: int) -> None:
        if self._playback.frame is None:
            self.story.show_progress(done, total)
            if self.slide:
                self.slide.waiting = self.story.sentence.text()
                self.slide.update()

    @property
    def _grids(self) -> list[Grid]:
        """Those on screen."""
        if self.pair and self._playback.shown.rival and not self.shows_slide:
            return [side.grid for side in self.pair.sides]
        return [self.branch_views.grid]

    def _zoom(self, steps: int) -> None:
        self._grids[0].step_zoom(steps)  # Any other follows the view.

    def _show_details(self) -> None:
        grids = sorted(self._grids, key=lambda grid: grid.highlight.hovered is None)
        guide = self._view.now.guide
        chances = not (guide and guide.covers_wheel)
        asked = [(grid.frame, grid.highlight.lit) for grid in grids]
        if self.shows_slide or not self._playback.shown.rival:
            asked = [(self._playback.frame, self.branch_views.highlight.lit)]
        texts = (details(frame, lit, chances) for frame, lit in asked if frame)
        faded = "Faded rows are outside the schema chosen in Ancestry. Esc shows them again."
        hinting = bool(grids[0].highlight.schema) and not self._view.now.in_lesson
        if self.isVisible():
            self.detailed.emit(next(filter(None, texts), faded if hinting else ""))

    def _ask_what_if(self) -> None:
        if not self._what_if.isVisible():
            self.what_if_menu.popup(self.mapToGlobal(self.rect().center() / 2))
        else:
            self.what_if_menu.popup(self._what_if.mapToGlobal(self._what_if.rect().bottomLeft()))

    def _go_to_stage(self, stage: Stage) -> None:
        self._playback.move(partial(to_stage, stage))

    def _pin_neighbour(self, offset: int) -> None:
        for grid in [self.branch_views.grid] if self.shows_slide else self._grids:
            if (
                frame := self._playback.frame if grid is self.branch_views.grid else grid.frame
            ) is None:
                continue
            parents, highlight = frame.parents, grid.highlight
            row = highlight.row_in(parents.number)
            row = parents.summary.best_row if row is None else (row + offset) % len(parents.values)
            highlight.hover(None)
            highlight.pin(Individual(parents.number, row))
