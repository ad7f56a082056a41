"""What a clicker can put over Present: a blank screen, or the choice of a switch to flip."""

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from gadesk.drawing.drawing import Drawing
from gadesk.drawing.shapes import bar
from gadesk.figures.slides.style import NOTE, WHOLE_SLIDE
from gadesk.figures.slides.switch_choice import switch_choice
from gadesk.gui.painting.fonts import window_font
from gadesk.gui.shell.actions import Actions
from gadesk.gui.theme.appearance import Appearance
from gadesk.gui.widgets.figure_widget import FigureWidget

DOUBLE_PRESS_MILLISECONDS = 700
BLANK_KEYS = Qt.Key.Key_B, Qt.Key.Key_Period
MODIFIER_KEYS = Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta


class PresentOverlay(FigureWidget):
    """It takes the next key for itself, and then goes away."""

    least = WHOLE_SLIDE

    def __init__(self, window: QWidget, actions: Actions, appearance: Appearance) -> None:
        super().__init__("", appearance)
        self.setParent(window)
        self.hide()
        self.is_blank = False
        self._switches = {Qt.Key.Key_PageDown: actions.elitism, Qt.Key.Key_PageUp: actions.scaling}
        self._blank_for = QElapsedTimer()
        self._focus_before: QWidget | None = None
        window.installEventFilter(self)
        appearance.changed.connect(self._close_outside_present)

    def blank(self) -> None:
        self._blank_for.start()
        self._open("Blank screen. Press any key.", is_blank=True)

    def offer_switches(self) -> None:
        self._open(" ".join(" ".join(each) for each in self._choices()), is_blank=False)

    def _open(self, name: str, is_blank: bool) -> None:
        if self.isHidden():
            self._focus_before = self.window().focusWidget()
        self.is_blank = is_blank
        self.setAccessibleName(name)
        self.setCursor(Qt.CursorShape.BlankCursor if is_blank else Qt.CursorShape.ArrowCursor)
        self.setGeometry(self.window().rect())
        self.show()
        self.raise_()
        self.setFocus()
        self.redraw()

    def _close(self) -> None:
        before, self._focus_before = self._focus_before, None
        # Left to Qt, the focus would pass to a button, and Space would press that.
        (before if before and isValid(before) else self.window()).setFocus()
        self.hide()

    def _close_outside_present(self) -> None:
        if not (self.appearance.projected_height or self.isHidden()):
            self._close()

    def _choices(self) -> list[tuple[str, str]]:
        elitism, scaling = self._switches.values()
        return [("Next ▶", _offer(elitism, "elitism")), ("◀ Back", _offer(scaling, "scaling"))]

    def figure(self) -> Drawing:
        if self.is_blank:
            return Drawing([bar(self.box.grown(1), "#000000")])
        return Drawing(switch_choice(self._choices(), self.box, window_font(NOTE)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self.window().rect())
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def focusNextPrevChild(self, onward: bool) -> bool:
        return False  # Tab is then a key like any other.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat() or event.key() in MODIFIER_KEYS:
            return
        quickly = self.is_blank and not self._blank_for.hasExpired(DOUBLE_PRESS_MILLISECONDS)
        if quickly and event.key() in BLANK_KEYS:
            self.offer_switches()
            return
        self._close()
        if not self.is_blank and (switch := self._switches.get(Qt.Key(event.key()))):
            switch.trigger()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._close()


def _offer(switch: QAction, name: str) -> str:
    if not switch.isEnabled():
        return f"These settings do not use {name}"
    return f"Turn {name} off" if switch.isChecked() else f"Turn {name} on"
