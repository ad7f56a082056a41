"""What each sum runs over, and which variables its subscripts then stand for."""

import numpy as np

from gadesk.engine.arrays import Floats
from gadesk.engine.errors import InputError
from gadesk.engine.genomes import MOST_GENES
from gadesk.formulas.tree import Node, Series, Subscripted, free_names, value_of, walk


class TooFewDimensionsError(InputError):
    """The formula might do with a larger n."""


class Subscripts:
    def __init__(self, tree: Node, dimensions: int) -> None:
        series = [each for each in walk(tree) if isinstance(each, Series)]
        subscripted = [each for each in walk(tree) if isinstance(each, Subscripted)]
        names = free_names(tree)
        # With no sum and no x_n, n is a variable like any other.
        self.uses_n = any(not each.limits for each in series) or (
            "n" in names and bool(series or subscripted)
        )
        self.known = {"n": float(dimensions)} if self.uses_n else {}
        self._n = dimensions
        self.letters = {each.letter for each in subscripted}
        self.counts = {each: self._count(each) for each in series}
        inside = {node: each for each in series for node in walk(each.body)}
        # The variable that it stands for in each term of its sum.
        self.names = {each: self._names(each, inside.get(each)) for each in subscripted}
        self.variables = {name for each in self.names.values() for name in each}
        self._check_others(names - self.known.keys(), {each.index for each in series})
        if self.uses_n:
            self.variables = {f"{x}{i + 1}" for x in self.letters for i in range(dimensions)}

    def _count(self, series: Series) -> Floats:
        """The values of its index. With no limits, those for which every variable exists."""
        if series.limits:
            first, last = (self._limit(each) for each in series.limits)
            if last - first >= MOST_GENES:
                raise InputError(f"A {series.name} can have at most {MOST_GENES:,} terms.")
            count = np.arange(first, last + 1.0)
        else:
            count = np.arange(1.0, self._n + 1)
            for each in walk(series.body):
                if isinstance(each, Subscripted) and series.index in free_names(each):
                    numbers = self._numbers(each, {series.index: count})
                    count = count[(numbers >= 1) & (numbers <= self._n)]
            if (np.diff(count) != 1).any():
                raise InputError(f"The {series.name} needs limits, as in i = 1..n.")
        if not len(count):
            raise self._missing(f"the {series.name} has no terms")
        return count

    def _limit(self, limit: Node) -> float:
        value = value_of(limit, self.known)
        if value is None or not float(value).is_integer() or abs(value) > 1e9:
            raise InputError("A limit must be a whole number, and its only letter can be n.")
        return float(value)

    def _numbers(self, node: Subscripted, index: dict[str, Floats]) -> Floats:
        numbers = value_of(node.subscript, {**self.known, **index})
        if numbers is None and not index:
            raise InputError(
                f"{node.letter}_{min(free_names(node), default='i')} is outside any sum. "
                f"Put brackets round all that is summed, as in sum({node.letter}_i^2 - 1)."
            )
        if numbers is None or not np.all(np.isfinite(numbers) & (numbers == np.floor(numbers))):
            raise InputError("A subscript must be a whole number, made from the index and n.")
        return np.atleast_1d(numbers)

    def _names(self, node: Subscripted, series: Series | None) -> list[str]:
        index = {series.index: self.counts[series]} if series else {}
        numbers = self._numbers(node, index)
        for number in numbers.min(), numbers.max():
            self._check_exists(node.letter, number)
        return [f"{node.letter}{int(number)}" for number in numbers]

    def _check_exists(self, letter: str, number: float) -> None:
        if number < self.uses_n:
            raise InputError(f"There is no {letter}[{number:g}]. Count from {letter}1.")
        if self.uses_n and number > self._n:
            raise self._missing(f"there is no {letter}{number:g}")

    def _check_others(self, names: set[str], indices: set[str]) -> None:
        """Refuse names that would become variables of their own by mistake."""
        for name in sorted(names):
            if name in indices:
                raise InputError(f"{name} is outside its sum. Put brackets round all that it sums.")
            if name in self.letters:
                raise InputError(f"{name} needs a subscript everywhere, as in {name}_i or {name}1.")
            if name == "d" and self.uses_n:
                raise InputError("Write n for the number of dimensions, and not d.")
            if name[0] in self.letters and name[1:].isdigit():
                self._check_exists(name[0], int(name[1:]))

    def _missing(self, what: str) -> InputError:
        if self.uses_n:
            return TooFewDimensionsError(f"With n = {self._n}, {what}. Give more dimensions.")
        return InputError(f"With these limits, {what}.")
