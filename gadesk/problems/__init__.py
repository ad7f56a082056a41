"""The built-in problems, under the names that set-up files use."""

from gadesk.engine.problem import Problem
from gadesk.problems.blackbox import BlackBox
from gadesk.problems.onemax import OneMax

PROBLEMS: dict[str, type[Problem]] = {
    "blackbox": BlackBox,
    "onemax": OneMax,
}
