"""One call of a user's function that went wrong, set out so that it can be printed or drawn."""

from dataclasses import dataclass
from typing import Literal

from gadesk.engine.errors import InputError

# A cell is plain, is parent A's or B's, or is where the fault shows.
Mark = Literal["", "a", "b", "wrong"]


@dataclass(frozen=True)
class CaseRow:
    label: str  # Such as "parent A" or "your child".
    cells: tuple[str, ...]
    marks: tuple[Mark, ...] = ()  # One for each cell, or none.


@dataclass(frozen=True)
class FailingCall:
    rows: tuple[CaseRow, ...]

    def __str__(self) -> str:
        indent = max(len(row.label) for row in self.rows)
        width = max((len(cell) for row in self.rows for cell in row.cells), default=0)
        lines = []
        for row in self.rows:
            lines.append([row.label, *row.cells])
            if "wrong" in row.marks:
                lines.append(["", *(("^" if mark == "wrong" else "") for mark in row.marks)])
        return "\n".join(
            f"  {label:<{indent}}  {' '.join(cell.rjust(width) for cell in cells)}".rstrip()
            for label, *cells in lines
        )


class CodeFault(InputError):
    """The user's code failed, or was stopped."""

    words = ""  # The message without the case.
    case: FailingCall | None = None
    line, reason = 0, ""  # For one that is about a line of the file: its number, and what happened.

    @classmethod
    def of(cls, words: str, case: FailingCall | None = None) -> "CodeFault":
        fault = cls(f"{words}\n{case}" if case else words)
        fault.words, fault.case = words, case
        return fault


def at_line(file: str, line: int, text: str) -> str:
    """How a message about a user's file starts."""
    return f"{file}, line {line}:\n    {text.strip()}\n" if line and text else f"{file}: "
