"""Splitting a source into rows of cells."""

import csv
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from gadesk.engine.errors import InputError
from gadesk.files.data.lat_long import read_angles
from gadesk.files.data.numbers import Stored, count_numbers, is_number
from gadesk.files.data.source import DataSource, Row

# In order of preference: a file with both semicolons and commas has decimal commas.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
SAMPLE_LINES, SAMPLE_CHARACTERS = 60, 300
# A quoted name, or a word with any unit in brackets after it.
_WORD = re.compile(r'"([^"]*)"|(\S+(?: [(\[][^\d\s)\]]{1,20}[)\]])?)')
_PADDING = " \t\xa0\u3000\u200b\ufeff"


@dataclass(frozen=True)
class CellGrid:
    rows: list[Row]  # None is empty, or ends in an empty cell.
    separator: str | None
    notes: list[str]
    padded: set[int]  # The lines that did end in empty cells.

    def may_group(self, column: Iterable[str]) -> bool:
        """Whether the point in 1.200 could group thousands.

        Spreadsheets that write it so do not separate by commas or spaces. A program that does, and
        prints three decimals, prints them for the whole column.
        """
        if self.separator not in (",", " "):
            return True
        cells = set(column)
        return any(map(str.isdecimal, cells)) and any("." in cell for cell in cells)


def split(source: DataSource) -> CellGrid:
    if source.sheet is not None:
        separator, raw = None, iter(source.rows)
        notes = [f"Read the sheet {source.sheet!r}."]
        if source.other_sheets:
            notes.append(f"Not read: {', '.join(map(repr, source.other_sheets))}.")
    else:
        filled = [line for line in source.lines if line.strip(_PADDING + ",;")]
        sample = [line[:SAMPLE_CHARACTERS] for line in filled[-SAMPLE_LINES:]]
        separator = max(SEPARATORS, key=lambda each: _fit(sample, each))
        raw = _rows(source.lines, separator)
        notes = [f"Cells are separated by {SEPARATORS[separator]}."]
    rows, padded = [], set()
    for line, cells in raw:
        if cells and not cells[-1]:
            padded.add(line)
        if cells := _trimmed(cells):
            loosely_typed = separator == "\t" or len(cells) == 1
            rows.append(Row(line, _parted(cells) if loosely_typed else cells))
    if not rows:
        raise InputError("There is nothing in it.")
    margin = min(next(at for at, cell in enumerate(row.cells) if cell) for row in rows)
    for _, cells in rows:
        del cells[:margin]
    return CellGrid(rows, separator, notes, padded)


def _parted(cells: list[str]) -> list[str]:
    """Numbers with spaces between them, where a separator was meant."""
    parted: list[str] = []
    for cell in cells:
        parts = cell.split() if " " in cell and not is_number(cell) else []
        parted += parts if parts and all(map(is_number, parts)) else [cell]
    return parted


def _fit(sample: Sequence[str], separator: str) -> tuple[int, int]:
    """Best is most rows of numbers, and then fewest cells with digits stuck in other text."""
    rows = [
        read_angles(
            _trimmed(
                _words(line) if separator == " " else next(csv.reader([line], delimiter=separator))
            )
        )
        for line in sample
    ]
    jumbled = sum(
        any(map(str.isdigit, cell)) and not is_number(cell) for cells in rows for cell in cells
    )
    return sum(count_numbers(cells) >= 2 for cells in rows), -jumbled


def _rows(lines: Sequence[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        yield from (Row(number, _words(line)) for number, line in enumerate(lines, 1) if line)
        return
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            # A header's cell may wrap, but a stray quote must not swallow rows.
            swallowed = (part for cell in cells for part in cell.split("\n")[1:])
            if reader.line_num > start and any(separator in part for part in swallowed):
                raise csv.Error
            if cells:
                yield Row(start, cells)
            start = reader.line_num + 1
    except csv.Error:
        raise InputError(f"Line {start}: A quote is not closed, or a cell is too long.") from None


def _words(line: str) -> list[str]:
    words = [in_quotes or bare for in_quotes, bare in _WORD.findall(line)]
    if words[:1] in (["Data:"], ["#"]) and not count_numbers(words):
        return words[1:]  # How NIST and numpy introduce a header.
    if len(words) < 4 or count_numbers(words) < 2:
        return words
    cells: list[str] = []
    for numeric, run in groupby(words, is_number):  # Keep a name such as New York in one cell.
        together = list(run)
        cells += together if numeric else [" ".join(together)]
    return cells


def _trimmed(raw: list[str]) -> list[str]:
    # Interned, since a large distance table repeats a few short numbers millions of times.
    cells = [
        cell if isinstance(cell, Stored) else sys.intern(cell.replace("\n", " ").strip(_PADDING))
        for cell in raw
    ]
    while cells and not cells[-1]:
        cells.pop()
    return cells
