"""A progress bar on standard error, for people at a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from gadesk.engine.initial_population import Progress


@contextmanager
def progress_bar(title: str, wanted: bool = True) -> Iterator[Progress | None]:
    if not (wanted and sys.stderr.isatty()):
        yield None
        return
    # Imported here, because most commands finish before rich would have loaded.
    from rich import console, progress

    with progress.Progress(
        console=console.Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(title, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
