"""Stopping at a number of evaluations, or at a target."""

import pytest

import gadesk
from tests.helpers import cli, run_json


@pytest.mark.parametrize(("limit", "used"), [(100, 100), (199, 100), (200, 200), (9_050, 9_000)])
def test_a_run_stops_before_it_would_pass_its_evaluations(limit, used):
    calls = []
    problem = gadesk.Problem(gadesk.Bits(30), lambda bits: calls.append(0) or sum(bits))
    *_, last = gadesk.evolve(problem, evaluations=limit, seed=1)
    checks_for_noise = 3 if used == 100 else 0  # Only where no score has been seen to repeat.
    assert (last.evaluations, len(calls)) == (used, used + checks_for_noise)
    assert gadesk.solve(problem, evaluations=limit, seed=1).stopped == "evaluations"


def test_both_limits_hold_if_both_are_given(tmp_path):
    (tmp_path / "s.toml").write_text('problem="salesman"\nevaluations=60.000\nseed=1')
    assert run_json(tmp_path / "s.toml")[0]["evaluations"] == 60_000
    (run,) = run_json("salesman", "--evaluations", 9_000, "--generations", 3)
    assert (run["stopped"], run["evaluations"]) == ("generations", 400)


def test_too_few_evaluations_for_the_founders_are_refused():
    result = cli("run", "blackbox", "--evaluations", 2_000, "--preliminary-runs", 1)
    assert result.exit_code == 2 and "at least the 2,700" in result.stderr


def test_a_saved_run_goes_on_to_a_larger_number_of_evaluations(tmp_path):
    flags = "salesman", "--seed", 1, "--evaluations"
    run_json(*flags, 300, "--save", tmp_path / "a.gadesk")
    assert run_json(tmp_path / "a.gadesk", "--evaluations", 700) == run_json(*flags, 700)


@pytest.mark.parametrize(("preset", "target"), [("salesman", 600), ("blackbox", 28)])
def test_a_target_counts_as_solved_on_any_problem(preset, target):
    (run,) = run_json(preset, "--seed", 1, "--target", target)
    reached = [(each["best"] - target) * (1 if target == 28 else -1) for each in run["generations"]]
    assert run["stopped"] == "target" and reached[-1] >= 0 > max(reached[:-1])
    assert "The target was reached" in cli("run", preset, "--seed", 1, "--target", target).stdout
    assert gadesk.compare(preset, {}, 3, seed=1, target=target).tallies[0].solved == 3


def test_a_target_that_a_value_cannot_hold_is_refused():
    assert "too many digits" in cli("run", "onemax", "--target", 2**64 - 1).stderr
