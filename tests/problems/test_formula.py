import itertools
import math
import random

import numpy as np
import pytest

import gadesk
from gadesk.files.setups import load_setup
from gadesk.formulas.arithmetic import Arithmetic
from tests.helpers import cli, run_json


def problem(**options):
    return load_setup("formula").changed(options).problem


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("x*sin(10*x) + 1", 3 * math.sin(30) + 1),
        ("x^2 + 1", 10),
        ("2*x^2", 18),
        ("-x^2", -9),
        ("2^x^2", 512),
        ("f(X) = X² − 2×X", 3),
        ("y = max(x, pi) + 1e-1 + log10(100)", math.pi + 2.1),
        ("1/(x - 3)", math.nan),
        ("sqrt(-x)", math.nan),
        ("x + 9^9^9^9", math.nan),
    ],
)
def test_formulas_mean_what_learners_mean(text, value):
    assert Arithmetic(text)(np.array([[3.0]]))[0] == pytest.approx(value, nan_ok=True)


def test_no_typing_gives_anything_but_values_or_a_refusal():
    stream, read = random.Random(1), 0
    pieces = [
        *"xxxyin19+-*/^().,= e%|_[]{}²₁√Σπ",
        "sin",
        "min(",
        "sum(",
        "x_i",
        "..",
        "\0",
        "1e999",
    ]
    for _ in range(4_000):
        try:
            formula = problem(formula="".join(stream.choices(pieces, k=stream.randrange(1, 7))))
        except gadesk.InputError:
            continue
        read += formula.evaluate(np.ones((2, formula.genome.length))).shape == (2,)
    assert read > 100


@pytest.mark.parametrize(
    "text",
    ["-" * 299 + "x", "(" * 149 + "x" + ")" * 149, "x" + "+x" * 149, "x" + "^x" * 149, "x" * 300],
    ids=range(5),
)
def test_the_longest_formulas_are_worked_out(text):
    assert abs(problem(formula=text).evaluate(np.ones((1, 1)))[0]) in (1, 150)


@pytest.mark.parametrize(
    "text", ["√" * 299 + "x", "|" * 149 + "x" + "|" * 149, "x" * 301], ids=range(3)
)
def test_longer_and_deeper_ones_are_refused(text):
    with pytest.raises(gadesk.InputError):
        problem(formula=text)


@pytest.mark.parametrize(
    "ranges",
    [
        "x = -1..2.5; y = 0..5",
        "Y: 0 to 5, x: −1 to 2,5",
        "y=0..5; -1..2.5",
        "y=0..5 -1..2.5",
        "x=-1..2,5y=0..5",
        "x in [-1, 2.5], y ∈ [0,5]",
        "x∈[-1; 2,5] y∈(0, √25)",
        "-1 <= x <= 5/2 and 5 ≥ y ≥ 0",
        "[-1, 2,5]\n0 < y, z < 5",
        "x from cos(pi) to 2.5; y, z = 0..5",
        {"x": [-1, 2.5], "y": [0, 5]},
        {"x": [-1, "5/2"], "y": [0, 5]},
    ],
)
def test_ranges_as_people_type_them(ranges):
    assert problem(formula="y*x", ranges=ranges).bounds.tolist() == [[-1, 2.5], [0, 5]]


@pytest.mark.parametrize("ranges", ["-pi..pi", "[−π, π]²", "±pi", "-π to π", "x_i in [-pi, pi]"])
def test_one_range_serves_every_variable(ranges):
    assert problem(formula="x1 x2", ranges=ranges).bounds.tolist() == [[-math.pi, math.pi]] * 2


def test_a_range_for_x_outranks_the_unnamed_one_only_where_there_is_an_x_i():
    ranges = "x = 0..1; x₂ = 2..3; 4..5"
    assert problem(formula="sum(x_i) + y", ranges=ranges).bounds[:, 0].tolist() == [0, 2, 4]
    assert problem(formula="x1 + x2 + y", ranges=ranges).bounds[:, 0].tolist() == [4, 2, 4]


@pytest.mark.parametrize(
    "ranges",
    ["x = 0..1", "2..1", "0..1; 2..3", "0 1", "0..1e99", "0..x", "[0,5,2]", "[0, 1", "x > 0", ";"],
)
def test_bad_ranges_are_refused(ranges):
    with pytest.raises(gadesk.InputError, match=r"^ranges"):
        problem(formula="x*y", ranges=ranges)


def test_the_heading_of_a_run_shows_how_it_was_read():
    flags = "--formula", "2a + Σxᵢ", "--ranges", "a = 0..1; ±2", "--dimensions", 9
    assert cli("run", "formula", *flags, "--generations", 0).stdout.splitlines()[1:3] == [
        "formula: Read as 2 × a + sum(x[i], i = 1..9), with n = 9",
        "ranges: a in [0, 1]; x1 … x9 in [−2, 2]",
    ]


def test_gray_neighbours_differ_in_one_bit_and_both_ends_are_reached():
    patterns = np.array(list(itertools.product((0, 1), repeat=4)), np.uint8)
    places = problem(encoding="gray", bits=4, ranges="0..15").numbers(patterns)[:, 0]
    assert sorted(places) == pytest.approx(range(16))
    assert (np.diff(patterns[np.argsort(places)], axis=0) != 0).sum(axis=1).tolist() == [1] * 15


@pytest.mark.parametrize("encoding", ["reals", "binary", "gray"])
def test_a_formula_in_a_set_up_file_is_solved_where_it_is_defined(tmp_path, encoding):
    lines = ['problem = "formula"', 'formula = "sqrt(x) + (y - 1)^2"', 'aim = "minimize"']
    lines += ["ranges = {x = [-4, 4], y = [0, 3]}", f'encoding = "{encoding}"', "seed = 1"]
    (tmp_path / "bowl.toml").write_text("\n".join(lines))
    (run,) = run_json(tmp_path / "bowl.toml")
    assert run["generations"][0]["undefined"] > 0
    assert run["best"]["solution"] == pytest.approx([0, 1], abs=0.06)


def test_a_square_is_exactly_the_product():
    genes = np.random.default_rng(1).uniform(-1, 1, (2_000, 1))
    squares, products = (problem(formula=text).evaluate(genes) for text in ("x^2", "x*x"))
    assert squares.tolist() == products.tolist()
