"""Starting and stopping Qt."""

import signal

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

# isort: split
# After PySide6, so that pyqtgraph uses it even where another Qt binding is installed.
from pyqtgraph.util.garbage_collector import GarbageCollector

from gadesk.engine.setup import Setup
from gadesk.gui.window import Window


def show_window(setup: Setup) -> int:
    app = QApplication(["gadesk"])
    app.setApplicationName("gadesk")
    app.setStyle("Fusion")
    # A collection that began in the worker thread could free a Qt object there, and crash.
    collector = GarbageCollector(interval=0.5)
    window = Window(setup, QSettings("gadesk", "gadesk"))
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, lambda *_: window.close())
    window.show()
    status = app.exec()
    window.close()
    collector.timer.stop()
    return status
