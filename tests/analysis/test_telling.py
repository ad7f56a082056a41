"""The losses that matter, and the pattern that tells, checked against the generations."""

from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np
import pytest

import gadesk
from gadesk.analysis.ancestry_query import AncestryQuery
from gadesk.analysis.losses import Loss
from gadesk.analysis.schemata import Schema
from gadesk.analysis.suggested_schema import telling_schema


def past(preset, generations, **settings):
    settings = {"seed": 30, **settings}
    return gadesk.history(preset, generations=generations, keep_going=True, **settings)


def losses(history, revealed=False):
    return AncestryQuery("pool", history, history.row_or_best(None), revealed=revealed).answer()[1]


def spells(history, gone):
    """Each position's unbroken runs of generations in which `gone` holds of its column."""
    genes = [each.genes for each in history.forwards()]
    for position in range(genes[0].shape[1]):
        flags = [bool(gone(each[:, position], position)) for each in genes]
        for flag, run in groupby(range(len(flags)), flags.__getitem__):
            numbers = list(run)
            if flag:
                until = None if numbers[-1] == history.last else numbers[-1] + 1
                yield Loss(position, numbers[0], until)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("preset", "last"), [("blackbox-class", 12), ("blackbox-class", 40)])
def test_right_values_that_are_missing_matter_and_so_do_the_longest_waits(preset, last, seed):
    history = past(preset, last, seed=seed)
    every = list(spells(history, lambda column, at: history.problem.answer[at] not in column))
    found = losses(history, revealed=True)
    assert set(found) <= set(every)
    assert {x for x in found if x.until is None} == {x for x in every if x.until is None}
    waits = sorted((x.until - x.since for x in every if x.until), reverse=True)
    long = [wait for wait in waits if wait >= max(3, last // 10)][:3]
    assert [x.until - x.since for x in found if x.until] == long


@pytest.mark.parametrize(("rate", "least"), [(0.3, 7), (0, 1)])
def test_with_no_answer_only_a_lasting_loss_of_variety_matters(rate, least):
    history = past("blackbox-class", 30, mutation_rate=rate)
    every = spells(history, lambda column, _: len(set(column)) == 1)
    lasting = [x for x in every if x.until is None and 31 - x.since >= least]
    assert losses(history) == lasting and lasting


def test_no_loss_matters_to_a_permutation_or_at_the_optimum():
    assert not losses(past("salesman", 60, population=4, mutation_rate=0))
    solved = past("blackbox", 40, seed=1)
    assert solved.latest.summary.best == 32 and not losses(solved)


def test_neither_losses_nor_the_pattern_depend_on_an_unrevealed_secret():
    history = past("blackbox-class", 30)
    before = losses(history), telling_schema(history)
    history.problem.secret = history.problem.answer = 1 - history.problem.secret
    assert (losses(history), telling_schema(history)) == before


@pytest.mark.parametrize("last", [0, 3, 11])
def test_nothing_ahead_of_the_cursor_counts(last):
    rewound = replace(past("blackbox-class", 40), last=last)
    stopped = replace(past("blackbox-class", max(last, 1)), last=last)
    assert telling_schema(rewound).fixed == telling_schema(stopped).fixed
    assert all(losses(rewound, shown) == losses(stopped, shown) for shown in (False, True))


@pytest.mark.parametrize("survivors", ["children", "plus", "replace-worst"])
@pytest.mark.parametrize(
    "preset", ["blackbox-class", "blackbox", "salesman", "peaks", "phrase", "royal-road"]
)
def test_the_pattern_is_short_and_is_fit_at_first_and_later_has_spread(preset, survivors):
    history = past(preset, 30, survivors=survivors)
    founders, problem = history.timeline.generation(0), history.problem
    first, later = telling_schema(replace(history, last=0)), telling_schema(history)
    merit = problem.merit(founders.values)
    assert merit[first.members(founders.genes)].mean() > merit.mean()
    assert first.members(founders.genes).sum() > 1 or preset == "peaks"
    spread = later.members(history.latest.genes).sum() - later.members(founders.genes).sum()
    best = history.latest.genes[history.latest.summary.best_row]
    unshared = ((history.latest.genes == best).sum(axis=0) == 1).all()  # As reals can be.
    assert spread > 0 or (unshared and later.members(best[None]).all())
    for schema in (first, later):
        assert 1 <= schema.order == schema.defining_length + 1 <= 8
        assert Schema.parse(str(schema), problem.genome) == schema


def test_the_pattern_seldom_changes_from_step_to_step():
    changes = []
    for seed in range(6):
        history = past("blackbox-class", 30, seed=seed)
        patterns = [telling_schema(replace(history, last=last)) for last in range(31)]
        changes.append(sum(one != other for one, other in pairwise(patterns)))
    assert np.mean(changes) <= 3


@pytest.mark.parametrize("preset", ["blackbox-class", "peaks", "salesman"])
def test_forebears_only_add_to_a_trace(preset):
    history = past(preset, 20)
    plain, full = gadesk.trace(history), gadesk.trace(history, forebears=True)
    known = plain.carriers >= 0
    assert (full.carriers[known] == plain.carriers[known]).all() and full.carriers.min() >= 0
    assert (full.sources == plain.sources).all() and (full.generations == plain.generations).all()
    for number in range(1, 21):
        parents = np.array(history.timeline[number].record.pedigree.parents())
        assert (parents[:, full.carriers[number]] == full.carriers[number - 1]).any(axis=0).all()
