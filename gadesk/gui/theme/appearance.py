"""How things are drawn: the theme, the size of text, and whether anything moves."""

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QFont, QGuiApplication, QScreen

from gadesk.drawing.sizes import PRESENT_TEXT_SHARE, Sizes, TextSize
from gadesk.drawing.theme import PAPER, THEMES, Theme
from gadesk.gui.painting.fonts import qt_font, qt_width

LAID_OUT_FOR = QSize(1366, 768)
SMALLEST_FIT = 0.75
ZOOMS = (0.85, 1.0, 1.15, 1.3, 1.5)


def fit_for(screen: QScreen) -> float:
    """Shrink towards the layout's own size, but never below what an unscaled screen shows."""
    size = screen.size()
    wanted = min(size.width() / LAID_OUT_FOR.width(), size.height() / LAID_OUT_FOR.height())
    return min(max(wanted, 1 / screen.devicePixelRatio(), SMALLEST_FIT), 1)


def system_theme() -> str:
    is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    return "dark" if is_dark else "light"


class Appearance(QObject):
    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.theme_name = "light"
        self.follows_system = False
        self.zoom = 1.0
        self.fit = 1.0  # Below 1 on a screen that is sharp but, at its scale factor, small.
        self.motion = True
        self.printing = False  # On paper there are no controls, and no hints about them.
        self.projected_height = 0  # The screen's height in Present mode, and otherwise 0.

    def set(self, **values: object) -> None:
        for name, value in values.items():
            setattr(self, name, value)
        self.changed.emit()

    def choose_theme(self, name: str | None) -> None:
        """With None, the theme is the system's, and changes whenever that does."""
        self.set(follows_system=name is None, theme_name=name or system_theme())

    def follow_system(self) -> None:
        if self.follows_system:
            self.choose_theme(None)

    @property
    def theme(self) -> Theme:
        return PAPER if self.printing else THEMES[self.theme_name]

    @property
    def sizes(self) -> Sizes:
        floor = self.projected_height * PRESENT_TEXT_SHARE
        return Sizes(self.zoom, self.fit, floor, qt_width, self.printing)

    def px(self, length: float) -> int:
        return self.sizes.px(length)

    def size(self, text: TextSize) -> int:
        return self.sizes.size(text)

    @property
    def enlarged(self) -> bool:
        return self.zoom > 1 or bool(self.projected_height)

    def font(self, text: TextSize = TextSize.BODY, bold: bool = False) -> QFont:
        return QFont(qt_font(self.size(text), bold))

    def step_zoom(self, steps: int) -> None:
        place = ZOOMS.index(self.zoom) + steps
        self.set(zoom=ZOOMS[min(max(place, 0), len(ZOOMS) - 1)])
