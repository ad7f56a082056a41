"""Formulas over n variables, and the standard functions."""

import math

import numpy as np
import pytest

import gadesk
from gadesk.files.exports.setup_text import as_command, as_toml
from gadesk.files.setups import load_setup
from gadesk.formulas.arithmetic import Arithmetic
from tests.helpers import run_json, typed


def setup(formula, **options):
    return load_setup("formula").changed({"formula": formula, **options})


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("Sphere", 14),
        ("RASTRIGIN", 14),
        ("ackley", 20 - 20 * math.exp(-0.2 * math.sqrt(14 / 3))),
        ("rosenbrock", 201),
        ("prod(cos(x_i/sqrt(i)))", math.cos(1) * math.cos(2**0.5) * math.cos(3**0.5)),
        ("sum(x1 x[n + 1 - i]^i) + x_n", 3 + 4 + 1 + 3),
        ("x1 + x2 + x3 + sum(2, i = 0..n)", 14),
    ],
)
def test_values_at_1_2_3(formula, value):
    problem = setup(formula, dimensions=3).problem
    assert problem.evaluate(np.array([[1.0, 2, 3]])) == pytest.approx([value])


@pytest.mark.parametrize(
    ("name", "reach", "best"),
    [("sphere", 5.12, 0), ("rastrigin", 5.12, 0), ("ackley", 32.768, 0), ("rosenbrock", 2.048, 1)],
)
def test_a_standard_function_brings_its_range_aim_and_optimum(name, reach, best):
    problem = setup(name, dimensions=2_000).problem
    assert problem.bounds.tolist() == [[-reach, reach]] * 2_000
    assert problem.minimise and problem.optimum == 0
    assert problem.evaluate(np.full((1, 2_000), float(best))) == pytest.approx([0], abs=1e-12)
    near = gadesk.solve("formula", formula=name, seed=1, generations=999, tolerance=0.01)
    assert near.stopped == "target"


@pytest.mark.parametrize(
    ("own", "optimum"),
    [
        ({"ranges": "-1..2"}, 0),
        ({"ranges": "0..2; x2 = 0..0.5"}, None),
        ({"aim": "maximise"}, None),
    ],
)
def test_a_users_own_range_or_aim_stays_and_can_be_repeated(tmp_path, own, optimum):
    chosen = setup("x", seed=1, generations=0, **own).changed({"formula": "rosenbrock"})
    assert chosen.problem.optimum == optimum and own.items() <= chosen.values.items()
    (tmp_path / "own.toml").write_text(as_toml(chosen), "utf-8")
    best = next(gadesk.evolve("formula", **chosen.values)).best_ever.value
    for source in ([tmp_path / "own.toml"], typed(as_command(chosen))[2:]):
        assert run_json(*source)[0]["best"]["value"] == best


@pytest.mark.parametrize("dimensions", [1, 3, 200])
def test_a_rows_value_does_not_depend_on_the_others(dimensions):
    function = Arithmetic("sum(|x_i|^(i+y) sin x_i) + prod(1 + x_i/n)", dimensions)
    points = np.random.default_rng(1).uniform(-2, 2, (700, dimensions + 1))
    points[::2, -1] = 1  # numpy has a short cut for squares.
    together = function(points)
    assert together.tobytes() == function(np.asfortranarray(points)).tobytes()
    assert together[::7].tolist() == [function(row[None])[0] for row in points[::7]]


def test_dimensions_applies_only_to_a_formula_with_an_n():
    assert setup("sum(x_i)").applies("dimensions")
    for formula, variables in (("n + x1", ["n", "x1"]), ("sum(x_i, i = 0..1)", ["x0", "x1"])):
        chosen = setup(formula, dimensions=9)
        assert not chosen.applies("dimensions") and chosen.problem.variables == variables


def test_dimensions_that_nobody_chose_rise_to_suit_the_formula():
    assert setup("sum(x_i x_{i+3})").values["dimensions"] == 4
    with pytest.raises(gadesk.InputError, match="more dimensions"):
        setup("rosenbrock", dimensions=1)


@pytest.mark.parametrize("options", [{"encoding": "gray"}, {"formula": "sum(x_i y_i)"}])
def test_too_many_genes_are_refused(options):
    with pytest.raises(gadesk.InputError, match=r"variables.*2,000"):
        setup("sphere", dimensions=1_001).changed(options)
