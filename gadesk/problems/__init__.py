"""The built-in problems, under the names that set-up files use."""

from gadesk.engine.problem import Problem
from gadesk.problems.binary_ones import BinaryOnes
from gadesk.problems.blackbox import BlackBox
from gadesk.problems.curve_fit import CurveFit
from gadesk.problems.formula import Formula
from gadesk.problems.goldberg import Goldberg
from gadesk.problems.knapsack import Knapsack
from gadesk.problems.onemax import OneMax
from gadesk.problems.peaks import Peaks
from gadesk.problems.phrase import Phrase
from gadesk.problems.python.hosted import HostedProblem
from gadesk.problems.royal_road import RoyalRoad
from gadesk.problems.salesman import Salesman
from gadesk.problems.salesman_line import SalesmanLine
from gadesk.problems.trap import Trap
from gadesk.problems.trig import Trig

PROBLEMS: dict[str, type[Problem]] = {
    "blackbox": BlackBox,
    "onemax": OneMax,
    "goldberg": Goldberg,
    "binary-ones": BinaryOnes,
    "trig": Trig,
    "salesman-line": SalesmanLine,
    "curve-fit": CurveFit,
    "salesman": Salesman,
    "knapsack": Knapsack,
    "phrase": Phrase,
    "peaks": Peaks,
    "royal-road": RoyalRoad,
    "trap": Trap,
    "formula": Formula,
}
# A saved run may also hold a user's own problem. A set-up file cannot ask for one.
SAVEABLE = PROBLEMS | {"python": HostedProblem}


def name_of(problem: Problem) -> str:
    return next(name for name, kind in SAVEABLE.items() if kind is type(problem))
