"""The ranges of a formula's variables, such as -pi..pi, x in [0, 1] or -5 <= y <= 5."""

import itertools
import re
from collections.abc import Container, Iterator

import numpy as np

from gadesk.engine.arrays import Floats
from gadesk.engine.errors import InputError
from gadesk.formulas.parser import parse
from gadesk.formulas.spelling import respelt
from gadesk.formulas.tree import CONSTANTS, value_of
from gadesk.settings.data import LARGEST_NUMBER

HOW_TO_RANGE = "Write ranges as -1..2 or [-pi, pi] for every variable, or as x = -1..2; y = 0..5."
UNNAMED = ""
MOST_LISTED = 4

NAME = r"[a-z](?:_?(?:\d+|i)|_\{(?:\d+|i)\}|\[(?:\d+|i)\])?"
NAMES = rf"(?P<names>{NAME}(?: ?, ?{NAME})*)"
IS = r" ?(?:[=:]|(?<![a-z])(?:in|from)(?![a-z])) ?"
END = r"[^<>=:]+?"
FORMS = [
    re.compile(form)
    for form in (
        rf"(?:{NAMES}{IS}|from )?(?P<low>{END}) \.\. (?P<high>{END})",
        rf"(?:{NAMES}{IS})?[\[(](?P<both>.+)[\])](?:\^(?:\w+|\{{\w+\}}))?",
        rf"(?:{NAMES}{IS})?(?:±|\+/?-)(?P<reach>{END})",
        rf"(?P<low>{END}) ?<=? ?{NAMES} ?<=? ?(?P<high>{END})",
        rf"(?P<high>{END}) ?>=? ?{NAMES} ?>=? ?(?P<low>{END})",
    )
]
NUMBER = r"(?>[-+]?(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d+)?)"
# Where one range ends and the next begins with no separator, as in x = 0..1 y = 0..2.
UNSEPARATED = re.compile(
    rf"(\.\. {NUMBER}(?=[ ,]?{NUMBER} \.\.)|(?:[\d\])π]|pi)(?= ?(?!pi){NAME}{IS}))"
)
# What comes before a comma that only separates names, as in 0 < x, y < 1.
AMONG_NAMES = re.compile(rf"[ ,]*(?:[^<>]+[<>]=? ?)?{NAMES} ?")


class Ranges:
    """Each variable has its own range, or its letter's, or else the one with no name."""

    def __init__(self, text: str) -> None:
        self.named: dict[str, tuple[float, float]] = {}
        for part in _parts(text):
            names, (low, high) = _read(part)
            if not -LARGEST_NUMBER <= low < high <= LARGEST_NUMBER:
                raise InputError(f"ranges must run from low to high, within ±{LARGEST_NUMBER:g}.")
            for name in names:
                if name in self.named:
                    raise InputError(f"ranges gives two ranges for {name or 'every variable'}.")
                self.named[name] = low, high

    def bounds(self, variables: list[str], subscripted: Container[str]) -> Floats:
        """(variables, 2). A range for x also serves x1, at once if the formula has an x_i."""
        rows = []
        for name in variables:
            letter = name[0]
            shared = [letter, UNNAMED] if letter in subscripted else [UNNAMED, letter]
            keys = [key for key in (name, f"{letter}i", *shared) if key in self.named]
            if not keys:
                raise InputError(f"ranges gives no range for {name}. {HOW_TO_RANGE}")
            rows.append(self.named[keys[0]])
        return np.array(rows)


def describe_ranges(variables: list[str], bounds: Floats) -> str:
    """Neighbours with the same range share it, as in x1 … x9 in [−5, 5]."""
    parts = []
    pairs = zip(variables, bounds.tolist(), strict=True)
    for (low, high), alike in itertools.groupby(pairs, key=lambda pair: pair[1]):
        names = []
        for _, group in itertools.groupby((name for name, _ in alike), key=lambda name: name[0]):
            names += _shortened(list(group))
        parts.append(f"{', '.join(names)} in [{low:.7g}, {high:.7g}]".replace("-", "−"))
    return "; ".join(parts)


def _shortened(names: list[str]) -> list[str]:
    numbers = [int(name[1:] or -2) for name in names]
    unbroken = numbers[-1] - numbers[0] == len(names) - 1
    return [f"{names[0]} … {names[-1]}"] if unbroken and len(names) > MOST_LISTED else names


def _parts(text: str) -> Iterator[str]:
    """The text of each range, with one space round its `..`."""
    text = re.sub(r"\.\.|(?<![a-z])to(?![a-z])", " .. ", respelt(text))
    text = re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", text)
    text = re.sub(r"(?<=[=:.])\n|\n(?=[=:]|\.\.)", " ", text)
    text = re.sub(r"\band\b|\n", ";", UNSEPARATED.sub(r"\1;", text))
    start = 0
    for at in _outside_brackets(text + ";", r";|(?<!\d),|,(?!\d)"):
        if text[at : at + 1] != "," or not AMONG_NAMES.fullmatch(text, start, at):
            if part := text[start:at].strip(" ,"):
                yield part
            start = at + 1
    if rest := text[start:].strip():
        raise _unreadable(rest)


def _outside_brackets(text: str, separator: str) -> list[int]:
    depths = list(itertools.accumulate((each in "([{") - (each in ")]}") for each in text))
    return [found.start() for found in re.finditer(separator, text) if not depths[found.start()]]


def _read(part: str) -> tuple[list[str], list[float]]:
    found = next(filter(None, (form.fullmatch(part) for form in FORMS)), None)
    if not found:
        raise _unreadable(part)
    match found.groupdict():
        case {"both": both}:
            ends = _interval(both, part)
        case {"reach": reach}:
            ends = f"-({reach})", reach
        case _:
            ends = found["low"], found["high"]
    names = re.sub(r"[^a-z\d,]", "", found["names"] or UNNAMED).split(",")
    return names, [_number(end, part) for end in ends]


def _interval(both: str, part: str) -> tuple[str, str]:
    """The ends of [0,5]. In [0,5; 2,5] and [0,5, 2,5], the other commas are decimal."""
    for separator in (";", ",", r"(?<!\d),|,(?!\d)"):
        if len(places := _outside_brackets(both, separator)) == 1:
            return both[: places[0]], both[places[0] + 1 :]
    raise _unreadable(part)


def _number(end: str, part: str) -> float:
    try:
        value = value_of(parse(re.sub(r"(?<=\d),(?=\d)", ".", end)), CONSTANTS)
    except InputError:
        raise _unreadable(part) from None
    if value is None:
        raise _unreadable(part)
    return float(value)


def _unreadable(part: str) -> InputError:
    return InputError(
        f"ranges cannot be read at {part.replace(' .. ', '..')[:20]!r}. {HOW_TO_RANGE}"
    )
