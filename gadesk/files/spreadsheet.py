"""CSV that a spreadsheet opens rightly."""

import csv
import math
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from gadesk.files.trace import plain
from gadesk.lab.experiment import Results

Rows = Iterator[list[Any]]


def write_csv(rows: Iterable[Iterable[Any]], out: TextIO) -> None:
    csv.writer(out, lineterminator="\n").writerows(map(_cell, row) for row in rows)


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return plain(value) if math.isfinite(value) else ""
    # A spreadsheet would run text that starts like a formula. An apostrophe keeps it as text.
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return "'" + value
    return value


def comparison_rows(results: Results) -> Rows:
    arms = results.experiment.arms
    varied = list(dict.fromkeys(name for arm in arms for name in arm.varied))
    # The outcomes have the names that JSON gives them, and one of those is also a setting's.
    names = ["generation_limit" if name == "generations" else name for name in varied]
    yield ["arm", *names, "seed", "solved", "generations", "evaluations", "best"]
    for index, arm in enumerate(arms):
        for trial in results.trials(index):
            outcome = int(trial.solved), trial.generations, trial.evaluations, trial.best
            yield [arm.label, *(arm.varied.get(name) for name in varied), trial.seed, *outcome]
