"""A table of the distances between cities, whole or as one triangle."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np

from gadesk.engine.errors import InputError
from gadesk.files.data import headings
from gadesk.files.data.cells import CellGrid
from gadesk.files.data.kinds import Arrays, check_count, read_names, require
from gadesk.files.data.numbers import (
    MARKS,
    Placed,
    count_numbers,
    counts_up,
    quoted,
    read_numbers,
    value,
)
from gadesk.files.data.source import Row
from gadesk.files.data.table import Table

BLANKS = ("", "-", "–", "—", "x", "X")
FEWEST_CITIES = 3
MOST_COLUMNS_OF_PLACES = 5  # In a wider square, headings such as X and Y name cities.


@dataclass(frozen=True)
class Matrix:
    table: Table
    margin: int  # How many cells come before each row's distances: its city's number and name.

    @property
    def roles(self) -> list[str]:
        return ["skip", "name"][2 - self.margin :] + ["distance"] * len(self.table.body)

    def has_roles(self, roles: list[str]) -> bool:
        """One `distance` stands for all the columns of distances."""
        return roles in (self.roles, self.roles[: self.margin + 1])


def find_matrix(rows: list[Row], said: Mapping[int, str]) -> Matrix | None:
    """The last rows, if they are a square with nothing down its diagonal."""
    widest = max(len(row.cells) for row in rows)
    shapes = (2, widest - 2), (0, widest), (1, widest - 1), (1, widest)
    for slips, (margin, size) in product((0, 1), shapes):
        if not FEWEST_CITIES + slips <= size <= len(rows):
            continue
        above, body = rows[:-size], rows[-size:]
        if any(said.get(row.line) == "header" for row in body):
            continue
        if not _could_be_distances(body, margin, widest):
            continue
        # One slip in a larger square leaves no doubt what it is, and is refused with its line.
        if len(_on_diagonal(body, margin)) > slips:
            continue
        header = above.pop() if above and size <= len(above[-1].cells) <= size + margin else None
        if header and size <= MOST_COLUMNS_OF_PLACES and len(headings.measures(header.cells)) >= 2:
            return None
        if header and said.get(header.line) != "header" and not _names_cities(header, body):
            continue
        if (
            header
            and above
            and counts_up(list(filter(None, above[-1].cells)))
            and len(above[-1].cells) >= size
        ):
            above.pop()  # The cities' numbers, over their names.
        if not any(count_numbers(row.cells) >= 2 or said.get(row.line) == "data" for row in above):
            return Matrix(Table(above, header, body, size + margin), margin)
    return None


def _on_diagonal(body: list[Row], margin: int) -> list[Placed]:
    """The cells down the diagonal that are neither blank nor zero."""
    cells = ((row.line, "".join(row.cells[at + margin :][:1])) for at, row in enumerate(body))
    return [
        (line, cell)
        for line, cell in cells
        if cell not in BLANKS and all(value(cell, mark) != 0 for mark in MARKS)
    ]


def _names_cities(header: Row, body: list[Row]) -> bool:
    """By words, by counting up, or by the same numbers that start rows with a written diagonal."""
    across = header.cells[-len(body) :]
    written_diagonal = all("".join(row.cells[at + 1 :][:1]) for at, row in enumerate(body))
    under_blank_corner = not header.cells[0] and written_diagonal
    repeated = under_blank_corner and across == [row.cells[0] for row in body]
    return not count_numbers(across) or counts_up(across) or repeated


def read_matrix(matrix: Matrix, mark: str | None, grid: CellGrid) -> tuple[Arrays, list[str]]:
    body = matrix.table.body
    size, lines = len(body), [row.line for row in body]
    check_count("salesman", size)
    for line, cell in _on_diagonal(body, matrix.margin):
        raise InputError(
            f"Line {line}: The distance from a city to itself must be 0, not {quoted(cell)}."
        )
    square = [(row.cells[matrix.margin :] + [""] * size)[:size] for row in body]
    given = np.array([[cell not in BLANKS for cell in cells] for cells in square])
    triangle = not (np.triu(given, 1).any() and np.tril(given, -1).any())
    known = given | np.eye(size, dtype=bool) | (given.T & triangle)
    require(known, lines, "A distance is missing")
    filled = [
        Row(line, [cell for cell in cells if cell not in BLANKS])
        for line, cells in zip(lines, square, strict=True)
    ]
    grouped = grid.may_group(cell for row in filled for cell in row.cells)
    distances = np.zeros((size, size))
    distances[given], about_mark = read_numbers(filled, mark, grouped)
    require(distances >= 0, lines, "A distance cannot be negative")
    # A triangle may also be padded with zeros.
    if not (np.triu(distances).any() and np.tril(distances).any()):
        distances = distances + distances.T
        notes = ["It is one triangle of a distance table, taken as the same both ways."]
    else:
        notes = ["It is a distance table, from each row's city to each column's."]
    if uneven := int((distances != distances.T).sum()) // 2:
        notes.append(f"Pairs that differ by direction: {uneven:,}.")
    return {"distances": distances, **_names(matrix)}, notes + about_mark


def _names(matrix: Matrix) -> Arrays:
    header, body, margin = matrix.table.header, matrix.table.body, matrix.margin
    across = [(header.line, name) for name in header.cells[-len(body) :]] if header else []
    down = [(row.line, row.cells[margin - 1]) for row in body] if margin else []
    by_number = margin == 2 and counts_up([name for _, name in across])
    for (line, name), (_, above) in zip(down, [] if by_number else across, strict=False):
        if name.casefold() != above.casefold():
            raise InputError(
                f"Line {line}: The row is {quoted(name)}, but its column is {quoted(above)}. "
                "List the cities in the same order both ways."
            )
    names = down or across
    return {"names": read_names(names)} if len(names) == len(body) else {}


def _could_be_distances(body: list[Row], margin: int, widest: int) -> bool:
    """`margin` is how many columns of names or numbers come before the distances."""
    size, first = len(body), body[0].cells
    if margin == 2 and not (
        counts_up([row.cells[0] for row in body])
        and not count_numbers([cell for row in body for cell in row.cells[1:2]])
    ):
        return False
    full = len(first) == size and first[0] in BLANKS and body[1].cells[0]
    if not margin and full and _names_cities(body[0], body[1:]):
        return False  # That is a header, and its blank corner is no part of the diagonal.
    # Only a lower triangle without its diagonal is as narrow as its margin leaves it.
    return not (margin and size == widest and len(first) > 1)
