"""The chances that each selection may rightly give. Values come sorted, from worst to best.

A function's settings are not known, so there is an entry for each that it might have.
"""

from math import comb

import numpy as np

from gadesk.engine.arrays import Floats
from gadesk.engine.operators.selection import best_two_chances, tournament_chances

# Each has a phrase that follows "It seems to", and weights. The most usual comes first.
Models = list[tuple[str, Floats]]

# Any less could not be told from no pressure at all.
LEAST_PRESSURE = 1.07
PROPORTIONAL = "give slices in proportion to the values"


def wheel(values: Floats) -> Models:
    above = values - values[0]
    least = values[values > 0][0]
    offsets = [*np.linspace(0.001, 1, 20) * least, 1, above[-1] / 10]
    return [(PROPORTIONAL, values)] + [
        ("measure the slices from about the worst value", above + offset) for offset in offsets
    ]


def _linear(size: int, pressure: float) -> Floats:
    return np.linspace(2 - pressure, pressure, size)


def rank(values: Floats) -> Models:
    size = len(values)
    models: Models = [
        ("give the worst a weight of 1, the next 2, and so on", np.linspace(1, size, size))
    ]
    for pressure in np.linspace(2, LEAST_PRESSURE, 94):
        name = f"rank linearly, with a pressure of about {pressure:.1f}"
        models.append((name, _linear(size, pressure)))
    for base in np.linspace(0.5, 0.95, 46):
        models.append(("rank exponentially", base ** np.arange(size)[::-1]))
    return models


def tournament_of(met: int, values: Floats) -> Models:
    """With replacement, and then without."""
    name = f"hold tournaments of about {met}"
    return [
        (name, tournament_chances(values[None], tournament_size=met)[0]),
        (name, np.array([comb(worse, met - 1) for worse in range(len(values))], float)),
    ]


def tournament(values: Floats) -> Models:
    size = len(values)
    models = [model for met in range(2, size + 1) for model in tournament_of(met, values)]
    for wins in np.linspace(0.6, 0.99, 40):
        name = (
            f"hold tournaments of 2, which the better wins about {round(wins, 1):.0%} of the time"
        )
        models.append((name, _linear(size, 2 * wins)))
    return models


def best_two_of(met: int, values: Floats) -> Models:
    shares = best_two_chances(values[None], tournament_size=met)[0]
    return [(f"take the best two of about {met}", shares)]


def best_two(values: Floats) -> Models:
    sizes = sorted(range(2, len(values) + 1), key=lambda met: met == 2)  # 2 prefers nobody.
    return [model for met in sizes for model in best_two_of(met, values)]


def truncation(values: Floats) -> Models:
    size = len(values)
    models: Models = []
    for kept in sorted(range(1, size), key=lambda kept: abs(kept - size / 2)):
        # Going round the best in turn gives those at one end a pick more than the rest.
        turns = np.bincount(np.arange(2 * size) % kept)
        for weights in (np.ones(kept), turns, turns[::-1]):
            name = f"keep the best {kept} of {size}"
            models.append((name, np.append(np.zeros(size - kept), weights)))
    return models


def boltzmann(values: Floats, scale: float = 1) -> Models:
    usual_first = sorted(np.geomspace(0.01, 1_000, 501), key=lambda each: abs(np.log(each)))
    temperatures = scale * np.array(usual_first)
    return [
        (f"use a temperature of about {each:.2g}", np.exp((values - values[-1]) / each))
        for each in temperatures
    ]


def anyone(values: Floats) -> Models:
    return [("", np.ones(len(values)))]
