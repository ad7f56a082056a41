"""The choice of what every variant gets the same of."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gadesk.experiments.trials import Clock
from gadesk.gui.widgets.controls import chooser, label, tooltip
from gadesk.gui.widgets.layouts import row

ABOUT = (
    "What every variant gets the same of. Evaluations are the fair choice, since a generation of a "
    "large population costs more than one of a small."
)


class BudgetChooser(QWidget):
    chosen = Signal(object)  # A Clock.

    def __init__(self) -> None:
        super().__init__()
        self.box = chooser("Keep equal")
        for clock in Clock:
            self.box.addItem(clock.unit, clock)
        self.clock = Clock.EVALUATIONS
        self.box.activated.connect(self._choose)
        self.setToolTip(tooltip(ABOUT))
        self.setLayout(row(label("Keep equal"), None, self.box))

    @property
    def clock(self) -> Clock:
        return Clock(self.box.currentIndex())

    @clock.setter
    def clock(self, clock: Clock) -> None:
        self.box.setCurrentIndex(clock)

    def _choose(self) -> None:
        self.chosen.emit(self.clock)
