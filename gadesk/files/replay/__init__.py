"""The HTML replay: a run as one page for any browser. Its script is in `resources/replay/`."""
