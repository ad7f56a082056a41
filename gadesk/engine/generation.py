"""A generation once it has been scored."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self, TypeVar

import numpy as np

from gadesk.engine.arrays import Flags, Floats, Genes, Ints, count_ones, freeze
from gadesk.engine.best_so_far import BestIndividual, BestSoFar, ranks_of
from gadesk.engine.noise import QUIET, ROWS_WATCHED, Noise
from gadesk.engine.objective import Objective
from gadesk.engine.record import Record
from gadesk.engine.seeds import Seeds
from gadesk.engine.summary import Summary, summarise

AnOutcome = TypeVar("AnOutcome", bound="Outcome")


@dataclass(frozen=True)
class Outcome:
    """All of a generation but its genes, which the record can rebuild from the parents.

    In a stack of several runs, each has an equal share of the rows. `summary` and `best_ever`
    speak of one run, so take it out of the stack first, with `of_run`.
    """

    seeds: Seeds
    number: int
    values: Floats
    ages: Ints  # How many breedings each has lived through. An elite goes on ageing.
    record: Record | None  # None for the founders.
    best_so_far: BestSoFar  # Since the environment last changed.
    evaluations: int  # Each run's, since its start.
    noise: Noise  # Runs that may be noisy are never stacked.
    minimise: bool
    # Whether some values may be those of what an individual learned, and not of its own genes.
    learned: bool = field(default=False, kw_only=True)
    changed_in: int = field(default=0, kw_only=True)  # When the environment last changed.
    # If that was in this generation: the same individuals, with the scores that they had.
    before_change: "Outcome | None" = field(default=None, kw_only=True)

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.values, self.minimise)

    def summary_of(self, run: int) -> Summary:
        if len(self.seeds) == 1:
            return self.summary
        return summarise(self.values.reshape(len(self.seeds), -1)[run], self.minimise)

    @cached_property
    def best_ever(self) -> BestIndividual:
        return self.best_so_far[0]

    def fell_from(self, previous: "Outcome", problem: Objective) -> bool:
        """Whether its best is worse. Scores from two environments cannot be compared."""
        return not self.before_change and problem.better(previous.summary.best, self.summary.best)

    def without_genes(self) -> "Outcome":
        return self._copy_as(Outcome)

    def with_genes(self, genes: Genes) -> "Generation":
        return self._copy_as(Generation, genes=genes)

    def _copy_as(self, kind: type[AnOutcome], **extra: Genes) -> AnOutcome:
        """With whatever has been worked out so far."""
        copy = object.__new__(kind)
        vars(copy).update({name: part for name, part in vars(self).items() if name != "genes"})
        vars(copy).update(extra)
        return copy

    @property
    def scored(self) -> Floats:
        """The latest scores that it took: all the children's, or else everyone's."""
        return self.record.values if self.record and not self.before_change else self.values

    @property
    def result(self) -> BestIndividual:
        """What the run has found: its best ever or, if scores are noisy, one scored afresh."""
        if retest := self.noise.retest:
            return BestIndividual(retest.genes, float(retest.scores.mean()), retest.generation)
        return self.best_ever

    def of_run(self, run: int) -> Self:
        """One run of a stack, by its place there."""
        return self.of_runs(np.arange(len(self.seeds)) == run)

    def of_runs(self, kept: Flags) -> Self:
        """Only some runs of a stack. The record is of them all, so it is left behind."""
        if kept.all():
            return self
        rows = kept.repeat(len(self.values) // len(kept))
        arrays = {name: vars(self)[name][rows] for name in vars(self).keys() & ROW_FIELDS}
        freeze(*arrays.values())
        return replace(
            self,
            seeds=self.seeds.only(kept),
            best_so_far=self.best_so_far.only(kept),
            record=None,
            before_change=self.before_change and self.before_change.of_runs(kept),
            **arrays,
        )


ROW_FIELDS = {"values", "ages", "genes"}


@dataclass(frozen=True)
class Generation(Outcome):
    genes: Genes

    @property
    def as_bred(self) -> "Generation":
        """As its breeding left it, before any change of environment."""
        return self.before_change.with_genes(self.genes) if self.before_change else self

    def copied_for(self, seeds: Seeds) -> "Generation":
        """A stack in which each of these seeds has this one run's individuals."""
        rows = np.tile(np.arange(len(self.values)), len(seeds))
        arrays = {name: vars(self)[name][rows] for name in ROW_FIELDS}
        best_so_far = self.best_so_far.only(np.zeros(len(seeds), int))
        return replace(self, seeds=seeds, best_so_far=best_so_far, record=None, **arrays)

    def differences(self) -> Floats:
        """Smith's deviation: (N,) counts of the genes that differ from the best individual's."""
        best = self.genes[self.summary.best_row]
        return count_ones(self.genes != best)


def first_generation(
    problem: Objective, seeds: Seeds, genes: Genes, values: Floats, spent: int
) -> Generation:
    """The scored founders. `spent` counts the evaluations that were made before theirs."""
    ages = np.zeros(len(genes), np.int32)
    freeze(genes, values, ages)
    noise = QUIET.after(genes, values, {}) if problem.may_be_noisy else QUIET
    best = BestSoFar.of(genes, values, ranks_of(values, problem.minimise, len(seeds)), 0)
    spent += len(values) // len(seeds)
    return Generation(seeds, 0, values, ages, None, best, spent, noise, problem.minimise, genes)


def next_generation(
    problem: Objective, parents: Generation, children: Genes, record: Record
) -> Generation:
    """The survivors of a breeding. Parents that live on keep their values."""
    seeds, number = parents.seeds, parents.number + 1
    genes, values = record.kept(parents.genes, children), record.kept(parents.values, record.values)
    older, newborn = parents.ages + 1, np.zeros(len(children), np.int32)
    newborn[record.pedigree.elite_children] = older[record.elites]
    ages = record.kept(older, newborn)
    freeze(genes, values, ages)
    ranks = ranks_of(values, problem.minimise, len(seeds))
    # The best ever is always the genes that earned its value.
    earners = genes if record.learned is None else record.kept(parents.genes, record.learned)
    best, noise = parents.best_so_far.after(earners, values, ranks, number), parents.noise
    if problem.may_be_noisy and not noise.settled:
        noise = _watch_for_noise(parents, children, record)
    spent = parents.evaluations + record.evaluations // len(seeds)
    made = seeds, number, values, ages, record, best, spent, noise, problem.minimise, genes
    afresh = record.generational and not record.climbs
    learned = record.learned is not None or (parents.learned and not afresh)
    return Generation(*made, learned=learned, changed_in=parents.changed_in)


def with_new_scores(bred: Generation, values: Floats) -> Generation:
    """The same individuals in a changed environment, where no earlier score means anything."""
    freeze(values)
    ranks = ranks_of(values, bred.minimise, len(bred.seeds))
    return replace(
        bred,
        values=values,
        best_so_far=BestSoFar.of(bred.genes, values, ranks, bred.number),
        # Founders pay once: to change before any breeding is simply to start there.
        evaluations=bred.evaluations + (ranks.shape[1] if bred.number else 0),
        noise=replace(bred.noise, retest=None),
        learned=False,
        changed_in=bred.number,
        before_change=bred.without_genes(),
    )


def _watch_for_noise(parents: Generation, children: Genes, record: Record) -> Noise:
    rows = [*range(min(len(parents.values), ROWS_WATCHED)), parents.summary.best_row]
    known = {parents.genes[row].tobytes(): float(parents.values[row]) for row in rows}
    own = slice(None) if record.learned is None else ~record.pedigree.is_elite
    scored = children if record.learned is None else record.learned
    return parents.noise.after(scored[own], record.values[own], {} if parents.learned else known)
