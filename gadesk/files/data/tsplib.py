"""TSPLIB's instances and tours (Reinelt, 1991)."""

import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gadesk.engine.arrays import Floats
from gadesk.engine.errors import InputError
from gadesk.files.data.kinds import Arrays, check_count, require
from gadesk.files.data.numbers import Placed, quoted, read_numbers
from gadesk.files.data.source import MOST_HEADING_ROWS, Row
from gadesk.problems.support.distances import TSPLIB_RULES

_KEYWORD = re.compile(r"([A-Za-z_]+)\s*(?::(.*))?")
_GIVEAWAY = re.compile(r"\s*(EDGE_WEIGHT_TYPE\s*:|(NODE_COORD|EDGE_WEIGHT|TOUR)_SECTION)", re.I)
SECTIONS = ("NODE_COORD_SECTION", "EDGE_WEIGHT_SECTION", "DISPLAY_DATA_SECTION")
# Which cells each format lists, row by row. Down one triangle's columns is along the other's rows.
FORMATS: dict[str, Callable[[Any, Any], Any]] = {
    "FULL_MATRIX": lambda row, column: np.ones_like(row, bool),
    **dict.fromkeys(("UPPER_ROW", "LOWER_COL"), operator.lt),
    **dict.fromkeys(("LOWER_ROW", "UPPER_COL"), operator.gt),
    **dict.fromkeys(("UPPER_DIAG_ROW", "LOWER_DIAG_COL"), operator.le),
    **dict.fromkeys(("LOWER_DIAG_ROW", "UPPER_DIAG_COL"), operator.ge),
}


@dataclass
class Parts:
    keys: dict[str, Placed] = field(default_factory=dict)
    sections: dict[str, list[Row]] = field(default_factory=dict)

    def key(self, name: str, allowed: Sequence[str] = ()) -> str:
        if name not in self.keys:
            raise InputError(f"The TSPLIB file has no {name} line.")
        line, word = self.keys[name]
        if allowed and word not in allowed:
            raise InputError(
                f"Line {line}: {name} must be one of {', '.join(allowed)}, not {quoted(word)}."
            )
        return word

    def section(self, name: str) -> list[Row]:
        self.key(name)
        return self.sections[name]

    def dimension(self) -> int:
        word = self.key("DIMENSION")
        return _whole(self.keys["DIMENSION"][0], word)

    def expect(self, name: str, found: int, wanted: int, what: str) -> None:
        if found != wanted:
            raise InputError(
                f"Line {self.keys[name][0]}: {name} has {found:,} {what}, "
                f"but the DIMENSION needs {wanted:,}."
            )


def is_tsplib(lines: Sequence[str]) -> bool:
    return any(map(_GIVEAWAY.match, lines[:MOST_HEADING_ROWS]))


def _whole(line: int, word: str) -> int:
    if not word.isdecimal() or len(word) > 15:
        raise InputError(f"Line {line}: {quoted(word)} is not a count or a city's number.")
    return int(word)


def _parts(lines: Sequence[str]) -> Parts:
    parts, ended = Parts(), False
    section: list[Row] | None = None
    numbered = enumerate(map(str.strip, lines), start=1)
    for line, text in ((line, text) for line, text in numbered if text and text[0] != "#"):
        if ended:
            raise InputError(f"Line {line}: There is more after EOF.")
        keyword = _KEYWORD.fullmatch(text)
        name = keyword[1].upper() if keyword else ""
        if name in parts.keys and name != "COMMENT":
            raise InputError(f"Line {line}: {name} is given twice.")
        if name == "EOF":
            ended = True
        elif name.endswith("_SECTION"):
            parts.keys[name] = line, ""
            section = parts.sections[name] = []
        elif keyword and keyword[2] is not None:
            parts.keys[name] = line, "".join(keyword[2].upper().split()[:1])
            if name == "DIMENSION":  # Before the rest is split, so that a vast file fails at once.
                check_count("salesman", parts.dimension())
        elif section is not None:
            section.append(Row(line, text.split()))
        elif not any(map(str.isalpha, text)):
            raise InputError(f"Line {line}: {quoted(text)} is not in any section.")
    return parts


def read_instance(lines: Sequence[str], mark: str | None) -> tuple[Arrays, list[str]]:
    parts = _parts(lines)
    if "TYPE" in parts.keys:
        parts.key("TYPE", ("TSP", "ATSP"))
    for name in parts.sections:
        if name not in SECTIONS:
            raise InputError(
                f"Line {parts.keys[name][0]}: {name} makes this another problem than the "
                "plain travelling salesman."
            )
    rule = parts.key("EDGE_WEIGHT_TYPE", (*TSPLIB_RULES, "EXPLICIT"))
    notes = [f"It is a TSPLIB file with {rule} distances."]
    if rule != "EXPLICIT":
        places = _places(parts, "NODE_COORD_SECTION", mark)
        return {"places": places, "rule": np.array(rule)}, notes
    arrays = {"distances": _distances(parts, mark)}
    for name in ("NODE_COORD_SECTION", "DISPLAY_DATA_SECTION"):
        if name in parts.sections:
            arrays["places"] = _places(parts, name, mark)
    return arrays, notes


def _places(parts: Parts, name: str, mark: str | None) -> Floats:
    rows, count = parts.section(name), parts.dimension()
    numbers: dict[int, None] = {}
    for line, cells in rows:
        if len(cells) != 3:
            raise InputError(f"Line {line}: Expected a city's number and two coordinates.")
        number = _whole(line, cells[0])
        if number in numbers or not 1 <= number <= count:
            raise InputError(f"Line {line}: Number the cities from 1 to {count}, once each.")
        numbers[number] = None
    parts.expect(name, len(rows), count, "cities")
    values, _ = read_numbers([(row.line, row.cells[1:]) for row in rows], mark)
    return values.reshape(count, 2)[np.argsort(list(numbers))]


def _distances(parts: Parts, mark: str | None) -> Floats:
    count = parts.dimension()
    listed = FORMATS[parts.key("EDGE_WEIGHT_FORMAT", list(FORMATS))](*np.indices((count, count)))
    rows = parts.section("EDGE_WEIGHT_SECTION")
    values, _ = read_numbers(rows, mark)
    parts.expect("EDGE_WEIGHT_SECTION", len(values), int(listed.sum()), "distances")
    lines = [row.line for row in rows for _ in row.cells]
    require(values >= 0, lines, "A distance cannot be negative")
    distances = np.zeros((count, count))
    distances[listed] = values
    np.fill_diagonal(distances, 0)
    return np.where(listed, distances, distances.T)


def read_route(lines: Sequence[str]) -> list[int]:
    parts = _parts(lines)
    cells = [(row.line, cell) for row in parts.section("TOUR_SECTION") for cell in row.cells]
    while cells and cells[-1][1] == "-1":
        cells.pop()
    route: dict[int, None] = {}
    for line, cell in cells:
        if cell == "-1":
            raise InputError(f"Line {line}: The file has more than one tour.")
        if (city := _whole(line, cell)) in route:
            raise InputError(f"Line {line}: City {city} is visited twice.")
        route[city] = None
    if "DIMENSION" in parts.keys:
        parts.expect("TOUR_SECTION", len(route), parts.dimension(), "cities")
    check_count("salesman", len(route))
    return list(route)
