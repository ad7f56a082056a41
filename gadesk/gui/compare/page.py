"""The Compare page: it runs the question, and shows the findings as they come."""

from weakref import WeakKeyDictionary

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gadesk.engine.errors import InputError
from gadesk.gui.compare.coordinator import Coordinator
from gadesk.gui.compare.findings import Findings
from gadesk.gui.compare.question import Question
from gadesk.gui.layouts import row
from gadesk.gui.look import Look
from gadesk.gui.playback import Playback
from gadesk.lab.experiment import Experiment, Results
from gadesk.lab.run import Identity
from gadesk.teaching import words
from gadesk.teaching.verdicts import Report


class ComparePage(QWidget):
    detailed = Signal(str)
    run_opened = Signal()
    concluded = Signal()

    def __init__(self, playback: Playback, look: Look) -> None:
        super().__init__()
        self._playback = playback
        self._coordinator: Coordinator | None = None
        # The comparisons of runs that made way for a file or preset, until Undo returns to them.
        self._left_behind = WeakKeyDictionary[Identity, Results | None]()
        self._identity = playback.session.run.identity
        self.question = Question(look)
        self.findings = Findings(look)
        self.setLayout(row(self.question, self.findings))
        playback.changed.connect(self._follow_undo)
        self.question.asked.connect(self._start_or_cancel)
        self.findings.pointed.connect(self._describe)
        self.findings.chosen.connect(self._open_run)

    @property
    def busy(self) -> bool:
        return self._coordinator is not None

    @property
    def results(self) -> Results | None:
        report = self.findings.report
        return report.results if report and report.results.by_seed else None

    def offer(self, afresh: bool = False) -> None:
        session = self._playback.session
        self.question.offer(session.run, session.setup, afresh)

    def ask(self) -> None:
        try:
            self.start(self.question.experiment())
        except InputError as error:
            self.question.error.setText(words.as_sentence(str(error)))

    def start(self, experiment: Experiment) -> None:
        self.cancel()
        self._coordinator = coordinator = Coordinator(experiment, self)
        coordinator.reported.connect(self._show_progress)
        coordinator.concluded.connect(self._conclude)
        coordinator.finished.connect(coordinator.deleteLater)
        self.question.error.clear()
        self.question.start.setText("Cancel")
        self.question.progress.setRange(0, len(experiment.seeds))
        self.question.progress.show()
        self._show(Report.of(Results(experiment)))
        coordinator.start()

    def cancel(self) -> None:
        if self._coordinator:
            self._coordinator.requestInterruption()

    def show_results(self, results: Results | None) -> None:
        """Put up stored results in place of whatever is here."""
        self.cancel()
        self._rest()
        self.findings.show_report(Report.of(results) if results else None)
        self.question.recalled = results.experiment if results else None
        if self.isVisible():
            self.offer()

    def set_aside(self) -> None:
        self._left_behind[self._identity] = self.results

    def _follow_undo(self) -> None:
        before, self._identity = self._identity, self._playback.session.run.identity
        if self._identity is not before and self._identity in self._left_behind:
            self._left_behind[before] = self.results
            self.show_results(self._left_behind.pop(self._identity))

    def shut_down(self) -> None:
        for coordinator in self.findChildren(Coordinator):
            coordinator.requestInterruption()
            coordinator.wait()

    def _start_or_cancel(self) -> None:
        self.cancel() if self.busy else self.ask()

    def _show_progress(self, report: Report) -> None:
        if self.sender() is self._coordinator:
            self._show(report)

    def _show(self, report: Report) -> None:
        self.question.progress.setValue(len(report.results.by_seed))
        self.findings.show_report(report, "Running. The verdict waits until every seed is in.")

    def _conclude(self, report: Report, trouble: str) -> None:
        if self.sender() is not self._coordinator:
            return
        self._rest()
        results, note = report.results, ""
        if not results.complete:
            done = f"{len(results.by_seed):,} of {len(results.experiment.seeds):,}"
            note = f"{trouble or 'Cancelled.'} {done} seeds finished."
        self.findings.show_report(report, note)
        self.concluded.emit()

    def _rest(self) -> None:
        self._coordinator = None
        self.question.start.setText("Compare")
        self.question.progress.hide()

    def _describe(self, dot: tuple[int, int] | None) -> None:
        text = ""
        if dot and self.findings.report:
            results, (index, seed) = self.findings.report.results, dot
            arm, trial = results.experiment.arms[index], results.by_seed[seed][index]
            used = words.count(trial.evaluations, "evaluation")
            text = (
                f"{arm.label} · seed {seed} · {'solved' if trial.solved else 'unsolved'} · best "
                f"{arm.setup.problem.show(trial.best)} · {used}"
            )
        self.detailed.emit(text)

    def _open_run(self, dot: tuple[int, int]) -> None:
        assert self.findings.report is not None
        arm, seed = self.findings.report.results.experiment.arms[dot[0]], dot[1]
        if arm.baseline:
            self._playback.said.emit(f"The {arm.label} has no generations to watch.", False)
            return
        self.detailed.emit("")
        notice = f"Opened seed {seed} of “{arm.label}”. Press Home to watch it from the start."
        self.run_opened.emit()
        self._playback.begin(arm.setup.changed({"seed": seed}), notice, arm.schedule)
        self._playback.finish()
