"""Options that several problems share."""

from gadesk.engine.genomes import MOST_GENES
from gadesk.engine.random_streams import LARGEST_SEED
from gadesk.settings.declared import Spec
from gadesk.settings.settings import MOST_GENERATIONS


def length_option(label: str, low: int = 1, high: int = MOST_GENES) -> Spec:
    return Spec("whole", label, "How many genes an individual has.", low, high)


def seed_option(label: str, empty: str | None = None) -> Spec:
    about = "Makes a new secret, map, landscape or set of items, apart from the run's own seed."
    return Spec("whole", label, about, 0, LARGEST_SEED, empty=empty, advanced=True)


BONUS_OPTION = Spec(
    "whole", "Add to every score", "A constant that changes no ranking.", 0, 10**9, advanced=True
)
# For an option named `period`, on a problem that has an `environment_toggle`.
PERIOD_OPTION = Spec(
    "whole",
    "Change every",
    "The environment changes by itself, there and back, after each so many generations.",
    2,
    MOST_GENERATIONS,
    empty="never",
    keeps_values=True,
    environment=True,
)
BLOCK_OPTION = Spec("whole", "Bits a block", "How many bits make one block.", 2, 64)
