"""Smith's first example: the largest binary number."""

from typing import Annotated

import numpy as np

from gadesk.drawing.picture_shapes import Box
from gadesk.drawing.pictured import Backdrop, Layout, Pictured
from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.decoding import whole_number, whole_numbers
from gadesk.engine.genomes import Bits
from gadesk.problems.support.options import length_option
from gadesk.settings.data import Data
from gadesk.settings.declared import Declared

EXACT_BITS = 53  # Values are 64-bit floats, which hold every whole number up to 2⁵³.


class BinaryOnes(Pictured):
    name = "binary-ones"
    goal = "Make the largest binary number. Each bit is worth twice the bit on its right."
    leads = False

    class Options(Declared):
        length: Annotated[int, length_option("Bits", high=EXACT_BITS)] = 20

    def __init__(self, options: Options, data: Data | None = None) -> None:
        super().__init__(options, data)
        self.genome = Bits(options.length)
        self.answer = np.ones(options.length, np.uint8)
        self.place_values = tuple(2**power for power in reversed(range(options.length)))
        self.optimum = 2**options.length - 1

    def evaluate(self, genes: Genes) -> Floats:
        return whole_numbers(genes)

    def numbers(self, genes: Genes) -> Floats:
        return whole_numbers(genes)[:, None]

    def solution(self, genes: Genes) -> int:
        return whole_number(genes.tolist())

    def backdrop(self) -> Backdrop:
        return Backdrop(
            "What each bit is worth", (0, 1), (0, 1), key="solid: a 1", layout=Layout.ROWS
        )

    def portrait(self, genes: Genes) -> list[Box]:
        widths = 0.5 ** np.arange(1, len(genes) + 1)
        return [
            Box(1 - 2 * width, 0, width, 1, solid=bool(bit), text=f"bit {at + 1}", genes=[at])
            for at, (bit, width) in enumerate(zip(genes, widths, strict=True))
        ]
