"""One learner's sitting: the run, the cursor in it, and the way back from every change.

A session never breeds. It says what it needs as an Order, and is handed the Batch.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from gadesk.engine.record import Record
from gadesk.engine.settings import Breeding, Stopping
from gadesk.engine.setup import Setup
from gadesk.lab.batches import Batch, Order
from gadesk.lab.run import Branch, Run
from gadesk.lab.timeline import bytes_held
from gadesk.teaching.cursor import Cursor, Stage, within
from gadesk.teaching.frame import Frame, Scene

Move = Callable[[Cursor, Record | None], Cursor]

HISTORY_BUDGET_BYTES = 800_000_000
MOST_UNDO_STEPS = 50
BATCH_SECONDS = 0.012  # Short enough to leave the window most of each frame.


@dataclass(frozen=True)
class Snapshot:
    run: Run
    cursor: Cursor


class Session:
    def __init__(self, setup: Setup) -> None:
        self.run = Run.begin(setup)
        self.cursor = Cursor()
        self.past: list[Snapshot] = []
        self.future: list[Snapshot] = []
        self._scenes: dict[tuple[Any, ...], Scene] = {}

    @property
    def setup(self) -> Setup:
        """The set-up in force at the generation on screen."""
        return self.run.setup_at(self.cursor.generation)

    # What to show

    def frame(self) -> Frame | None:
        """The current step, or None while what it shows is still being bred."""
        scene = self._scene(self.run.current, self.cursor.generation)
        if scene is None:
            return None
        if self.cursor.stage is not Stage.EVALUATE and not (scene.children or scene.stopped):
            return None
        return Frame(scene, within(self.cursor, scene.record))

    @property
    def ended(self) -> bool:
        scene = self._scene(self.run.current, self.cursor.generation)
        return scene is not None and scene.stopped is not None

    def _scene(self, branch: Branch, number: int) -> Scene | None:
        timeline = branch.timeline
        if number >= len(timeline):
            return None
        stopped = self.run.stop_at(number, branch)
        bred = not stopped and number + 1 < len(timeline)
        key = (self.run.setup, branch, number, stopped, bred)
        if key not in self._scenes:
            setup = self.run.setup_at(number, branch)
            previous = timeline[number - 1] if number else None
            parents = timeline.generation(number)
            children = timeline.generation(number + 1) if bred else None
            scene = Scene(setup.problem, setup.settings, parents, previous, children, stopped)
            self._scenes = {key: scene}
        return self._scenes[key]

    # Moving

    def move(self, move: Move) -> bool:
        """Make a move, or return False if it must wait for breeding."""
        frame = self.frame()
        if frame is None:
            return False
        target = move(frame.cursor, frame.scene.record)
        if target > frame.cursor and not frame.scene.children:
            return frame.scene.stopped is not None
        self._go(target)
        return True

    def go_to(self, generation: int) -> None:
        """Jump to a generation that has been seen."""
        self._go(Cursor(min(max(generation, 0), self.latest)))

    @property
    def latest(self) -> int:
        return self.run.current.timeline.seen

    def catch_up(self) -> None:
        """Jump to the last finished breeding, or to the end of the run if that comes first."""
        branch = self.run.current
        last = len(branch.timeline) - 1
        for number in range(self.latest, last + 1):
            if self.run.stop_at(number, branch):
                return self._go(Cursor(number))
        if last > self.cursor.generation:
            self._go(Cursor(last - 1, Stage.REPLACE))
        return None

    def _go(self, cursor: Cursor) -> None:
        self.cursor = cursor
        timeline = self.run.current.timeline
        timeline.seen = max(timeline.seen, cursor.generation)

    # Breeding

    def order(self, hurry: bool = False) -> Order | None:
        """What to breed next: the children of the generation on screen or, in a hurry, more."""
        branch = self.run.current
        timeline = branch.timeline
        last = len(timeline) - 1
        until = self.run.setup.settings.generations if hurry else self.cursor.generation + 1
        if last >= 0 and (last >= until or self.run.stop_at(last, branch)):
            return None
        start = timeline.generation(last) if timeline.entries else None
        entry = timeline.entries[last] if timeline.entries else None
        return Order(timeline, self.run.setup, branch.schedule, start, entry, until, BATCH_SECONDS)

    def accept(self, batch: Batch) -> None:
        """Keep a batch even if its run has been left meanwhile: undo may return to it."""
        timeline = batch.order.timeline
        if batch.entries and batch.entries[0].outcome.number == len(timeline):
            timeline.extend(batch.entries, batch.latest)

    @property
    def full(self) -> bool:
        """Whether history, with all that undo can bring back, has used up its memory."""
        runs = [self.run, *(each.run for each in (*self.past, *self.future))]
        timelines = list({branch.timeline for run in runs for branch in run.branches})
        # Counting each alone overstates the total, but is quick and nearly always settles it.
        if sum(bytes_held([each]) for each in timelines) <= HISTORY_BUDGET_BYTES:
            return False
        return bytes_held(timelines) > HISTORY_BUDGET_BYTES

    def forget_undo(self) -> None:
        self.past, self.future = [], []

    # Changing

    def change(self, values: Mapping[str, Any]) -> bool:
        """Change settings, and say whether that took a new run. Bad values change nothing."""
        before = self.setup
        wanted = before.changed(values)
        news = {name: new for name, new in wanted.values.items() if new != before.values[name]}
        if not news.keys() <= {*Breeding.model_fields, *Stopping.model_fields}:
            self.begin(wanted)
            return True
        stopping = {name: news.pop(name) for name in Stopping.model_fields if name in news}
        run = self.run.changed_from(self.cursor.generation, news) if news else self.run
        if stopping:
            run = replace(run, setup=run.setup.changed(stopping))
        if run is not self.run:
            self.commit(run, self.cursor)
        return False

    def begin(self, setup: Setup) -> None:
        self.commit(Run.begin(setup), Cursor())

    def commit(self, run: Run, cursor: Cursor) -> None:
        """Make a change that can be undone."""
        self.past = [*self.past, Snapshot(self.run, self.cursor)][-MOST_UNDO_STEPS:]
        self.future = []
        self._restore(Snapshot(run, cursor))

    def undo(self) -> None:
        if self.past:
            self.future.append(Snapshot(self.run, self.cursor))
            self._restore(self.past.pop())

    def redo(self) -> None:
        if self.future:
            self.past.append(Snapshot(self.run, self.cursor))
            self._restore(self.future.pop())

    def _restore(self, snapshot: Snapshot) -> None:
        for branch in self.run.branches:
            if branch not in snapshot.run.branches:
                branch.timeline.forget_recent()
        self.run, self.cursor = snapshot.run, snapshot.cursor
