"""Matching brackets, and working out which of the bars in ||x| - 2|y|| open and which close."""

from gadesk.engine.errors import InputError
from gadesk.formulas.tokens import BRACKETS, Token

ENDS_A_VALUE = ("number", "name", "close")
STARTS_A_VALUE = ("number", "name", "open", "function", "root", "series")
DEEPEST_BARS = 10


def matched(tokens: list[Token]) -> list[Token]:
    """The same tokens, with each bar made an opening or a closing bracket."""
    tokens = tokens.copy()
    closers, bars = [""], [list[int]()]  # For each bracket that is open, and the whole formula.
    for at, token in enumerate(tokens):
        if token.kind == "open":
            closers.append(BRACKETS[token.text])
            bars.append([])
        elif token.kind == "|":
            bars[-1].append(at)
        elif token.kind in ("close", "end"):
            if token.text != closers.pop():
                raise InputError("Its brackets do not match.")
            places = bars.pop()
            for place, opens in zip(places, _which_open(tokens, places), strict=True):
                tokens[place] = tokens[place]._replace(kind="open" if opens else "close")
    return tokens


def _which_open(tokens: list[Token], places: list[int]) -> tuple[bool, ...]:
    """Of the pairings that make sense, that with fewest oddities, and then the soonest to close.

    It is odd to open between a value and a sign, as the second bar of |x| - 2|y| could.
    """
    # The best way to each state: how many bars are open, and whether the latest bar opened.
    best: dict[tuple[int, bool], tuple[int, tuple[bool, ...]]] = {(0, False): (0, ())}
    for at in places:
        before, after = tokens[at - 1].kind, tokens[at + 1].kind
        earlier, best = best, {}
        for (depth, opened), (oddities, choices) in earlier.items():
            follows_value = not opened if before == "|" else before in ENDS_A_VALUE
            ways = {}
            if depth and follows_value:
                ways[depth - 1, False] = oddities, (*choices, False)
            if depth < DEEPEST_BARS and after in (*STARTS_A_VALUE, "|", "+", "-"):
                odd = follows_value and after in ("+", "-")
                ways[depth + 1, True] = oddities + odd, (*choices, True)
            best |= {state: min(way, best.get(state, way)) for state, way in ways.items()}
    if (0, False) not in best:
        raise InputError("Its | bars do not pair up. You can also write abs(x).")
    return best[0, False][1]
