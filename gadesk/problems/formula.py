"""The highest or lowest point of a formula that the user types."""

from contextlib import suppress
from dataclasses import dataclass
from types import MappingProxyType
from typing import Annotated, Any, Self

import numpy as np
from pydantic import field_validator

from gadesk.drawing.geometry import LARGEST_DRAWN, drawable, padded, points
from gadesk.drawing.picture_shapes import RAMP, Line, PictureShape, Relief
from gadesk.drawing.pictured import Backdrop, Layout, Pictured
from gadesk.engine.arrays import Floats, Genes
from gadesk.engine.decoding import from_gray, whole_numbers
from gadesk.engine.errors import InputError
from gadesk.engine.genomes import MOST_GENES, Bits, Genome, Reals
from gadesk.formulas.arithmetic import USUAL_DIMENSIONS, Arithmetic
from gadesk.formulas.benchmark_functions import STANDARD_FUNCTIONS
from gadesk.formulas.parser import LONGEST_FORMULA
from gadesk.formulas.ranges import HOW_TO_RANGE, Ranges, describe_ranges
from gadesk.formulas.subscripts import TooFewDimensionsError
from gadesk.problems.support.bar_chart import bar_chart
from gadesk.settings.data import Data
from gadesk.settings.declared import Declared, Spec
from gadesk.settings.defaults import MOST_GENES_BLENDED

AUTO = "auto"
USUAL_RANGES = "-1..2"
MOST_ASSUMED_DIMENSIONS = 12
FOR_FEW = (
    {"tournament_size": 3},
    {"crossover": "blend", "crossover_rate": 0.5},
    {"mutation": "repeated"},
    {"mutation_rate": 0.6},
)
FOR_MANY = (
    {"tournament_size": 5},
    {"crossover": "uniform", "crossover_rate": 1},
    {"mutation": "per-gene"},
    {"mutation_rate": "1/L"},
)


@dataclass(frozen=True)
class Named:
    label: str
    meaning: str


AIMS = {
    AUTO: Named("Auto", "The lowest value of a standard function, or the highest of a formula."),
    "maximise": Named("Maximise", "Find the highest value."),
    "minimise": Named("Minimise", "Find the lowest value."),
}
ENCODINGS = {
    "reals": Named("Reals", "A gene is a number."),
    "binary": Named("Binary", "Each number is written in bits."),
    "gray": Named("Gray code", "In bits. Neighbouring numbers differ in only one bit."),
}
EXAMPLES = {
    name.capitalize(): {"formula": name, "ranges": AUTO, "aim": AUTO} for name in STANDARD_FUNCTIONS
}


def read_formula(text: str, ranges: Ranges, dimensions: int = USUAL_DIMENSIONS) -> Arithmetic:
    try:
        return Arithmetic(text, dimensions, e_has_range="e" in ranges.named)
    except InputError as error:
        raise type(error)(f"formula: {error}") from None


class Formula(Pictured):
    name = "formula"
    score_name = "value"
    figures = 6
    examples = MappingProxyType({"formula": EXAMPLES})

    # fmt: off
    class Options(Declared):
        formula: Annotated[str, Spec(
            "text", "Formula",
            "Such as 2x sin x + y^2 or sum(x_i^2), or one of sphere, rastrigin, ackley and "
            "rosenbrock.",
            1, LONGEST_FORMULA,
        )] = "x*sin(10*x) + 1"
        dimensions: Annotated[int, Spec(
            "whole", "Dimensions", "n, the number of variables in a sum or a standard function.",
            1, MOST_GENES,
        )] = USUAL_DIMENSIONS
        ranges: Annotated[str, Spec(
            "text", "Ranges",
            f"{HOW_TO_RANGE} auto is a standard function's usual range, and otherwise "
            f"{USUAL_RANGES}.",
            1, 2_000, keeps_values=True,
        )] = AUTO
        aim: Annotated[str, Spec(
            "choice", "Aim",
            "Whether to look for the highest value or the lowest. auto is the lowest of a standard "
            "function, and otherwise the highest.",
            choices=AIMS,
        )] = AUTO
        encoding: Annotated[str, Spec(
            "choice", "Genes", "How a variable is written as genes.", choices=ENCODINGS,
            keeps_values=True,
        )] = "reals"
        bits: Annotated[int, Spec(
            "whole", "Bits per variable", "How many bits stand for each variable.",
            2, 52, applies=lambda options: options.encoding != "reals", keeps_values=True,
        )] = 12
        tolerance: Annotated[float, Spec(
            "number", "Near enough",
            "A run on a standard function stops when it is this near to the lowest value. With 0, "
            "it stops only at the lowest value itself.",
            0, 1_000_000, advanced=True,
        )] = 0.0

        @field_validator("ranges", mode="before")
        @classmethod
        def _from_table(cls, ranges: Any) -> Any:
            """TOML may also give [low, high], or a table of those by name."""
            named = ranges if isinstance(ranges, dict) else {"": ranges}
            pairs = (isinstance(ends, list | tuple) and len(ends) == 2 for ends in named.values())
            if not all(pairs):
                return ranges
            return "; ".join(f"{name} = {a}..{b}".lstrip(" =") for name, (a, b) in named.items())

        @field_validator("ranges", mode="before")
        @classmethod
        def _empty_is_auto(cls, ranges: Any) -> Any:
            return AUTO if str(ranges).strip().lower() in ("", AUTO) else ranges

        @field_validator("aim", "encoding", mode="before")
        @classmethod
        def _other_spellings(cls, word: Any) -> Any:
            return str(word).lower().replace("ize", "ise").replace("grey", "gray")

    # fmt: on

    def __init__(self, options: Options, data: Data | None = None) -> None:
        super().__init__(options, data)
        self._text, name = options.formula, options.formula.strip().lower()
        standard = STANDARD_FUNCTIONS.get(name)
        usual = standard.ranges if standard else USUAL_RANGES
        ranges = Ranges(usual if options.ranges == AUTO else options.ranges)
        text = standard.formula if standard else options.formula
        self._function = read_formula(text, ranges, options.dimensions)
        self.variables, subscripts = self._function.variables, self._function.subscripts
        self.bounds = ranges.bounds(self.variables, subscripts.letters)
        self.minimise = bool(standard) if options.aim == AUTO else options.aim == "minimise"
        self.encoding, self.genome = options.encoding, self._genome(options)
        many = self.encoding == "reals" and len(self.variables) > MOST_GENES_BLENDED
        self.advice = FOR_MANY if many else FOR_FEW
        what = f"the {name.capitalize()} function" if standard else "the formula"
        self.goal = f"Find the {'lowest' if self.minimise else 'highest'} value of {what}."
        self._minimiser: float | None = None
        if standard and self.minimise and self._reaches(standard.minimiser):
            self._minimiser = standard.minimiser
            self.optimum, self.tolerance, self.spans_powers = 0.0, options.tolerance, True
            near_enough = f" It is 0, and {self.tolerance:g} is near enough."
            self.goal += near_enough if self.tolerance else " It is 0."
        in_use = {"dimensions": subscripts.uses_n, "tolerance": self.optimum is not None}
        self.settled = frozenset(name for name, used in in_use.items() if not used)
        with_n = f", with n = {options.dimensions}" if subscripts.uses_n else ""
        self.notes = {
            "formula": f"Read as {self._function.reading}{with_n}",
            "ranges": describe_ranges(self.variables, self.bounds),
        }

    def _genome(self, options: Options) -> Genome:
        if options.encoding == "reals":
            return Reals(self.bounds.tolist())
        if (length := options.bits * len(self.variables)) > MOST_GENES:
            raise InputError(
                f"{len(self.variables):,} variables of {options.bits} bits make {length:,} genes, "
                f"and the most is {MOST_GENES:,}. Use fewer of either, or reals."
            )
        return Bits(length)

    def _reaches(self, number: float) -> bool:
        """Whether every variable can be this."""
        low, high = self.bounds.T
        return bool(low.max() <= number <= high.min())

    def with_options(self, values: dict[str, Any]) -> Self:
        """Until a formula has an n, nobody can set it in the panel, so it is raised as needed."""
        if "dimensions" in self.settled and "dimensions" not in values:
            for dimensions in range(dict(self.options)["dimensions"], MOST_ASSUMED_DIMENSIONS + 1):
                with suppress(TooFewDimensionsError):
                    return super().with_options({**values, "dimensions": dimensions})
        return super().with_options(values)

    def numbers(self, genes: Genes) -> Floats:
        """The (N, variables) points that a population stands for."""
        if self.encoding == "reals":
            return genes
        bits = genes.reshape(len(genes), len(self.variables), -1)
        counts = whole_numbers(from_gray(bits) if self.encoding == "gray" else bits)
        share, (low, high) = counts / (2.0 ** bits.shape[2] - 1), self.bounds.T
        return np.asarray(np.clip(low * (1 - share) + high * share, low, high))

    def evaluate(self, genes: Genes) -> Floats:
        return self._function(self.numbers(genes))

    def solution(self, genes: Genes) -> list[float]:
        return [float(number) for number in self.numbers(genes[None])[0]]

    def describe(self, genes: Genes) -> str:
        named = zip(self.variables, self.solution(genes), strict=True)
        return ", ".join(f"{name} = {number:.6g}" for name, number in named)

    def backdrop(self) -> Backdrop:
        if len(self.variables) > 2:
            spans = (0, len(self.variables)), (0, 1)
            key = "height: place in range"
            if self._minimiser is not None:
                key = "bars: distance from the optimum"
            return Backdrop("Variables", *spans, key=key, layout=Layout.ROWS)
        (left, right), (bottom, top) = self.bounds[0], self.bounds[-1]
        along = np.linspace(left, right, 290)
        if len(self.variables) == 2:
            x, y = np.meshgrid(along, np.linspace(bottom, top, 200))
            relief = Relief(
                self.merit(self._function(points(x.ravel(), y.ravel()))).reshape(x.shape)
            )
            key = "across: {} · up: {} · deeper: better".format(*self.variables)
            return Backdrop("Landscape", (left, right), (bottom, top), [relief], key, axes=True)
        heights = self._function(along[:, None])
        known = heights[np.abs(heights) < LARGEST_DRAWN]
        span = padded(known if len(known) else np.zeros(1))
        key = self._text if len(known) else "undefined everywhere"
        return Backdrop(
            "Curve",
            padded(along, 0.02),
            span,
            [Line(points(along, drawable(heights)), width=1.5, colour=RAMP)],
            key,
            axes=True,
        )

    def portrait(self, genes: Genes) -> list[PictureShape]:
        if len(self.variables) <= 2:
            return []
        low, high = self.bounds.T
        base = low if self._minimiser is None else self._minimiser
        bases, tips = ((each - low) / (high - low) for each in (base, self.numbers(genes[None])[0]))
        return bar_chart(self.variables, bases, tips, len(genes) // len(self.variables))

    def spots(self, genes: Genes) -> Floats | None:
        if len(self.variables) == 1:
            return points(self.numbers(genes)[:, 0], drawable(self.evaluate(genes)))
        return self.numbers(genes) if len(self.variables) == 2 else None
