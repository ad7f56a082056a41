"""`gadesk [SETUP]`: open the window."""

import sys
from typing import Any

import click

from gadesk.cli.display import obstacle
from gadesk.cli.flags import given, setting_flags
from gadesk.files.setups import load_setup


@click.command()
@click.argument("source", metavar="[SETUP]", default="blackbox-class")
@setting_flags
def window(source: str, **flags: Any) -> None:
    """Open the window. This is what gadesk does when given no command."""
    setup = load_setup(source).changed(given(flags))
    if problem := obstacle():
        raise click.ClickException(problem)
    # Imported here, so that no other command loads Qt.
    from gadesk.gui.app import show_window

    sys.exit(show_window(setup))
