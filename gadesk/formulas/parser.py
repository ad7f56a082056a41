"""From a formula's text to its tree, by recursive descent.

Written-out operators bind as they do in Python. Where a sign or a bracket is left out, this takes
the textbook's reading, or refuses if textbooks differ.
"""

import re

from gadesk.engine.errors import InputError
from gadesk.formulas.brackets import STARTS_A_VALUE, matched
from gadesk.formulas.spelling import respelt
from gadesk.formulas.tokens import ANY_SERIES, Token, tokenize
from gadesk.formulas.tree import (
    CONSTANTS,
    FUNCTIONS,
    Call,
    Name,
    Node,
    Number,
    Series,
    Subscripted,
    free_names,
    is_constant,
    value_of,
    walk,
)

LONGEST_FORMULA = 300
DEEPEST = LONGEST_FORMULA // 2  # Room for all the brackets that fit, and within Python's stack.
HEAD = re.compile(r"^\s*\w+\s*(\([\w\s,.{}\[\]]*\))?\s*:?=(?!=)")  # As in f(x) =
HOW_TO_LIMIT = "Write limits as in sum(x_i, i = 1..n) or sum_{i=1}^{n} x_i."


def parse(text: str) -> Node:
    if len(text) > LONGEST_FORMULA:
        raise InputError(f"It can be at most {LONGEST_FORMULA} characters long.")
    text = HEAD.sub("", respelt(text))
    if ANY_SERIES.search(text) and re.search(r"[a-z]_?i\+1\s*[-^]", text):
        raise InputError("x_i+1 is unclear. Write x_{i+1} for the next variable, or x_i + 1.")
    return _Parser(matched(tokenize(text))).formula()


class _Parser:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens, self._at, self._depth = tokens, 0, 0
        self._in_series = False

    def formula(self) -> Node:
        tree = self._expression()
        self._expect("end")
        return tree

    # Tokens

    def _peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self._at + ahead, len(self._tokens) - 1)]

    def _take(self, *kinds: str) -> Token | None:
        if (token := self._peek()).kind not in kinds:
            return None
        self._at += 1
        return token

    def _expect(self, *kinds: str) -> Token:
        if token := self._take(*kinds):
            return token
        if (token := self._peek()).kind == "end":
            raise InputError("It is unfinished.")
        advice = {
            ",": "Write decimals with a point, as in 0.5.",
            "=": "= is not allowed here. Give one side only, as in x^2 or f(x) = x^2.",
        }
        raise InputError(advice.get(token.kind, f"{token.text!r} is not allowed here."))

    def _typed(self, start: int, end: int) -> str:
        """Some of the tokens, for a message."""
        text = "".join(" " * each.spaced + each.text for each in self._tokens[start:end]).strip()
        return text if len(text) <= 30 else "…" + text[-30:]

    @property
    def _at_value(self) -> bool:
        return self._peek().kind in STARTS_A_VALUE

    @property
    def _at_joined_value(self) -> bool:
        return self._at_value and not self._peek().spaced and self._peek().kind != "series"

    @property
    def _at_bracket(self) -> bool:
        return self._peek().kind == "open" and self._peek().text != "|"

    # Operators

    def _expression(self) -> Node:
        node = self._product()
        while sign := self._take("+", "-"):
            node = Call(sign.kind, (node, self._product()))
        return node

    def _product(self, until_series: bool = False) -> Node:
        node = self._factor()
        while self._at_value or self._peek().kind in ("*", "/", "%"):
            if until_series and self._peek(0 if self._at_value else 1).kind == "series":
                break
            start = self._at
            if not (sign := self._take("*", "/", "%")):
                self._refuse_bare_number()
            node = Call(sign.kind if sign else "*", (node, self._factor()))
            if sign and sign.kind != "*" and self._at_joined_value:
                raise InputError(
                    f"{self._typed(start - 1, self._at + 1)} is unclear. Add brackets, as in "
                    "(1/2)x or 1/(2x)."
                )
        return node

    def _refuse_bare_number(self) -> None:
        """It may be a power that was flattened by pasting, or the end of 1 000."""
        if self._peek().kind == "number":
            raise InputError(f"Put * or ^ before the {self._peek().text[:20]}.")

    def _factor(self) -> Node:
        """A value with any signs before it and any power after it."""
        self._depth += 1
        if self._depth > DEEPEST:
            raise InputError("It is nested too deeply.")
        negative = False
        while sign := self._take("+", "-"):
            negative ^= sign.kind == "-"
        start, node = self._at, self._value()
        if self._take("^"):
            base, node = node, Call("^", (node, self._factor()))
            if self._at_joined_value and self._peek(-1).kind != "close" and is_constant(base):
                raise InputError(
                    f"{self._typed(start, self._at + 1)} is unclear. Add brackets, as in e^(2x) or "
                    "(e^2)x."
                )
        self._depth -= 1
        return Call("negative", (node,)) if negative else node

    def _value(self) -> Node:
        token = self._expect(*STARTS_A_VALUE)
        match token.kind:
            case "number":
                return Number(float(token.text))
            case "name":
                return self._name(token.text)
            case "function":
                return self._function(token.text)
            case "root":
                return Call("sqrt", (self._value() if self._at_bracket else self._factor(),))
            case "series":
                return self._series(token.text)
        inside = self._expression()
        self._expect("close")
        return Call("abs", (inside,)) if token.text == "|" else inside

    def _script(self) -> Node:
        """A subscript or a limit: one number or letter, or anything in brackets."""
        if name := self._take("name"):
            return Name(name.text)
        if self._peek().kind != "number" and not self._at_bracket:
            self._expect()
        return self._value()

    # Variables

    def _name(self, name: str) -> Node:
        opener, inside, closer = self._peek(), self._peek(1), self._peek(2)
        joined = "" if opener.spaced or name in CONSTANTS else opener.text
        if joined == "(" and name == "f":
            raise InputError("f is not a function. Write f(x) = before a formula, or f*(x).")
        if joined == "(" and closer.text == ")" and re.fullmatch(r"\d+|i", inside.text):
            raise InputError(
                f"{name}({inside.text}) is unclear. Write {name}_{inside.text} for a variable, or "
                f"{name}*{inside.text}."
            )
        if len(name) > 1 or not (joined == "[" or self._take("_")):
            return Name(name)
        subscript = self._script()
        if isinstance(subscript, Number) and subscript.value.is_integer():
            return Name(f"{name}{subscript.value:.0f}")
        return Subscripted(name, subscript)

    # Functions

    def _function(self, name: str) -> Node:
        start = self._at - 1
        base = self._script() if name == "ln" and self._take("_") else None
        power = None
        if self._take("^"):
            power = Call("negative", (self._script(),)) if self._take("-") else self._script()
            if value_of(power, {}) == -1:
                if f"a{name}" not in FUNCTIONS:
                    raise InputError(
                        f"{name}^-1 is unclear. For 1 divided by it, write 1/{name}(x)."
                    )
                name, power = f"a{name}", None
        if self._at_bracket:
            self._take("open")
            arguments = [self._expression()]
            while self._take(",") and self._peek().kind != "close":
                arguments.append(self._expression())
            self._expect("close")
        else:
            arguments = [self._bare_argument(start)]
        if len(arguments) != FUNCTIONS[name].nin:
            wanted = "one number" if FUNCTIONS[name].nin == 1 else "two numbers in brackets"
            raise InputError(f"{name} takes {wanted}. Write decimals as 0.5.")
        node = _logarithm(arguments[0], base) if base else Call(name, tuple(arguments))
        return Call("^", (node, power)) if power else node

    def _bare_argument(self, start: int) -> Node:
        """As in sin 2πx. It ends at an operator or a function, or at a bracket after a variable."""
        node = self._factor()
        while self._at_value and self._peek().kind not in ("function", "series"):
            self._refuse_bare_number()
            if not is_constant(node):
                if self._peek().kind != "name":
                    break
                if self._peek().spaced:
                    raise self._unclear_end(start, self._at + 1)
            node = Call("*", (node, self._factor()))
        if is_constant(node) and self._peek().kind in ("*", "/"):  # As in sin 2*x.
            raise self._unclear_end(start, self._at + 2)
        return node

    def _unclear_end(self, start: int, end: int) -> InputError:
        return InputError(
            f"{self._typed(start, end)} is unclear. Put brackets round what the function takes."
        )

    # Sums and products

    def _series(self, word: str) -> Node:
        """sum(…) is read as a function is. Σ takes the whole term after it, as in Σ(x_i - 1)²."""
        if self._in_series:
            raise InputError("A sum or product cannot be inside another.")
        self._in_series = True
        called = word.isalpha() and not self._peek().spaced and self._at_bracket
        if called or self._at_limits_in_bracket():
            self._take("open")
            body = self._expression()
            index, limits = self._limits_after() if self._take(",") else ("", ())
            self._expect("close")
        else:
            index, limits = self._limits_before() if self._take("_") else ("", ())
            body = self._product(until_series=True)
        self._in_series = False
        name = "sum" if word in ("sum", "∑") else "prod"
        return Series(name, body, index or _index_of(body, name), limits)

    def _at_limits_in_bracket(self) -> bool:
        depth = 0
        for token in self._tokens[self._at :]:
            depth += (token.kind == "open") - (token.kind == "close")
            if depth <= 0 or (depth, token.kind) == (1, "="):
                break
        return depth > 0

    def _limit_part(self, kind: str) -> str:
        if token := self._take(kind):
            return token.text
        raise InputError(HOW_TO_LIMIT)

    def _limits_after(self) -> tuple[str, tuple[Node, ...]]:
        index = self._limit_part("name")
        self._limit_part("=")
        first = self._expression()
        self._limit_part("..")
        return index, (first, self._expression())

    def _limits_before(self) -> tuple[str, tuple[Node, ...]]:
        bracketed, index = self._take("open"), self._limit_part("name")
        if not bracketed or self._take("close"):
            if self._peek().kind in ("=", "^"):
                raise InputError(HOW_TO_LIMIT)
            return index, ()
        self._limit_part("=")
        first = self._expression()
        self._limit_part("close")
        self._limit_part("^")
        last = self._script()
        if self._peek().kind in ("+", "-") and self._peek(-1).kind != "close":  # As in ^n-1.
            raise InputError(HOW_TO_LIMIT)
        return index, (first, last)


def _logarithm(argument: Node, base: Node) -> Node:
    if isinstance(base, Number) and (name := f"log{base.value:.17g}") in FUNCTIONS:
        return Call(name, (argument,))
    return Call("/", (Call("ln", (argument,)), Call("ln", (base,))))


def _index_of(body: Node, series: str) -> str:
    """The letter in its subscripts."""
    subscripts = [each.subscript for each in walk(body) if isinstance(each, Subscripted)]
    letters = {name for each in subscripts for name in free_names(each)} - {"n"}
    if len(letters) != 1:
        raise InputError(f"A {series} needs variables with one index, as in {series}(x_i^2).")
    return letters.pop()
