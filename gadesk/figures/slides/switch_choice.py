"""The card that tells a presenter which button of a clicker flips which switch."""

from collections.abc import Sequence

from gadesk.drawing.rect import Rect
from gadesk.drawing.shapes import Rectangles, Shape, bar
from gadesk.drawing.text import Align, Font
from gadesk.figures.slides.style import HEADLINE, LABEL

CARD = 1240, 400
BUTTON_WIDTH = 240


def switch_choice(choices: Sequence[tuple[str, str]], page: Rect, font: Font) -> list[Shape]:
    """Each choice is a button's name, and what it does."""
    card = Rect.around(*page.centre, *CARD)
    body, foot = card.grown(-40).split_bottom(60)
    shapes: list[Shape] = [
        Rectangles(bar(page, "").boxes, "#000000", opacity=0.45),
        bar(card, "card", 24),
        font.write_in(foot, "Any other button changes nothing.", align=Align.CENTRE),
    ]
    for (button, effect), line in zip(choices, body.rows(len(choices), 30), strict=True):
        key, rest = line.inset(0, 10, 0, 10).split_left(BUTTON_WIDTH)
        shapes += [
            bar(key, "accent", 16),
            font.sized(LABEL, bold=True).write_in(key, button, "card", Align.CENTRE),
            font.sized(HEADLINE, bold=True).write_fitted(rest.inset(40, 0, 0, 0), effect, "ink"),
        ]
    return shapes
