"""What happens when gadesk itself goes wrong: a calm message, and the run is kept."""

import sys
import traceback
from collections.abc import Callable
from importlib.metadata import version
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

MESSAGE = (
    "Something went wrong inside gadesk. It is not your fault, and your run is kept: you can carry "
    "on, or save it. If you report this, please include the details."
)


class ErrorDialog(QObject):
    _raised = Signal(str)

    def __init__(self, window: QWidget, pause: Callable[[], None]) -> None:
        super().__init__(window)
        self._window, self._pause = window, pause
        self._told: set[str] = set()
        self.box: QMessageBox | None = None
        # Queued, since the exception may come from another thread, or from the middle of a paint.
        self._raised.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def hook(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        # A fault in painting comes back with every frame, and must not bury the window in messages.
        if details not in self._told:
            self._told.add(details)
            print(details, file=sys.stderr)
            self._raised.emit(f"gadesk {version('gadesk')}, Python {sys.version}\n\n{details}")

    def _tell(self, details: str) -> None:
        if self.box is None:
            self.box = QMessageBox(
                QMessageBox.Icon.Information, "gadesk", MESSAGE, parent=self._window
            )
            copy = self.box.addButton("Copy the details", QMessageBox.ButtonRole.ActionRole)
            copy.clicked.connect(self._copy)
            self.box.setDefaultButton(
                self.box.addButton("Carry on", QMessageBox.ButtonRole.RejectRole)
            )
        self.box.setDetailedText(details)
        self.box.open()
        self._pause()

    def _copy(self) -> None:
        assert self.box is not None
        QApplication.clipboard().setText(self.box.detailedText())
