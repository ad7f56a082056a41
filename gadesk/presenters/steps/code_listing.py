"""The whole loop as pseudocode, and the engine's own code that ran at the current step."""

import dis
import inspect
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from gadesk.engine import evolve, operators, stopping
from gadesk.engine.objective import Objective
from gadesk.engine.operators import sharing
from gadesk.engine.operators.operator import Operator
from gadesk.engine.operators.scaling import SCALINGS, Adjustment, shares_by
from gadesk.presenters.operators import PRESENTERS, mutation
from gadesk.session.frame import Frame

Function = Callable[..., Any]


@dataclass(frozen=True)
class Listing:
    lines: list[str]
    current: int
    functions: list[Function]
    own: str = ""  # The code of the user's function that ran at this step.

    @property
    def source(self) -> str:
        return self.own + "\n".join(
            f"# {each.__module__}: {each.__qualname__}\n{textwrap.dedent(inspect.getsource(each))}"
            for each in self.functions
        )


def listing(frame: Frame) -> Listing:
    lines = _pseudocode(frame)
    finders = _evaluate, _select, _crossover, _mutate, _improve, _replace, _migrate
    line, functions = finders[frame.stage](frame)
    ran = [each for each in frame.scene.algorithm.operators if each.function in functions]
    own = filter(None, (frame.problem.own.get((each.family, each.name)) for each in ran))
    code = "".join(f"# Yours\n{each.source}\n" for each in own if each.source)
    return Listing(
        list(lines.values()), list(lines).index(line), list(dict.fromkeys(functions)), code
    )


def _pseudocode(frame: Frame) -> dict[str, str]:
    ga = frame.scene.algorithm
    mutating = mutation.PRESENTERS[ga.mutation.name]

    def recipe(operator: Operator[Any]) -> str:
        return PRESENTERS[operator.family][operator.name].recipe

    search = recipe(ga.local_search) if ga.local_search else ""
    mends = bool(ga.local_search and ga.local_search.own)
    lines = {
        "found": "make the initial population, and score it",
        "loop": "until there is a reason to stop, on each island:"
        if ga.islands > 1
        else "until there is a reason to stop:",
        "elites": "  copy the elites" if ga.elite_count else "",
        "share": "  divide each slice by its niche count" if ga.sharing else "",
        "matings": "  for each mating:",
        "A": f"    A = {recipe(ga.selection)}",
        "B": f"    B = {recipe(ga.selection)}",
        "children": "  for each child that is not an elite:"
        if ga.elite_count
        else "  for each child:",
        "if": "    if a random number is below the crossover rate:",
        "cross": f"      child = {recipe(ga.crossover)}" + (", repaired" if ga.repair else ""),
        "copy": "    else: child = a copy of A",
        "chance": f"    {mutating.condition}:",
        "mutate": f"      {mutating.recipe}",
        "mend": (f"    child = {search}" if mends else ""),
        "score": "  score the offspring",
        "improve": f"  each child: {search}" if search and not mends else "",
        "survive": f"  parents = {recipe(ga.survival)}",
        "migrate": f"  at each migration: {recipe(ga.migration)}" if ga.migration else "",
    }
    return {name: line for name, line in lines.items() if line}


def _with_helpers(function: Function) -> Iterator[Function]:
    """A function, and then those among the operators' own that it calls."""
    yield function
    for each in dis.get_instructions(function):
        called = function.__globals__.get(each.argval) if each.opname == "LOAD_GLOBAL" else None
        ours = inspect.isfunction(called) and called.__module__.startswith(operators.__name__)
        if called and ours and called is not shares_by:  # That one only guards against odd scores.
            yield from _with_helpers(called)


def _scoring(frame: Frame) -> list[Function]:
    kind = type(frame.problem)
    return [kind.evaluate if kind.score is Objective.score else kind.score, evolve.evaluate]


def _evaluate(frame: Frame) -> tuple[str, list[Function]]:
    if frame.scene.stopped:
        return "loop", [stopping.reasons_to_stop]
    if not frame.parents.number:
        return "found", _scoring(frame)
    return "loop", [evolve.evolve, evolve.breed]


def _select(frame: Frame) -> tuple[str, list[Function]]:
    ga = frame.scene.algorithm
    if not frame.spins:
        return "elites", list(_with_helpers(evolve.select))
    scaled = (
        frame.scene.odds.unscaled is not None and frame.scene.odds.adjustment is Adjustment.NONE
    )
    functions = list(_with_helpers(ga.selection.function))
    if scaled and (weigh := SCALINGS[ga.scaling]):
        functions += _with_helpers(weigh)
    functions += [sharing.crowds, sharing.share] if ga.sharing else []
    functions.append(evolve.select)
    return "AB"[frame.cursor.step % 2], functions


def _crossover(frame: Frame) -> tuple[str, list[Function]]:
    assert frame.child is not None
    ga, apply = frame.scene.algorithm, type(frame.record.crossover.effect).apply
    repair = _with_helpers(ga.repair.function) if ga.repair else ()
    functions = [*_with_helpers(ga.crossover.function), apply, *repair, evolve.cross]
    return "cross" if frame.child.crossed else "copy", functions


def _mutate(frame: Frame) -> tuple[str, list[Function]]:
    operator, apply = frame.scene.algorithm.mutation, type(frame.record.mutations).apply
    functions: list[Function] = [*_with_helpers(operator.function), apply, evolve.mutate]
    return "mutate" if frame.edit else "chance", functions


def _improve(frame: Frame) -> tuple[str, list[Function]]:
    operator = frame.scene.algorithm.local_search
    assert operator is not None
    if operator.own:
        return "mend", [operator.function, evolve.own_improvement]
    return "improve", [*_with_helpers(operator.function), evolve.search_locally]


def _replace(frame: Frame) -> tuple[str, list[Function]]:
    if not (frame.settled or frame.challenge):
        return "score", _scoring(frame)
    survival = frame.scene.algorithm.survival.function
    return "survive", [*_with_helpers(survival), evolve.breed]


def _migrate(frame: Frame) -> tuple[str, list[Function]]:
    operator, step = frame.scene.algorithm.migration, frame.record.migration
    assert operator and step
    return "migrate", [operator.function, type(step.effect).apply, evolve.migrate]
