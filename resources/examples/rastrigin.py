"""Rastrigin's bumpy bowl in five dimensions, scored a whole population at a time."""

import numpy as np

import gadesk


def heights(x):
    """x has a row for each individual, and the answer a number for each row."""
    return (10 + x**2 - 10 * np.cos(2 * np.pi * x)).sum(axis=1)


genome = gadesk.Reals([(-5.12, 5.12)] * 5, decimals=3)
problem = gadesk.Problem(genome, heights, minimise=True, target=0, whole_population=True)
settings = {"generations": 500, "crossover": "uniform", "mutation": "per-gene"}
