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
        f"A chromosome has {problem.genome.length} bits. Its fitness is the number of 1s. "
        "Higher is better.",
        lambda bits: "Count the 1s",
        lambda bits: [(bits.count(0), "You counted the 0s. Count the 1s.")],
    )


def _binary(problem: Any) -> Statement:
    worths = [2**power for power in reversed(range(problem.genome.length))]
    power, rule = (2, "x²") if problem.name == "goldberg" else (1, "x")

    def working(bits: Chromosome) -> str:
        terms = _sum([worth for worth, bit in zip(worths, bits, strict=True) if bit])
        x = whole_number(bits)
        return f"x = {terms}" if terms == str(x) else f"x = {terms} = {x}"

    return Statement(
        f"A chromosome is a binary number, x. From the left, the place values are "
        f"{', '.join(map(str, worths))}. To find x, add the place values of the 1s. "
        f"The fitness is {rule}. Higher is better.",
        working,
        lambda bits: [
            (whole_number(bits), "That is x. Square it to get the fitness."),
            (whole_number(bits[::-1]) ** power, "The bit on the left has the largest place value."),
        ],
    )


def _blackbox(problem: Any) -> Statement:
    def misses(bits: Chromosome) -> int:
        return int((problem.secret != bits).sum())

    return Statement(
        "A chromosome is a guess at 32 secret bits. Its fitness is the number of bits that "
        "match the secret. Higher is better. In groups of four bits, the secret is "
        f"{' '.join(map(problem.genome.text, problem.secret.reshape(-1, 4)))}.",
        lambda bits: f"Of 32 bits, {misses(bits)} differ from the secret",
        lambda bits: [
            (misses(bits), "You counted the bits that differ. Count the bits that match."),
            (sum(bits), "You counted the 1s. Count the bits that match."),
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
        f"Divide the chromosome into blocks of {size} bits. The table gives each "
        "block's score. The fitness is the sum of these scores. Higher is better.",
        working,
        lambda bits: [(sum(bits), "You counted the 1s. Find each block's score in the table.")],
        [_row("Number of 1s", range(size + 1)), _row("Score", scores(range(size + 1)))],
    )


def _knapsack(problem: Any) -> Statement:
    weights, values, limit = problem.weights, problem.values, problem.capacity

    def working(bits: Chromosome) -> str:
        load = weights @ bits
        if load > limit:
            return (
                f"The weight is {load:.0f}, which is too heavy. Calculate {limit:.0f} − {load:.0f}"
            )
        worths = [value for value, bit in zip(values, bits, strict=True) if bit]
        return f"The weight is {load:.0f}, which is allowed. The values are {_sum(worths)}"

    return Statement(
        "A chromosome has one bit for each item. A 1 means that the item is in the bag. If the bag "
        f"weighs {limit:.0f} or less, its score is the total value of its items. If it is heavier, "
        f"its score is {limit:.0f} minus its weight, which is below 0. Higher is better.",
        working,
        lambda bits: [
            (values @ bits, f"Check the weight first. The limit is {limit:.0f}."),
            (weights @ bits, "That is the weight of the bag."),
            (
                weights @ bits - limit,
                "Use the weight only if the bag is too heavy. The score is then below 0.",
            ),
        ],
        [_row("Item", range(1, len(values) + 1)), _row("Weight", weights), _row("Value", values)],
    )


def _salesman(problem: Any) -> Statement:
    count = problem.genome.length

    def roads(route: Chromosome) -> list[float]:
        return [problem.distances[road] for road in pairwise([*route, route[0]])]

    return Statement(
        f"A chromosome is a route through {count} cities. The route returns from the last city "
        "to the first. To find its length, add the distances from the table. Shorter is better.",
        lambda route: f"The distances are {_sum(roads(route))}",
        lambda route: [(sum(roads(route)[:-1]), "You forgot the road back to the first city.")],
        [
            _row("City", range(1, count + 1)),
            *(_row(str(city), row) for city, row in enumerate(problem.distances, 1)),
        ],
    )


def _line(problem: Any) -> Statement:
    def roads(route: Chromosome) -> list[int]:
        return [abs(one - other) for one, other in pairwise(route)]

    return Statement(
        f"A chromosome is a route through {problem.genome.length} cities on a straight road. "
        "The distance between two cities is the difference of their numbers. The route does not "
        "return to the first city. Its length is the sum of its distances. Shorter is better.",
        lambda route: f"The distances are {_sum(roads(route))}",
        lambda route: [
            (sum(roads([*route, route[0]])), "This route does not return to the first city.")
        ],
    )


def _queens(problem: Any) -> Statement:
    def attacks(rows: Chromosome) -> list[tuple[int, int]]:
        pairs = combinations(range(len(rows)), 2)
        return [(a, b) for a, b in pairs if abs(rows[a] - rows[b]) == b - a]

    def working(rows: Chromosome) -> str:
        pairs = [f"{a + 1}–{b + 1}" for a, b in attacks(rows)] or ["none"]
        return f"The attacking pairs of columns are {listing(pairs, len(pairs))}"

    return Statement(
        f"A chromosome gives the row of the queen in each of {problem.genome.length} columns. Two "
        "queens attack each other if they are on the same diagonal, even with a queen between "
        "them. The score is the number of attacking pairs. Lower is better.",
        working,
        lambda rows: [
            (2 * len(attacks(rows)), "You counted each pair twice."),
            (
                sum(b - a == 1 for a, b in attacks(rows)),
                "Check every pair of columns, not only neighbours.",
            ),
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
