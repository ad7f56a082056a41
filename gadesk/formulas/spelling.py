"""One spelling for the many ways in which a sign can be typed or pasted."""

import re
import unicodedata

SIGNS = str.maketrans(
    dict.fromkeys("−–—", "-")
    | dict.fromkeys("×·⋅∙\N{ASTERISK OPERATOR}", "*")
    | {"÷": "/", "…": "..", "≤": "<=", "≥": ">=", "\N{DIVIDES}": "|", "∈": " in "}
)
SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿⁱˣʸᶻ]+")
SUBSCRIPTS = re.compile("[₀-₉₊₋₌₍₎ᵢⱼₖₙ]+")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def respelt(text: str) -> str:
    """In lower case, with x₁² as x_{1}^{2}."""
    text = SUPERSCRIPTS.sub(lambda run: f"^{{{_plain(run[0])}}}", text)
    text = SUBSCRIPTS.sub(lambda run: f"_{{{_plain(run[0])}}}", text)
    text = "".join(_plain(each) if each.isalpha() else each for each in text)  # Pasted italics.
    # A capital pi with nothing to multiply is only the number.
    text = re.sub(r"Π(?!\s*(?:[-+*/)]|$))", "∏", text.translate(SIGNS)).replace("Σ", "∑")
    return text.lower().replace("**", "^")
