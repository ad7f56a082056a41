"""Whether effects from a file can be applied and shown. Several generations are checked at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gadesk.engine.algorithm import Algorithm
from gadesk.engine.arrays import Ints
from gadesk.engine.effects.crossings import Crossing, Cuts, Gather, Made, Mask, Mix
from gadesk.engine.effects.edits import Edits, Moves, Rewrites, Shuffles, Writes
from gadesk.engine.effects.effect import Effect
from gadesk.engine.effects.improvements import Climbs, Improvements
from gadesk.engine.effects.migrants import Migrants
from gadesk.engine.effects.picks import Picks, RouletteSpins, Tournaments
from gadesk.engine.effects.survivors import Challenges, Replacements
from gadesk.files.saved_runs.archive import has_shape, require


def check_effect(joined: Effect, counts: Ints, ga: Algorithm, what: str) -> None:
    """`counts` says how many of the effect's rows belong to each generation."""
    match joined:
        case Picks():
            require((counts == ga.matings * ga.islands).all() and _picks_fit(joined, ga), what)
        case Gather():
            require(_gather_fits(joined, counts, ga), what)
        case Crossing():
            require((counts == ga.offspring).all() and _crossing_fits(joined, ga), what)
        case Edits():
            require(_edits_fit(joined, counts, ga), what)
        case Improvements():
            require((counts == ga.offspring).all() and _improvements_fit(joined, ga), what)
        case Replacements():
            require((counts == ga.offspring).all() and _replacements_fit(joined, ga), what)
        case Migrants():
            require(_migrants_fit(joined, counts, ga), what)


def _indexes(array: NDArray[Any], least: int, limit: int, *shape: int) -> bool:
    signed = array.dtype.kind == "i" and array.itemsize > 1 and has_shape(array, *shape)
    return signed and bool(((array >= least) & (array < limit)).all())


def _numbers(array: NDArray[Any], least: float, limit: float, *shape: int) -> bool:
    real = array.dtype == float and has_shape(array, *shape)
    return real and bool(((array >= least) & (array < limit)).all())


def _individuals(genes: NDArray[Any], ga: Algorithm) -> bool:
    return has_shape(genes, -1, ga.problem.genome.length) and ga.problem.genome.allows(genes)


def _rises(array: Ints, counts: Ints, by: int) -> bool:
    """Within each generation."""
    same = np.diff(np.repeat(np.arange(len(counts)), counts)) == 0
    return bool((np.diff(array)[same] >= by).all())


def _picks_fit(picks: Picks, ga: Algorithm) -> bool:
    if isinstance(picks, RouletteSpins) and not _numbers(picks.turns, 0, 1, -1, 2):
        return False
    if isinstance(picks, Tournaments):
        met = picks.contestants
        if not (met.size and _indexes(met, 0, ga.population, -1, 2, -1)):
            return False
    if not _indexes(picks.rows, 0, ga.population, -1, 2):
        return False
    if (
        isinstance(picks, Tournaments)
        and not (picks.contestants == picks.rows[..., None]).any(axis=2).all()
    ):
        return False
    homes = np.arange(len(picks.rows))[:, None] // ga.matings % ga.islands
    met = (
        picks.contestants.reshape(len(homes), -1) if isinstance(picks, Tournaments) else picks.rows
    )
    size = ga.population // ga.islands
    return bool((met // size == homes).all() and (picks.rows // size == homes).all())


def _crossing_fits(crossing: Crossing, ga: Algorithm) -> bool:
    length = ga.problem.genome.length
    match crossing:
        case Cuts(cuts):
            # The operator's least length is one more than its number of cuts.
            wanted = ga.crossover.fewest_genes - 1
            return _indexes(cuts, 1, length, -1, wanted) and bool((np.diff(cuts) > 0).all())
        case Mask(mask):
            return mask.dtype == np.uint8 and has_shape(mask, -1, (length + 7) // 8)
        case Made(genes):
            return _individuals(genes, ga)
        case Mix(weights):
            return any(_numbers(weights, -1e100, 1e100, -1, width) for width in (1, length))
    return False


def _gather_fits(gather: Gather, counts: Ints, ga: Algorithm) -> bool:
    starts, length = gather.starts, ga.problem.genome.length
    if not (
        _indexes(starts, 0, ga.offspring * length, -1)
        and _indexes(gather.shifts, -length, 2 * length, -1)
        and _rises(starts, counts, 1)
    ):
        return False
    first = starts % length
    last = (np.concatenate([first[1:], [0]]) - 1) % length
    generations = np.repeat(np.arange(len(counts)), counts)
    every_child = np.bincount(generations[first == 0], minlength=len(counts)) == ga.offspring
    inside = (first + gather.shifts >= 0) & (last + gather.shifts < 2 * length)
    one_parent = (first + gather.shifts < length) == (last + gather.shifts < length)
    return bool(every_child.all() and inside.all() and one_parent.all())


def _edits_fit(edits: Edits, counts: Ints, ga: Algorithm) -> bool:
    length = ga.problem.genome.length
    if not _indexes(edits.rows, 0, ga.offspring, -1):
        return False
    if (edits.rows.astype(int) % (ga.offspring // ga.islands) < ga.elite_count).any():
        return False
    match edits:
        case Writes(rows, positions, values):
            numbers = values.ndim == 1 and values.dtype.kind in "uf" and np.isfinite(values).all()
            return bool(numbers) and _indexes(positions, 0, length, -1) and _rises(rows, counts, 0)
        case Rewrites(rows, genes, changed):
            flags = changed.dtype == bool and changed.shape == genes.shape
            return flags and _individuals(genes, ga) and _rises(rows, counts, 1)
        case Shuffles(sources=sources) if not _shuffles_fit(sources, length):
            return False
        case Moves(rows, ends):
            apart = _indexes(ends, 0, length, -1, 2) and bool((np.diff(ends) > 0).all())
            return apart and _rises(rows, counts, 1)
    return False


def _shuffles_fit(sources: Ints, length: int) -> bool:
    return _indexes(sources, 0, length, -1, length) and bool(
        (np.sort(sources) == np.arange(length)).all()
    )


def _improvements_fit(found: Improvements, ga: Algorithm) -> bool:
    if isinstance(found, Climbs):
        scores = all(
            each.dtype == float and each.ndim == 1 for each in (found.before, found.values)
        )
        if not (
            scores and all(_indexes(each, 0, 2**31, -1) for each in (found.moves, found.tries))
        ):
            return False
    return _individuals(found.genes, ga)


def _replacements_fit(effect: Replacements, ga: Algorithm) -> bool:
    if not _indexes(effect.taken, -1, ga.population, -1):
        return False
    if isinstance(effect, Challenges):
        met = _indexes(effect.rivals, 0, ga.population, -1)
        if not (met and ((effect.taken < 0) | (effect.taken == effect.rivals)).all()):
            return False
    taken = np.sort(effect.taken.reshape(-1, ga.offspring))
    return bool(((np.diff(taken) > 0) | (taken[:, 1:] < 0)).all())  # No row is taken twice.


def _migrants_fit(effect: Migrants, counts: Ints, ga: Algorithm) -> bool:
    if not all(_indexes(rows, 0, ga.population, -1) for rows in effect.arrays.values()):
        return False
    earlier = np.repeat(np.arange(len(counts)), counts) * ga.population
    rows = np.concatenate([earlier + effect.sources, earlier + effect.targets])
    return len(np.unique(rows)) == len(rows)  # Nobody moves twice, or both moves and gives way.
