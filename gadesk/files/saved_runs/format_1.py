"""The records of format 1, which held the operators' draws, turned into effects.

Order crossover, PMX, repair and changed genes depend on the parents, so they are worked out once
more here. Each generation's checksum then shows that it has come out as it was saved.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gadesk.engine.algorithm import Algorithm
from gadesk.engine.arrays import INDEX, Genes, Ints
from gadesk.engine.effects.crossings import Cuts, Gather
from gadesk.engine.effects.edits import Writes
from gadesk.engine.effects.effect import Effect, Step
from gadesk.engine.effects.picks import Tournaments
from gadesk.engine.effects.survivors import AllChildren
from gadesk.engine.genomes import FreeGenes
from gadesk.engine.operators.mutation import change_in_turn
from gadesk.engine.operators.operator import Operator
from gadesk.engine.random_streams import RandomStream
from gadesk.engine.record import Pedigree, Record, cross_or_copy
from gadesk.files.saved_runs.archive import Archive, require, within
from gadesk.files.saved_runs.records import check_effect


class _StoredCuts(RandomStream):
    def __init__(self, cuts: Ints) -> None:
        self._cuts = cuts

    def two_below(self, limit: int, count: int) -> Ints:
        return self._cuts - 1


class Format1Records:
    """A RecordReader for one stretch."""

    def __init__(self, archive: Archive, folder: str, count: int, ga: Algorithm) -> None:
        def read(name: str, dtype: Any, *shape: int) -> NDArray[Any]:
            return archive.array(f"{folder}/{name}", dtype, *shape)

        self._ga, size, matings = ga, ga.population, ga.matings
        require(ga.survival.effect is AllChildren and ga.islands == 1, "survivors")
        self._values = read("values", float, count, size)
        self._elites = within(read("elites", INDEX, count, ga.elite_count), size, "elites")
        self._picks = [read("picks", INDEX, count, matings, 2)]
        if ga.selection.effect is Tournaments:
            self._picks.append(read("contestants", INDEX, count, matings, 2, -1))
        else:
            self._picks.append(read("marbles", float, count, matings, 2))
        self._crossed = read("crossed", bool, count, matings)
        self._choices = read("choices", None, count, matings, -1)
        counts = within(read("mutation_counts", np.int64, count), 2**31, "mutations")
        self._ends = [0, *counts.cumsum().tolist()]
        changes, total = ga.mutation.effect is Writes, self._ends[-1]
        self._mutations = (
            read("mutation_rows", INDEX, total),
            read("mutation_places", INDEX, total, 1 if changes else 2),
            read("mutation_amounts", None, total, int(changes)),
        )

    def __call__(self, index: int, parents: Genes) -> Record:
        ga, genome = self._ga, self._ga.problem.genome
        picks = self._checked(ga.selection.effect(*(each[index] for each in self._picks)), "picks")
        pedigree = Pedigree(_step(ga.selection, picks), self._elites[index], ga.brood, ga.offspring)
        pairs, matings = pedigree.pairs(parents, genome), np.arange(ga.offspring) // ga.brood
        crossed, choices = self._crossed[index][matings], self._choices[index][matings]
        crossed[: ga.elite_count] = False
        if ga.crossover.effect is Gather:
            self._checked(Cuts(choices), "choices")
            crossover = ga.crossover(pairs, _StoredCuts(choices))
        else:
            crossover = _step(ga.crossover, self._checked(ga.crossover.effect(choices), "choices"))  # type: ignore[call-arg]
        children = cross_or_copy(crossover.effect, pairs, crossed)
        repairs = ga.repair(children, pairs) if ga.repair else None
        children = repairs.effect.apply(children) if repairs else children
        mutation = _step(ga.mutation, self._edits(index, children))
        survival = _step(ga.survival, AllChildren())
        values = self._values[index]
        return Record(pedigree, crossed, crossover, repairs, mutation, values, survival)

    def _edits(self, index: int, children: Genes) -> Effect:
        ga, own = self._ga, slice(self._ends[index], self._ends[index + 1])
        rows, places, amounts = (each[own] for each in self._mutations)
        if ga.mutation.effect is not Writes:
            return self._checked(ga.mutation.effect(rows, places), "mutations")  # type: ignore[call-arg]
        self._checked(Writes(rows, places[:, 0], amounts[:, 0]), "mutations")
        assert isinstance(ga.problem.genome, FreeGenes)
        return change_in_turn(children, ga.problem.genome, rows, places[:, 0], amounts[:, 0])

    def _checked(self, effect: Effect, what: str) -> Effect:
        first_field = getattr(effect, effect.field_names()[0])
        check_effect(effect, np.array([len(first_field)]), self._ga, what)
        return effect


def _step(operator: Operator[Any], effect: Effect) -> Step[Any]:
    return Step(operator.family, operator.name, effect)
