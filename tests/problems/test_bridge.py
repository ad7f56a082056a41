import numpy as np
import pytest

import gadesk
from gadesk.problems import bridge
from gadesk.problems.bridge import BARS, JOINTS, Bridge, collapses
from gadesk.problems.support.statics import Truss

ALL_BARS = np.ones(36, np.uint8)


def without(*pairs):
    """The bridge with every bar but those between these places."""
    ends = [sorted(map(tuple, each)) for each in JOINTS[BARS].tolist()]
    return np.array([each not in map(sorted, pairs) for each in ends], np.uint8)


def test_the_statics_match_a_truss_worked_by_hand():
    """A king post of span 8 and height 3, with 12 hung from its middle and EA = 1.

    Each support carries 6. At a support, the rafter's 3/5 upwards must meet that, so it has −10,
    and the tie takes its 4/5, which is 8. The post has 12. By virtual work the middle sinks by
    (2 × 8² × 4 + 2 × 10² × 5 + 12² × 3) / 12 = 162, and the roller moves by 2 × 8 × 4 = 64.
    """
    joints = np.array([[0, 0], [4, 0], [8, 0], [4, 3]], float)
    bars = np.array([[0, 1], [1, 2], [0, 3], [3, 2], [1, 3]])
    held = np.array([[1, 1], [0, 0], [0, 1], [0, 0]], bool)
    truss = Truss(joints, bars, held, np.array([[0, 0], [0, -12], [0, 0], [0, 0]], float))
    (moved,) = truss.movements(np.ones((1, 5)))
    assert truss.forces(np.ones(5), moved) == pytest.approx([8, 8, -10, -10, 12])
    assert (moved[1, 1], moved[2, 0]) == pytest.approx((-162, 64))


def free_motions(genes):
    """By the textbook's rank test, on the joints that are in use."""
    used = np.zeros(JOINTS.shape, bool)
    used[[*BARS[genes == 1].ravel(), *range(bridge.SPAN + 1)]] = True
    stretches = np.zeros((len(BARS), *JOINTS.shape))
    for bar, (start, end) in enumerate(BARS):
        stretches[bar, end] = along = genes[bar] * (JOINTS[end] - JOINTS[start])
        stretches[bar, start] = -along
    movable = stretches[:, used & ~bridge.HELD]
    return movable.shape[1] - np.linalg.matrix_rank(movable)


def test_free_motions_agree_with_the_rank_test():
    rng = np.random.default_rng(1)
    trusses = (rng.random((600, 36)) < np.linspace(0, 1, 600)[:, None]).astype(np.uint8)
    assert bridge.TRUSS.free_motions(trusses).tolist() == list(map(free_motions, trusses))


def test_all_the_bars_cost_4204_and_every_run_ends_with_a_rigid_bridge():
    assert round(Bridge().evaluate(ALL_BARS[None])[0]) == 4204
    results = gadesk.solve_many("bridge", 10, seed=1)
    assert (round(results[0].value, 1), results[0].genes.sum()) == (3120.3, 27)
    assert not any(free_motions(each.genes) or collapses(each.genes) for each in results)


def test_without_that_rule_about_half_of_the_runs_find_a_mechanism_that_balances():
    results = gadesk.solve_many("bridge", 20, seed=1, rigid=False)
    best = [each for each in results if each.value == results[0].value]
    loose = results[0].genes
    assert (round(results[0].value), loose.sum(), free_motions(loose)) == (2817, 24, 3)
    assert 6 <= len(best) <= 15 and len({each.solution for each in best}) == 1
    strict, lenient = Bridge(), Bridge(Bridge.Options(rigid=False))
    assert strict.evaluate(loose[None])[0] == pytest.approx(4 * results[0].value)
    assert "collapses" in strict.remark(loose) and "not rigid" in lenient.remark(loose)
    standing, fallen = (
        max(np.abs(shape.ends - shape.start).max() for shape in each.portrait(loose))
        for each in (lenient, strict)
    )
    assert fallen > 2 * standing


def test_a_mechanism_collapses_and_costs_more_than_any_bridge_that_stands():
    no_rafter = without([(0, 0), (1, 1)])
    one_spare_gone = without([(2, 0), (3, 1)])
    assert collapses(no_rafter) and collapses(0 * ALL_BARS) and not collapses(one_spare_gone)
    costs = Bridge().evaluate(np.array([no_rafter, 0 * ALL_BARS, one_spare_gone]))
    assert min(costs[:2]) > 10 * costs[2]
    assert Bridge().remark(no_rafter) == "collapses"


def test_mirror_images_tie_and_a_score_is_the_same_in_any_company():
    left, right = without([(1, 0), (2, 1)]), without([(5, 0), (4, 1)])
    crowd = np.tile([left, right], (bridge.MOST_AT_ONCE, 1))
    assert set(Bridge().evaluate(crowd)) == set(Bridge().evaluate(left[None]))


def test_the_road_is_drawn_sagging_in_tension_and_the_top_in_compression():
    shapes = [each for each in Bridge().portrait(ALL_BARS) if each.genes is not None]
    colours = {int(gene): each.colour for each in shapes for gene in each.genes}
    heights = JOINTS[BARS][..., 1]
    assert {colours[at] for at in np.flatnonzero(heights.max(axis=1) == 0)} == {bridge.TENSION}
    assert {colours[at] for at in np.flatnonzero(heights.min(axis=1) == 2)} == {bridge.COMPRESSION}
    assert min(each.ends[..., 1].min() for each in shapes) < -0.1
