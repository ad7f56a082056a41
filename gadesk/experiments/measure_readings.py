"""Following a measure of the whole population, such as its mean, through a stack of runs."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from gadesk.engine.generation import Generation
from gadesk.experiments.trials import Arm, Trial


class Readings:
    """Such runs all go on to their limit, so none leaves the stack early."""

    def __init__(self, arm: Arm, runs: int) -> None:
        assert arm.measure and arm.measure.read
        self._read, self._averaged = arm.measure.read, arm.measure.averaged
        self._problem, self._ends = arm.setup.problem, arm.reading_generations
        # An averaged reading covers every generation since the one before it.
        self._spans = np.diff(self._ends, prepend=-1)
        self._table = np.zeros((runs, len(self._ends)))

    def taken_from(self, generations: Iterable[Generation]) -> Iterator[Generation]:
        for generation in generations:
            column = self._ends.searchsorted(generation.number)
            if self._averaged:
                self._table[:, column] += (
                    self._read(self._problem, generation) / self._spans[column]
                )
            elif generation.number == self._ends[column]:
                self._table[:, column] = self._read(self._problem, generation)
            yield generation

    def added_to(self, trial: Trial, run: int) -> Trial:
        return replace(trial, readings=self._table[run].copy())
