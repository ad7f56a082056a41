"""The base of the problems that score a bit string block by block."""

from abc import abstractmethod
from typing import Any

import numpy as np

from gadesk.drawing.picture_shapes import Box
from gadesk.drawing.pictured import Backdrop, Layout, Pictured
from gadesk.engine.arrays import Floats, Genes, Ints, count_ones, row_sums
from gadesk.engine.errors import InputError
from gadesk.engine.genomes import Bits
from gadesk.settings.data import Data


class Blocks(Pictured):
    leads = False

    def __init__(self, options: Any, data: Data | None = None) -> None:
        super().__init__(options, data)
        self.block: int = options.block
        if options.length % self.block:
            fits = max(options.length // self.block, 1) * self.block
            raise InputError(f"length must be a multiple of the block size, such as {fits}.")
        self.genome = Bits(options.length)
        self.answer = np.ones(options.length, np.uint8)
        self.optimum = options.length
        self._scores = self.block_scores(np.arange(self.block + 1)).astype(float)

    @abstractmethod
    def block_scores(self, ones: Ints) -> Ints:
        """What blocks with these numbers of 1s score."""

    def _ones(self, genes: Genes) -> Ints:
        return count_ones(genes.reshape(-1, self.block)).astype(int).reshape(len(genes), -1)

    def evaluate(self, genes: Genes) -> Floats:
        return row_sums(self._scores.take(self._ones(genes)))

    def backdrop(self) -> Backdrop:
        blocks = (0, self.genome.length // self.block)
        return Backdrop(
            "Blocks", blocks, (0, 1), key="in each block: its 1s → its score", layout=Layout.ROWS
        )

    def portrait(self, genes: Genes) -> list[Box]:
        ones = self._ones(genes[None])[0]
        return [
            Box(
                place,
                0,
                1,
                1,
                count == self.block,
                f"{count}→{score}",
                genes=range(place * self.block, (place + 1) * self.block),
            )
            for place, (count, score) in enumerate(zip(ones, self.block_scores(ones), strict=True))
        ]
