"""The built-in problems: every Problem in this folder that has a name of its own."""

import importlib
import pkgutil

from gadesk.settings.problem import Problem

PROBLEMS: dict[str, type[Problem]] = {
    kind.name: kind
    for module in pkgutil.iter_modules(__path__)
    for kind in vars(importlib.import_module(f"{__name__}.{module.name}")).values()
    if isinstance(kind, type) and issubclass(kind, Problem) and "name" in vars(kind)
}
