"""How typed formulas are read."""

import random

import numpy as np
import pytest

import gadesk
from gadesk.formulas.arithmetic import Arithmetic

READINGS = {
    "2x": "2 × x",
    "100(x1^2 - x2)^2": "100 × (x1^2 − x2)^2",
    "(x-1)(x+2)": "(x − 1) × (x + 2)",
    "x sin(10 pi x)": "x × sin(10 × pi × x)",
    "Y = 10COS(2πX)": "10 × cos(2 × pi × x)",
    "f(x₁, x₂) = x₁x_2 ÷ x[3]": "(x1 × x2) / x3",
    "ax^2 + bxy": "a × x^2 + b × x × y",
    "xsinx + xlog2(x)": "x × sin(x) + x × log2(x)",
    "sin 2x cos x": "sin(2 × x) × cos(x)",
    "sin 2(x+1)": "sin(2 × (x + 1))",
    "sin x (1+x)": "sin(x) × (1 + x)",
    "sin x/x": "sin(x) / x",
    "sin x^2 + sin(x)^2": "sin(x^2) + (sin(x))^2",
    "sin^2 x + cos²x + tan⁻¹x": "(sin(x))^2 + (cos(x))^2 + atan(x)",
    "log x + log₂x + log_3 x": "ln(x) + log2(x) + ln(x) / ln(3)",
    "|x|+|y|": "abs(x) + abs(y)",
    "|x|-2|y|": "abs(x) − 2 × abs(y)",
    "|x+2|y|-1|": "abs(x + 2 × abs(y) − 1)",
    "||x|-1||y|": "abs(abs(x) − 1) × abs(y)",
    "ln|x|": "ln(abs(x))",
    "√2x + √x² + √(x+1)": "sqrt(2) × x + sqrt(x^2) + sqrt(x + 1)",
    "x²³ + x⁻¹": "x^23 + x^(−1)",
    "1/2 x^2y": "(1 / 2) × x^2 × y",
    "2e-3x + 2e5 + 2e - x": "0.002 × x + 200000 + 2 × e − x",
    "xe^-x^2": "x × e^(−(x^2))",
    "n + i": "n + i",
    "Σ xᵢ² + 1": "sum(x[i]^2, i = 1..4) + 1",
    "Σ(xi - 1)^2": "sum((x[i] − 1)^2, i = 1..4)",
    "sum(x_i - 1)^2": "(sum(x[i] − 1, i = 1..4))^2",
    "1/nΣ[x_j + 1]": "(1 / n) × sum(x[j] + 1, j = 1..4)",
    "Σx_i / Πx_i": "sum(x[i], i = 1..4) / prod(x[i], i = 1..4)",
    "sum(x_{i+1} - x[i-1])": "sum(x[i + 1] − x[i − 1], i = 2..3)",
    "Σᵢ₌₂ⁿ⁻¹ ixᵢ": "sum(i × x[i], i = 2..3)",
    "sum_{n=1}^9 sin(nx)/n": "sum(sin(n × x) / n, n = 1..9)",
}
REFUSALS = {
    "1/2x": r"\(1/2\)x or 1/\(2x\)",
    "e^2x": r"e\^\(2x\)",
    "sin 2*x": "what the function takes",
    "sin x y": "what the function takes",
    "log2x": "log2 is unclear",
    "atan2(y, x)": "atan2 is unclear",
    "x(1)^2": "x_1",
    "f(x) + 1": "not a function",
    "(x+1)2": r"\* or \^",
    "width": "one letter",
    "cost": "one letter",
    "rastrigen": "Did you mean rastrigin",
    "sphere + 1": "whole formula",
    "sin(x": "brackets",
    "|x": "bars",
    "x +": "unfinished",
    "0,5x": "with a point",
    "x^2 = 4": "one side",
    "3 + 4": "needs a variable",
    "x # 2": "not allowed here",
    "open(x)": "open is unknown",
    "x.real": "Use only",
    "'a'*x": "Use only",
    "sum(x^2)": r"sum\(x_i\^2\)",
    "Σ x_i^2 - cos x_i": "outside any sum",
    "sum(x_i) + i": "outside its sum",
    "sum(x_i) + x": "needs a subscript",
    "10d + sum(x_i)": "Write n",
    "sum(x_i+1 - x_i^2)": r"x_\{i\+1\}",
    "Σ_{i=1}^n-1 x_i": "Write limits",
    "sum(x[i], i = 0..n-1)": "Count from x1",
    "sum(x[i+1], i = 1..n)": "there is no x5",
    "sum(x[i/2])": "whole number",
    "sum(x[i+4])": "no terms",
    "sum(x^i, i = 1..1e6)": "at most 2,000",
    "sum(x_i sum(x_j))": "inside another",
}


@pytest.mark.parametrize("text", READINGS)
def test_how_it_is_read(text):
    assert Arithmetic(text, 4).reading == READINGS[text]


@pytest.mark.parametrize("text", REFUSALS)
def test_what_is_unclear_or_no_arithmetic_is_refused_with_advice(text):
    with pytest.raises(gadesk.InputError, match=REFUSALS[text]):
        Arithmetic(text, 4)


def made_up(stream, leaves, forms, depth=3):
    if not depth:
        return stream.choice(leaves)
    parts = (made_up(stream, leaves, forms, stream.randrange(depth)) for _ in range(2))
    return stream.choice(forms).format(*parts)


WRITTEN_OUT = ["{}+{}", "{} - {}", "{}*{}", "{}/{}", "{}%{}", "{}**{}", "-{}", "({})", "sin({})"]
POINTS = np.random.default_rng(1).uniform(-1, 3, (20, 5))


def test_written_out_operators_give_exactly_what_python_does():
    stream, (x, y) = random.Random(1), POINTS.T[:2]
    for _ in range(300):
        text = f"x*y + {made_up(stream, ['x', 'y', '(x+1e-3)', '(7.*y)'], WRITTEN_OUT, 4)}"
        with np.errstate(all="ignore"):
            expected = eval(text, {"x": x, "y": y, "sin": np.sin})
        expected[~np.isfinite(expected)] = np.nan
        np.testing.assert_array_equal(Arithmetic(text)(POINTS[:, :2]), expected, text)


def test_the_reading_is_the_same_function():
    stream, read = random.Random(2), 0
    leaves = ["y", "2y", "π", "0.1", "x₁", "Σxᵢ²", "prod(x[i+1]/i)"]
    forms = [*WRITTEN_OUT, "{} {}", "{}({})", "|{}|", "√{}", "cos {}", "{}²", "max({}, {})"]
    for _ in range(400):
        try:
            typed = Arithmetic(f"n + Σx_i + {made_up(stream, leaves, forms)}", 4)
        except gadesk.InputError:
            continue
        again, points = Arithmetic(typed.reading, 4), POINTS[:, : len(typed.variables)]
        assert (again.reading, again.variables) == (typed.reading, typed.variables)
        np.testing.assert_array_equal(again(points), typed(points))
        read += 1
    assert read > 300
