"""From a source to a problem's data, with an account of how it was read."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from gadesk.engine.data import Data
from gadesk.engine.errors import InputError, naming
from gadesk.files.data import capacity, headings, kinds, tsplib
from gadesk.files.data.cells import Grid, split
from gadesk.files.data.columns import PAIRS, chosen_pair, describe_roles, guess_roles, parse_roles
from gadesk.files.data.matrix import find_matrix, read_matrix
from gadesk.files.data.numbers import MARKS, is_number, quoted, read_numbers
from gadesk.files.data.source import Row, Source, from_file
from gadesk.files.data.table import account_for, check_rows, find_table


@dataclass(frozen=True)
class Reading:
    data: Data
    how: str


@dataclass
class Layout:
    """As much as a reader has made out. It outlives a refusal, for a preview to show."""

    rows: list[Row] = field(default_factory=list)
    header: Row | None = None
    roles: list[str] = field(default_factory=list)  # Empty where columns have no roles.


def read_data(
    path: Path, problem: str, columns: str | None = None, decimal_mark: str | None = None
) -> Reading:
    if problem not in PAIRS:
        raise InputError(f"{problem} takes no data. These do: {', '.join(PAIRS)}.")
    if decimal_mark not in (None, *MARKS):
        raise InputError(f"decimal-mark must be point or comma, not {quoted(str(decimal_mark))}.")
    with naming(path):
        return read_source(from_file(path), problem, columns, decimal_mark, Layout())


def read_tour(path: Path) -> str:
    with naming(path):
        return ",".join(map(str, tsplib.read_route(from_file(path).lines)))


def read_source(
    source: Source, problem: str, columns: str | None, mark: str | None, layout: Layout
) -> Reading:
    if tsplib.is_tsplib(source.lines):
        layout.rows = [Row(at, [text]) for at, text in enumerate(source.lines, 1) if text.strip()]
        if problem != "salesman" or columns:
            raise InputError("A TSPLIB file is for the salesman, and has no columns to choose.")
        arrays, notes = tsplib.read_instance(source.lines, mark)
    else:
        grid = split(source)
        layout.rows = grid.rows
        if problem == "salesman" and not columns and (matrix := find_matrix(grid.rows)):
            layout.header, layout.rows = matrix.header, matrix.body
            arrays, notes = read_matrix(matrix, mark, grid.separator == ";")
        else:
            arrays, notes = _read_columns(grid, problem, columns, mark, layout)
        notes = grid.notes + notes
    given = {"columns": columns, "decimal_mark": mark}
    recipe = {key: value for key, value in given.items() if value}
    recipe = {"data": str(source.path.absolute()), **recipe} if source.path else {}
    count = len(next(iter(arrays.values())))
    how = " ".join([f"{count:,} {kinds.NOUNS[problem]}.", *notes])
    return Reading(Data(arrays, source.name, recipe), how)


def _read_columns(
    grid: Grid, problem: str, columns: str | None, mark: str | None, layout: Layout
) -> tuple[kinds.Arrays, list[str]]:
    limit = None
    if problem == "knapsack":
        layout.roles = ["skip", "skip"]  # So that columns can be chosen if a benchmark is refused.
        limit = capacity.labelled(grid.rows) or capacity.benchmark(grid.rows, not columns)
    table = find_table(limit.items if limit else grid.rows)
    if columns or (limit and limit.benchmark):
        roles, assumed = parse_roles(columns or "value,weight"), False
    else:
        roles, assumed = guess_roles(table, problem)
    layout.header, layout.rows, layout.roles = table.header, table.body, roles
    check_rows(table, grid)
    pair = chosen_pair(roles, problem, table.width)
    count = len(table.body)
    notes = [*account_for(table.title, table.header, count), describe_roles(table, roles, assumed)]
    kinds.check_count(problem, count)

    first, second = (table.column(roles.index(role)) for role in pair)
    cells = [cell for both in zip(first, second, strict=True) for cell in both]
    if not table.header and any(cell.isalpha() for _, cell in cells[:2]):
        word, other = sorted((cell for _, cell in cells[:2]), key=is_number)
        raise InputError(
            f"Line {cells[0][0]}: {quoted(word)} is not a number. If this line is the header, "
            f"add a word to {quoted(other)}."
        )
    cells += [limit.cell] if limit else []
    values, about_mark = read_numbers(cells, mark, grid.separator == ";")
    numbers = dict(zip(pair, values[: 2 * count].reshape(count, 2).T, strict=True))
    arrays = kinds.arrays_of(problem, numbers, [row.line for row in table.body])
    if "name" in roles:
        arrays["names"] = kinds.read_names(table.column(roles.index("name")))
    if limit:
        kinds.require(values[-1:] >= 0, [limit.cell[0]], "The capacity cannot be negative")
        arrays["capacity"] = np.array(values[-1])
        notes = limit.notes + notes
    elif problem == "knapsack":
        notes.append("No capacity is given, so unless you set one it is 40% of all the weight.")
    elif "latitude" in pair:
        notes.append("Distances are great-circle kilometres.")
    elif problem == "salesman" and assumed:
        notes += kinds.degrees_hint(arrays["places"], roles)
    return arrays, notes + about_mark


def likely_problem(source: Source, hint: str | None) -> str:
    """The problem that a source is plainly for, or else the hint."""
    if tsplib.is_tsplib(source.lines):
        return "salesman"
    with suppress(InputError):
        rows = split(source).rows
        if find_matrix(rows):
            return "salesman"
        header = find_table(rows).header
        named = headings.measures(header.cells) if header else set()
        if named >= {"latitude", "longitude"}:
            return "salesman"
        if named >= {"weight", "value"} or (not hint and capacity.benchmark(rows, insist=False)):
            return "knapsack"
    return hint or "salesman"
