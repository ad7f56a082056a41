"""What is remembered of the window between sittings."""

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from gadesk.drawing.theme import THEMES
from gadesk.gui.theme.appearance import ZOOMS, Appearance, fit_for

USUAL_SIZE = QSize(1440, 900)


def recall(window: QWidget, appearance: Appearance, memory: QSettings) -> None:
    theme, zoom = memory.value("chosen_theme"), memory.value("zoom", 1.0, float)
    appearance.choose_theme(theme if theme in THEMES else None)
    QGuiApplication.styleHints().colorSchemeChanged.connect(appearance.follow_system)
    appearance.set(
        zoom=zoom if zoom in ZOOMS else 1.0,
        fit=fit_for(window.screen()),
        motion=memory.value("motion", True, bool),
    )
    geometry = memory.value("geometry")
    if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
        size = USUAL_SIZE.boundedTo(window.screen().availableSize())
        window.resize(size)
        if size != USUAL_SIZE:
            window.setWindowState(Qt.WindowState.WindowMaximized)


def remember(window: QWidget, appearance: Appearance, memory: QSettings) -> None:
    memory.setValue("chosen_theme", "" if appearance.follows_system else appearance.theme_name)
    memory.setValue("zoom", appearance.zoom)
    memory.setValue("motion", appearance.motion)
    if not appearance.projected_height:
        memory.setValue("geometry", window.saveGeometry())
