"""Results and reports in scripts and notebooks."""

import os
import pickle
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

import nbclient
import nbformat
import numpy as np
import pytest

import gadesk
from gadesk import api
from gadesk.files.resources import resource
from gadesk.files.saved_runs.opening import open_run
from tests.helpers import cli

ONES = gadesk.Problem(gadesk.Bits(8), lambda bits: sum(bits))


def test_results_are_equal_short_and_repeat_from_their_settings():
    result = gadesk.solve(
        ONES, founders=["10000000"], mutation=lambda genes: genes[::-1], generations=3
    )
    assert (
        gadesk.solve(ONES, **result.settings) == result != gadesk.solve(ONES, seed=result.seed + 1)
    )
    assert result != 8 and len({result, result}) == 1 and gadesk.__version__ == version("gadesk")
    assert len(repr(gadesk.solve("salesman", length=500, generations=0))) < 200
    copied = pickle.loads(pickle.dumps(result))
    assert copied == result and copied.statistics.keys() == result.statistics.keys()


@pytest.mark.parametrize("preset", ["blackbox", "moths", "formula", "knapsack"])
def test_each_of_many_results_has_its_own_runs_statistics(preset):
    for result in gadesk.solve_many(preset, 3, seed=1, generations=6):
        generations = list(gadesk.evolve(preset, **result.settings))
        assert result.statistics["generation"].tolist() == [each.number for each in generations]
        assert result.statistics["mean"] == pytest.approx(
            [each.values.mean() for each in generations]
        )
        assert result.statistics["best_ever"][-1] == result.value


def test_ancestry_can_be_asked_of_a_result():
    result, past = gadesk.solve("blackbox", seed=1), gadesk.history("blackbox", seed=1)
    assert (gadesk.trace(result).carriers == gadesk.trace(past).carriers).all()
    assert gadesk.history(result, 2).last == 2


def test_statistics_and_saving_never_call_the_function_again(tmp_path):
    calls = []
    problem = gadesk.Problem(gadesk.Bits(8), lambda bits: calls.append(0) or time.perf_counter())
    result = gadesk.solve(problem, population=4, generations=3)
    made, path = len(calls), result.save(tmp_path / "notes.txt")
    assert (
        path.name == "notes.txt.gadesk"
        and len(result.statistics["best"]) == 4
        and len(calls) == made
    )
    assert "cannot continue" in cli("run", path, "--generations", 9, "--trust-code").stderr


def test_a_run_that_is_too_long_to_keep_is_bred_again_or_refused(monkeypatch):
    monkeypatch.setattr(api, "KEPT_BYTES", 1)
    assert len(gadesk.solve(ONES, generations=3).statistics["best"]) == 4
    clock = gadesk.Problem(gadesk.Bits(8), lambda bits: time.perf_counter())
    with pytest.raises(gadesk.InputError, match="does not repeat"):
        gadesk.solve(clock, generations=3).save("never")


def test_a_reports_rows_are_the_numbers_of_its_runs(tmp_path):
    report = gadesk.compare(ONES, {"elites": [0, 1]}, seeds=5, seed=1, population=4, generations=2)
    for row in report.rows:
        bests = [run["best"] for run in report.runs if run["arm"] == row["arm"]]
        expected = [np.mean(bests), np.std(bests, ddof=1), np.median(bests), max(bests), min(bests)]
        assert [
            row[name] for name in ("mean", "standard_deviation", "median", "best", "worst")
        ] == pytest.approx(expected)
    assert len(open_run(report.save(tmp_path / "report")).results.by_seed) == 5


@pytest.mark.parametrize("fitness", [len, lambda text: float("nan"), lambda text: float("inf")])
def test_what_a_notebook_shows_is_well_formed_and_keeps_text_as_text(fitness):
    problem = gadesk.Problem(gadesk.Symbols("<&", 5), fitness)
    result, report = (
        gadesk.solve(problem, generations=2),
        gadesk.compare(problem, seeds=2, generations=2),
    )
    assert result.solution in "".join(ElementTree.fromstring(result._repr_html_()).itertext())
    assert ElementTree.fromstring(report._repr_html_()).find("table") is not None


def test_data_may_be_an_array_or_named_columns():
    square = np.array([[0, 0], [0, 3], [4, 3], [4, 0]])
    assert gadesk.solve("salesman", data=square, seed=1, generations=3).value == 14
    items = {"value": [6, 5, 5], "weight": [4, 3, 3]}
    assert gadesk.solve("knapsack", data=items, capacity=6, seed=1).value == 10
    with pytest.raises(gadesk.InputError, match="columns"):
        gadesk.solve("knapsack", data=[[6, 4], [5, 3]], capacity=6)


@pytest.mark.parametrize("fitness", [lambda x: (x[0],), lambda x: x**1, lambda x: [x[0]]])
def test_one_number_may_come_in_a_container(fitness):
    problem = gadesk.Problem(gadesk.Integers([(0, 3)]), fitness)
    column = gadesk.Problem(gadesk.Integers([(0, 3)]), lambda rows: rows, whole_population=True)
    assert (
        gadesk.solve(problem, generations=0).value == gadesk.solve(column, generations=0).value == 3
    )


MISTAKES = {
    "gadesk.Problem(bits, sum, minimize=True)": "Did you mean minimise",
    "gadesk.Problem(bits, sum, maximize=True)": "maximises by default",
    "gadesk.Problem(bits, sum, population=3)": "is a setting",
    "gadesk.Problem(bits, 3)": "must be a function",
    "gadesk.Problem(sum, bits)": "genome must be",
    "gadesk.Problem(gadesk.Bits, sum)": "genome must be",
    "gadesk.Problem(bits, sum, patience='long')": "patience",
    "gadesk.Bits('8')": "1 to 2,000 genes",
    "gadesk.Symbols(5, 'abc')": "genes",
    "gadesk.Symbols(5, 3)": "symbol",
    "gadesk.Reals(3)": "Bounds",
    "gadesk.Reals((0, 1))": "Bounds",
    "gadesk.Reals([(0, 1)], decimals='2')": "decimals",
    "gadesk.Integers([(3, 1)])": "between its low and high",
    "gadesk.Permutation(2.5)": "genes",
    "gadesk.solve(ones, minimize=True)": "minimise=True",
    "gadesk.solve(ones, population=[1, 2])": "population must be",
    "gadesk.solve(ones, population=len)": "cannot be a function",
    "gadesk.solve(ones, crossover=lambda a: a)": "too few arguments",
    "gadesk.solve(ones, crossover=3)": "crossover must be",
    "gadesk.solve(ones, improve=3)": "must be a function",
    "gadesk.solve(ones, founders='11111111')": "list of individuals",
    "gadesk.solve(ones, founders=[[1, 1]])": "Initial individual 1 has 2 bits",
    "gadesk.solve(ones, founders=['1' * 8] * 3, population=2)": "population is only 2",
    "gadesk.solve(ones, data=[[1, 2]])": "no setting",
    "gadesk.solve('salesman', data=3)": "data must be",
    "gadesk.solve(sum)": "Give a gadesk.Problem",
    "gadesk.solve(gadesk.Problem(bits, lambda: 1))": "takes one argument",
    "gadesk.solve(gadesk.Problem(bits, lambda x: x))": "one number",
    "gadesk.solve_many(ones, '3')": "whole number",
    "gadesk.compare(ones, ['elites'])": "vary must be a dict",
    "gadesk.compare(ones, seeds=2.5)": "whole number",
    "gadesk.compare(ones, {'elites': []})": "combinations",
    "gadesk.compare(ones, {3: [1]})": "no setting",
    "gadesk.compare(ones, executor=4)": "concurrent.futures",
    "gadesk.compare(gadesk.Problem(bits, lambda b, g=(x for x in []): 0), executor=Pool(1))": "def",
    "gadesk.history(ones, 'last')": "whole number",
    "gadesk.trace(ones)": "gadesk.history",
    "gadesk.odds(3)": "gadesk.history",
    "gadesk.solve(ones, generations=0).save(3)": "name of a file",
    "gadesk.solve(ones, generations=0).save('no/such/folder/run')": "no folder",
    "gadesk.show(3)": "Give a gadesk.Problem",
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_answered_in_words(mistake):
    names = {"gadesk": gadesk, "bits": gadesk.Bits(8), "ones": ONES, "Pool": ProcessPoolExecutor}
    with pytest.raises(gadesk.InputError, match=MISTAKES[mistake]):
        eval(mistake, names)


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere there is always a desktop.")
def test_show_says_why_no_window_can_open(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(gadesk.InputError, match="no display"):
        gadesk.show(gadesk.solve(ONES, generations=1))


def test_show_hands_the_run_to_a_window_and_returns(monkeypatch, tmp_path):
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    gadesk.show(gadesk.solve(ONES, generations=1))
    window = api.documents._windows.pop()
    try:
        with pytest.raises(subprocess.TimeoutExpired):
            window.wait(1.5)
    finally:
        window.kill()
        window.wait()


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::RuntimeWarning")
def test_the_example_notebook_runs_in_a_real_kernel(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setenv(
        "PATH", os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    )
    notebook = nbformat.read(resource("examples") / "lab.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=120).execute(cwd=str(tmp_path))
    shown = [
        out.data.get("text/html", "")
        for cell in notebook.cells
        for out in cell.get("outputs", [])
        if "data" in out
    ]
    assert sum("<svg" in each for each in shown) == 2 and any("<table" in each for each in shown)
    assert open_run(tmp_path / "shifts.gadesk").run.setup.problem.name == "python-with-picture"
