"""Whatever SETUP names: a preset, a set-up file or a saved run."""

from pathlib import Path

from gadesk.engine.evolve import Progress
from gadesk.files.document import SUFFIX, Document
from gadesk.files.setups import load_setup
from gadesk.lab.run import Run


def load(source: str, progress: Progress | None = None) -> Document:
    if Path(source).suffix.lower() != SUFFIX:
        return Document(Run.begin(load_setup(source)))
    # Imported here, so that starting on a preset does not wait for it.
    from gadesk.files.opening import open_run

    return open_run(Path(source), progress)
