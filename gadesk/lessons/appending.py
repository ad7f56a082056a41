"""Adding a step to a lesson file, while leaving the rest of it as it was typed."""

import tomllib
from pathlib import Path

import tomli_w

from gadesk.engine.errors import InputError
from gadesk.files.atomic import write_text
from gadesk.files.setups import read_toml
from gadesk.lessons.lesson import lesson_from
from gadesk.lessons.moments import Step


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
