"""Calling a user's operator with the arguments that its signature asks for."""

import inspect
import re
from collections.abc import Callable
from inspect import Parameter
from typing import Any

import numpy as np

from gadesk.engine.errors import InputError

# It is given the plain arguments, the generator and the generation.
Caller = Callable[[tuple[Any, ...], np.random.Generator, int], Any]

SIGNATURES = {
    "selection": ("values", "count", "rng"),
    "crossover": ("a", "b", "rng"),
    "mutation": ("genes", "rng"),
    "improve": ("genes",),
}
# Any other name in rng's place, such as `rate` or `k`, is a setting that has lost its default.
RNG_ALIASES = {"_", "_rng", "r", "g", "gen", "generator", "rand", "random", "rnd", "prng"}
SCORES = re.compile("fitness|score|value")


def caller(function: Callable[..., Any], family: str) -> Caller:
    """`rng` and `generation` go to a function that names them. Other extras keep their defaults."""
    expected = SIGNATURES[family]
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else family
    wanted = f"def {name}({', '.join(expected)}):"
    if other := [each for each in SIGNATURES if each in name.lower() and family not in name]:
        wanted += f" Or did you mean it as the {other[0]}? It is given as the {family}."
    if not callable(function):
        raise InputError(f"{name} must be a function that starts {wanted}")
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):  # Some built-in functions do not say what they take.
        return lambda arguments, rng, generation: function(*arguments)

    if family == "selection" and any(SCORES.search(each.name) for each in parameters[1:2]):
        raise InputError(
            f"{name} is given the values and how many to pick, and no population. "
            f"It returns places in values. Start it with {wanted}"
        )

    # What there is to give, as places in (*arguments, rng, generation).
    plain = [place for place, each in enumerate(expected) if each != "rng"]
    extras = {"rng": len(plain), "generation": len(plain) + 1}
    by_place: list[int] = []
    by_name: dict[str, int] = {}
    skipped = False  # After a parameter is left at its default, the rest must go by name.
    for each in parameters:
        positional = each.kind in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
        required = each.default is Parameter.empty
        if each.kind is Parameter.VAR_KEYWORD:
            continue
        if each.kind is Parameter.VAR_POSITIONAL:
            if plain:  # A wrapper, which is given the whole of the usual signature.
                by_place += plain
                if "rng" in expected and "rng" in extras:
                    by_place.append(extras.pop("rng"))
            plain = []
            continue
        if each.name in extras:
            given = extras.pop(each.name)
        elif plain and positional:
            given = plain.pop(0)
        elif required and each.name in RNG_ALIASES and "rng" in expected and "rng" in extras:
            given = extras.pop("rng")
        elif required:
            raise InputError(
                f"Nothing can be given for {name}'s parameter {each.name}. "
                f"Give it a default value, or start the function with {wanted}"
            )
        else:
            skipped = True
            continue
        if positional and not skipped:
            by_place.append(given)
        elif each.kind is not Parameter.POSITIONAL_ONLY:
            by_name[each.name] = given
    if plain:
        raise InputError(f"{name} takes too few arguments. Start it with {wanted}")

    def call(arguments: tuple[Any, ...], rng: np.random.Generator, generation: int) -> Any:
        offered = (*arguments, rng, generation)
        named = {key: offered[place] for key, place in by_name.items()}
        return function(*(offered[place] for place in by_place), **named)

    return call
