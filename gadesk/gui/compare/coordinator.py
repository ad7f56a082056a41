"""The thread that hands an experiment to worker processes and sums up what comes back."""

import time

from PySide6.QtCore import QObject, QThread, Signal

from gadesk.engine.errors import InputError
from gadesk.lab.experiment import Experiment, Interrupted, Results, conduct
from gadesk.lab.trials import Trial
from gadesk.lab.workers import worker_pool
from gadesk.teaching.verdicts import Report

REPORT_SECONDS = 0.25


class Coordinator(QThread):
    reported = Signal(object)  # A Report so far, with no verdicts.
    concluded = Signal(object, str)  # The last Report, and what went wrong if anything did.

    def __init__(self, experiment: Experiment, parent: QObject) -> None:
        super().__init__(parent)
        self._experiment = experiment

    def run(self) -> None:
        finished: list[tuple[Trial, ...]] = []
        trouble = ""
        try:
            self._gather(finished)
        except (Interrupted, InputError) as error:
            trouble = str(error)
        except BaseException as error:  # Even SystemExit, which would kill the process.
            trouble = f"The comparison failed, and the finished runs are kept: {error!r}"
        self.concluded.emit(Report.of(Results(self._experiment).plus(finished)), trouble)

    def _gather(self, finished: list[tuple[Trial, ...]]) -> None:
        reported, next_report = 0, 0.0
        with worker_pool() as pool:
            for rows in conduct(self._experiment, pool):
                finished += rows
                if self.isInterruptionRequested():
                    return
                if len(finished) > reported and (began := time.monotonic()) >= next_report:
                    self.reported.emit(Report.of(Results(self._experiment).plus(finished), False))
                    # The larger the results, the more rarely they are summed up.
                    pause = max(REPORT_SECONDS, 8 * (time.monotonic() - began))
                    reported, next_report = len(finished), time.monotonic() + pause
