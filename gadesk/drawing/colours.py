"""Names for colours. A shape has only the name, and a painter looks it up in its theme.

The simplest name is a role in the theme, such as "ink" or "parent_a". "#rrggbb" is a colour that
no theme changes.
"""


def fitness_colour(share: float) -> str:
    """The one colour for fitness in every view: 0 for the least fit and 1 for the fittest."""
    return f"fitness:{share:.2f}"


def series_colour(index: int) -> str:
    """For a branch or an arm."""
    return f"series:{index}"


def pale(colour: str, strength: float) -> str:
    """Mixed with the card's colour: 0 is the card's, and 1 is this colour itself."""
    return f"pale:{strength:.2f}:{colour}"


def ink_on(colour: str) -> str:
    """Whichever of the theme's inks is easier to read on a colour."""
    return f"on:{colour}"
