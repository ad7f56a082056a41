"""The initial population, by the numbers that Watch gives it in generation 0."""

from gadesk.presenters.words import parent


def founder(row: int) -> str:
    """For a label. The generation is given, since #3 alone is whoever is in that row now."""
    return f"{parent(row)} (gen. 0)"


def introduced(row: int) -> str:
    """For a sentence."""
    return f"{parent(row)} of generation 0"
