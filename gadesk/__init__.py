"""gadesk: genetic algorithms, one decision at a time. Importing it loads no Qt."""

from gadesk.api import Result, compare, evolve, history, odds, rebreed, solve, solve_many
from gadesk.engine.decoding import decimal_number, number_between, whole_number
from gadesk.engine.errors import InputError
from gadesk.engine.explain import Birth, Source
from gadesk.engine.generation import Generation
from gadesk.engine.genomes import Bits, Permutation, Reals, Symbols
from gadesk.lab.ancestry import family_tree, founder_shares, trace
from gadesk.lab.gene_pool import gene_pool
from gadesk.lab.schemata import follow_schema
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
    "Source",
    "Symbols",
    "compare",
    "decimal_number",
    "evolve",
    "family_tree",
    "follow_schema",
    "founder_shares",
    "gene_pool",
    "history",
    "number_between",
    "odds",
    "rebreed",
    "solve",
    "solve_many",
    "trace",
    "whole_number",
]
