"""Options that several problems share."""

from gadesk.engine.declared import Spec
from gadesk.engine.genomes import MOST_GENES


def length_option(label: str, low: int = 1, high: int = MOST_GENES) -> Spec:
    return Spec("whole", label, "How many genes an individual has.", low, high)
