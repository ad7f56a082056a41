"""Keeps Ancestry's question answered while that page is on view."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from gadesk.analysis.ancestry_query import AncestryQuery
from gadesk.engine.initial_population import Progress
from gadesk.gui.services.playback import Playback
from gadesk.gui.services.worker_thread import Cancelled, WorkerThread


def answer(query: AncestryQuery, progress: Progress | None) -> Any:
    return replace(query, history=replace(query.history, progress=progress)).answer()


class AncestryWorker(QObject):
    changed = Signal()  # It has begun or ended a question.
    answered = Signal(object, object)  # An AncestryQuery, and what was found.
    progressed = Signal(object, object)

    def __init__(self, playback: Playback) -> None:
        super().__init__(playback)
        self._playback = playback
        self._asked: tuple[object, ...] = ()
        self._worker = WorkerThread(self)
        self._worker.progressed.connect(self.progressed)
        for signal in (playback.changed, playback.view.changed):
            signal.connect(self._follow)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def shut_down(self) -> None:
        self._worker.shut_down()

    def _follow(self) -> None:
        view, run, frame = self._playback.view.now, self._playback.shown.run, self._playback.frame
        if view.page != "Ancestry" or frame is None:
            return
        number, row = frame.parents.number, view.row_asked_about(frame.parents)
        asked = (view.question, run.current, number, row, view.schema, view.revealed)
        if asked == self._asked:
            return
        if not self.busy:
            self._asked, query = asked, view.query(run, frame.parents)
            self._worker.submit(partial(answer, query), partial(self._finish, query))
            self.changed.emit()
        elif not self._playback.running:  # Running, each is let finish, or none ever would.
            self._worker.cancel()

    def _finish(self, query: AncestryQuery, found: Any, error: BaseException | None) -> None:
        self.changed.emit()
        if isinstance(error, Cancelled):
            self._asked = ()
        elif error:
            raise error
        else:
            self.answered.emit(query, found)
        self._follow()
