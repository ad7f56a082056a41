"""Saying that one choice is better than another, so that it cannot be read as the opposite.

A choice may be the absence of something. "No elitism beats elitism" reads as if none did, so a
claim about such a choice has the GA as its subject: "The GA does better without elitism."
"""

import re
from typing import NamedTuple

JOINT = re.compile(r"(?:, |; | or )(?![^(]*\))")  # Between a label's items, but not in "(μ, λ)".


class Claim(NamedTuple):
    of_choices: str
    of_the_ga: str
    link: str  # Before the loser, where the claim about the GA has to name it.


BETTER = Claim("{one} beats {other}{measure}", "the GA does better{measure} {one}", "than")
A_LITTLE_BETTER = Claim(
    "{one} is only a little better than {other}{measure}",
    "the GA does only a little better{measure} {one}",
    "than",
)
AS_FAST = Claim("{one} is {size} as fast as {other}", "the GA is {size} as fast {one}", "as")
CHEAPER = Claim("{one} needs {size} than {other}", "the GA needs {size} {one}", "than")


def _is_absence(item: str) -> bool:
    return item.lower().startswith("no ")


def _has_absence(label: str) -> bool:
    return any(map(_is_absence, JOINT.split(label)))


def given(label: str) -> str:
    """Such as "with elitism", or "with elitism and without scaling"."""
    if not _has_absence(label):
        return f"with {label}"
    return (" or " if " or " in label else " and ").join(
        f"without {item[3:]}" if _is_absence(item) else f"with {item}"
        for item in JOINT.split(label)
    )


def as_subject(label: str) -> str:
    return f"the GA {given(label)}" if _has_absence(label) else label


def claim(kind: Claim, one: str, other: str, on_and_off: bool = False, **parts: str) -> str:
    """`on_and_off` says that these are one setting's only two values: one implies the other."""
    if not (_has_absence(one) or _has_absence(other)):
        return kind.of_choices.format(one=one, other=other, **parts)
    text = kind.of_the_ga.format(one=given(one), **parts)
    if on_and_off or f"no {one}" == other or f"no {other}" == one:
        return text
    return f"{text} {kind.link} {given(other)}"


def cannot_be_ranked(names: str) -> str:
    if _has_absence(names) or " and no " in names:
        return f"these cannot be ranked: {names}."
    return f"{names} cannot be ranked."
