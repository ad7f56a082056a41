"""A tree written out with every × and bracket, to show how a formula was read."""

import math
from collections.abc import Mapping

from gadesk.engine.arrays import Floats
from gadesk.formulas.tree import Call, Name, Node, Number, Series, Subscripted

SIGNS = {"+": " + ", "-": " − ", "*": " × ", "/": " / ", "%": " % ", "^": "^"}
# For each operator, those that need no brackets on its left and on its right. Some that the
# parser could do without are kept for the reader, as in (1 / 2) × x and 2^(x^2).
TERMS = {"*", "/", "%", "^", "function"}
BARE: dict[str, tuple[set[str], set[str]]] = {
    "+": ({"+", "-", "negative", *TERMS}, TERMS),
    "-": ({"+", "-", "negative", *TERMS}, TERMS),
    "*": ({"*", "negative", "^", "function"}, {"^", "function"}),
    "/": ({"negative", "^", "function"}, {"^", "function"}),
    "%": ({"^", "function"}, {"^", "function"}),
    "^": (set(), set()),
}


def written(node: Node, counts: Mapping[Series, Floats]) -> str:
    """It parses back to the same function. `counts` has the values of each sum's index."""
    match node:
        case Number(value):
            return "1e999" if math.isinf(value) else repr(value).removesuffix(".0")
        case Name(name):
            return name
        case Subscripted(letter, subscript):
            return f"{letter}[{written(subscript, counts)}]"
        case Series(name, body, index):
            first, last = counts[node][[0, -1]]
            return f"{name}({written(body, counts)}, {index} = {int(first)}..{int(last)})"
        case Call("negative", (operand,)):
            return "−" + _bracketed(operand, written(operand, counts), {"function"})
        case Call(sign, (left, right)) if sign in SIGNS:
            before = _bracketed(left, written(left, counts), BARE[sign][0])
            return before + SIGNS[sign] + _bracketed(right, written(right, counts), BARE[sign][1])
    return f"{node.name}({', '.join(written(each, counts) for each in node.arguments)})"


def _bracketed(node: Node, text: str, bare: set[str]) -> str:
    if not isinstance(node, Call | Series):
        return text
    kind = node.name if node.name in (*SIGNS, "negative") else "function"
    return text if kind in bare else f"({text})"
