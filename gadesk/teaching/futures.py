"""Telling branches apart: their labels, and the first decision in which two differ."""

from dataclasses import replace
from typing import Any

import numpy as np

from gadesk.engine.record import Record
from gadesk.engine.selection import SELECTIONS
from gadesk.engine.setup import Setup
from gadesk.lab.run import Branch, Run
from gadesk.lab.schedule import Change, Schedule
from gadesk.lab.trials import Arm
from gadesk.teaching import words
from gadesk.teaching.cursor import Cursor, Stage, first_spin, steps, within
from gadesk.teaching.frame import Frame


def label(run: Run, branch: Branch) -> str:
    """The branch's name or else what sets it apart, such as "no elitism from generation 6"."""
    if branch.name:
        return branch.name

    def own(each: Branch) -> list[Change]:
        return parted(each.schedule, [other.schedule for other in run.branches])[1]

    if changes := own(branch):
        return "; ".join(map(change_label, changes))
    # It changes nothing itself, so it is known by the settings that the others change.
    theirs = [change for other in run.branches for change in own(other)]
    kept = {
        name: run.setup_at(change.generation, branch).values[name]
        for change in theirs
        for name in change.values
    }
    return words.settings(kept) or "the run"


def parted(schedule: Schedule, others: list[Schedule]) -> tuple[list[Change], list[Change]]:
    """What a schedule changes that all the others do too, and what it changes besides."""
    shared, own = list[Change](), list[Change]()
    for change in schedule:
        theirs = [
            next((each.values for each in other if each.generation == change.generation), {})
            for other in others
        ]
        same = {k: v for k, v in change.values.items() if all((k, v) in t.items() for t in theirs)}
        rest = {name: value for name, value in change.values.items() if name not in same}
        shared += [Change(change.generation, same)] if same else []
        own += [Change(change.generation, rest)] if rest else []
    return shared, own


def change_label(change: Change) -> str:
    since = f" from generation {change.generation:,}" if change.generation else ""
    return words.settings(change.values) + since


def suggestions(setup: Setup, elites: int, scaling: str) -> dict[str, dict[str, Any]]:
    """Changes worth trying, by how they finish the question "What if…"."""
    chosen, ideas = setup.settings, dict[str, dict[str, Any]]()
    ideas[f"elitism were {'off' if chosen.elites else 'on'}"] = {
        "elites": 0 if chosen.elites else elites
    }
    if SELECTIONS[chosen.selection].uses_scaling:
        off = chosen.scaling == "none"
        ideas[f"scaling were {'on' if off else 'off'}"] = {"scaling": scaling if off else "none"}
    if chosen.selection != "random":
        ideas["parents were picked at random"] = {"selection": "random"}
    for stage in ("crossover", "mutation"):
        if getattr(chosen, f"{stage}_rate"):
            ideas[f"there were no {stage}"] = {f"{stage}_rate": 0}
    return ideas


def arms_on_screen(run: Run) -> list[Arm]:
    """The comparison that the run amounts to: its branches, or its changes against none."""
    if len(run.branches) == 1:
        if not run.current.schedule:
            return []
        run = replace(run, branches=(Branch(run.current.timeline), run.current))
    return [Arm(label(run, branch), run.setup, schedule=branch.schedule) for branch in run.shown]


def first_difference(one: Branch, other: Branch) -> tuple[Cursor, Branch] | None:
    """Where two branches first decide differently, and the branch to follow to see it."""
    shared = one.timeline.shared_with(other.timeline)
    for number in range(max(shared, 1), min(len(one.timeline), len(other.timeline))):
        records = one.timeline[number].record, other.timeline[number].record
        assert records[0] and records[1]
        if found := _parting(records[0], records[1]):
            stage, step, side = found
            return Cursor(number - 1, stage, step), (one, other)[side]
    return None


def _first_unequal(one: np.ndarray, other: np.ndarray) -> int | None:
    count = min(len(one), len(other))
    unequal = np.flatnonzero(
        (one[:count] != other[:count]).reshape(count, one[:1].size).any(axis=1)
    )
    return int(unequal[0]) if len(unequal) else None if len(one) == len(other) else count


def _parting(one: Record, other: Record) -> tuple[Stage, int, int] | None:
    if len(one.elites) != len(other.elites):
        side = int(len(other.elites) > len(one.elites))
        return Stage.SELECT, steps((one, other)[side], Stage.SELECT)[0], side
    if one.settings.children != other.settings.children:
        return Stage.SELECT, first_spin(one), 0
    start = first_spin(one)
    spin = _first_unequal(one.picks.rows.ravel()[start:], other.picks.rows.ravel()[start:])
    if spin is not None:
        return Stage.SELECT, start + spin, 0
    rows = np.array(steps(one, Stage.CROSSOVER))
    crossed = one.families(rows)[3], other.families(rows)[3]
    same_way = one.crossover is other.crossover
    for row in rows[crossed[0] != crossed[1] if same_way else crossed[0] | crossed[1]][:1]:
        return Stage.CROSSOVER, int(row), 0
    events = [
        np.column_stack([each.rows, each.places[:, 0], each.places[:, -1]])
        for each in (one.mutations, other.mutations)
    ]
    index = _first_unequal(*events)
    if one.mutation.event != other.mutation.event and (len(events[0]) or len(events[1])):
        index = 0
    if index is None:
        return None
    next_rows = [each[index, 0] if index < len(each) else np.inf for each in events]
    side = int(next_rows[1] < next_rows[0])
    return Stage.MUTATE, index - len(events[side]), side


def alongside(lead: Frame, record: Record | None) -> Cursor:
    """The step of another branch's breeding that matches the lead's."""
    if record is None or lead.stage is not Stage.MUTATE:
        return within(lead.cursor, record)
    theirs, done = record.mutations, len(record.mutations)
    if lead.edit and lead.mutations_done < len(lead.record.mutations):
        row = lead.edit.row
        turn = lead.mutations_done - lead.record.mutations.before(row)
        done = min(theirs.before(row) + turn, theirs.before(row + 1))
    elif lead.edit:
        done = theirs.before(lead.edit.row + 1)
    return replace(lead.cursor, step=done - len(theirs) - 1)
