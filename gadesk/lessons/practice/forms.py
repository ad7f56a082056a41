"""The forms that an answer can take, and the ways in which each may be typed."""

import math
import re
from dataclasses import dataclass

TOLERANCE = 0.6  # In percentage points, so that a chance may be rounded to a whole per cent.
NUMBER = r"(?:\d+[.,]?\d*|[.,]\d+)"
THOUSANDS = r"[1-9]\d{0,2}(?:[.,]\d{3})+"


class Form:
    wanted: str  # How it finishes "Type …".

    def read(self, typed: str) -> str | None:
        """In a standard spelling, or None if it is not of this form."""
        raise NotImplementedError

    def same(self, typed: str, answer: str) -> bool:
        return self.read(typed) == self.read(answer)


def _matching(pattern: str, typed: str, ignored: str = "") -> str | None:
    typed = re.sub(rf"[\s{ignored}]", "", typed)
    return typed if re.fullmatch(pattern, typed, re.ASCII) else None


def _number(text: str) -> float:
    return float(text.replace(",", "."))


class Chance(Form):
    """The answer that it is compared with is a percentage."""

    wanted = "a fraction, a decimal or a percentage, such as 1/4, 0.25 or 25%"
    _term = f"(?:{THOUSANDS}|{NUMBER})"

    def read(self, typed: str) -> str | None:
        typed = typed.replace("÷", "/")
        return _matching(rf"{NUMBER}%?|{self._term}/(?=.*[1-9]){self._term}", typed)

    def same(self, typed: str, answer: str) -> bool:
        typed, wanted = self.read(typed) or "nan", float(answer)
        if "/" in typed:
            top, bottom = (
                _number(re.sub("[.,]", "", each) if re.fullmatch(THOUSANDS, each) else each)
                for each in typed.split("/")
            )
            exact = math.isclose(100 * top, wanted * bottom, rel_tol=1e-9)
            # Only a fraction out of 100 is taken for a rounded one.
            return exact or (bottom == 100 and abs(top - wanted) <= TOLERANCE)
        number = _number(typed.removesuffix("%"))
        as_share = [100 * number] if 0 < number < 1 and "%" not in typed else []
        return any(abs(each - wanted) <= TOLERANCE for each in (number, *as_share))


class Parent(Form):
    wanted = "the number of an individual, such as 2"

    def read(self, typed: str) -> str | None:
        return _matching(r"\d", typed, "#")


class Score(Form):
    wanted = "a whole number"

    def read(self, typed: str) -> str | None:
        typed = re.sub("[−–]", "-", typed)
        if grouped := _matching(f"-?{THOUSANDS}", typed):
            return re.sub("[.,]", "", grouped)
        found = _matching(r"-?\d{1,40}(?:[.,]0)?", typed)
        return found and str(int(re.split("[.,]", found)[0]))


@dataclass
class BitString(Form):
    length: int

    def __post_init__(self) -> None:
        self.wanted = f"{self.length} bits"

    def read(self, typed: str) -> str | None:
        return _matching(f"[01]{{{self.length}}}", typed, ",|")


@dataclass
class Order(Form):
    """Repeats are let through, since they are a slip to be named."""

    length: int

    def __post_init__(self) -> None:
        self.wanted = f"{self.length} numbers from 1 to {self.length}"

    def read(self, typed: str) -> str | None:
        return _matching(f"[1-{self.length}]{{{self.length}}}", typed, r",;|\-")


@dataclass
class Group(Form):
    """Some parents and children, in any order."""

    size: int
    bred: int

    def __post_init__(self) -> None:
        self.wanted = f"parents as #1 to #{self.size} and children as C1 to C{self.bred}"

    def read(self, typed: str) -> str | None:
        typed = re.sub(r"hild(ren)?|arents?|and", "", typed.lower())
        member = f"[#p]?[1-{self.size}]|c[1-{self.bred}]"
        found = _matching(f"(?:{member})+", typed, ",;")
        return found and " ".join(sorted({each.lstrip("#p") for each in re.findall(member, found)}))
