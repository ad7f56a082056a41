"""A breeding whose luck is written down in advance, to replay a textbook's example."""

from dataclasses import dataclass, replace

import numpy as np

from gadesk.engine.arrays import INDEX, Floats
from gadesk.engine.errors import InputError
from gadesk.engine.problem import Problem
from gadesk.engine.record import Record
from gadesk.engine.selection import SELECTIONS, land
from gadesk.engine.settings import Settings


@dataclass(frozen=True)
class WrittenBreeding:
    """Roulette spins and one-point cuts, with no mutation, as written for `settings`."""

    spins: tuple[float, ...]
    cuts: tuple[int, ...]
    settings: Settings
    length: int

    def __post_init__(self) -> None:
        matings = self.settings.matings
        if (self.settings.selection, self.settings.crossover) != ("roulette", "one-point"):
            raise InputError("spins and cuts need roulette selection and one-point crossover.")
        if len(self.spins) != 2 * matings or not all(0 <= spin < 1 for spin in self.spins):
            raise InputError(f"spins must be {2 * matings} numbers from 0 to just under 1.")
        if len(self.cuts) != matings or not all(0 < cut < self.length for cut in self.cuts):
            raise InputError(f"cuts must be {matings} whole numbers from 1 to {self.length - 1}.")

    def fits(self, settings: Settings, length: int) -> bool:
        """Whether all of the written luck would be used."""
        names = {"population", *settings.breeding} - {"elites", "scaling", "window_offset"}
        return length == self.length and all(
            getattr(settings, n) == getattr(self.settings, n) for n in names
        )

    def overwrite(self, record: Record, problem: Problem, merit: Floats) -> Record:
        """Put in the written luck, for each stage that still has the settings it was written for.

        The spins are angles, so they stay where they are when scaling moves the slices.
        """
        settings = record.settings

        def unchanged(*names: str) -> bool:
            return all(getattr(settings, name) == getattr(self.settings, name) for name in names)

        if not unchanged("population", "children") or problem.genome.length != self.length:
            return record
        if unchanged("selection"):
            chances = SELECTIONS["roulette"].chances(merit, problem.minimise, settings)
            record = replace(record, picks=land(np.reshape(self.spins, (-1, 2)), chances))
        if unchanged("crossover"):
            record = replace(record, choices=np.array(self.cuts, INDEX)[:, None])
        if unchanged("crossover", "crossover_rate"):
            record = replace(record, crossed=np.ones(settings.matings, bool))
        if unchanged("mutation", "mutation_rate"):
            record = replace(record, mutations=record.mutations[:0])
        return record
