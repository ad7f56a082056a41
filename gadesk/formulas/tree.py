"""A formula's syntax tree, and the operators and functions that it can hold."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

CONSTANTS = {"pi": np.pi, "e": np.e}
OPERATORS: dict[str, np.ufunc] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "%": np.mod,
    "^": np.power,
    "negative": np.negative,
}
FUNCTIONS: dict[str, np.ufunc] = {
    **{name: getattr(np, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "sign")},
    **{name: getattr(np, name) for name in ("exp", "log2", "log10", "sqrt", "floor", "ceil")},
    **{f"a{name}": getattr(np, f"arc{name}") for name in ("sin", "cos", "tan")},
    **{"ln": np.log, "abs": np.abs, "min": np.minimum, "max": np.maximum},
}
SERIES: dict[str, np.ufunc] = {"sum": np.add, "prod": np.multiply}


@dataclass(frozen=True, eq=False)
class Number:
    value: float


@dataclass(frozen=True, eq=False)
class Name:
    """A variable such as x or x1, a constant, or the index of a sum."""

    name: str


@dataclass(frozen=True, eq=False)
class Subscripted:
    """A variable whose number has to be worked out, as in x[i + 1]."""

    letter: str
    subscript: "Node"


@dataclass(frozen=True, eq=False)
class Call:
    """An operator or a function."""

    name: str
    arguments: tuple["Node", ...]


@dataclass(frozen=True, eq=False)
class Series:
    """A sum or a product."""

    name: str
    body: "Node"
    index: str
    limits: tuple["Node", ...]  # The first and the last, or none.


Node = Number | Name | Subscripted | Call | Series
Term = Callable[[Any], Any]


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Call():
            return node.arguments
        case Subscripted():
            return (node.subscript,)
        case Series():
            return node.body, *node.limits
    return ()


def walk(tree: Node) -> Iterator[Node]:
    waiting = [tree]
    while waiting:
        yield (node := waiting.pop())
        waiting += children(node)


def free_names(node: Node) -> set[str]:
    """The names in it, but for each sum's own index."""
    if isinstance(node, Name):
        return {node.name}
    names = list(map(free_names, children(node)))
    if isinstance(node, Series):
        names[0].discard(node.index)
    return set().union(*names)


def is_constant(node: Node) -> bool:
    return not any(
        isinstance(each, Subscripted) or (isinstance(each, Name) and each.name not in CONSTANTS)
        for each in walk(node)
    )


def compiled(node: Node, leaf: Callable[[Any], Term]) -> Term:
    """The tree as nested functions. `leaf` makes those for names and sums."""
    if isinstance(node, Number):
        number = np.float64(node.value)
        return lambda _: number
    if not isinstance(node, Call):
        return leaf(node)
    function = OPERATORS.get(node.name) or FUNCTIONS[node.name]
    first = compiled(node.arguments[0], leaf)
    if len(node.arguments) == 1:
        return lambda given: function(first(given))
    if function is np.power and isinstance(power := node.arguments[1], Number) and power.value == 2:
        # In numpy 2.0, `power` can round a square wrongly, and a seed would not repeat its run.
        return lambda given: np.square(first(given))
    second = compiled(node.arguments[1], leaf)
    return lambda given: function(first(given), second(given))


def value_of(node: Node, known: Mapping[str, Any]) -> Any | None:
    """None unless it is plain arithmetic on numbers and the known names."""
    nested = any(isinstance(each, Subscripted | Series) for each in walk(node))
    if nested or free_names(node) - known.keys():
        return None
    with np.errstate(all="ignore"):
        return compiled(node, lambda name: lambda _: known[name.name])(None)
