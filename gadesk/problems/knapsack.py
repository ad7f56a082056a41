"""The knapsack: choose the items worth most that still fit."""

from typing import Annotated

import numpy as np

from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.data import Data
from gadesk.engine.declared import Declared, Spec
from gadesk.engine.draws import Draws, Purpose
from gadesk.engine.genomes import Bits
from gadesk.engine.problem import show_number
from gadesk.problems.options import length_option, seed_option
from gadesk.problems.picture import Backdrop, Box, Line, Pictured, points

USUAL_CAPACITY_SHARE = 0.4


def best_value(weights: Floats, values: Floats, capacity: float) -> float:
    """The true optimum for whole-number weights, by dynamic programming."""
    best = np.zeros(int(min(capacity, weights.sum())) + 1)
    for weight, value in zip(weights.astype(int), values, strict=True):
        if weight < len(best):
            best[weight:] = np.maximum(best[weight:], best[: len(best) - weight] + value)
    return float(best[-1])


class Knapsack(Pictured):
    goal = "Pack the most value that fits. A pack that is too heavy scores minus its excess weight."
    measure = "value"

    class Options(Declared):
        length: Annotated[int, length_option("Items")] = 20
        capacity: Annotated[
            float | None,
            Spec(
                "number",
                "Weight limit",
                "The most a pack may weigh. Left empty, 40% of all the items.",
                0,
                10**12,
                empty="auto",
            ),
        ] = None
        problem_seed: Annotated[int, seed_option("Items' seed")] = 1

    def __init__(self, options: Options, data: Data | None = None) -> None:
        super().__init__(options, data)
        self.weights = self.data.numbers("weights", options.length)
        self.values = self.data.numbers("values", options.length)
        self.names = self.data.names(options.length)
        usual = float(round(USUAL_CAPACITY_SHARE * self.weights.sum()))
        self.capacity = usual if options.capacity is None else options.capacity
        self.genome = Bits(options.length)
        self.optimum = best_value(self.weights, self.values, self.capacity)
        # The empty pack always fits, so the best ever is never a pack that does not.
        self.safe_founder = np.zeros(options.length, np.uint8)

    def make_data(self, options: Options) -> dict[str, Genes]:
        luck = Draws(options.problem_seed, Purpose.PROBLEM).below(20, options.length, 2)
        return {"weights": 1 + luck[:, 0], "values": 2 + luck.sum(axis=1)}

    def evaluate(self, genes: Genes) -> Floats:
        room: Floats = self.capacity - (genes * self.weights).sum(axis=1)
        return np.asarray(np.where(room >= 0, (genes * self.values).sum(axis=1), room))

    def solution(self, genes: Genes) -> list[str]:
        return [self.names[item] for item in np.flatnonzero(genes)]

    def describe(self, genes: Genes) -> str:
        items = self.solution(genes)
        return f"items {', '.join(items)}" if items else "the empty pack"

    def remark(self, genes: Genes) -> str:
        return f"weight {show_number((genes * self.weights).sum())} of {show_number(self.capacity)}"

    def backdrop(self) -> Backdrop:
        width = min(self.weights.sum(), 1.5 * self.capacity) or self.weights.sum()
        limit = Line(points(self.capacity, [0, 1]), dashed=True)
        span = (0, max(width, 1.03 * self.capacity))
        return Backdrop(
            "Pack", span, (0, 1), [limit], "width: weight · number: value", stacked=True
        )

    def portrait(self, genes: Genes) -> list[Box]:
        """A box an item, as wide as it is heavy. One that sticks out of the pack is hollow."""
        items = np.flatnonzero(genes)
        weights = self.weights[items]
        return [
            Box(
                end - weight,
                0.12,
                weight,
                0.76,
                end <= self.capacity,
                show_number(self.values[item]),
            )
            for item, weight, end in zip(items, weights, np.cumsum(weights), strict=True)
        ]
