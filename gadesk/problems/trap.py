"""Deceptive traps: within a block, every step towards the best answer scores worse."""

from typing import Annotated

import numpy as np

from gadesk.engine.arrays import Ints
from gadesk.problems.support.blocks import Blocks
from gadesk.problems.support.options import BLOCK_OPTION, length_option
from gadesk.settings.declared import Declared


class Trap(Blocks):
    name = "trap"
    goal = "A block of all 1s scores best. In any other block, each 1 loses a point."

    class Options(Declared):
        length: Annotated[int, length_option("Bits", low=2)] = 32
        block: Annotated[int, BLOCK_OPTION] = 4

    def block_scores(self, ones: Ints) -> Ints:
        return np.where(ones == self.block, self.block, self.block - 1 - ones)
