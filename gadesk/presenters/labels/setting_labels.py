"""Settings and their values in the panel's words, for where they are chosen away from the panel."""

import re
from typing import Any

from gadesk.engine.operators.operator import OWN
from gadesk.experiments.experiment import split_values
from gadesk.presenters import words
from gadesk.presenters.labels.setting_notes import rate_unit
from gadesk.presenters.operators import choice_label
from gadesk.settings.declared import Spec
from gadesk.settings.setup import Setup

METHOD = "Method"  # The label of a choice that goes by its group's name.
PLAIN_GROUPS = ("Problem", "Elitism and scaling")  # Their labels make sense alone.


def setting_label(spec: Spec, setup: Setup) -> str:
    """With its group where the panel leans on that, as in "Mutation: chance a child"."""
    if spec.label == METHOD:
        return spec.group
    label = spec.label.format(unit=rate_unit(setup.settings, setup.problem.genome))
    return label if spec.group in PLAIN_GROUPS else f"{spec.group}: {label[0].lower()}{label[1:]}"


def _value_label(name: str, spec: Spec, value: Any) -> str:
    if spec.choices:
        return choice_label(name, spec, value)
    if value is None:
        return spec.empty or "off"
    if spec.kind == "flag":
        return "on" if value else "off"
    return words.rate(value) if spec.kind == "rate" else str(value).removesuffix(".0")


def write_values(name: str, spec: Spec, values: list[Any]) -> str:
    """As `read_values` takes them."""
    labels = [value if spec.kind == "text" else _value_label(name, spec, value) for value in values]
    return ("; " if spec.kind == "text" and "," in "".join(labels) else ", ").join(labels)


def read_values(name: str, spec: Spec, text: str) -> list[str]:
    """A choice may be typed as its label, which may hold a comma, or as its name."""
    text = re.sub(r"(?i)\byour\s+(?=\w)", OWN, text) if spec.own else text
    for choice in spec.choices or ():
        label = re.escape(choice_label(name, spec, choice))
        text = re.sub(rf"(?i)(^|[,;])\s*{label}\s*(?=$|[,;])", rf"\g<1>{choice}", text)
    return split_values(text)
