"""Calling a user's operator with the arguments that its signature asks for."""

import inspect
import re
from collections.abc import Callable, Sequence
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


class Offer:
    """Hands out a family's arguments to a function's parameters.

    An argument is known by its place in (*arguments, rng, generation).
    """

    def __init__(self, expected: Sequence[str]) -> None:
        self.plain = [place for place, each in enumerate(expected) if each != "rng"]
        self.by_place: list[int] = []
        self.by_name: dict[str, int] = {}
        self._extras = {"rng": len(self.plain), "generation": len(self.plain) + 1}
        self._expects_rng = "rng" in expected
        self._skipped = False  # After a parameter is left at its default, the rest go by name.

    def give_to(self, parameter: Parameter) -> bool:
        """False if it needs an argument and there is none for it."""
        if parameter.kind is Parameter.VAR_POSITIONAL and self.plain:
            # A wrapper, which is given the whole of the usual signature.
            self.by_place += self.plain
            self.plain = []
            if self._has_rng:
                self.by_place.append(self._extras.pop("rng"))
        if parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
            return True
        positional = parameter.kind is not Parameter.KEYWORD_ONLY
        required = parameter.default is Parameter.empty
        if parameter.name in self._extras:
            given = self._extras.pop(parameter.name)
        elif self.plain and positional:
            given = self.plain.pop(0)
        elif required and parameter.name in RNG_ALIASES and self._has_rng:
            given = self._extras.pop("rng")
        else:
            self._skipped = True
            return not required
        if positional and not self._skipped:
            self.by_place.append(given)
        elif parameter.kind is not Parameter.POSITIONAL_ONLY:
            self.by_name[parameter.name] = given
        return True

    @property
    def _has_rng(self) -> bool:
        return self._expects_rng and "rng" in self._extras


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

    offer = Offer(expected)
    for parameter in parameters:
        if not offer.give_to(parameter):
            raise InputError(
                f"Nothing can be given for {name}'s parameter {parameter.name}. "
                f"Give it a default value, or start the function with {wanted}"
            )
    if offer.plain:
        raise InputError(f"{name} takes too few arguments. Start it with {wanted}")
    by_place, by_name = offer.by_place, offer.by_name

    def call(arguments: tuple[Any, ...], rng: np.random.Generator, generation: int) -> Any:
        offered = (*arguments, rng, generation)
        named = {key: offered[place] for key, place in by_name.items()}
        return function(*(offered[place] for place in by_place), **named)

    return call
