"""Known answers for each crossover, and the rates of each mutation."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gadesk
from gadesk.engine.effects.crossings import Cuts, Gather, Mask, Pairs
from gadesk.engine.effects.edits import Reversals, Swaps
from gadesk.engine.operators.crossover import CROSSOVERS
from gadesk.engine.operators.crossover_permutations import repair
from gadesk.engine.operators.mutation import MUTATIONS, change_in_turn, one_gene
from gadesk.engine.random_streams import RandomStream, StreamId


class Given(RandomStream):
    """Luck that makes an operator draw these cuts, this mask or this weight."""

    def __init__(self, choices):
        self.choices = np.array(choices)

    def below(self, limit, *shape):
        return self.choices - 1

    two_below = below

    def coins(self, count, length):
        return self.choices

    def uniform(self, *shape):
        return (self.choices + 1) / 3


def pairs_of(genome, a, b):
    rows = np.arange(len(a))
    return Pairs(genome, np.vstack([a, b]), rows, rows + len(a))


def children_of(name, pairs, choices):
    children = CROSSOVERS[name](pairs, Given(choices)).effect.apply(pairs)
    if isinstance(pairs.genome, gadesk.Permutation) and CROSSOVERS[name].effect is Cuts:
        repair(children, pairs).apply(children)
    return children


def crossed(name, genome, a, b, choices=()):
    pairs = pairs_of(genome, *(genome.parse(text)[None] for text in (a, b)))
    return genome.text(children_of(name, pairs, [choices])[0])


def test_splices():
    genome, a, b = gadesk.Symbols("ab", 8), "a" * 8, "b" * 8
    assert crossed("one-point", genome, a, b, [3]) == "aaabbbbb"
    assert crossed("two-point", genome, a, b, [2, 5]) == "aabbbaaa"
    assert crossed("uniform", genome, a, b, np.uint8([0b10010001])) == "baabaaab"


def test_blend_goes_along_the_line_and_stops_at_the_bounds():
    genome = gadesk.Reals([(0, 10), (0, 10)], decimals=1)
    assert crossed("blend", genome, "2,4", "4,8", [0.25]) == "2.5,5.0"
    assert crossed("blend", genome, "2,4", "4,8", [2.0]) == "6.0,10.0"


def test_permutation_crossovers():
    genome, a, b = gadesk.Permutation(9), "9,3,7,8,2,6,5,1,4", "1,2,3,4,5,6,7,8,9"
    assert crossed("order", genome, a, b, [3, 7]) == "3,8,2,4,5,6,7,1,9"
    assert crossed("pmx", genome, a, b, [3, 7]) == "9,3,2,4,5,6,7,1,8"
    # Joined, this is 9,3,7,4,5,6,7,8,9: the later 7 and 9 give way to the missing 2 and 1.
    assert crossed("one-point", genome, a, b, [3]) == "9,3,7,4,5,6,2,8,1"


@pytest.mark.parametrize("name", ["one-point", "two-point", "order", "pmx"])
def test_any_cuts_on_any_parents_give_each_item_once(name):
    genome = gadesk.Permutation(5)
    b = np.array(list(itertools.permutations(range(5))), np.uint16)
    a = np.tile(np.uint16([2, 0, 4, 1, 3]), (len(b), 1))
    for cuts in itertools.combinations(range(1, 5), 1 if name == "one-point" else 2):
        children = children_of(name, pairs_of(genome, a, b), np.tile(cuts, (len(b), 1)))
        assert (np.sort(children) == np.arange(5)).all()


def test_cycle_crossover_gives_eiben_and_smiths_children():
    genome, a, b = gadesk.Permutation(9), "1,2,3,4,5,6,7,8,9", "9,3,7,8,2,6,5,1,4"
    assert crossed("cycle", genome, a, b) == "1,3,7,4,2,6,5,8,9"
    assert crossed("cycle", genome, b, a) == "9,2,3,8,5,6,7,1,4"


@given(st.integers(2, 70).flatmap(lambda n: st.tuples(*[st.permutations(range(n))] * 2)))
def test_cycle_crossover_follows_each_cycle_round(parents):
    (a, b), child, turn = parents, {}, 0
    for place in range(len(a)):
        if place not in child:
            while place not in child:
                child[place], place = parents[turn % 2][place], a.index(b[place])
            turn += 1
    pairs = pairs_of(gadesk.Permutation(len(a)), np.uint16([a]), np.uint16([b]))
    assert dict(enumerate(children_of("cycle", pairs, ())[0])) == child


def test_cuts_fall_between_genes_and_reach_every_gap():
    pairs = pairs_of(gadesk.Bits(32), *np.zeros((2, 5_000, 32)))
    one, two = (
        CROSSOVERS[name](pairs, RandomStream(1, StreamId.CROSSOVER)).effect.cuts
        for name in ("one-point", "two-point")
    )
    assert set(one.ravel()) == set(two.ravel()) == set(range(1, 32))
    assert (two[:, 0] < two[:, 1]).all()


@pytest.mark.parametrize(
    ("name", "rate", "mean"),
    [
        ("one-gene", 0.1, 0.1),
        ("repeated", 0.5, 1),
        ("repeated", 1, 40),
        ("per-gene", 0.01, 0.4),
        ("per-gene", 0.9, 36),
        ("per-gene", 1, 40),
        ("per-gene", 0, 0),
        ("swap", 0.3, 0.3),
        ("inversion", 0.3, 0.3),
    ],
)
def test_mutations_happen_as_often_as_stated(name, rate, mean):
    mutation, genome = MUTATIONS[name], gadesk.Bits(40)
    genes = np.zeros((10_000, 40), np.uint8)
    drawn = mutation.function(genes, genome, RandomStream(1, StreamId.MUTATION), mutation_rate=rate)
    assert mutation.expected(rate, 40) == pytest.approx(mean)
    assert len(drawn) / 10_000 == pytest.approx(mean, rel=0.07)
    assert set(np.ravel(drawn.span())) == set(range(40) if rate else ())


@pytest.mark.parametrize(("effect", "after"), [(Swaps, "aecdbf"), (Reversals, "aedcbf")])
def test_rearrangements(effect, after):
    genome = gadesk.Symbols("abcdef", 6)
    genes = genome.parse("abcdef")[None]
    effect(np.array([0]), np.array([[1, 4]])).apply(genes)
    assert genome.text(genes[0]) == after


def test_a_bit_hit_twice_flips_back():
    genome, genes = gadesk.Bits(3), np.zeros((1, 3), np.uint8)
    change_in_turn(genes, genome, np.zeros(3, int), np.array([0, 2, 0]), np.ones(3)).apply(genes)
    assert genes.tolist() == [[0, 0, 1]]


def test_a_changed_symbol_is_always_another_and_can_be_any_other():
    genome, genes = gadesk.Symbols("abcde", 1), np.full((500, 1), 2, np.uint8)
    one_gene(genes, genome, RandomStream(1, StreamId.MUTATION), mutation_rate=1).apply(genes)
    assert set(genes.ravel()) == {0, 1, 3, 4}


@pytest.mark.parametrize("length", [3, 8, 9, 64, 70])
@pytest.mark.parametrize("alphabet", ["01", "abc"])
@pytest.mark.parametrize("count", [2, 30])
def test_the_quick_ways_of_applying_an_effect_equal_the_obvious_ones(length, alphabet, count):
    stream, places = RandomStream(length, StreamId.CROSSOVER), np.arange(length)
    genome = gadesk.Bits(length) if alphabet == "01" else gadesk.Symbols(alphabet, length)
    pairs = Pairs(genome, genome.random(stream, 9), *stream.below(9, 2, count))
    cuts, flags = 1 + stream.two_below(length - 1, count), stream.uniform(count, length) < 0.5
    between = (places >= cuts[:, :1]) & (places < cuts[:, 1:])
    assert (Cuts(cuts).apply(pairs) == np.where(between, pairs.b, pairs.a)).all()
    assert (Mask.of(flags).apply(pairs) == np.where(flags, pairs.b, pairs.a)).all()
    position = (places + stream.below(3, count, length)) % length
    a, b = (np.take_along_axis(each, position, axis=1) for each in (pairs.a, pairs.b))
    gather, some = Gather.of(flags, position), np.array([1, count - 1])
    assert (gather.apply(pairs) == np.where(flags, b, a)).all()
    assert (gather.of_rows(some, length).sources(length) == gather.sources(length)[some]).all()
