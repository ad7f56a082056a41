"""From SETUP and the flags that every command shares to what the command works on."""

from pathlib import Path
from typing import Any

import click

from gadesk.cli.progress import progress_bar
from gadesk.engine.errors import InputError
from gadesk.files.document import SUFFIX, Document
from gadesk.files.setups import with_data_file
from gadesk.files.sources import load
from gadesk.lab.run import Run
from gadesk.problems.python.hosted import HostedProblem


def open_source(source: str, flags: dict[str, Any]) -> tuple[Document, dict[str, Any]]:
    """The document, with any data file read into it, and the settings that were given."""
    given = {name: value for name, value in flags.items() if value is not None}
    with progress_bar("Opening", source.lower().endswith(SUFFIX)) as progress:
        document = load(source, progress)
    problem = document.run.setup.problem
    if given.pop("trust_code") and isinstance(problem, HostedProblem) and not problem.can_score:
        problem.trust(Path(source).parent)
    data, columns, mark = (given.pop(name, None) for name in ("data", "columns", "decimal_mark"))
    if data:
        document = Document(Run.begin(with_data_file(document.setup, data, columns, mark)))
    elif columns or mark:
        raise InputError("--columns and --decimal-mark say how to read a file, so need --data.")
    if how := document.run.setup.problem.data.how:
        click.echo(how, err=True)
    return document, given
