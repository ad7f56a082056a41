"""What is said of migration."""

from gadesk.presenters.operators.presenter import Presenter
from gadesk.presenters.steps.islands import tell_migration

PRESENTERS = {
    "ring": Presenter(
        "Ring",
        "Each island sends migrants to the next island.",
        "each island's best replace the next one's worst",
        tell_migration,
    )
}
