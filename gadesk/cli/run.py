"""`gadesk run`: evolve without a window."""

from collections.abc import Iterator
from typing import Any

import click

from gadesk.cli.flags import given, setting_flags
from gadesk.cli.progress import progress_bar
from gadesk.engine.declared import spelt
from gadesk.engine.errors import InputError
from gadesk.engine.evolve import evolve, found, last_of
from gadesk.engine.generation import Generation
from gadesk.engine.settings import MOST_SEEDS
from gadesk.engine.setup import Setup
from gadesk.engine.stopping import reason_to_stop
from gadesk.files.setups import load_setup
from gadesk.files.trace import brief_fields, run_fields, to_json, trace_fields
from gadesk.teaching import words

LONGEST_SOLUTION = 72


@click.command()
@click.argument("source", metavar="SETUP")
@click.option("--runs", type=click.IntRange(1, MOST_SEEDS), default=1, metavar="N",
              help="Repeat with seed, seed + 1, and so on.")  # fmt: skip
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each run.")
@click.option("--trace", is_flag=True, help="With --json: every individual and how it was made.")
@setting_flags
def run(source: str, runs: int, as_json: bool, trace: bool, **flags: Any) -> None:
    """Evolve a set-up and print each generation."""
    if trace and not as_json:
        raise InputError("--trace adds to the JSON output, so it needs --json as well.")
    setup = load_setup(source).changed(given(flags))
    setups = setup.over_seeds(runs)
    for name in given(flags):
        if not setup.applies(name):
            click.echo(f"Note: --{spelt(name)} has no effect with these settings.", err=True)
    if as_json:
        for each in setups:
            _print_json(each, trace)
        return
    _print_heading(setup)
    if runs == 1:
        _print_generations(setup)
    else:
        _print_runs(setups)


def _generations(setup: Setup) -> Iterator[Generation]:
    with progress_bar("Preliminary runs", setup.settings.preliminary_runs > 0) as progress:
        founders = found(setup, progress)
    return evolve(setup, founders)


def _print_json(setup: Setup, trace: bool) -> None:
    """Written a generation at a time, so that a long trace is never all in memory."""
    parents = None
    for generation in _generations(setup):
        fields = brief_fields(generation)
        if trace:
            fields |= trace_fields(generation, parents, setup.problem, setup.settings)
        print(", " if parents else '{"generations": [', to_json(fields), sep="", end="")
        parents = generation
    print("], " + to_json(run_fields(setup, generation)).removeprefix("{"), flush=True)


def _print_heading(setup: Setup) -> None:
    chosen = setup.settings
    breeding = {name: on for name, on in chosen.breeding.items() if setup.applies(name)}
    click.echo(setup.title)
    click.echo(
        f"seed {chosen.seed}, population {chosen.population}, "
        f"up to {words.count(chosen.generations, 'generation')}"
    )
    click.echo(words.settings(breeding) + "\n")


def _print_generations(setup: Setup) -> None:
    problem = setup.problem
    for generation in _generations(setup):
        brief = generation.summary
        best = words.shortened(problem.describe(generation.genes[brief.best_row]), LONGEST_SOLUTION)
        undefined = f", {brief.undefined} undefined" if brief.undefined else ""
        click.echo(
            f"{generation.number} best: {best}, {problem.measure} = {problem.show(brief.best)}, "
            f"average {problem.measure} = {problem.show(brief.mean)}{undefined}"
        )
    stop = reason_to_stop(generation, problem, setup.settings)
    assert stop is not None
    click.echo("\n" + words.why_stopped(stop, generation, problem, setup.settings))
    click.echo(words.best_ever(generation, problem, most=100_000))


def _print_runs(setups: Iterator[Setup]) -> None:
    winner: tuple[int, Generation] | None = None
    runs = solved = 0
    for setup in setups:
        problem, seed, last = setup.problem, setup.settings.seed, last_of(_generations(setup))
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
