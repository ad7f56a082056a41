"""Cutting a formula into numbers, names and signs."""

import difflib
import re
from collections.abc import Iterator
from typing import NamedTuple

from gadesk.engine.errors import InputError
from gadesk.formulas.benchmark_functions import STANDARD_FUNCTIONS
from gadesk.formulas.tree import FUNCTIONS, SERIES

BRACKETS = {"(": ")", "[": "]", "{": "}"}
SYNONYMS = {"log": "ln", "sgn": "sign", "product": "prod", "π": "pi"}
SYNONYMS |= {f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan")}
WORDS = sorted([*FUNCTIONS, *SERIES, *SYNONYMS, "pi"], key=len, reverse=True)
PIECE = re.compile("|".join([*WORDS, "[a-z]"]))
DIGITS = "[0-9]+(?:_[0-9]+)*"
TOKEN = re.compile(
    rf"""(?P<space>\s*)(?:
        (?P<number>(?<=_)[0-9]+|(?:{DIGITS}(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?)
        |(?P<word>(?<=_)[a-z]|π|to(?![a-z])|[a-z]*log(?:2|10)(?![0-9a-zπ.])|[a-z]+)
        |(?P<sign>\.\.|\S)
    )""",
    re.VERBOSE,
)
KINDS = {"∑": "series", "∏": "series", "√": "root"}
KINDS |= dict.fromkeys(BRACKETS, "open") | dict.fromkeys(BRACKETS.values(), "close")
KINDS |= {sign: sign for sign in [*"+-*/%^_|,=", ".."]}
ANY_SERIES = re.compile("sum|prod|[∑∏]")


class Token(NamedTuple):
    kind: str  # One of KINDS, or number, name, function or end.
    text: str
    spaced: bool = False  # Whether a space comes before it.


def tokenize(text: str) -> list[Token]:
    """The text must be `respelt`."""
    tokens, at = list[Token](), 0
    while found := TOKEN.match(text, at):
        at, spaced = found.end(), bool(found["space"])
        if found["number"]:
            tokens.append(Token("number", found["number"], spaced))
        elif found["word"] == "to":
            tokens.append(Token("..", "to", spaced))
        elif word := found["word"]:
            first, *others = _word_tokens(word, text, text[at:])
            tokens += [first._replace(spaced=spaced), *others]
            last = tokens[-1]
            if len(last.text) == 1 and (digits := re.match("[0-9]+", text[at:])):
                tokens[-1], at = last._replace(text=last.text + digits[0]), at + digits.end()
        elif (sign := found["sign"]) in KINDS:
            tokens.append(Token(KINDS[sign], sign, spaced))
        else:
            raise InputError(
                f"{sign!r} is not allowed here. "
                "Use only numbers, the letters a to z, functions, brackets and + - * / ^ %."
            )
    return [*tokens, Token("end", "")]


def _word_tokens(word: str, text: str, after: str) -> Iterator[Token]:
    """Letters that are run together, as in xy, pix or xsinx."""
    pieces = [SYNONYMS.get(piece, piece) for piece in PIECE.findall(word)]
    in_series = bool(ANY_SERIES.search(text))
    if len(pieces) > 1 and not _is_product(pieces, text, in_series):
        raise _unknown(word)
    digits = re.match(r"[0-9.]+", after) if pieces[-1] in FUNCTIONS else None
    # They could name a base or another function, as in log3 x and atan2(y, x).
    if digits and (word.endswith("log") or after[digits.end() :].startswith("(")):
        raise InputError(
            f"{word}{digits[0]} is unclear. Put brackets straight after the function, as in "
            f"{word}({digits[0]}x). Write a base as in log_2(x)."
        )
    for before, piece in zip(["", *pieces], pieces, strict=False):
        if piece == "i" and len(before) == 1 and (in_series or before == "x"):
            yield Token("_", "_")
        kind = "function" if piece in FUNCTIONS else "series" if piece in SERIES else "name"
        yield Token(kind, piece)


def _is_product(pieces: list[str], text: str, in_series: bool) -> bool:
    """Whether enough of the letters are plainly variables for it to be no word, such as cost."""
    familiar = {*"xyz", *re.findall("(?<![a-z])[a-z](?![a-z])", text), *"in" * in_series}
    strange = [piece for piece in pieces if len(piece) == 1 and piece not in familiar]
    has_function = any(piece in FUNCTIONS or piece in SERIES for piece in pieces)
    return len(strange) <= (0 if has_function else 1)


def _unknown(word: str) -> InputError:
    if word in STANDARD_FUNCTIONS:
        return InputError(f"{word} must be the whole formula.")
    nearest = difflib.get_close_matches(word, [*STANDARD_FUNCTIONS, *WORDS], n=1, cutoff=0.8)
    return InputError(
        f"{word[:20]} is unknown. {f'Did you mean {nearest[0]}? ' if nearest else ''}"
        "A variable is one letter, as in x or x1. Put * between letters to multiply them."
    )
