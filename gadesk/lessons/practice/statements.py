"""Each problem as a sheet states it, so that a child can be scored with nothing else to hand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

from gadesk.engine.decoding import whole_number
from gadesk.presenters.words import listing

Chromosome = list[int]  # Bits, or an order's items counted from 0.


@dataclass(frozen=True)
class Statement:
    text: str
    # These only explain a score. The score itself is the engine's.
    working: Callable[[Chromosome], str]
    slips: Callable[[Chromosome], list[tuple[float, str]]]
    table: Sequence[Sequence[str]] = ()  # Its first row and first column are headings.


def _sum(terms: Sequence[float]) -> str:
    return " + ".join(f"{term:.0f}" for term in terms) or "0"


def _row(heading: str, numbers: Any) -> list[str]:
    return [heading, *(f"{number:.0f}" for number in numbers)]


def _onemax(problem: Any) -> Statement:
    return Statement(
        f"A chromosome is {problem.genome.length} bits. Its fitness is the number of 1s, and "
        "more is better.",
        lambda bits: "Count the 1s",
        lambda bits: [(bits.count(0), "That counts the 0s.")],
    )


def _binary(problem: Any) -> Statement:
    worths = [2**power for power in reversed(range(problem.genome.length))]
    power, rule = (2, "x²") if problem.name == "goldberg" else (1, "x")

    def working(bits: Chromosome) -> str:
        terms = _sum([worth for worth, bit in zip(worths, bits, strict=True) if bit])
        return f"x is {terms}" + (f", and {whole_number(bits)} is squared" if power == 2 else "")

    return Statement(
        f"A chromosome is a whole number x in binary: from the left, its bits are worth "
        f"{', '.join(map(str, worths))}. Its fitness is {rule}, and more is better.",
        working,
        lambda bits: [
            (whole_number(bits), "That is x. Square it."),
            (whole_number(bits[::-1]) ** power, "The bit on the left is worth the most."),
        ],
    )


def _blackbox(problem: Any) -> Statement:
    def misses(bits: Chromosome) -> int:
        return int((problem.secret != bits).sum())

    return Statement(
        "A chromosome is a guess at 32 secret bits. Its fitness is the number of places where it "
        "matches the secret, and more is better. In fours, the secret is "
        f"{' '.join(map(problem.genome.text, problem.secret.reshape(-1, 4)))}.",
        lambda bits: f"Of 32 bits, {misses(bits)} differ from the secret",
        lambda bits: [
            (misses(bits), "That counts the bits that differ."),
            (sum(bits), "That counts the 1s. Count the matches."),
        ],
    )


def _blocks(problem: Any) -> Statement:
    size = problem.block

    def scores(ones: Any) -> Any:
        return [problem.block_scores(count) for count in ones]

    def working(bits: Chromosome) -> str:
        ones = (sum(bits[at : at + size]) for at in range(0, len(bits), size))
        return f"The blocks score {_sum(scores(ones))}"

    return Statement(
        f"A chromosome is read in blocks of {size} bits, from the left. The table gives each "
        "block's score. Fitness is their sum, and more is better.",
        working,
        lambda bits: [(sum(bits), "That counts the 1s. Score each block from the table.")],
        [_row("1s in it", range(size + 1)), _row("Score", scores(range(size + 1)))],
    )


def _knapsack(problem: Any) -> Statement:
    weights, values, limit = problem.weights, problem.values, problem.capacity

    def working(bits: Chromosome) -> str:
        load = weights @ bits
        if load > limit:
            return f"It weighs {load:.0f}, which is too much, so take {limit:.0f} − {load:.0f}"
        worths = [value for value, bit in zip(values, bits, strict=True) if bit]
        return f"It weighs {load:.0f}, which fits, so take {_sum(worths)}"

    return Statement(
        f"A chromosome has a bit for each item, and a 1 packs it. A pack that weighs "
        f"{limit:.0f} or less scores its total value. A heavier one scores {limit:.0f} − its "
        "weight, which is below 0. More is better.",
        working,
        lambda bits: [
            (values @ bits, f"Weigh it first: the limit is {limit:.0f}."),
            (weights @ bits, "That is its weight."),
            (
                weights @ bits - limit,
                "Only a pack that is too heavy scores by weight, and below 0.",
            ),
        ],
        [_row("Item", range(1, len(values) + 1)), _row("Weight", weights), _row("Value", values)],
    )


def _salesman(problem: Any) -> Statement:
    count = problem.genome.length

    def roads(route: Chromosome) -> list[float]:
        return [problem.distances[road] for road in pairwise([*route, route[0]])]

    return Statement(
        f"A chromosome is the order in which {count} cities are visited. Its length is the sum of "
        "the distances in the table, with the road from the last city back to the first. Shorter "
        "is better.",
        lambda route: f"The roads are {_sum(roads(route))}",
        lambda route: [(sum(roads(route)[:-1]), "That leaves out the road back to the start.")],
        [
            _row("City", range(1, count + 1)),
            *(_row(str(city), row) for city, row in enumerate(problem.distances, 1)),
        ],
    )


def _line(problem: Any) -> Statement:
    def roads(route: Chromosome) -> list[int]:
        return [abs(one - other) for one, other in pairwise(route)]

    return Statement(
        f"A chromosome is the order in which {problem.genome.length} cities are visited. They "
        "stand at 1, 2, 3 … on a straight road, so from 5 to 2 is 3. Its length is the distance "
        "travelled, with no return to the start. Shorter is better.",
        lambda route: f"The roads are {_sum(roads(route))}",
        lambda route: [(sum(roads([*route, route[0]])), "This route does not return.")],
    )


def _queens(problem: Any) -> Statement:
    def attacks(rows: Chromosome) -> list[tuple[int, int]]:
        pairs = combinations(range(len(rows)), 2)
        return [(a, b) for a, b in pairs if abs(rows[a] - rows[b]) == b - a]

    def working(rows: Chromosome) -> str:
        pairs = [f"{a + 1}–{b + 1}" for a, b in attacks(rows)] or ["none"]
        return f"The columns that attack are {listing(pairs, len(pairs))}"

    return Statement(
        f"A chromosome gives the row of the queen in each of {problem.genome.length} columns. Two "
        "queens attack if their rows are as far apart as their columns, even with another between "
        "them. The score is the number of such pairs, and fewer is better.",
        working,
        lambda rows: [
            (2 * len(attacks(rows)), "That counts each pair twice."),
            (sum(b - a == 1 for a, b in attacks(rows)), "Look beyond the next column too."),
        ],
    )


STATEMENTS: dict[str, Callable[[Any], Statement]] = {
    "onemax": _onemax,
    "goldberg": _binary,
    "binary-ones": _binary,
    "blackbox": _blackbox,
    "trap": _blocks,
    "royal-road": _blocks,
    "knapsack": _knapsack,
    "salesman": _salesman,
    "salesman-line": _line,
    "queens": _queens,
}
