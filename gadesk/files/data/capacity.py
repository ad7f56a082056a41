"""The line of a knapsack's file that gives its capacity, taken out from among the items."""

import re
from typing import NamedTuple

from gadesk.engine.errors import InputError
from gadesk.files.data.numbers import Placed, count_numbers, is_number
from gadesk.files.data.source import Row

_LABELLED = re.compile(
    r"(?:knapsack |max\.? |maximum )?(?:capacity|(?:weight )?limit|max\.? weight)"
    r"(?: ?\(\w+\))?[ :=]+(.+?)(?: ?[^\W\d]+\.?)?",  # It may end in a unit.
    re.IGNORECASE,
)


class Capacity(NamedTuple):
    cell: Placed
    items: list[Row]  # The rows that are left.
    notes: list[str]
    benchmark: bool


def labelled(rows: list[Row]) -> Capacity | None:
    """A line such as "Capacity, 50", wherever it stands."""
    matches = ((row, _LABELLED.fullmatch(" ".join(filter(None, row.cells)))) for row in rows)
    # The cell itself where there is one, since a workbook's numbers are known for what they are.
    found = [
        (row, next((cell for cell in row.cells if cell == match[1]), match[1]))
        for row, match in matches
        if match and (match[1][0].isdigit() or is_number(match[1]))
    ]
    if len(found) > 1:
        raise InputError(f"Line {found[1][0].line}: The capacity is given twice.")
    if not found or len(rows) == 1:
        return None
    row, cell = found[0]
    items = [other for other in rows if other is not row]
    return Capacity((row.line, cell), items, [f"Line {row.line} is the capacity."], False)


def benchmark(rows: list[Row], insist: bool) -> Capacity | None:
    """Count and capacity, then value and weight a line, and perhaps a line of 0s and 1s."""
    start = next((at for at, row in enumerate(rows) if count_numbers(row.cells)), len(rows))
    title, table = rows[:start], rows[start:]
    headed = title and len(title[-1].cells) == 2
    if headed or len(table) < 2 or [len(row.cells) for row in table[:2]] != [2, 2]:
        return None
    (line, (count, limit)), *items = table
    notes = [f"Line {line} is the count and the capacity, as in a benchmark file."]
    answer = items[-1].cells
    if count == str(len(answer)) == str(len(items) - 1) and set(answer) <= {"0", "1"}:
        notes.append(f"Line {items.pop().line} is a known answer, and is not used.")
    if count == str(len(items)):
        return Capacity((line, limit), title + items, notes, True)
    if insist:
        raise InputError(
            f"Line {line}: A benchmark file starts with its count and capacity, but "
            f"{len(items):,} items follow. If this line is an item, name the columns "
            "(--columns weight,value or value,weight)."
        )
    return None
