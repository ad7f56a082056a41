"""`gadesk run`: evolve without a window."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from gadesk.cli.course import Course
from gadesk.cli.flags import setting_flags
from gadesk.cli.sources import open_source
from gadesk.engine.declared import spelt
from gadesk.engine.errors import InputError
from gadesk.engine.evolve import last_of
from gadesk.engine.generation import Generation
from gadesk.engine.settings import MOST_SEEDS
from gadesk.engine.setup import Setup
from gadesk.engine.stopping import reason_to_stop
from gadesk.files.document import SUFFIX, Document
from gadesk.files.trace import brief_fields, run_fields, to_json, trace_fields
from gadesk.problems.python.host import CodeFault
from gadesk.teaching import words

LONGEST_SOLUTION = 72


# fmt: off
@click.command()
@click.argument("source", metavar="SETUP")
@click.option("--runs", type=click.IntRange(1, MOST_SEEDS), default=1, metavar="N",
              help="Repeat with seed, seed + 1, and so on.")
@click.option("--save", "out", type=click.Path(path_type=Path), metavar="FILE",
              help="Save the run as a .gadesk file.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each run.")
@click.option("--trace", is_flag=True, help="With --json: every individual and how it was made.")
@setting_flags
def run(source: str, runs: int, out: Path | None, as_json: bool, trace: bool, **flags: Any) -> None:
    # fmt: on
    """Evolve a set-up and print each generation. A saved run is printed as it was stored."""
    if trace and not as_json:
        raise InputError("--trace adds to the JSON output, so it needs --json as well.")
    if out and (runs > 1 or out.suffix.lower() != SUFFIX):
        raise InputError(f"--save takes a single run, and a file name that ends in {SUFFIX}.")
    if out and not out.absolute().parent.is_dir():
        raise InputError(f"{out} could not be written: there is no folder {out.parent}.")
    document, given = open_source(source, flags)
    if runs > 1:
        course = Course(Document(document.run.afresh(given)), goes_on=True)
    else:
        course = Course.of(document, given, keep=out is not None)
    if out and not course.document.has_history and out.resolve() == Path(source).resolve():
        raise InputError(f"These flags start a new run, which would replace {out}. Name another.")
    _note_what_is_unused(document.setup, course.setup, given)
    courses = course.over_seeds(runs) if runs > 1 else iter([course])
    try:
        if as_json:
            for each in courses:
                _print_json(each, trace)
        else:
            _print_heading(course)
            _print_generations(course) if runs == 1 else _print_runs(courses)
    except CodeFault as fault:
        if not (out and course.document.has_history):
            raise
        if out.exists():  # Never in place of a whole run.
            raise CodeFault(f"{fault}\n{out} is left as it was.") from None
        course.save(out)
        raise CodeFault(f"{fault}\nThe run so far is saved as {out}.") from None
    if out:
        course.save(out)


def _note_what_is_unused(before: Setup, setup: Setup, given: dict[str, Any]) -> None:
    for name in given:
        if not setup.applies(name):
            click.echo(f"Note: --{spelt(name)} has no effect with these settings.", err=True)
    written, used = len(before.founders), len(setup.written_founders())
    if used < written:
        click.echo(f"Note: {used:,} of the {written:,} written founders fit this run.", err=True)


def _print_json(course: Course, trace: bool) -> None:
    """Written a generation at a time, so that a long trace is never all in memory."""
    parents = None
    for generation in _ending_the_line(course):
        fields = brief_fields(generation)
        if trace:
            setup = course.run.setup_at(generation.number)
            fields |= trace_fields(generation, parents, setup.problem, setup.settings)
        print(", " if parents else '{"generations": [', to_json(fields), sep="", end="")
        parents = generation
    print("], " + to_json(run_fields(course.run, generation)).removeprefix("{"), flush=True)


def _ending_the_line(course: Course) -> Iterator[Generation]:
    """If the user's code fails in mid-run, what was printed so far is still valid JSON."""
    begun = False
    try:
        for generation in course.generations():
            yield generation
            begun = True
    except InputError as error:
        if begun:
            ending = {"seed": course.setup.settings.seed, "error": str(error)}
            print("], " + to_json(ending).removeprefix("{"), flush=True)
        raise


def _print_heading(course: Course) -> None:
    setup = course.run.setup
    chosen = setup.settings
    click.echo(setup.title)
    click.echo(
        f"seed {chosen.seed}, population {chosen.population}, "
        f"up to {words.count(chosen.generations, 'generation')}"
    )
    click.echo(words.settings(setup.breeding))
    for change in course.run.current.schedule:
        click.echo(f"from generation {change.generation}: {words.settings(change.values)}")
    click.echo()


def _print_generations(course: Course) -> None:
    setup, problem = course.setup, course.setup.problem
    for generation in course.generations():
        brief = generation.summary
        best = words.shortened(problem.describe(generation.genes[brief.best_row]), LONGEST_SOLUTION)
        undefined = f", {brief.undefined} undefined" if brief.undefined else ""
        click.echo(
            f"{generation.number} best: {best}, {problem.measure} = {problem.show(brief.best)}, "
            f"average {problem.measure} = {problem.show(brief.mean)}{undefined}"
        )
    if stop := reason_to_stop(generation, problem, setup.settings):
        click.echo("\n" + words.why_stopped(stop, generation, problem, setup.settings))
    else:
        click.echo("\nThe stored run ends here. Give a larger --generations to go on.")
    click.echo(words.best_ever(generation, problem, most=100_000))


def _print_runs(courses: Iterator[Course]) -> None:
    winner: tuple[int, Generation] | None = None
    runs = solved = 0
    for course in courses:
        setup = course.setup
        problem, seed, last = setup.problem, setup.settings.seed, last_of(course.generations())
        best = last.best_ever
        click.echo(
            f"seed {seed} best: {words.shortened(problem.describe(best.genes), LONGEST_SOLUTION)}, "
            f"{problem.measure} = {problem.show(best.value)}, generations = {last.number}, "
            f"evaluations = {last.evaluations}, "
            f"stopped: {reason_to_stop(last, problem, setup.settings)}"
        )
        runs, solved = runs + 1, solved + problem.solved_by(best.value)
        if winner is None or problem.better(best.value, than=winner[1].best_ever.value):
            winner = seed, last
    assert winner is not None
    if problem.optimum is not None:
        click.echo(f"\nSolved in {solved:,} of {runs:,} runs ({words.percent(solved / runs)}).")
    click.echo(f"The best of all was seed {winner[0]}.")
    click.echo(words.best_ever(winner[1], problem, most=100_000))
