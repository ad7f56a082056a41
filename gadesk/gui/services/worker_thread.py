"""The one way to work away from the window's thread."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal

from gadesk.engine.initial_population import Progress

PROGRESS_SECONDS = 0.05

Work = Callable[[Progress], Any]
Then = Callable[[Any, BaseException | None], None]


class Cancelled(Exception):
    pass


class WorkerThread(QThread):
    """Does one job at a time, and calls back once for each, in the window's thread.

    A job is handed a progress function, which raises Cancelled once the job is no longer wanted.
    """

    progressed = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job: tuple[Work, Then] | None = None
        self._answer: Any = None
        self._error: BaseException | None = None
        self._last_report = 0.0
        self._closed = False
        self.finished.connect(self._call_back)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def submit(
        self, work: Work, then: Then, priority: QThread.Priority = QThread.Priority.InheritPriority
    ) -> None:
        """`then` gets the work's answer and None, or None and what the work raised."""
        assert not self.busy
        if not self._closed:
            self._job = work, then
            self.start(priority)

    def cancel(self) -> None:
        self.requestInterruption()

    def shut_down(self, break_off: Callable[[], None] = lambda: None) -> None:
        """Cancel, wait, and take no more jobs. `break_off` ends work that may never report."""
        self._closed = True
        self.cancel()
        while not self.wait(50):
            break_off()
        break_off()
        self._answer, self._error = None, self._error or Cancelled()

    def run(self) -> None:
        assert self._job is not None
        try:
            self._answer = self._job[0](self._report)
        except BaseException as error:  # Even SystemExit, which would kill the process.
            self._error = error

    def _report(self, done: int, total: int) -> None:
        if self.isInterruptionRequested():
            raise Cancelled
        if time.monotonic() - self._last_report > PROGRESS_SECONDS:
            self._last_report = time.monotonic()
            self.progressed.emit(done, total)

    def _call_back(self) -> None:
        assert self._job is not None
        self.wait()
        then, answer, error = self._job[1], self._answer, self._error
        self._job = self._answer = self._error = None
        then(answer, error)
