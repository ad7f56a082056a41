"""Jobs that touch files: asking where, showing progress, cancelling, and saying how it went."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QSettings, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QProgressBar, QProgressDialog, QWidget

from gadesk.engine.errors import InputError
from gadesk.gui.services.worker_thread import Cancelled, Work, WorkerThread
from gadesk.gui.widgets.dialogs import message

PATIENCE_MILLISECONDS = 400
PROGRESS_STEPS = 1_000


class Meter(QProgressDialog):
    """Appears only if the job turns out to be long."""

    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(f"{title}…", "Cancel", 0, PROGRESS_STEPS, parent)
        self.setWindowTitle("gadesk")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setMinimumDuration(PATIENCE_MILLISECONDS)
        self.setAutoReset(False)
        self._bar = QProgressBar(self, maximum=PROGRESS_STEPS)
        self.setBar(self._bar)
        self.setValue(0)

    def report(self, done: int, total: int) -> None:
        # The dialog's own setValue handles events, and one of them may be the end of the dialog.
        self._bar.setMaximum(PROGRESS_STEPS if total else 0)
        self._bar.setValue(PROGRESS_STEPS * done // (total or 1))

    def put_away(self) -> None:
        self.reset()
        self.hide()
        self.deleteLater()


class FileJobs(QObject):
    said = Signal(str, bool)

    def __init__(self, window: QWidget, memory: QSettings) -> None:
        super().__init__(window)
        self.window, self._memory = window, memory
        self.pending: dict[WorkerThread, bool] = {}  # Whether each is writing.

    def away(
        self, title: str, work: Work, then: Callable[[Any], None], writes: bool = False
    ) -> None:
        """Work in a thread. `then` gets its answer, unless it failed or was cancelled."""
        meter, worker = Meter(title, self.window), WorkerThread(self)

        def finish(answer: Any, error: BaseException | None) -> None:
            del self.pending[worker]
            worker.deleteLater()
            meter.put_away()
            if error:
                self._fail(error)
            else:
                then(answer)

        worker.progressed.connect(meter.report)
        meter.canceled.connect(worker.cancel)
        self.pending[worker] = writes
        worker.submit(work, finish)

    def here(self, title: str, work: Work, notice: str) -> None:
        """Work that draws widgets, so must stay in this thread. Progress keeps the window alive."""
        meter = Meter(title, self.window)

        def report(done: int, total: int) -> None:
            meter.setMaximum(PROGRESS_STEPS if total else 0)
            meter.setValue(PROGRESS_STEPS * done // (total or 1))
            if meter.wasCanceled():
                raise Cancelled

        try:
            work(report)
        except (Cancelled, InputError) as error:
            self._fail(error)
        else:
            self.say_done(notice)
        finally:
            meter.put_away()

    def shut_down(self) -> None:
        """Writing is waited for, so that a save just asked for is not lost. Reading is dropped."""
        for worker, writes in self.pending.items():
            if writes:
                worker.wait()
            else:
                worker.shut_down()
        if any(self.pending.values()):  # Closing must know whether the work was saved.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.MetaCall)

    def say_done(self, notice: str, _answer: object = None) -> None:
        self.said.emit(notice, False)

    def _fail(self, error: BaseException) -> None:
        if isinstance(error, Cancelled):
            self.say_done("Cancelled. Nothing was changed.")
        elif isinstance(error, InputError):
            self.complain(str(error))
        else:
            raise error

    def complain(self, text: str) -> None:
        box = message(self.window, "gadesk", text)
        box.setIcon(box.Icon.Warning)
        box.open()

    def _dialog(self, title: str, filters: list[str], then: Callable[[Path], None]) -> QFileDialog:
        dialog = QFileDialog(self.window, title, str(self._memory.value("folder", "")))
        dialog.setNameFilters(filters)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def chosen(name: str) -> None:
            dialog.hide()  # Or it would stay up through a long job, and the window lose the keys.
            self._memory.setValue("folder", str(Path(name).parent))
            then(Path(name))

        dialog.fileSelected.connect(chosen)
        return dialog

    def ask_which(self, title: str, filters: list[str], then: Callable[[Path], None]) -> None:
        dialog = self._dialog(title, filters, then)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def ask_folder(self, title: str, then: Callable[[Path], None]) -> None:
        dialog = self._dialog(title, [], then)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.open()

    def ask_where(
        self, title: str, name: str, kinds: Mapping[str, str], then: Callable[[Path], None]
    ) -> None:
        """`kinds` names each suffix that may be chosen."""
        filters = {f"{kind} (*{suffix})": suffix for suffix, kind in kinds.items()}

        def checked(path: Path) -> None:
            if path.suffix.lower() in kinds:
                return then(path)
            whole = path.with_name(path.name + "." + dialog.defaultSuffix())
            if whole.exists():  # The dialog did not ask about replacing this one.
                return self.complain(f"{whole} exists. Choose it by its full name to replace it.")
            return then(whole)

        dialog = self._dialog(title, list(filters), checked)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(next(iter(kinds)))
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
        dialog.selectFile(name)
        dialog.open()
