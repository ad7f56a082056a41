"""Ladd's black box: it counts the bits that match a secret."""

from typing import Annotated

import numpy as np

from gadesk.engine.arrays import Floats, Genes, as_words, pack
from gadesk.engine.decoding import whole_number
from gadesk.engine.genomes import Bits
from gadesk.engine.random_streams import RandomStream, StreamId
from gadesk.problems.support.options import seed_option
from gadesk.settings.data import Data
from gadesk.settings.declared import Declared
from gadesk.settings.problem import Problem

LADDS_SECRET = "0x11de784a"  # 299,792,458: the speed of light in metres a second


class BlackBox(Problem):
    name = "blackbox"
    goal = "Find a secret of 32 bits. Fitness is the number of bits that are right."
    genome = Bits(32)
    optimum = 32

    class Options(Declared):
        problem_seed: Annotated[int | None, seed_option("Secret's seed", empty="Ladd's")] = None

    def __init__(self, options: Options, data: Data | None = None) -> None:
        super().__init__(options, data)
        self.secret = self.answer = (self.data.numbers("secret", 32) > 0).astype(np.uint8)
        self._packed = as_words(pack(self.secret[None]))  # As one 32-bit number.

    def make_data(self, options: Options) -> dict[str, Genes]:
        if options.problem_seed is None:
            return {"secret": self.genome.parse(LADDS_SECRET)}
        return {
            "secret": self.genome.random(RandomStream(options.problem_seed, StreamId.PROBLEM), 1)[0]
        }

    def evaluate(self, genes: Genes) -> Floats:
        wrong: Floats = np.bitwise_count(as_words(pack(genes)) ^ self._packed).astype(float)
        return 32 - wrong[:, 0]

    def solution(self, genes: Genes) -> str:
        return f"0x{whole_number(genes.tolist()):08x}"
