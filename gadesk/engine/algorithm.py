"""One genetic algorithm: a problem, some sizes, and the operator chosen for each stage."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.effects.crossings import Crossing
from gadesk.engine.effects.edits import Edits
from gadesk.engine.effects.improvements import Improvements
from gadesk.engine.effects.migrants import Migrants
from gadesk.engine.effects.survivors import Survivors
from gadesk.engine.objective import Objective
from gadesk.engine.operators.mutation import Mutation
from gadesk.engine.operators.operator import Operator
from gadesk.engine.operators.scaling import Adjustment, shares, shares_from_worst, sliceable
from gadesk.engine.operators.selection import Selection
from gadesk.engine.operators.sharing import crowds, share
from gadesk.engine.random_streams import RandomStream, Script, ScriptedStream, StreamId
from gadesk.engine.seeds import BLOCK, ClimberStream, Seeds


@dataclass(frozen=True)
class StopRules:
    generations: int
    evaluations: int | None = None
    target: float | None = None  # A value that counts as solved, in place of a known optimum.
    keep_going: bool = False  # Even once solved.
    deviation: float | None = None
    stalled: int | None = None
    next_change: int | None = None  # The generation at which the environment will change.


@dataclass(frozen=True, eq=False)
class Algorithm:
    problem: Objective
    population: int  # μ, or N, over all the islands
    offspring: int  # λ: the children of a generation, elites included, over all the islands
    brood: int  # The children of a mating: 1 or 2.
    elite_count: int  # On each island.
    islands: int
    cost: int  # The evaluations of a generation.

    scaling: str
    window_offset: float | None
    sharing: float | None  # The radius.
    selection: Selection
    crossover: Operator[Crossing]
    crossover_rate: float
    repair: Operator[Edits] | None
    mutation: Mutation
    local_search: Operator[Improvements] | None
    survival: Operator[Survivors]
    migration: Operator[Migrants] | None
    stop: StopRules

    founders: tuple[Genes, ...] = ()  # Written by hand. The rest are random.
    preliminary_runs: int = 0
    preliminary_generations: int = 0
    script: Script | None = None  # The first breeding's luck, where a textbook has written it down.

    @property
    def matings(self) -> int:
        """On each island."""
        return math.ceil(self.offspring // self.islands / self.brood)

    @property
    def operators(self) -> list[Operator[Any]]:
        """In the order that they act."""
        varying = self.crossover, self.repair, self.mutation, self.local_search
        return [each for each in (self.selection, *varying, self.survival, self.migration) if each]

    def stream(self, seeds: Seeds, stream_id: StreamId, generation: int) -> RandomStream:
        if self.script and generation == 0 and stream_id in self.script:
            return ScriptedStream(seeds.stream(stream_id), self.script[stream_id])
        alone = self.population == self.offspring == 1
        if alone and stream_id is StreamId.MUTATION and self.mutation.climbs:
            block, row = divmod(generation, BLOCK)
            return ClimberStream(seeds, block, np.arange(row, len(seeds) * BLOCK, BLOCK))
        stream = seeds.stream(stream_id, generation)
        stream.generation = generation
        return stream

    def merits(self, values: Floats) -> Floats:
        """(S, N): a row of merits for each population of a stack."""
        return self.problem.merit(values).reshape(-1, self.population // self.islands)

    def crowds(self, genes: Genes) -> Floats | None:
        """(S, N): how many each individual shares its fitness with, if it is shared."""
        size = self.population // self.islands
        return crowds(self.problem, genes, size, self.sharing) if self.sharing else None

    def weigh(self, merit: Floats, crowd: Floats | None = None) -> Floats:
        """What selection goes by: a wheel's scaled slices, or else the merits themselves.

        Only what is above zero can be shared, so with crowds it is always slices.
        """
        if crowd is None and self.selection.own:
            return sliceable(merit, self.problem.minimise)  # It may be a wheel.
        if crowd is None and not self.selection.uses_scaling:
            return merit
        slices = self.slices(merit, shared=crowd is not None)[0]
        return slices if crowd is None else share(slices, crowd)

    def slices(self, merit: Floats, shared: bool) -> tuple[Floats, Adjustment]:
        """The (S, N) slices of a wheel, before any sharing divides them."""
        minimise, has_wheel = self.problem.minimise, self.selection.uses_scaling
        unscaled_costs = minimise and self.scaling == "none"
        if shared and (unscaled_costs or not has_wheel):
            return shares_from_worst(merit)
        return shares(merit, minimise, self.scaling, self.window_offset)

    def solved_by(self, value: float) -> bool:
        return self.problem.solved_by(value, self.stop.target)
