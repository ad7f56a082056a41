"""Reading strings of bits or digits as numbers. The first gene is the most significant."""

from collections.abc import Iterable

import numpy as np

from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.errors import InputError


def whole_number(digits: Iterable[int | str], base: int = 2) -> int:
    """One individual's digits as an exact whole number, however many there are."""
    number = 0
    for digit in digits:
        if not 0 <= int(digit) < base:
            raise InputError(f"{digit} is not a digit in base {base}.")
        number = number * base + int(digit)
    return number


def decimal_number(digits: Iterable[int | str], places: int) -> float:
    """One individual's decimal digits, the last `places` of them after the point."""
    return float(whole_number(digits, 10) / 10**places)


def number_between(bits: Iterable[int | str], low: float, high: float) -> float:
    """One individual's bits spread evenly over a range: all 0s is `low` and all 1s is `high`."""
    bits = list(bits)
    share = whole_number(bits) / (2 ** len(bits) - 1)
    return float(min(max(low * (1 - share) + high * share, low), high))


def whole_numbers(genes: Genes, base: int = 2) -> Floats:
    """A whole (N, L) population as (N,) numbers. Exact up to 2⁵³."""
    place_values = [float(base**place) for place in reversed(range(genes.shape[-1]))]
    return np.asarray((genes * place_values).sum(axis=-1))


def from_gray(bits: Genes) -> Genes:
    """Gray code as plain binary. In Gray code, neighbouring numbers differ in just one bit."""
    return np.asarray(np.bitwise_xor.accumulate(bits, axis=-1))
