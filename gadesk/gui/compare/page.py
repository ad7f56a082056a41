"""The Compare page: the question, the verdicts and the charts."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from gadesk.engine.errors import InputError
from gadesk.gui.compare.charts import DotChart, MedianChart, SolvedChart
from gadesk.gui.compare.coordinator import Coordinator
from gadesk.gui.compare.question import Question
from gadesk.gui.look import Look, Text
from gadesk.gui.playback import Playback
from gadesk.gui.views.legend import Legend
from gadesk.gui.widgets import (
    Card,
    chooser,
    column,
    divide,
    empty,
    holder,
    label,
    row,
    scrolling,
    splitter,
)
from gadesk.lab.duels import fair_clock
from gadesk.lab.experiment import Experiment, Results
from gadesk.lab.trials import Clock
from gadesk.teaching import words
from gadesk.teaching.verdicts import METHOD, Report

INVITATION = (
    "One run can mislead: luck alone often puts the worse setting ahead. Press Compare to run "
    "each choice on the same many seeds, and see which differences are real."
)


class Findings(QWidget):
    """A report, laid out. It can be shown or exported with no comparison running."""

    def __init__(self, look: Look) -> None:
        super().__init__()
        self.report: Report | None = None
        self.verdicts = column(gap=1)
        self.table = Legend(look, Text.SMALL)
        self.footnote = label(role="note", wrap=True)
        self.clock = chooser("Time axis", "small")
        for clock in Clock:
            self.clock.addItem(clock.name.capitalize(), clock)
        self.clock.currentIndexChanged.connect(self._show_charts)
        self.medians, self.solved, self.dots = MedianChart(look), SolvedChart(look), DotChart(look)
        axis = row(label("Count time in"), self.clock, None)
        self._key = Card()
        self._key.setLayout(column(scrolling(column(axis, self.table, self.footnote, None, gap=4))))
        words_card = Card()
        words_card.setLayout(column(scrolling(column(self.verdicts, None))))
        top = splitter(Qt.Orientation.Horizontal, words_card, self._key)
        charts = row(self.medians, self.solved, self.dots)
        for index, share in enumerate((3, 3, 4)):
            charts.setStretch(index, share)
        self._charts = holder(charts)
        both = self._both = splitter(Qt.Orientation.Vertical, top, self._charts)
        divide(top, 0.55)
        self.setLayout(column(both))
        self.show_report(None)

    def show_report(self, report: Report | None, note: str = "") -> None:
        fresh = report and not (
            self.report and report.results.experiment is self.report.results.experiment
        )
        self.report = report
        self._key.setVisible(report is not None)
        self._charts.setVisible(report is not None)
        empty(self.verdicts)
        if report is None:
            self.verdicts.addWidget(label("Was that luck?", "title"))
            self.verdicts.addWidget(label(INVITATION, "sentence", wrap=True))
            return
        arms = report.results.experiment.arms
        if note:
            self.verdicts.addWidget(label(note, "sentence", wrap=True))
        for verdict in report.verdicts:
            self.verdicts.addWidget(
                label(verdict.headline, "title" if len(arms) <= 2 else "heading", wrap=True)
            )
            detail = label(verdict.detail, wrap=True)
            detail.setContentsMargins(0, 0, 0, 6)
            self.verdicts.addWidget(detail)
        if report.verdicts:
            self.verdicts.addWidget(label(METHOD, "note", wrap=True))
        self.solved.setVisible(any(arm.setup.problem.optimum is not None for arm in arms))
        if fresh:
            self.clock.setCurrentIndex(fair_clock(arms))
            divide(self._both, 0.28 if len(arms) <= 2 else 0.48)
        self._show_charts()

    def _show_charts(self) -> None:
        if (report := self.report) is None:
            return
        clock, experiment = Clock(self.clock.currentIndex()), report.results.experiment
        headings, *rows = report.table(clock)
        self.table.show_rows([(None, ["", *headings[1:]]), *enumerate(rows)])
        title, seeds = experiment.arms[0].setup.title, experiment.seeds
        self.footnote.setText(f"{title}, seeds {seeds[0]} to {seeds[-1]}. {report.footnote}")
        for chart in (self.medians, self.solved, self.dots):
            chart.show_report(report, clock)


class ComparePage(QWidget):
    detailed = Signal(str)
    run_opened = Signal()
    concluded = Signal()

    def __init__(self, playback: Playback, look: Look) -> None:
        super().__init__()
        self._playback = playback
        self._coordinator: Coordinator | None = None
        self.question = Question(look)
        self.findings = Findings(look)
        self.setLayout(row(self.question, self.findings))
        self.question.asked.connect(self._start_or_cancel)
        self.findings.dots.pointed.connect(self._describe)
        self.findings.dots.chosen.connect(self._open_run)

    @property
    def busy(self) -> bool:
        return self._coordinator is not None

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
