"""Latitudes and longitudes written with compass letters, such as 33°52'S or 151.2, E."""

import re

from gadesk.files.data.numbers import Stored
from gadesk.files.data.source import Row

WIDEST, LONGEST = 30, 60
_PART = r"(\d{1,3}(?:[.,]\d+)?)"
_SIZE = (
    rf"""{_PART}(?: ?[°º˚] ?(?:{_PART} ?['\u2032’] ?(?:{_PART} ?(?:["″”]|''|\u2032\u2032))?)?)?"""
)
POINTS = {"north", "south", "east", "west", *"nsew"}
_POINT = f"({'|'.join(sorted(POINTS, reverse=True))})"
_LETTER, _UNSIGNED = re.compile(_POINT, re.I), re.compile(_SIZE)
_AFTER, _BEFORE = re.compile(rf"{_SIZE} ?{_POINT}", re.I), re.compile(rf"{_POINT} ?{_SIZE}", re.I)
_BOTH = re.compile(rf"(\d.*?{_POINT})[ ,;/]*(\d.*)|({_POINT}.*?)[ ,;/]+({_POINT}.*)", re.I)


class Angle(Stored):
    """Signed degrees."""

    role: str


def with_angles(rows: list[Row]) -> list[Row]:
    """A cell that holds both angles becomes two, and so does the heading over it."""
    read = [Row(line, read_angles(cells)) for line, cells in rows]
    changed = (
        (old, new) for old, new in zip(rows, read, strict=True) if len(new.cells) > len(old.cells)
    )
    old, new = next(changed, (None, None))
    if old and new:
        at = next(at for at, cell in enumerate(new.cells) if isinstance(cell, Angle))
        for line, cells in read:
            if line < old.line and len(cells) == len(old.cells):
                cells[at : at + 1] = [each.role for each in new.cells if isinstance(each, Angle)]
    return read


def read_angles(cells: list[str]) -> list[str]:
    """Unchanged unless there is one latitude and one longitude, since 3E may be a name."""
    if len(cells) > WIDEST or not re.search(
        r"(?i)(?<![a-z])" + _POINT + "(?![a-z])", " ".join(cells)
    ):
        return cells
    within = [each for cell in cells for each in _angles_in(cell)]
    for attempt in (within, _beside_letters(cells, 1), _beside_letters(cells, -1)):
        roles = sorted(cell.role for cell in attempt if isinstance(cell, Angle))
        if roles == ["latitude", "longitude"]:
            return attempt
    return cells


def _angles_in(cell: str) -> list[str]:
    if len(cell) <= LONGEST and (both := _BOTH.fullmatch(cell)):
        halves = [_angle(half) for half in (both[1] or both[4], both[3] or both[6])]
        if all(halves):
            return list(filter(None, halves))
    return [_angle(cell) or cell]


def _beside_letters(cells: list[str], step: int) -> list[str]:
    """The letters keep their own columns."""
    signed = list(cells)
    for at, cell in enumerate(cells):
        if 0 <= at + step < len(cells) and _LETTER.fullmatch(cells[at + step]):
            signed[at] = (_UNSIGNED.fullmatch(cell) and _angle(cell + cells[at + step])) or cell
    return signed


def _angle(cell: str) -> Angle | None:
    if match := _AFTER.fullmatch(cell):
        *parts, point = match.groups()
    elif match := _BEFORE.fullmatch(cell):
        point, *parts = match.groups()
    else:
        return None
    degrees, minutes, seconds = (float((part or "0").replace(",", ".")) for part in parts)
    if max(minutes, seconds) >= 60:
        return None
    size, letter = degrees + minutes / 60 + seconds / 3600, point[0].upper()
    angle = Angle(repr(-size if letter in "SW" else size))
    angle.role = "latitude" if letter in "NS" else "longitude"
    return angle
