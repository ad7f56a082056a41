"""Finding and checking the operators that a user's file defines, in the child process."""

import inspect
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from gadesk.operator_checks import KNOWN, Finding, check

# What students add to a textbook's name, as in pmx_crossover or mutateSwap.
FAMILY = "selection|select|crossover|xover|cross|mutation|mutate|recombination"
FLIP = "flip"  # Textbooks mean either one_gene or per_gene by it.
OTHER_NAMES = {
    "roulette": "roulettewheel wheel fitnessproportionate fitnessproportional proportional",
    "sus": "stochasticuniversal stochasticuniversalsampling",
    "rank": "ranking rankbased linearrank linearranking",
    "one_point": "singlepoint 1point",
    "two_point": "2point doublepoint",
    "order": "ox ox1 ordered",
    "pmx": "partiallymapped partiallymatched",
    "cycle": "cx",
    "edge": "erx",
    "crossfill": "cutandcrossfill",
    "blx": "blxalpha",
    "sbx": "simulatedbinary",
    "inversion": "invert",
    "insert": "insertion",
    FLIP: "flip bitflip flipbit",
}
SPELLINGS = {name.replace("_", ""): name for name in KNOWN} | {
    other: name for name, others in OTHER_NAMES.items() for other in others.split()
}


def operators_in(module: ModuleType) -> dict[str, str]:
    """Each operator's own name, and the textbook's name for it or else ""."""
    found, folder = {}, Path(module.__file__ or "").parent
    settings = getattr(module, "settings", None)
    in_use = list(settings.values()) if isinstance(settings, dict) else []
    for name, function in vars(module).items():
        if not _is_the_users(function, folder):
            continue
        letters = name.lower().replace("_", "")
        stem = re.sub(f"^(?:{FAMILY})|(?:{FAMILY})$", "", letters)
        known = SPELLINGS.get(letters) or SPELLINGS.get(stem, "")
        if name.startswith("_") or (known == FLIP and stem == letters == FLIP):
            known = ""  # A helper, or a coin.
        if known or stem != letters or any(function is each for each in in_use):
            found[name] = known
    return found


def check_named(
    name: str, known: str, function: Callable[..., Any], seed: int, tick: Callable[[], None]
) -> Finding:
    finding = check("one_gene" if known == FLIP else known, function, seed, tick)
    if known == FLIP and not finding.holds:
        other = check("per_gene", function, seed, tick)
        finding = other if other.holds or finding.slip == "impossible-child" else finding
    return replace(finding, operator=name)


def _is_the_users(function: Callable[..., object], folder: Path) -> bool:
    """Not a library's function of the same name, such as random's `uniform`."""
    inner = getattr(function, "func", function)  # A partial has a func.
    code = getattr(inspect.unwrap(inner), "__code__", None) if callable(inner) else None
    return code is not None and Path(code.co_filename).absolute().parent == folder
