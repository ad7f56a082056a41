"""One try at reading a source, with enough kept to show it even if it is refused."""

import re
from dataclasses import dataclass

from gadesk.engine.errors import InputError
from gadesk.engine.setup import Setup
from gadesk.files.data.columns import roles_of
from gadesk.files.data.reading import Layout, read_source
from gadesk.files.data.source import Source
from gadesk.files.setups import load_setup


@dataclass(frozen=True)
class Preview:
    source: Source
    problem: str
    layout: Layout
    setup: Setup | None  # None if it was refused.
    account: str  # How it was read, or why it was refused.

    @property
    def possible_roles(self) -> list[str]:
        return roles_of(self.problem)


def preview(
    source: Source, problem: str, columns: str | None = None, mark: str | None = None
) -> Preview:
    layout = Layout()
    try:
        reading = read_source(source, problem, columns, mark, layout)
        setup = load_setup(problem).with_data(reading.data)
    except InputError as error:
        return Preview(source, problem, layout, None, _without_flags(str(error)))
    return Preview(source, problem, layout, setup, _without_flags(reading.how))


def _without_flags(account: str) -> str:
    """A preview has choosers in their place."""
    return re.sub(r" \(--[^)]*\)", "", account)
