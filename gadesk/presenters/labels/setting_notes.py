"""The lines in the panel that say what a setting means as it now stands."""

from gadesk.engine.genomes import Genome
from gadesk.engine.operators.mutation import MUTATIONS
from gadesk.engine.operators.scaling import Adjustment
from gadesk.presenters.operators import mutation, selection, survival
from gadesk.presenters.operators.scaling import scaling_formula
from gadesk.presenters.words import count, rate
from gadesk.settings.settings import Settings
from gadesk.settings.setup import Setup


def elitism_note(chosen: Settings) -> str:
    usual = {0: "The best can be lost.", 1: "The best one always survives."}
    moot = survival.PRESENTERS[chosen.survivors].elitism
    return moot or usual.get(chosen.elites, f"The best {chosen.elites:,} always survive.")


def scaling_note(setup: Setup, adjustment: Adjustment) -> str:
    chosen = setup.settings
    if not setup.applies("selection"):
        return "Crowding pairs parents at random, with no wheel."
    if chosen.selector.own:
        return "Your selection does not use it."
    if not chosen.selector.uses_scaling:
        return f"{selection.PRESENTERS[chosen.selection].label} selection does not use it."
    formula = scaling_formula(chosen, setup.problem)
    return f"Slices follow {formula}." if formula else _unscaled_note(setup, adjustment)


def _unscaled_note(setup: Setup, adjustment: Adjustment) -> str:
    """`adjustment` is what the wheel on screen needed, since that depends on its scores."""
    name = setup.problem.score_name
    if adjustment in (Adjustment.SHIFTED, Adjustment.FROM_WORST):
        return f"Slices follow the lead over the worst {name}."
    if setup.problem.minimise:
        return f"Slices follow 1 / {name}."
    return f"Slices follow the raw {name}."


def selection_note(setup: Setup, adjustment: Adjustment) -> str:
    chosen = setup.settings
    if chosen.selector.uses_scaling:
        if formula := scaling_formula(chosen, setup.problem):
            return f"Slices follow {formula}, where f is {setup.problem.score_name}."
        return _unscaled_note(setup, adjustment)
    rule = selection.RULES.get(chosen.selection, selection.PRESENTERS[chosen.selection].meaning)
    return rule.format(size=chosen.tournament_size, share=rate(chosen.truncation))


def sharing_note(chosen: Settings) -> str:
    if not chosen.radius:
        return "Everyone keeps a whole slice, however many are like it."
    return (
        f"Each slice is divided by its crowd: those within {chosen.radius:g}, the nearer the more."
    )


def rate_unit(chosen: Settings, genome: Genome) -> str:
    """What the mutation rate is the chance for."""
    unit = MUTATIONS[chosen.mutation].rate_unit
    return genome.noun if unit == "gene" else unit


def mutation_note(setup: Setup) -> str:
    chosen, genome = setup.settings, setup.problem.genome
    event = mutation.PRESENTERS[chosen.mutation].event
    noun = "flip" if (genome.noun, event) == ("bit", "change") else event
    expected = MUTATIONS[chosen.mutation].expected(chosen.mutation_rate, genome.length)
    return f"About {count(expected, noun)} per child."


def cost_note(chosen: Settings) -> str:
    return f"A generation costs {count(chosen.generation_cost, 'evaluation')}."


def offspring_note(chosen: Settings) -> str:
    idle = chosen.survivors == "comma" and chosen.child_count == chosen.population
    advice = " All survive unless there are more." if idle else ""
    return cost_note(chosen) + advice


def migration_note(chosen: Settings) -> str:
    if not chosen.migrants:
        return "The islands are isolated."
    who = "best replaces" if chosen.migrants == 1 else f"best {chosen.migrants:,} replace"
    return f"Each island's {who} the next one's worst."
