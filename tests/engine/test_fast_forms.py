"""The faster code that large populations run gives what the plain code in Show the code gives."""

import numpy as np
import pytest

from gadesk.engine.effects import crossings
from gadesk.engine.effects.crossings import Pairs
from gadesk.engine.operators.crossover import CROSSOVERS
from gadesk.engine.operators.selection import slice_under
from gadesk.engine.random_streams import RandomStream, StreamId
from gadesk.engine.wheel_search import FEW_SPINS, search_many_spins
from tests.helpers import GENOMES


@pytest.mark.parametrize("name", ["one-point", "two-point", "uniform"])
@pytest.mark.parametrize("kind", GENOMES)
@pytest.mark.parametrize("children", [8, 40])
def test_both_forms_of_a_crossover_make_the_same_children(name, kind, children, monkeypatch):
    genome, stream = GENOMES[kind], RandomStream(1, StreamId.CROSSOVER)
    pairs = Pairs(genome, genome.random(stream, 9), *stream.below(9, 2, children))
    effect = CROSSOVERS[name](pairs, stream).effect
    assert children * genome.length <= crossings.FEW_GENES
    plain = effect.apply(pairs)
    monkeypatch.setattr(crossings, "FEW_GENES", 0)
    fast = effect.apply(pairs)
    assert np.array_equal(plain, fast) and plain.dtype == fast.dtype
    assert not np.array_equal(plain, pairs.a)


@pytest.mark.parametrize("size", [1, 2, 7, 300])
def test_both_forms_of_the_wheel_pick_the_same_parents(size):
    stream = RandomStream(size, StreamId.SELECTION)
    weights = np.floor(4 * stream.uniform(1, size)) ** 3 + (np.arange(size) == 0)
    slices, spins = weights / weights.sum(), stream.uniform(FEW_SPINS // 2, 2)
    spins[0] = 0, np.nextafter(1, 0)
    plain, fast = slice_under(spins, slices), search_many_spins(spins, slices)
    assert np.array_equal(plain, fast) and plain.dtype == fast.dtype
