"""Mitchell, Forrest and Holland's royal road: only a complete block of 1s scores."""

from typing import Annotated

import numpy as np

from gadesk.engine.arrays import Ints
from gadesk.problems.support.blocks import Blocks
from gadesk.problems.support.options import BLOCK_OPTION, length_option
from gadesk.settings.declared import Declared


class RoyalRoad(Blocks):
    name = "royal-road"
    goal = "Fill every block with 1s. A block that contains a 0 scores nothing."

    class Options(Declared):
        length: Annotated[int, length_option("Bits", low=2)] = 64
        block: Annotated[int, BLOCK_OPTION] = 8

    def block_scores(self, ones: Ints) -> Ints:
        return np.where(ones == self.block, self.block, 0)
