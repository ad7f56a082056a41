"""Ancestry's names, sentences and lines, checked against the generations themselves."""

import re
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import gadesk
from gadesk import Source
from gadesk.analysis.ancestry_query import AncestryQuery
from gadesk.presenters.ancestry import answers as say
from gadesk.presenters.ancestry.founder_names import founder, introduced
from gadesk.presenters.ancestry.gene_origins import GenePath, fitness_shares, lanes
from gadesk.presenters.words import percent

PRESETS = ["blackbox-class", "salesman", "peaks", "phrase"]
every_run = pytest.mark.parametrize(
    ("preset", "survivors", "last"),
    [(p, s, n) for p in PRESETS for s in ("children", "plus", "replace-worst") for n in (3, 30)],
)


@cache
def whole(preset, survivors, **settings):
    return gadesk.history(
        preset, seed=30, generations=30, keep_going=True, survivors=survivors, **settings
    )


def asked(question, preset, survivors="children", last=30, revealed=False, **settings):
    history = replace(whole(preset, survivors, **settings), last=last)
    row = history.row_or_best(None)
    return history, row, AncestryQuery(question, history, row, revealed=revealed).answer()


def numbers(text):
    return [
        float(each) for each in re.findall(r"\d+(?:\.\d+)?", re.sub(r"(\d),(\d)", r"\1\2", text))
    ]


def test_an_initial_individual_has_the_number_that_watch_gives_it():
    assert (founder(50), introduced(50)) == ("#51 (gen. 0)", "#51 of generation 0")


@every_run
def test_a_path_is_its_carriers_scores_and_lanes_hold_each_gene_once(preset, survivors, last):
    history, row, lineage = asked("origins", preset, survivors, last)
    generations = list(history.forwards())
    for position, gene in enumerate(lineage.genes):
        path = GenePath.of(lineage, position, history)
        for now in generations:
            carrier, place = path.carriers[now.number], lineage.positions[now.number, position]
            assert path.values[now.number] == now.values[carrier]
            assert path.mean[now.number] == pytest.approx(now.values.mean())
            assert now.number < path.born or now.genes[carrier, place] == gene
        if path.source is Source.INHERITED:
            name = founder(path.carriers[0])
            assert path.start == f"{name}: {history.problem.show(path.values[0])}"
            told = say.gene_origin(lineage, position, history)
            assert f"from #{path.carriers[0] + 1} of generation 0" in told
    for most in (4, 7):
        drawn = lanes(lineage, most)
        assert len(drawn) <= most and (sum(lane.genes for lane in drawn) == 1).all()
    headline = say.lineage(lineage, history).headline
    assert numbers(headline)[:2] == [row + 1, last]
    if "still alive" in headline:
        assert history.latest.ages[row] == last and f"is {introduced(row)}," in headline
    else:
        parts = [int(each) for each in re.findall(r"(\d+) (?:bits? |genes? )?from", headline)]
        assert parts == [each for each in np.bincount(lineage.sources) if each]


@every_run
def test_the_family_sentence_counts_and_names_founders_as_the_traces_do(preset, survivors, last):
    history, _, (tree, pool) = asked("tree", preset, survivors, last)
    headline, aside = say.pedigree(tree, pool, history)
    for born, parent in tree.recent[0][0].parents:
        assert f"#{parent + 1}" in headline
        assert f"generation {born}" in headline
    if tree.recent[0][0].parents:
        assert numbers(aside)[:2] == [tree.ancestors[0], len(history.latest.values)]
    if preset == "blackbox-class":
        traces = [gadesk.trace(history, each) for each in range(12)]
        gifts = np.bincount(np.concatenate([t.first_carriers[t.sources == 0] for t in traces]))
        leader = f"{percent(gifts.max() / (12 * 32))}, comes from {introduced(gifts.argmax())}"
        left = np.count_nonzero(gifts)
        assert f"Genes of {left} initial individuals survive. The largest share, {leader}." in aside


@every_run
def test_the_pools_sentences(preset, survivors, last):
    history, row, (pool, losses) = asked("pool", preset, survivors, last, revealed=True)
    genome, answer, genes = history.problem.genome, history.problem.answer, history.latest.genes
    followed = genes[row] if answer is None else answer
    now, first = (
        genome.same_allele(each, followed) for each in (genes, history.timeline.generation(0).genes)
    )
    if answer is None:
        headline, aside = say.agreement(pool, history, row)
        agreed = now.all(axis=0).sum()
        assert numbers(headline) == (
            [len(genes), last, agreed, genome.length] if agreed else [last]
        )
    else:
        headline, aside = say.missing_answers(pool, losses, history)
        if missing := (~now.any(axis=0)).sum():
            assert numbers(headline) == [missing, genome.length, last]
            return
        for loss in losses[:1]:
            assert numbers(aside)[-2:] == [loss.position + 1, loss.until - loss.since]
    assert aside.startswith(percent(now.mean())) and f"against {percent(first.mean())}" in aside


def test_who_shares_a_value_and_since_when():
    history, row, (pool, _) = asked("pool", "blackbox-class")
    genes = np.array([each.genes for each in history.forwards()])
    for position in range(32):
        told, same = (
            say.shared_allele(pool, position, history, row),
            genes[:, :, position] == genes[-1, row, position],
        )
        if same[-1].all():
            since = int(numbers(told)[-1])
            assert same[since:].all() and not same[since - 1].all()
        elif same[-1].sum() > 2:
            assert numbers(told)[-1] == same[-1].sum() - 1


@every_run
def test_the_schemas_sentences(preset, survivors, last):
    history, _, course = asked("schemata", preset, survivors, last)
    headline, aside = say.schema(course, history)
    founders, now, show = history.timeline.generation(0), history.latest, history.problem.show_mean
    before, members = (course.schema.members(each.genes) for each in (founders, now))
    assert numbers(headline)[-2:] == [members.sum(), len(members)]
    assert f"spread from {before.sum()} to" in headline or before.sum() >= members.sum()
    if not members.all():
        theirs, everyone = show(now.values[members].mean()), show(now.values.mean())
        assert f"{theirs}. The population's is {everyone}." in aside
        assert ("Selection alone" in aside) == (survivors == "children")


def test_shares_of_the_ramp_suit_any_scores():
    high, low = (whole(preset, "children").problem for preset in ("peaks", "salesman"))
    values = np.array([-1.5e308, 0, 1.5e308, np.nan])
    assert fitness_shares(values, values, high).tolist() == [0, 0.5, 1, 0]
    assert fitness_shares(values, values, low).tolist() == [1, 0.5, 0, 0]
    assert fitness_shares(values[[1, 3]], values[[1, 3]], high).tolist() == [0.5, 0]
