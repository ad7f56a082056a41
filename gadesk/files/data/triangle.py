"""A lower triangle with no diagonal, whose first column may be the cities or their distances."""

from dataclasses import replace

from gadesk.engine.errors import InputError
from gadesk.files.data.matrix import BLANKS, Matrix
from gadesk.files.data.numbers import MARKS, count_numbers, counts_up, quoted, value
from gadesk.files.data.source import Row

FEWEST_ALIKE = 3  # Two equal distances are common enough.


def settle_first_column(matrix: Matrix, roles: list[str] | None) -> tuple[Matrix, list[str]]:
    """The table as the user means it, and what there is to say of its first column."""
    table, body = matrix.table, matrix.table.body
    from_diagonal = (
        cell for at, row in enumerate(body) for cell in row.cells[at + matrix.margin :]
    )
    if not matrix.margin or any(cell not in BLANKS for cell in from_diagonal):
        return matrix, []
    _check_row_ends(matrix)
    labels = [row.cells[0] for row in body]
    headed_alike = table.header and table.header.cells[-len(body) :] == labels
    mostly_numbers = 2 * count_numbers(labels) > len(labels)  # One may have been mistyped.
    if matrix.margin > 1 or headed_alike or not mostly_numbers:
        return matrix, []
    if roles and "name" not in roles:
        first_city = Row(body[0].line, [])  # It has no earlier city to be a distance from.
        unnamed = Matrix(replace(table, body=[first_city, *body]), 0)
        _check_row_ends(unnamed)
        return unnamed, []
    if roles:
        return matrix, []
    one_more_counted = [str(len(body) + 1)] in (row.cells for row in table.title)
    if counts_up(labels) and not one_more_counted:
        return matrix, [
            "Column 1 is taken for the numbers of the cities. "
            "If it holds distances, say so (--columns distance)."
        ]
    raise InputError(
        f"Line {body[0].line}: Column 1, which starts with {quoted(labels[0])}, could hold "
        f"distances or names. With distances there are {len(body) + 1:,} cities, and with names "
        f"there are {len(body):,}. Say what column 1 is (--columns distance or name,distance)."
    )


def _check_row_ends(matrix: Matrix) -> None:
    """Some programs write a large number down the diagonal, so that no route stays in one city."""
    rows = [row.cells[matrix.margin :][:at] for at, row in enumerate(matrix.table.body)]
    ends = [cells[-1] for cells in rows if cells]
    if len(ends) < FEWEST_ALIKE or len(set(ends)) > 1:
        return
    others = {cell for cells in rows for cell in cells[:-1]}
    if all(_size(cell) < _size(ends[0]) for cell in others):
        raise InputError(
            f"Line {matrix.table.body[-1].line}: Every row ends with {quoted(ends[0])}, which "
            "could be the distance from a city to itself. Write that distance as 0."
        )


def _size(cell: str) -> float:
    return max(value(cell, mark) or 0 for mark in MARKS)
