"""What is said of each scaling."""

from dataclasses import dataclass

from gadesk.engine.operators.scaling import AUTOMATIC_OFFSET, Adjustment
from gadesk.settings.problem import Problem, show_number
from gadesk.settings.settings import Settings


@dataclass(frozen=True)
class ScalingPresenter:
    label: str
    meaning: str
    # {lead} is how far a value is from the worst, and {gain} how far it is ahead of the mean.
    formula: str


PRESENTERS = {
    "none": ScalingPresenter("None", "Slices follow the fitness, or 1 / cost.", ""),
    "window": ScalingPresenter("Window", "Measured from the worst.", "{lead} + {offset}"),
    "squared": ScalingPresenter(
        "Squared", "Measured from the worst, and squared.", "({lead} + {offset})²"
    ),
    "linear": ScalingPresenter(
        "Linear", "The best gets at most twice the mean's slice.", "1 + ({gain}) / widest gap"
    ),
    "sigma": ScalingPresenter(
        "Sigma", "Measured in standard deviations from the mean.", "1 + ({gain}) / 2σ"
    ),
}
ADJUSTMENTS = {
    Adjustment.NONE: "",
    Adjustment.INVERTED: "Slices are in proportion to 1 / {score}.",
    Adjustment.SHIFTED: "Slices measure from the worst {score}, since some are not above zero.",
    Adjustment.FROM_WORST: "Sharing divides each individual's lead over the worst {score}.",
    Adjustment.EQUAL: "Every weight is zero, so all get an equal slice.",
    Adjustment.INFINITE: "Only an infinitely good {score} gets a slice.",
}


def scaling_formula(chosen: Settings, problem: Problem) -> str:
    lead, gain = ("worst − f", "mean − f") if problem.minimise else ("f − worst", "f − mean")
    automatic = f"range / {1 / AUTOMATIC_OFFSET:g}"
    offset = automatic if chosen.window_offset is None else show_number(chosen.window_offset)
    return PRESENTERS[chosen.scaling].formula.format(lead=lead, gain=gain, offset=offset)
