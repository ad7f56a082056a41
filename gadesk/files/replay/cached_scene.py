"""A scene that remembers its answers, since a replay asks of each child again and again."""

from dataclasses import dataclass, field, fields
from functools import cached_property

import numpy as np

from gadesk.engine.arrays import Genes, Ints
from gadesk.engine.birth import Birth, Family
from gadesk.session.scene import Scene


@dataclass(frozen=True)
class _Birth(Birth):
    _families: dict[int, Family] = field(default_factory=dict)

    def family(self, row: int) -> Family:
        if row not in self._families:
            self._families[row] = super().family(row)
        return self._families[row]

    def children(self, rows: Ints, mutations_done: int) -> Genes:
        if mutations_done == len(self.record.mutations):
            return np.asarray(self._finished[rows])
        genes: Genes = self._unmutated[rows]
        if mutations_done:
            self.record.mutations[:mutations_done].of_rows(rows).apply(genes)
        return genes

    @cached_property
    def _unmutated(self) -> Genes:
        return super().children(np.arange(self.record.pedigree.count), 0)

    @cached_property
    def _finished(self) -> Genes:
        return super().children(np.arange(self.record.pedigree.count), len(self.record.mutations))


class _Scene(Scene):
    @cached_property
    def birth(self) -> Birth:
        assert self.record is not None
        return _Birth(self.parents.genes, self.record, self.problem.genome)


def remembering(scene: Scene) -> Scene:
    return _Scene(**{each.name: getattr(scene, each.name) for each in fields(scene)})
