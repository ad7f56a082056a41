"""Telling a table's body from its header and title, without losing a row."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from gadesk.engine.errors import InputError
from gadesk.files.data import headings
from gadesk.files.data.cells import Grid
from gadesk.files.data.numbers import Placed, count_numbers, is_number, quoted
from gadesk.files.data.source import MOST_HEADING_ROWS, MOST_ROWS, TOO_LONG, Row

SAMPLE_ROWS = 50
_SUMMARY = re.compile(
    r"((grand |sub-?)?totals?|sum|summe|gesamt|average|mean)( ?\(.*\)| of .*| weight| value)? ?:?",
    re.IGNORECASE,
)
# What stands where a number was meant: a slip of the finger, or a sign that it is missing.
_FAILED_NUMBER = re.compile(r"[-+.,]*\d.*|#\w.*|n/?a|nan|null|none|-?inf|[-–?]+", re.IGNORECASE)


@dataclass(frozen=True)
class Table:
    title: list[Row]
    header: Row | None
    body: list[Row]
    width: int

    def column(self, place: int) -> list[Placed]:
        return [(line, cells[place] if place < len(cells) else "") for line, cells in self.body]

    def heading(self, place: int) -> str:
        return self.header.cells[place] if self.header and place < len(self.header.cells) else ""


def find_table(rows: list[Row]) -> Table:
    start, headed = _named_header(rows) or _by_shape(rows)
    body = rows[start:]
    width = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    if not headed:
        return Table(rows[:start], None, body, width)
    return Table(rows[: start - 1], rows[start - 1], body, len(rows[start - 1].cells))


def _pattern(row: Row) -> list[bool]:
    return [is_number(cell) for cell in row.cells]


def _named_header(rows: list[Row]) -> tuple[int, bool] | None:
    """A header in known words. What is above it is a title even if it has numbers, as NIST's do."""
    top = rows[: MOST_HEADING_ROWS + 1]
    for place, row in enumerate(top[:-1]):
        if len(headings.measures(row.cells[:SAMPLE_ROWS])) < 2 or count_numbers(row.cells):
            continue
        below = _pattern(top[place + 1])
        if len(row.cells) != len(below) and not any(below):
            continue  # A title that mentions x and y.
        data_above = sum(below) >= 2 and any(_pattern(each) == below for each in top[:place])
        return None if data_above else (place + 1, True)
    return None


def _by_shape(rows: list[Row]) -> tuple[int, bool]:
    """Where the body starts, and whether a header is just above it."""
    start = next((at for at, row in enumerate(rows) if count_numbers(row.cells) >= 2), None)
    if start is None:
        line, cells = rows[min(1, len(rows) - 1)]
        raise InputError(
            f"Line {line}: {quoted(' '.join(cells))} does not hold two numbers. Write each in "
            "digits alone, with no unit, % sign or compass letter."
        )
    numeric = [place for place, number in enumerate(_pattern(rows[start])) if number]
    width = len(rows[start].cells)
    for place in reversed(range(start)):
        cells = rows[place].cells
        over_numbers = [cells[column] for column in numeric if column < len(cells)]
        failed = [bool(_FAILED_NUMBER.fullmatch(cell)) for cell in over_numbers if cell]
        above = rows[place - 1] if place else None
        adjoins = above and above.line + 1 == rows[place].line and len(above.cells) == width
        # The top row may be a header such as "Dose, 24h growth".
        spoilt = count_numbers(over_numbers) or (any(failed) and (all(failed) or adjoins))
        if spoilt and len(cells) <= width + 1 and not is_count(rows[place]):
            start = place  # A row of data with a bad cell, which will be refused as one.
        elif len(cells) == width:
            # Under another row as wide, this one is likelier to be a name with words for numbers.
            if not adjoins or len(numeric) == width:
                return place + 1, True
            start = place
    return start, False


def is_count(row: Row) -> bool:
    return len(row.cells) == 1 and row.cells[0].isdecimal() and len(row.cells[0]) < 10


def account_for(title: Sequence[Row], header: Row | None, count: int) -> list[str]:
    """Say what became of the lines above the body, and hold a count line to its word."""
    notes = []
    if title and is_count(title[-1]):
        *title, (line, (stated,)) = title
        if int(stated) != count:
            raise InputError(f"Line {line}: The count is {stated}, but {count:,} rows follow.")
        notes.append(f"Line {line} is the count.")
    if len(title) == 1:
        text = quoted(" ".join(title[0].cells))
        notes.insert(0, f"Line {title[0].line}, {text}, is skipped as a title.")
    elif title:
        notes.insert(0, f"Lines {title[0].line} to {title[-1].line} are skipped as a title.")
    return [*notes, f"Line {header.line} is the header." if header else "There is no header."]


def check_rows(table: Table, grid: Grid) -> None:
    if len(table.body) > MOST_ROWS:
        raise InputError(TOO_LONG)
    first = table.body[0]
    if table.title and not table.header and not is_number(first.cells[0]):
        line, cells = table.title[-1]
        if line in grid.padded and line + 1 == first.line and not is_count(table.title[-1]):
            raise InputError(
                f"Line {line}: {quoted(cells[0])} has no numbers. "
                "If it is a title, put a header or an empty line under it."
            )
    for line, cells in table.body:
        if summary := next(filter(_SUMMARY.fullmatch, cells), None):
            raise InputError(f"Line {line}: {quoted(summary)} is a summary, not data. Remove it.")
        # Between spaces an empty cell leaves no trace, so the cells after it would shift.
        if len(cells) > table.width or (grid.separator == " " and len(cells) < table.width):
            commas = grid.separator == "," and len(cells) > table.width
            raise InputError(
                f"Line {line}: Expected {table.width} cells, but found {len(cells)}."
                + (" Put quotes round a cell that has a comma in it." if commas else "")
            )
