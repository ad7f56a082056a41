"""gadesk: genetic algorithms, one decision at a time. Importing it loads no Qt."""

from gadesk.api import Result, compare, evolve, solve, solve_many
from gadesk.engine.decoding import decimal_number, number_between, whole_number
from gadesk.engine.errors import InputError
from gadesk.engine.explain import Birth
from gadesk.engine.generation import Generation
from gadesk.engine.genomes import Bits, Permutation, Reals, Symbols
from gadesk.problems.custom import CustomProblem as Problem

__all__ = [
    "Birth",
    "Bits",
    "Generation",
    "InputError",
    "Permutation",
    "Problem",
    "Reals",
    "Result",
    "Symbols",
    "compare",
    "decimal_number",
    "evolve",
    "number_between",
    "solve",
    "solve_many",
    "whole_number",
]
