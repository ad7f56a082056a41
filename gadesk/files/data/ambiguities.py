"""Refusing a table that reads cleanly, but could as well mean something else."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from gadesk.engine.arrays import Floats
from gadesk.engine.errors import InputError
from gadesk.files.data import headings
from gadesk.files.data.lat_long import POINTS, Angle
from gadesk.files.data.line_roles import LineRoles
from gadesk.files.data.numbers import count_numbers, counts_up, numbers_in, quoted, whole
from gadesk.files.data.table import Table

MISCOUNT = 2  # How far off a count may be, and still be taken for one.
_SACKS = {"knapsack", "backpack", "rucksack", "sack", "mochila", "zaino"}


def check_totals(table: Table, numbers: Floats, lines: LineRoles) -> None:
    """A row of totals is known by its sums, whatever it is called."""
    # A few points on a line through the origin add up by chance.
    fewest = 2 if lines.problem == "knapsack" else 4
    # An average may stand under the totals.
    for at, rest, least in (
        (-1, numbers[:-1], fewest),
        (0, numbers[1:], fewest),
        (-2, numbers[:-2], 4),
    ):
        if len(rest) >= least and numbers[at].all():
            line = table.body[at].line
            if line not in lines.said and np.allclose(rest.sum(axis=0), numbers[at], 1e-3, 0):
                raise InputError(
                    f"Line {line}: Its numbers are the sums of the other rows, so it may be their "
                    f"total. Say what it is (--lines {line}=skip or {line}=data)."
                )


def check_no_capacity(table: Table, numbers: Floats, lines: LineRoles) -> None:
    """A capacity is made up only if no number in the file could be the real one."""
    for line, cause, role, otherwise in _possible_capacities(table, numbers, lines):
        if line not in lines.said:
            lines.roles[line] = "?"
            raise InputError(
                f"Line {line}: {cause}, and no capacity is given. "
                f"Say what the line is (--lines {line}={role} or {line}={otherwise})."
            )


def _possible_capacities(
    table: Table, numbers: Floats, lines: LineRoles
) -> Iterator[tuple[int, str, str, str]]:
    count = len(table.body)
    if "count" in lines.facts:
        line, cell = lines.facts["count"]
        yield line, f"{cell} could be the count or the capacity", "capacity", "count"
    for row in [*table.title, *filter(None, [table.header])]:
        roles = ("header+capacity", "header") if row is table.header else ("capacity", "skip")
        for cell in numbers_in(row.cells):
            if whole(cell) != count:
                yield row.line, f"{quoted(cell)} could be the capacity", *roles
        for cell in row.cells:
            if headings.meaning(cell) == "capacity":
                yield row.line, f"{quoted(cell)} has no number", *roles
    yield from _capacities_among_the_items(table, numbers)


def _capacities_among_the_items(
    table: Table, numbers: Floats
) -> Iterator[tuple[int, str, str, str]]:
    count = len(table.body)
    for at in (0, -1) if count > 1 else ():
        line, cells = table.body[at]
        if numbers[at].any() and not numbers[at].all():
            yield line, "With its 0 this could be the sack itself", "capacity", "data"
        elif _SACKS.intersection(map(str.lower, cells)):
            yield line, "This could be the sack itself", "skip with --capacity", "data"
    if table.width == 2 and not table.header and count > 1:
        first = table.body[0]
        for cell, other in (first.cells, first.cells[::-1]):
            stated, heavy = whole(cell), (whole(other) or 0) > numbers[1:, 0].max()
            if stated and abs(stated - (count - 1)) <= MISCOUNT and heavy:
                cause = f"This could be a capacity and a count, though {count - 1:,} rows follow"
                yield first.line, cause, "skip with --capacity", "data"


def check_no_degree(table: Table, lines: LineRoles) -> None:
    for line, cells in filter(None, [*table.title, table.header]):
        if line not in lines.said and re.search(r"(?i)\bdegree\W+\d", " ".join(cells)):
            raise InputError(
                f"Line {line}: This mentions a degree. Write it on a line of its own, or say what "
                f"the line is (--lines {line}=skip or {line}=count+degree)."
            )


def check_skipped(table: Table, roles: Sequence[str], lines: LineRoles) -> None:
    """A column of numbers is left out unasked only if all it does is number the rows."""
    for place in (at for at, role in enumerate(roles) if role == "skip"):
        cells, heading = [cell for _, cell in table.column(place) if cell], table.heading(place)
        if not cells or 2 * count_numbers(cells) < len(cells) or _is_index(cells, heading, place):
            continue
        cause, choices = "would be left out", [",".join(roles)]
        if lines.problem == "knapsack":
            cause += ", and each line packed once at most"
            if len(set(cells)) == 1 and "capacity" not in lines.facts:
                cause += f". Its {cells[0]} could also be the capacity"
                choices.insert(0, ",".join([*roles[:place], "capacity", *roles[place + 1 :]]))
        raise InputError(
            f"Column {place + 1}{f', {quoted(heading)},' if heading else ''} {cause}. "
            f"Skip it if that is meant, or say what it is (--columns {' or '.join(choices)})."
        )


def _is_index(cells: Sequence[str], heading: str, place: int) -> bool:
    if counts_up(cells) and (place == 0 or not heading or headings.meaning(heading) == "index"):
        return True
    # "Item number" is a label, but "number" or "no. of items" may be how many there are.
    words = headings.words(heading)
    tally = "of" in words or words == ["number"]
    return (
        headings.meaning(heading) in headings.LABELS and not tally and len(set(cells)) == len(cells)
    )


def check_compass(table: Table, roles: Sequence[str], guessed: bool) -> None:
    """No compass letter or degree sign is passed over."""
    for place, role in enumerate(roles):
        cells = table.column(place)
        lettered = [cell.role for _, cell in cells if isinstance(cell, Angle)]
        for line, cell in cells if lettered and role not in ("skip", "name") else ():
            if not isinstance(cell, Angle):
                raise InputError(
                    f"Line {line}: {quoted(cell)} needs a compass letter: N, S, E or W."
                )
            if cell.role != role:
                raise InputError(
                    f"Line {line}: By its compass letter column {place + 1} is {cell.role}, "
                    f"not {role}. Say what each column is (--columns)."
                )
        if guessed and role in ("x", "y") and any("°" in cell for _, cell in cells):
            raise InputError(
                f"Column {place + 1} is in degrees. Say which column is latitude and which "
                "longitude (--columns, as in name,latitude,longitude)."
            )
    signed = any(isinstance(cell, Angle) for cell in table.body[0].cells)
    for place, role in enumerate(roles) if guessed and not signed else ():
        letters = {cell.lower() for _, cell in table.column(place)}
        # Cities on a plane may well be called N and S, or be listed with their region.
        degrees = "latitude" in roles or (role == "skip" and not table.header)
        if degrees and letters <= {*POINTS, "o"}:
            raise InputError(
                f"Column {place + 1} has compass letters. Put N or S beside each latitude and E or "
                f"W beside each longitude, or skip it (--columns {','.join(roles)})."
            )
