"""Smith's password: a needle in a haystack, where a score gives no hint."""

import string
from typing import Annotated

import numpy as np

from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.genomes import Symbols
from gadesk.engine.random_streams import RandomStream, StreamId
from gadesk.problems.support.options import length_option, seed_option
from gadesk.settings.data import Data
from gadesk.settings.declared import Declared
from gadesk.settings.problem import Problem

LETTERS = string.ascii_lowercase


class Needle(Problem):
    name = "needle"
    optimum = 1

    class Options(Declared):
        length: Annotated[int, length_option("Letters", high=12)] = 8
        problem_seed: Annotated[int, seed_option("Password's seed")] = 1

    def __init__(self, options: Options, data: Data | None = None) -> None:
        super().__init__(options, data)
        self.genome = Symbols(LETTERS, options.length)
        self.answer = self.secret = self.genome.random(
            RandomStream(options.problem_seed, StreamId.PROBLEM), 1
        )[0]
        self.goal = (
            f"Guess a password, which is one of {len(LETTERS) ** options.length:,}. It scores 1, "
            "and every other guess scores 0, even if it is nearly right."
        )

    def evaluate(self, genes: Genes) -> Floats:
        return np.asarray((genes == self.secret).all(axis=1), float)
