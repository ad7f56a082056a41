"""The standard test functions. Each has its lowest value, 0, where all its variables are alike."""

from typing import NamedTuple


class StandardFunction(NamedTuple):
    formula: str
    ranges: str
    minimiser: float = 0


STANDARD_FUNCTIONS = {
    "sphere": StandardFunction("sum(x_i^2)", "-5.12..5.12"),
    "rastrigin": StandardFunction("10n + sum(x_i^2 - 10cos(2pi x_i))", "-5.12..5.12"),
    "ackley": StandardFunction(
        "20 - 20exp(-0.2sqrt(sum(x_i^2)/n)) + exp(1) - exp(sum(cos(2pi x_i))/n)", "-32.768..32.768"
    ),
    "rosenbrock": StandardFunction(
        "sum(100(x_{i+1} - x_i^2)^2 + (1 - x_i)^2)", "-2.048..2.048", minimiser=1
    ),
}
