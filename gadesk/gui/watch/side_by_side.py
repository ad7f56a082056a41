"""Two branches side by side: one large plot of both, above each one's population."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gadesk.drawing.sizes import TextSize
from gadesk.gui.services.view_model import ViewModel
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.watch.grid.grid import Grid
from gadesk.gui.watch.plot import FitnessPlot
from gadesk.gui.watch.wheel import WheelCard
from gadesk.gui.widgets.controls import label
from gadesk.gui.widgets.highlight import Highlight
from gadesk.gui.widgets.layouts import Card, column, divide, holder, row, splitter
from gadesk.gui.widgets.legend import Legend
from gadesk.presenters.labels import branch_labels
from gadesk.presenters.steps.narration import narrate
from gadesk.presenters.views.grid_content import GridKind
from gadesk.session.cursor import Stage
from gadesk.session.frame import Frame
from gadesk.session.shown import Shown
from gadesk.session.side_by_side import differing_children
from gadesk.session.view_state import View


class Side(Card):
    """Its own highlight, since #3 in one branch is not #3 in the other."""

    def __init__(self, appearance: Appearance, view: ViewModel) -> None:
        super().__init__()
        self.highlight = Highlight(ViewModel(View(), self), self)
        self.name = Legend(appearance, TextSize.BODY)
        self.sentence = label(wrap=True)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.grid = Grid(appearance, self.highlight, view, GridKind.ONE_POPULATION)
        self.grid.setMinimumHeight(60)
        self.wheel = WheelCard(appearance, self.highlight, view)
        layout = column(self.name, self.sentence, self.grid, gap=1)
        layout.setStretch(2, 1)
        self.hold(layout)
        layout.setContentsMargins(8, 4, 5, 2)

    def show_frame(self, shown: Shown, index: int, frame: Frame, motion: int) -> None:
        self.name.show_rows([(index, [branch_labels.label(shown.run, shown.run.branches[index])])])
        self.sentence.setFixedHeight(2 * self.sentence.fontMetrics().lineSpacing() + 1)
        if not frame.same_as(self.grid.frame):
            self.sentence.setText(narrate(frame))
            self.grid.show_frame(frame, motion)
            self.wheel.show_frame(frame, motion)


class SideBySide(QWidget):
    def __init__(self, appearance: Appearance, view: ViewModel) -> None:
        super().__init__()
        self._appearance = appearance
        self.sides = Side(appearance, view), Side(appearance, view)
        self.plot = FitnessPlot(appearance, view)
        above = row(self.sides[0].wheel, self.plot, self.sides[1].wheel)
        below = row(*self.sides)
        for box, shares in ((above, (1, 2, 1)), (below, (1, 1))):
            for index, share in enumerate(shares):
                box.setStretch(index, share)
        self._rows = splitter(Qt.Orientation.Vertical, holder(above), holder(below))
        self.setLayout(column(self._rows))
        appearance.changed.connect(self._share_out)
        self._share_out()

    def _share_out(self) -> None:
        """With larger text, the digits need the greater share."""
        divide(self._rows, 0.36 if self._appearance.enlarged else 0.47)

    def show_moment(self, shown: Shown, motion: int) -> None:
        frames = [frame for _, frame in shown.sides]
        differing = set(differing_children(*frames).tolist())
        for side, (index, frame) in zip(self.sides, shown.sides, strict=True):
            side.grid.children_block.differing = differing
            side.show_frame(shown, index, frame, motion)
            side.wheel.setVisible(any(each.stage is Stage.SELECT for each in frames))
        self.plot.show_run(shown.run, shown.frame, shown.horizon)
