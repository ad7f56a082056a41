"""One branch of a run, read from end to end to answer questions about it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gadesk.engine.errors import InputError
from gadesk.engine.generation import Generation
from gadesk.engine.initial_population import Progress
from gadesk.history.run import Run
from gadesk.history.schedule import Schedule, setup_at
from gadesk.history.timeline import Timeline
from gadesk.settings.problem import Problem
from gadesk.settings.setup import Setup


@dataclass(frozen=True)
class History:
    """Generations 0 to `last`. `progress` hears of each one read, and may raise to give up."""

    setup: Setup
    schedule: Schedule
    timeline: Timeline
    last: int
    progress: Progress | None = None

    @classmethod
    def of(cls, run: Run, last: int) -> "History":
        if not 0 <= last <= run.current.timeline.seen:
            raise InputError(f"generation must be from 0 to {run.current.timeline.seen:,}.")
        return cls(run.setup, run.current.schedule, run.current.timeline.copy(), last)

    @cached_property
    def problem(self) -> Problem:
        """In the environment of the last generation."""
        return self.setup_at(self.last).problem

    @property
    def latest(self) -> Generation:
        return self.timeline.generation(self.last)

    def setup_at(self, generation: int) -> Setup:
        return setup_at(self.setup, self.schedule, generation)

    def row_or_best(self, row: int | None) -> int:
        if row is not None and not 0 <= row < self.setup.settings.population:
            raise InputError(f"row must be from 0 to {self.setup.settings.population - 1:,}.")
        return self.timeline[self.last].summary.best_row if row is None else row

    def forwards(self) -> Iterator[Generation]:
        for number in range(self.last + 1):
            if self.progress:
                self.progress(number, self.last + 1)
            yield self.timeline.generation(number)

    def backwards(self) -> Iterator[Generation]:
        """Records only run forwards, so each stretch is rebuilt from a checkpoint, reversed."""
        end = self.last
        while end >= 0:
            if self.progress:
                self.progress(self.last - end, self.last + 1)
            start = next(n for n in range(end, -1, -1) if isinstance(self.timeline[n], Generation))
            yield from reversed([self.timeline.generation(n) for n in range(start, end + 1)])
            end = start - 1
