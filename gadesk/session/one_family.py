"""A short way through a generation: one family in full, and then all the others at once.

A family is a mating: its two picks, and every decision about each of its children.
"""

import numpy as np

from gadesk.engine.record import Record
from gadesk.session.cursor import Cursor, Stage, all_bred, challenges, finished, stage_start


class Tour:
    """Stays with the family that was last in hand, through the steps that show no family."""

    def __init__(self) -> None:
        self._record: Record | None = None
        self._mating: int | None = None

    def forward(self, cursor: Cursor, record: Record | None) -> Cursor:
        return tour_forward(cursor, record, self._follow(cursor, record))

    def back(self, cursor: Cursor, record: Record | None) -> Cursor:
        return tour_back(cursor, record, self._follow(cursor, record))

    def _follow(self, cursor: Cursor, record: Record | None) -> int | None:
        if record is not self._record:
            self._record, self._mating = record, None
        if record and (mating := _in_hand(cursor, record)) is not None:
            self._mating = mating
        return self._mating


def tour_forward(cursor: Cursor, record: Record | None, mating: int | None = None) -> Cursor:
    ahead = (stop for stop in _stops(cursor, record, mating) if stop > cursor)
    return next(ahead, Cursor(cursor.generation + 1))


def tour_back(cursor: Cursor, record: Record | None, mating: int | None = None) -> Cursor:
    behind = (stop for stop in reversed(_stops(cursor, record, mating)) if stop < cursor)
    return next(behind, finished(cursor.generation - 1) if cursor.generation else cursor)


def is_on_tour(cursor: Cursor, record: Record) -> bool:
    """Whether Step alone comes to this place, from the start of the generation."""
    return cursor in _stops(cursor, record, _with_most_to_show(record))


def _stops(cursor: Cursor, record: Record | None, mating: int | None) -> list[Cursor]:
    now = cursor.generation
    if record is None:
        return [Cursor(now), Cursor(now, Stage.SELECT)]
    if mating is None:
        mating = _in_hand(cursor, record)
    if mating is None:
        mating = _with_most_to_show(record)
    stops = {Cursor(now), *_decisions_of(mating, now, record)}
    stops |= {stage_start(now, Stage.REPLACE, record), Cursor(now, Stage.REPLACE)}
    if len(record.elites):
        stops.add(stage_start(now, Stage.SELECT, record))
    if len(record.pedigree.bred) > len(record.pedigree.children_of(mating)):
        stops.add(all_bred(now))
    elif not len(record.mutations):
        stops.add(stage_start(now, Stage.MUTATE, record))  # It says that no child mutates.
    if record.migrants:
        stops |= {stage_start(now, Stage.MIGRATE, record), finished(now)}
    return sorted(stops)


def _decisions_of(mating: int, now: int, record: Record) -> list[Cursor]:
    pedigree, mutations = record.pedigree, record.mutations
    decisions = [Cursor(now, Stage.SELECT, 2 * mating + side) for side in (0, 1)]
    for child in pedigree.children_of(mating):
        decisions.append(Cursor(now, Stage.CROSSOVER, child))
        edits = range(mutations.before(child), mutations.before(child + 1))
        decisions += [Cursor(now, Stage.MUTATE, edit - len(mutations)) for edit in edits]
        if record.local_search:
            decisions.append(Cursor(now, Stage.IMPROVE, child))
        if challenges(record):
            decisions.append(Cursor(now, Stage.REPLACE, child - pedigree.count))
    return decisions


def _in_hand(cursor: Cursor, record: Record) -> int | None:
    """The mating that this step is about, if it is about one."""
    pedigree, step = record.pedigree, cursor.step
    if cursor.stage is Stage.SELECT and step in pedigree.picks_used:
        return step // 2
    if cursor.stage in (Stage.CROSSOVER, Stage.IMPROVE):
        return pedigree.mating_of(step)
    if cursor.stage is Stage.MUTATE and -len(record.mutations) <= step < 0:
        return pedigree.mating_of(int(record.mutations.rows[step]))
    if cursor.stage is Stage.REPLACE and -challenges(record) <= step < 0:
        return pedigree.mating_of(step + pedigree.count)
    return None


def _with_most_to_show(record: Record) -> int:
    """The mating of the first child with a crossover and a mutation, or else with one of them."""
    rows = np.array(record.pedigree.bred)
    first, second = record.pedigree.parents()
    mixed = (record.crossed & (first != second))[rows]
    child = rows[(2 * mixed + np.isin(rows, record.mutations.rows)).argmax()]
    return record.pedigree.mating_of(int(child))
