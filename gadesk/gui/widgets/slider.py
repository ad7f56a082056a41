"""A slider over a list of round values. It reports a value when it is let go."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QStyle

from gadesk.gui.widgets.controls import ARROWS, keep_keys

HANDLE = 16  # Its width, as the style sheet has it.


class ValueSlider(QSlider):
    previewed = Signal(float)  # While it is dragged.
    chosen = Signal(float)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._values: Sequence[float] = [0]
        self.setTracking(False)
        self.setProperty("role", "value")
        self.valueChanged.connect(self._choose)
        self.sliderMoved.connect(self._preview)
        keep_keys(self, *ARROWS)

    def show_value(self, value: float, stops: Sequence[float]) -> None:
        """A value that was typed becomes one more stop, so that the slider never rounds it."""
        if self.isSliderDown():
            return
        self._values = sorted({value, *stops})
        self.blockSignals(True)
        self.setRange(0, len(self._values) - 1)
        self.setValue(self._values.index(value))
        self.blockSignals(False)

    def _choose(self, place: int) -> None:
        self.chosen.emit(self._values[place])

    def _preview(self, place: int) -> None:
        self.previewed.emit(self._values[place])

    def _move_to(self, event: QMouseEvent) -> None:
        x, span = round(event.position().x()) - HANDLE // 2, self.width() - HANDLE
        self.setSliderPosition(QStyle.sliderValueFromPosition(0, self.maximum(), x, span))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The handle comes to the pointer. Qt's own would move a page at a time."""
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self._move_to(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self._move_to(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the panel must not change a setting on the way.
