"""Starting and stopping Qt, for the window or only to draw."""

import signal
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QApplication

# isort: split
# After PySide6, so that pyqtgraph uses it even where another Qt binding is installed.
from pyqtgraph.util.garbage_collector import GarbageCollector

from gadesk.engine.declared import refuse_unknown
from gadesk.engine.evolve import Progress
from gadesk.engine.setup import Setup
from gadesk.files.document import Document
from gadesk.gui.export.formats import FORMATS, save_bytes
from gadesk.gui.export.printouts import PRINTOUTS, laid_out
from gadesk.gui.export.slides import slides
from gadesk.gui.window import Window


def application() -> QApplication:
    app = QApplication.instance() or QApplication(["gadesk"])
    assert isinstance(app, QApplication)
    app.setApplicationName("gadesk")
    if app.style().name() not in ("fusion", ""):
        app.setStyle("Fusion")
    return app


def show_window(document: Document, path: Path | None, welcome: bool) -> int:
    app = application()
    # A collection that began in the worker thread could free a Qt object there, and crash.
    collector = GarbageCollector(interval=0.5)
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    window = Window(document, QSettings("gadesk", "gadesk"), Path(data) / "unsaved", path)
    for interruption in (signal.SIGINT, signal.SIGTERM):
        signal.signal(interruption, lambda *_: window.close())
    if welcome:
        window.welcome()
    window.show()
    status = app.exec()
    window.close()
    collector.timer.stop()
    return status


def export_picture(
    document: Document, path: Path, view: str | None, pages: str | None, progress: Progress | None
) -> None:
    application()
    if pages:
        return save_bytes(slides(document, pages == "stages", progress), path)
    view, _, pattern = (view or "watch").partition("=")
    extra = {"pattern": pattern} if view == "schemata" else {}
    refuse_unknown([view], PRINTOUTS, "view")
    with laid_out(partial(PRINTOUTS[view], document=document, **extra), view) as paper:
        return save_bytes(FORMATS[path.suffix.lower()](paper), path)


def export_worksheets(
    setup: Setup, count: int, folder: Path, progress: Progress | None
) -> list[Path]:
    from gadesk.gui.export.worksheets import write_worksheets

    application()
    return write_worksheets(setup, count, folder, progress)
