"""A run as the window knows it: a tree of futures that grow from the same founders."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from gadesk.engine.setup import Setup
from gadesk.engine.stopping import Stop, reason_to_stop
from gadesk.lab.schedule import Change, Schedule, setup_at
from gadesk.lab.timeline import Timeline


@dataclass(frozen=True, eq=False)
class Branch:
    timeline: Timeline
    schedule: Schedule = ()


@dataclass(frozen=True, eq=False)
class Run:
    """Frozen, so that undo is only a matter of keeping the earlier Run."""

    setup: Setup
    branches: tuple[Branch, ...]
    current: Branch

    @classmethod
    def begin(cls, setup: Setup) -> "Run":
        trunk = Branch(Timeline(setup.problem.genome))
        return cls(setup, (trunk,), trunk)

    def setup_at(self, generation: int, branch: Branch | None = None) -> Setup:
        return setup_at(self.setup, (branch or self.current).schedule, generation)

    def stop_at(self, generation: int, branch: Branch) -> Stop | None:
        """Why a branch ends here, if it does. What has been seen stays open to a visit."""
        if generation < branch.timeline.seen:
            return None
        return reason_to_stop(branch.timeline[generation], self.setup.problem, self.setup.settings)

    def changed_from(self, generation: int, values: Mapping[str, Any]) -> "Run":
        """Breed with other settings from this generation on.

        The future left behind stays if anyone has seen it, and changing back returns to it.
        """
        wanted = self.setup_at(generation).changed(values).settings.breeding
        before = self.setup_at(generation - 1).settings.breeding
        news = {name: value for name, value in wanted.items() if value != before[name]}
        left = self.current
        schedule = _until(left.schedule, generation - 1)
        schedule += (Change(generation, news),) if news else ()
        for branch in (left, *self.branches):
            if _until(branch.schedule, generation) == schedule and (
                len(branch.timeline) > generation or branch is left
            ):
                branch.timeline.seen = max(branch.timeline.seen, generation)
                break
        else:
            branch = Branch(left.timeline.fork(generation), schedule)
        branches = self.branches if branch in self.branches else (*self.branches, branch)
        if any(_tells_nothing_new(left, other) for other in branches) and branch is not left:
            branches = tuple(each for each in branches if each is not left)
        return replace(self, branches=branches, current=branch)


def _until(schedule: Schedule, generation: int) -> Schedule:
    return tuple(change for change in schedule if change.generation <= generation)


def _tells_nothing_new(branch: Branch, other: Branch) -> bool:
    seen = min(branch.timeline.seen + 1, len(branch.timeline))
    return other is not branch and branch.timeline.shared_with(other.timeline) >= seen
