"""Opening one of a comparison's runs in Watch."""

from functools import partial

from PySide6.QtCore import QObject

from gadesk.engine.errors import InputError
from gadesk.engine.initial_population import Progress
from gadesk.experiments.trial_runs import Replay, replay
from gadesk.experiments.trials import Arm, Trial
from gadesk.gui.services.playback import Playback
from gadesk.gui.services.worker_thread import Cancelled, WorkerThread
from gadesk.presenters import words
from gadesk.settings.problem import Problem


class TrialOpener(QObject):
    """A climb is checked against its trial first, in a thread since that takes scoring."""

    def __init__(self, playback: Playback) -> None:
        super().__init__(playback)
        self._playback, self._worker = playback, WorkerThread(self)
        self._problem: Problem | None = None
        self._rest_at: tuple[object, int] | None = None  # A run, and where it is to pause.
        playback.changed.connect(self._rest)
        playback.view.changed.connect(self._follow_view)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def open(self, arm: Arm, trial: Trial) -> None:
        if not arm.baseline:
            self._begin(replay(arm, trial))
        elif not self.busy:
            self._problem = arm.setup.problem
            self._playback.said.emit(f"Repeating seed {trial.seed} of “{arm.label}”…", False)
            self._worker.submit(partial(_replay, arm, trial), self._receive)

    def shut_down(self) -> None:
        self._worker.shut_down(self._problem.rest if self._problem else lambda: None)

    def _follow_view(self) -> None:
        if self._playback.view.now.page != "Compare":
            self._worker.cancel()

    def _receive(self, found: Replay | None, error: BaseException | None) -> None:
        if self._problem:
            self._playback.release(self._problem)
        self._problem = None
        if self._playback.view.now.page != "Compare" or isinstance(error, Cancelled):
            return
        if found:
            self._begin(found)
        elif isinstance(error, InputError):
            self._playback.said.emit(words.capital(str(error)), False)
        else:
            raise RuntimeError("The run could not be repeated.") from error

    def _begin(self, found: Replay) -> None:
        playback, trial = self._playback, found.trial
        notice = f"Opened seed {trial.seed} of “{found.arm.label}”."
        tries, held = trial.evaluations - 1, found.setup.settings.generations
        gain = found.last_gain - 1
        stuck = found.arm.baseline and gain < min(tries, held)
        if stuck:  # Thousands of fruitless tries would squeeze the climb out of the plot.
            notice += f" Paused at its last gain: {tries - gain:,} more tries find nothing better."
        elif found.arm.baseline and tries > held:
            notice += f" Watch holds the first {held:,} of its {tries:,} tries."
        playback.view.set(page="Watch")
        playback.begin(
            found.setup, f"{notice} Press Home to watch it from the start.", found.schedule
        )
        playback.finish()
        self._rest_at = (playback.session.run.identity, gain) if stuck else None

    def _rest(self) -> None:
        if self._rest_at:
            (run, generation), session = self._rest_at, self._playback.session
            ours = session.run.identity is run
            if ours and session.latest >= generation and session.run.current.timeline.entries:
                self._rest_at = None
                self._playback.go_to(generation)
            elif not (ours and self._playback.running):
                self._rest_at = None


def _replay(arm: Arm, trial: Trial, progress: Progress) -> Replay:
    return replay(arm, trial, lambda *_: progress(0, 1))
