"""Commands that could quietly give another result, or replace a file, and must not."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest

import gadesk
from tests.helpers import cli, python_problem, run_json

TOWNS = "name,x,y\nKöln,0,0\nŁódź,3,0\nZürich,3,4\nGraz,0,4"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "towns.csv").write_text(TOWNS, "utf-8")
    return tmp_path


@pytest.fixture
def changed():
    """A saved run that lost its scaling and elitism at generation 3."""
    cli("run", "blackbox", "--seed", 1, "--generations", 3, "--save", "a.gadesk")
    flags = "--generations", 10, "--scaling", "none", "--elites", 0
    cli("run", "a.gadesk", *flags, "--save", "a.gadesk")
    return "a.gadesk"


def verdict(words):
    result = cli("compare", *words.split(), "--seed", 1, "--workers", 1, "--json")
    report = json.loads(result.stdout)
    return report["arms"], report["verdicts"][0]


def test_a_constant_added_to_every_score_wins_nothing():
    arms, found = verdict("onemax --scaling none --elites 0 --vary bonus=0,1000 --seeds 30")
    assert arms[found["arms"][0]]["varied"] == {"bonus": 0}
    assert found["clear"] and "gap to its own optimum" in found["text"]


@pytest.mark.parametrize(
    "question", ["formula --vary aim=maximise,minimise", "salesman --vary length=8,9"]
)
def test_different_problems_with_no_optimum_are_not_ranked(question):
    _, found = verdict(f"{question} --seeds 10 --generations 2")
    assert not found["clear"] and "cannot be ranked" in found["text"]


def test_two_encodings_of_one_problem_are_ranked_by_value():
    _, found = verdict("formula --vary encoding=binary,gray --seeds 4 --generations 2")
    assert "median value" in found["text"]


def test_data_is_a_setting_like_any_other(folder):
    (folder / "far.csv").write_text("0,0\n30,0\n30,40\n0,40")
    arms, _ = verdict("salesman --vary data=towns.csv,far.csv --seeds 2 --generations 3")
    assert [arm["runs"][0]["best"] for arm in arms] == [14, 140]
    assert gadesk.solve("salesman", data="towns.csv", generations=3, seed=1).value == 14


def test_a_decimal_comma_among_varied_values_is_asked_about():
    result = cli("compare", "blackbox", "--vary", "mutation-rate=0,01")
    assert result.exit_code == 2 and "semicolons" in result.stderr


def test_one_seed_gives_one_run_of_a_saved_set_up(changed, folder):
    stored, second = run_json(changed, "--runs", 2)
    assert stored == run_json(changed)[0] and stored["changes"]
    assert second == run_json(changed, "--seed", 2)[0]
    assert gadesk.solve(folder / changed).value == stored["best"]["value"]
    bests = [generation.summary.best for generation in gadesk.evolve(changed, seed=2)]
    assert bests == [generation["best"] for generation in second["generations"]]
    arms, _ = verdict(f"{changed} --seeds 2")
    assert arms[1]["runs"][1]["best"] == second["best"]["value"]


def test_a_breeding_flag_holds_all_the_way_through_fresh_runs(changed):
    for run in run_json(changed, "--runs", 2, "--elites", 2):
        assert run["settings"]["elites"] == 2
        assert run["changes"] == [{"generation": 3, "settings": {"scaling": "none"}}]


def test_a_new_run_never_replaces_the_one_it_came_from(changed, folder):
    before = (folder / changed).read_bytes()
    assert cli("run", changed, "--seed", 2, "--save", f"./{changed}").exit_code == 2
    assert (folder / changed).read_bytes() == before


def test_an_export_never_replaces_the_runs_data(folder):
    cli("run", "salesman", "--data", "towns.csv", "--generations", 1, "--save", "towns.gadesk")
    assert cli("export", "towns.gadesk", "towns.csv").exit_code == 2
    assert (folder / "towns.csv").read_text("utf-8") == TOWNS


def test_a_missing_folder_is_refused_before_the_run():
    result = cli("run", "blackbox", "--save", "nowhere/a.gadesk")
    assert result.exit_code == 2 and not result.stdout


def test_a_failed_run_gives_its_seed_and_says_what_was_saved(folder):
    path = python_problem(folder, "calls.append(0); return 1 / (9 - len(calls))")
    first, second = (cli("run", path, "--json", "--save", "p.gadesk") for _ in range(2))
    assert "is saved as" in first.stderr and "exists" in second.stderr
    assert json.loads(first.stdout)["seed"] == run_json("p.gadesk")[0]["seed"]


def test_flags_add_to_a_set_ups_own_way_of_reading_its_data(folder):
    (folder / "fall.csv").write_text("t,x\n0,1\n1,3\n2,9\n3,19")
    (folder / "s.toml").write_text('problem="curve-fit"\ndata="fall.csv"\ncolumns="x,y"')
    for flags in (("--data", "fall.csv"), ("--decimal-mark", "point")):
        (run,) = run_json("s.toml", "--seed", 1, *flags)
        assert run["best"]["solution"] == pytest.approx([1, 0, 2], abs=0.01)


def test_founders_that_no_longer_fit_are_mentioned(folder):
    (folder / "s.toml").write_text('problem="onemax"\nlength=4\nfounders=["0101"]')
    assert "0 of the 1 written initial individuals" in cli("run", "s.toml", "--length", 6).stderr


def test_a_route_is_scored_as_run_prints_it():
    scored = cli("score", "salesman", "--data", "towns.csv", "Köln,Zürich, Łódź,Graz")
    assert scored.stdout == "18\n"
    assert "Graz?" in cli("score", "salesman", "--data", "towns.csv", "Köln,Gratz").stderr


def test_names_survive_a_narrow_output_encoding():
    command = [sys.executable, "-m", "gadesk", "run", "salesman", "--data", "towns.csv"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Łódź" in printed.decode()


def test_the_api_takes_numpy_values_and_lone_ones():
    problem = gadesk.Problem(gadesk.Permutation(np.int64(4)), lambda order: order[0])
    vary = {"mutation_rate": np.linspace(0.1, 0.3, 3), "selection": "rank"}
    report = gadesk.compare(problem, vary, 2, "hill-climber", generations=1)
    assert len(report.tallies) == 4
