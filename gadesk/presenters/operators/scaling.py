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
    "none": ScalingPresenter("None", "Slices are in proportion to fitness, or to 1 / cost.", ""),
    "window": ScalingPresenter(
        "Window", "A slice depends on how much better than the worst it is.", "{lead} + {offset}"
    ),
    "squared": ScalingPresenter(
        "Squared", "Small leads in fitness become large leads on the wheel.", "({lead} + {offset})²"
    ),
    "linear": ScalingPresenter(
        "Linear", "The best slice is at most twice the average slice.", "1 + ({gain}) / widest gap"
    ),
    "sigma": ScalingPresenter(
        "Sigma", "Keeps selection pressure steady as scores become alike.", "1 + ({gain}) / 2σ"
    ),
}
ADJUSTMENTS = {
    Adjustment.NONE: "",
    Adjustment.INVERTED: "Slices are in proportion to 1 / {score}.",
    Adjustment.SHIFTED: "Some scores are 0 or less, so slices are measured from the worst {score}.",
    Adjustment.FROM_WORST: "Sharing divides each individual's lead over the worst {score}.",
    Adjustment.EQUAL: "Every weight is zero, so all slices are equal.",
    Adjustment.INFINITE: "Only an infinitely good {score} gets a slice.",
}


def scaling_formula(chosen: Settings, problem: Problem) -> str:
    lead, gain = ("worst − f", "mean − f") if problem.minimise else ("f − worst", "f − mean")
    automatic = f"range / {1 / AUTOMATIC_OFFSET:g}"
    offset = automatic if chosen.window_offset is None else show_number(chosen.window_offset)
    return PRESENTERS[chosen.scaling].formula.format(lead=lead, gain=gain, offset=offset)
