"""Runs are judged by what their problem is about, and on equal terms."""

import json
from pathlib import Path

import numpy as np
import pytest

import gadesk
from gadesk.experiments.experiment import Experiment
from gadesk.experiments.trials import Clock
from gadesk.files.saved_runs.opening import open_run
from gadesk.files.setups import load_setup
from gadesk.presenters.comparisons.report import Report
from gadesk.presenters.labels.branch_labels import arms_on_screen
from gadesk.session import cursor
from gadesk.session.session import Session
from tests.helpers import cli, moved

SHARING = {"sharing": [0, 0.1]}
ELITES = {"elites": [0, 1]}


def measured(report):
    return [row["measured"] for row in report.rows]


def test_sharing_wins_on_five_peaks_by_the_peaks_that_it_holds():
    report = gadesk.compare("five-peaks", SHARING, seeds=20, seed=1)
    assert (report.measure, measured(report)) == ("peaks", [1, 5])
    assert report.conclusion.headline == (
        "The GA does better in peaks held with sharing within 0.1: a median of 5 against 1."
    )
    assert report.table()[0][0] == "Peaks held" and "judged by peaks held" in report.caption


def test_heights_that_look_the_same_are_never_a_win():
    report = gadesk.compare("five-peaks", SHARING, seeds=20, seed=1, measure="best")
    one, other = (tally.best for tally in report.tallies)
    assert (one != other).sum() >= 10 and np.abs(one - other).max() < 1e-3
    assert (report.verdicts[0].duel.wins, report.verdicts[0].duel.losses) == (0, 0)
    assert "any difference was too small to show" in report.conclusion.support


def test_random_guessing_does_not_win_in_a_changing_world():
    rates = {"mutation_rate": ["1%", "50%"]}
    report = gadesk.compare("moths", rates, seeds=40, seed=1, period=10, generations=59)
    assert report.measure == "mean" and report.duels.beats(0, 1)
    assert measured(report)[1] == pytest.approx(1 - 0.9 / 2, abs=0.003)
    assert "solved" not in f"{report.conclusion} {report.verdicts[0]} {report!r}".lower()


@pytest.mark.parametrize("generations", [79, 80, 90])
def test_arms_meet_the_same_changes_with_the_same_time_to_adapt(generations):
    sizes = {"population": [30, 60]}
    report = gadesk.compare("moths", sizes, seeds=40, seed=1, period=40, generations=generations)
    assert {run["generations"] for run in report.runs} == {79 if generations == 80 else generations}
    assert report.conclusion.headline.startswith("On equal generations, population 60 beats")


@pytest.mark.parametrize(
    ("problem", "vary", "more", "cause"),
    [
        ("moths", {"population": [30, 60]}, {"period": 40, "budget": "evaluations"}, "to adapt"),
        ("moths", {"generations": [30, 50]}, {"period": 40}, "to adapt"),
        ("moths", {"period": [10, 40]}, {}, "different changes"),
        ("moths", {"soot": [0, 1]}, {"period": 40}, "different changes"),
        ("onemax", ELITES, {"measure": "peaks"}, "peaks are known"),
        ("salesman", ELITES, {"measure": "solved"}, "Give a target"),
        ("onemax", ELITES, {"measure": "speed"}, "no measure called"),
        ("onemax", {}, {"measure": "mean", "baselines": ["hill-climber"]}, "needs a population"),
        ("onemax", {"stop_stalled": [2, 5]}, {"measure": "mean"}, "stop-stalled has no effect"),
    ],
)
def test_an_unfair_comparison_is_refused(problem, vary, more, cause):
    with pytest.raises(gadesk.InputError, match=cause):
        gadesk.compare(problem, vary, seeds=2, **more)


@pytest.mark.parametrize(
    ("preset", "chosen", "measure", "column"),
    [
        ("moths", {"period": 7, "generations": 450, "population": 6}, "mean", "mean"),
        ("salesman", {"generations": 9, "population": 8, "islands": 2}, "mean", "mean"),
        ("onemax", {"length": 6, "generations": 9, "stop_stalled": 2}, "diversity", "entropy"),
        ("five-peaks", {"generations": 9, "population": 20}, "peaks", "peaks"),
        ("peaks", {"generations": 4}, "peaks", "peaks"),
        ("onemax", {"generations": 9, "target": 20}, "best", "best_ever"),
    ],
)
def test_a_measure_is_that_of_each_whole_run_made_alone(preset, chosen, measure, column):
    report = gadesk.compare(preset, seeds=3, seed=5, measure=measure, **chosen)
    whole = chosen | {"keep_going": True, "stop_stalled": None}
    curves = [gadesk.solve(preset, seed=seed, **whole).statistics[column] for seed in (5, 6, 7)]
    expected = [curve.mean() if measure == "mean" else curve[-1] for curve in curves]
    assert report.measured(0) == pytest.approx(expected)
    assert measured(report) == [pytest.approx(np.median(expected))]


def test_a_peak_is_held_only_by_someone_near_its_top():
    def held(*places):
        founders = [f"{round(x * (2**30 - 1)):030b}" for x in places]
        run = gadesk.solve("five-peaks", founders=founders, population=len(places), generations=0)
        return run.statistics["peaks"].tolist()

    assert held(0.1, 0.101, 0.7, 0.52, 1) == [2] and held(0.1, 0.3, 0.5, 0.7, 0.9) == [5]


def test_less_is_better_for_a_mean_cost_but_not_for_diversity():
    choices = {"selection": ["tournament", "random"]}
    few = {"seeds": 10, "seed": 1, "generations": 20, "population": 20}
    assert gadesk.compare("salesman", choices, measure="mean", **few).duels.beats(0, 1)
    assert gadesk.compare("salesman", choices, measure="diversity", **few).duels.beats(1, 0)


def test_a_plain_search_is_judged_by_its_time_or_else_its_best():
    solved = gadesk.compare("blackbox", seeds=9, seed=1)
    assert solved.measure == "solved"
    assert measured(solved) == [solved.rows[0]["median_evaluations_to_solve"]]
    best = gadesk.compare("blackbox", seeds=9, seed=1, generations=2)
    assert (best.measure, measured(best)) == ("best", [best.rows[0]["median"]])
    raced = gadesk.compare("five-peaks", seeds=2, generations=2, baselines=["random-search"])
    assert raced.measure == "best"


def test_runs_are_made_again_only_for_a_measure_that_they_did_not_record():
    results = gadesk.compare("blackbox", ELITES, seeds=9, seed=1).results
    assert Report.of(results.judged_by("best")).measure == "best"
    assert results.judged_by("mean") is None
    stopped_early = gadesk.compare("blackbox", ELITES, seeds=9, seed=1, target=25).results
    assert stopped_early.judged_by("best") is None
    means = gadesk.compare("moths", {"population": [6, 12]}, seeds=2, generations=5).results
    assert means.holding(Clock.GENERATIONS) is None


def test_a_measure_is_saved_with_its_comparison(tmp_path):
    report = gadesk.compare("moths", {"population": [6, 9]}, seeds=7, seed=1, generations=12)
    again = Report.of(open_run(report.save(tmp_path / "moths")).results)
    assert (again.conclusion, again.tables()) == (report.conclusion, report.tables())
    assert np.array_equal(again.curves[1].values, report.curves[1].values)


def test_the_command_line_names_the_measure_and_gives_it_for_each_run():
    words = "compare five-peaks --vary sharing=0,0.1 --seed 1 --seeds 3 --generations 5"
    found = json.loads(cli(*words.split(), "--json", "--measure", "Diversity").stdout)
    assert found["measure"] == "diversity" and 0.5 < found["arms"][0]["runs"][0]["measured"] < 1
    heading, first, *_ = cli(*words.split(), "--csv").stdout.splitlines()
    assert heading.endswith(",peaks") and first.split(",")[-1] in "345"


def test_was_that_luck_keeps_a_change_of_environment_in_every_arm():
    session = Session(load_setup("moths").changed({"seed": 1, "generations": 9}))
    moved(session, cursor.generation_forward, 2)
    session.what_if({"soot": 1})
    assert arms_on_screen(session.run) == []
    moved(session, cursor.generation_forward, 2)
    session.change({"mutation_rate": 0})
    arms = Experiment.of(arms_on_screen(session.run), 2).arms
    assert [arm.label for arm in arms] == ["mutation rate 1%", "mutation rate 0% from generation 4"]
    assert [arm.last_change for arm in arms] == [2, 2]


def test_a_simple_search_on_a_problem_about_its_population_says_what_is_left_out():
    report = gadesk.compare("moths", seeds=9, seed=1, generations=20, baselines=["random-search"])
    assert report.measure == "best" and "as fast" not in str(report.conclusion)
    assert "This problem is about mean fitness" in report.conclusion.support


@pytest.mark.parametrize(
    ("name", "headline"),
    [
        ("moths-compared", "These runs cannot be compared fairly."),
        ("five-peaks", "This problem is about peaks held, which these runs did not record."),
    ],
)
def test_a_saved_comparison_that_would_mislead_asks_to_be_made_again(name, headline):
    results = open_run(Path(__file__).parents[1] / f"released/format-2/{name}.gadesk").results
    conclusion = Report.of(results).conclusion
    assert conclusion.headline == headline and "Compare again" in conclusion.support


def test_the_means_of_different_problems_are_not_ranked():
    report = gadesk.compare("moths", {"predation": ["0.1%", "90%"]}, seeds=9, generations=5)
    assert report.conclusion.headline.endswith("cannot be ranked.")
    assert measured(report)[0] > 0.999


def test_an_infinite_score_is_left_out_of_a_mean_as_an_undefined_one_is():
    def means(forbidden):
        genome = gadesk.Reals([(-5, 5)])
        problem = gadesk.Problem(genome, lambda x: x @ x if x[0] > -4 else forbidden, minimise=True)
        return measured(gadesk.compare(problem, seeds=2, seed=1, generations=2, measure="mean"))

    assert means(np.inf) == means(np.nan) and 0 < means(np.inf)[0] < 25


def test_several_runs_are_summed_up_by_the_problems_own_measure():
    printed = cli("run", "five-peaks", "--sharing", 0.1, "--seed", 1, "--runs", 3).stdout
    assert "\nPeaks held        5" in printed and "best of all" not in printed
