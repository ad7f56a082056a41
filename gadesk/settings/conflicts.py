"""Settings that are each within their bounds, but cannot be used together."""

from gadesk.engine.errors import InputError
from gadesk.engine.genomes import MOST_GENES, Genome
from gadesk.engine.operators.local_search import LOCAL_SEARCHES
from gadesk.engine.operators.survival import ChildCount
from gadesk.settings.settings import MOST_INDIVIDUALS, OPERATORS, Settings, suitable

MOST_SHARED_GENES = 50_000_000  # Compared in a generation.


def refuse_conflicts(chosen: Settings, genome: Genome) -> None:
    """Refuse settings that do not fit each other or the genome."""
    _check_sizes(chosen)
    if chosen.islands > 1:
        _check_islands(chosen)
    if chosen.elite_count >= chosen.population:
        raise InputError(
            f"elites must be fewer than the population of {chosen.population:,}, "
            f"not {chosen.elites:,}, or no child would be bred."
        )
    if chosen.preliminary_runs > chosen.population:
        raise InputError(
            f"preliminary-runs can be at most the population of {chosen.population:,}, "
            f"not {chosen.preliminary_runs:,}, since each gives at least one initial individual."
        )
    if chosen.evaluations and chosen.evaluations < chosen.founding_cost:
        raise InputError(
            f"evaluations must be at least the {chosen.founding_cost:,} that it takes to make "
            f"the initial population, not {chosen.evaluations:,}."
        )
    _check_work(chosen, genome.length)
    for family, table in OPERATORS.items():
        name = getattr(chosen, family)
        if objection := table[name].objection(genome):
            others = ", ".join(suitable(table, genome))
            advice = f" Use {others}." if others else ""
            raise InputError(f"{family} {name} {objection}.{advice}")


def _check_work(chosen: Settings, length: int) -> None:
    if chosen.radius and chosen.population * chosen.island_size * length > MOST_SHARED_GENES:
        most = int((MOST_SHARED_GENES * chosen.islands / length) ** 0.5)
        raise InputError(
            f"sharing measures the distance between every two individuals, so with "
            f"{length:,} genes the population can be at most {most:,}."
        )
    most = MOST_INDIVIDUALS * MOST_GENES // (chosen.child_count * length)
    if chosen.local_search in LOCAL_SEARCHES and chosen.local_tries > most:
        raise InputError(
            f"local-tries can be at most {most:,} for {chosen.child_count:,} children of "
            f"{length:,} genes, not {chosen.local_tries:,}."
        )


def _check_islands(chosen: Settings) -> None:
    islands, size = chosen.islands, chosen.island_size
    for name, total in (("population", chosen.population), ("offspring", chosen.offspring)):
        if total and (total % islands or (name == "population" and size < 2)):
            least = 2 * islands if name == "population" else islands
            raise InputError(
                f"{name} must be a multiple of the {islands} islands, from {least} up, such "
                f"as {max(total - total % islands, least):,}, not {total:,}."
            )
    if chosen.elite_count >= size:
        raise InputError(
            f"elites must be fewer than an island's {size:,} individuals, not {chosen.elites:,}."
        )
    if chosen.migrants > size // 2:
        raise InputError(
            f"migrants can be at most half of an island's {size:,} individuals, "
            f"not {chosen.migrants:,}."
        )


def _check_sizes(chosen: Settings) -> None:
    size, wanted, scheme = chosen.population, chosen.offspring, chosen.survivors
    rule = chosen.survival.child_count
    if size == 1 and not chosen.survival.allows_one_parent:
        raise InputError("population must be at least 2, unless survivors is plus or comma.")
    if wanted is None or wanted == size:
        return
    if rule is ChildCount.EQUAL:
        raise InputError(
            f"offspring cannot be {wanted:,} while the children are the next population of "
            f"{size:,}. Set survivors too, such as to plus."
        )
    if rule is ChildCount.AT_LEAST and wanted < size:
        raise InputError(
            f"offspring must be at least the population of {size:,} with survivors {scheme}, "
            f"not {wanted:,}, since only children survive. Change it, or make it auto."
        )
    if rule is ChildCount.AT_MOST and wanted > size:
        raise InputError(
            f"offspring can be at most the population of {size:,} with survivors {scheme}, "
            f"not {wanted:,}, since each child meets a different parent. Change it, or make it "
            "auto."
        )
