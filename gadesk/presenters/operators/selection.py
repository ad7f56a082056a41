"""What is said of each selection: how the parent in hand came to be picked."""

from gadesk.engine.effects.picks import Tournaments
from gadesk.engine.operators.operator import OperatorTable
from gadesk.presenters.operators import own
from gadesk.presenters.operators.presenter import Presenter, valued
from gadesk.presenters.words import listing, parent, percent, rate
from gadesk.session.frame import Frame


def _slice(frame: Frame) -> str:
    return percent(frame.scene.odds.chances[frame.mates[-1]], fine=True)


def _marble(frame: Frame) -> str:
    picked = valued(frame, frame.mates[-1])
    return f"The marble lands on {picked}. That slice is {_slice(frame)} of the wheel."


def _pointer(frame: Frame) -> str:
    return (
        f"The next pointer is on {valued(frame, frame.mates[-1])}. One spin set them all, evenly "
        f"spaced, and that slice is {_slice(frame)} of the wheel."
    )


def _met(frame: Frame) -> tuple[str, str]:
    """Who was drawn, and how any tie was settled."""
    picks, weights, row = frame.record.picks, frame.scene.odds.weights, frame.mates[-1]
    assert isinstance(picks, Tournaments)
    entrants = picks.contestants[divmod(frame.cursor.step, 2)]
    tied = len(set(entrants[weights[entrants] == weights[row]])) > 1
    return listing([parent(each) for each in entrants]), (
        " The first among equals wins." if tied else ""
    )


def _tournament(frame: Frame) -> str:
    drawn, tie = _met(frame)
    return f"{valued(frame, frame.mates[-1])} wins the tournament. Drawn at random: {drawn}.{tie}"


def _best_two(frame: Frame) -> str:
    (drawn, tie), picked = _met(frame), valued(frame, frame.mates[-1])
    if len(frame.mates) == 1:
        return f"{picked} is the best of those drawn. They are {drawn}.{tie}"
    return f"{picked} is the second best of the same draw.{tie}"


def _truncation(frame: Frame) -> str:
    share = rate(frame.scene.settings.truncation)
    return f"{_marble(frame)} Only the best {share} have one."


def _pairing(frame: Frame) -> str:
    picked = valued(frame, frame.mates[-1])
    return f"Next is {picked}. Crowding pairs parents at random, whatever their scores."


MARBLE = "whoever the marble lands on"
PRESENTERS = OperatorTable(
    lambda name: Presenter(*own.described(name, "values, count, rng"), own.picked),
    {
        "roulette": Presenter(
            "Roulette",
            "Fitness-proportionate: each slice of a wheel follows fitness.",
            MARBLE,
            _marble,
        ),
        "sus": Presenter(
            "Universal (SUS)",
            "The same wheel, spun once under evenly spaced pointers.",
            "whoever the next pointer is on",
            _pointer,
        ),
        "rank": Presenter(
            "Rank", "Slices follow the order of merit, and not the gaps.", MARBLE, _marble
        ),
        "tournament": Presenter(
            "Tournament",
            "Each parent is the best of a few drawn at random.",
            "the best of a few at random",
            _tournament,
        ),
        "best-two": Presenter(
            "Best two",
            "A few are drawn, and the best two of them mate.",
            "the next best of one draw of a few",
            _best_two,
        ),
        "truncation": Presenter(
            "Truncation", "Only the best share are parents, all equally.", MARBLE, _truncation
        ),
        "boltzmann": Presenter(
            "Boltzmann", "Slices follow exp(fitness / T): colder favours the best.", MARBLE, _marble
        ),
        "random": Presenter(
            "Random", "Everyone has the same chance, however fit.", MARBLE, _marble
        ),
        "pairing": Presenter(
            "Random pairs",
            "Everyone is a parent once, however fit.",
            "anyone not yet paired",
            _pairing,
        ),
    },
)
# Meanings with the settings' numbers in them.
RULES = {
    "tournament": "Each parent is the best of {size} drawn at random.",
    "best-two": "The best two of {size} drawn at random become parents.",
    "truncation": "Only the best {share} are parents, and all of those equally.",
}
