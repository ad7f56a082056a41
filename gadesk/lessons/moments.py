"""What is on screen, written as a step of a lesson file."""

import shlex
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import tomli_w

from gadesk.engine.errors import InputError
from gadesk.experiments.experiment import Experiment
from gadesk.files.atomic import write_text
from gadesk.files.setups import load_setup, presets, read_toml
from gadesk.lessons.lesson import lesson_from, setup_from
from gadesk.lessons.script import experiment_of, read_command, rehearse
from gadesk.problems import PROBLEMS
from gadesk.session.cursor import Cursor, Stage, ordinal, within
from gadesk.session.document import Document
from gadesk.session.walk import scene_of
from gadesk.settings.setup import Setup

Step = dict[str, Any]


def moment_of(document: Document) -> Step:
    """A step's `setup` and `prepare`, which lead to this very run at this very place."""
    run, view, (generation, stage, step) = document.run, document.view, document.place
    if view.page == "Compare" and document.results:
        return _comparison(document.results.experiment, view.chart)
    prepare, table = [], _setup_table(run.setup)
    setup = setup_from(table)
    for change in (each for each in run.current.schedule if each.generation <= generation):
        prepare += [
            *[f"jump {change.generation}"] * bool(change.generation),
            _command("change", change.values),
        ]
        try:
            setup = rehearse(read_command(prepare[-1]), setup)
        except InputError:
            raise InputError(
                "A lesson cannot hold what was dragged in mid-run. Restart first."
            ) from None
    if generation or stage:
        record = scene_of(run, run.current, generation).record
        step = ordinal(within(Cursor(generation, Stage(stage), step), record), record)
        prepare.append(f"jump {generation}" + f" {Stage(stage).name.lower()} {step}" * bool(stage))
    prepare += ["reveal"] * view.revealed + ["show log"] * bool(view.logarithmic)
    prepare += [shlex.join(["schema", str(view.schema)])] * bool(view.schema)
    prepare += [f"show {view.question}"] * (view.page == "Ancestry") + ["show odds"] * view.odds
    point = {"grid": "parents"}.get(view.maximised or "", view.maximised)
    return {"setup": table, "prepare": prepare, "point": point}


def _setup_table(setup: Setup) -> dict[str, Any]:
    problem = setup.problem
    if problem.name not in PROBLEMS or problem.data.source or problem.own:
        raise InputError("A lesson can use only the built-in problems, and no data file or Python.")
    titled = [each.name for each in presets() if each.title == setup.title]
    name = next(
        (each for each in titled if load_setup(each).problem.name == problem.name), problem.name
    )
    base = load_setup(name)
    always = {"seed", "generations", *(key for group in problem.advice for key in group)}
    values = {
        key: value
        for key, value in setup.values.items()
        if key in always or value != base.values[key]
    }
    table = {"preset": name} | {
        key: "none" if value is None else value for key, value in values.items()
    }
    return table | ({"founders": setup.founders} if setup.founders != base.founders else {})


def _command(verb: str, values: Mapping[str, Any]) -> str:
    return shlex.join([verb, *(f"{name}={value}" for name, value in values.items())])


def _comparison(experiment: Experiment, chart: str) -> Step:
    arms = [arm for arm in experiment.arms if not arm.baseline]
    varied = {name: dict.fromkeys(str(arm.varied[name]) for arm in arms) for name in arms[0].varied}
    varied["baseline"] = dict.fromkeys(arm.baseline for arm in experiment.arms if arm.baseline)
    listed = {
        name: (";" if "," in "".join(each) else ",").join(each)
        for name, each in varied.items()
        if each
    }
    command = _command(
        "compare", listed | {"seeds": len(experiment.seeds), "budget": experiment.clock.unit}
    )
    table = _setup_table(arms[0].setup)
    again = experiment_of(read_command(command), setup_from(table))
    if list(_terms(again)) != list(_terms(experiment)):
        raise InputError("A lesson can hold a comparison of settings, but not one of branches.")
    return {"setup": table, "prepare": [command], "point": chart if chart != "table" else None}


def _terms(experiment: Experiment) -> Iterator[object]:
    for arm in experiment.arms:
        yield arm.baseline, arm.schedule, arm.limit(experiment.clock), arm.setup.breeding
        yield arm.setup.settings.population, arm.setup.problem.options


def add_step(path: Path, step: Step) -> int:
    """At the end of a lesson file, which is begun if need be. Returns how many steps it has."""
    lines = ["", "[[steps]]"]
    for key, value in ((key, value) for key, value in step.items() if value):
        if isinstance(value, dict):  # On one line, as the built-in lessons have it.
            pairs = (
                " ".join(tomli_w.dumps({name: each}, indent=0).split("\n")).strip()
                for name, each in value.items()
            )
            lines.append(f"{key} = {{ {', '.join(pairs)} }}")
        else:
            lines.append(tomli_w.dumps({key: value}, multiline_strings=True).strip())
    before = tomli_w.dumps({"title": path.stem.replace("_", " ").capitalize()})
    if path.exists():
        lesson_from(read_toml(path), path)  # Anything else is left alone.
        before = path.read_text("utf-8-sig").rstrip("\n") + "\n"
    text = before + "\n".join(lines) + "\n"
    try:
        lesson = lesson_from(tomllib.loads(text), path)
    except tomllib.TOMLDecodeError:
        raise InputError(f"{path}: Its steps must be written as [[steps]] tables.") from None
    write_text(path, text)
    return len(lesson.steps)
