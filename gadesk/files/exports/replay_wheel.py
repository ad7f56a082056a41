"""The replay's wheel and tournaments. A turn is a share of the circle, clockwise from the top."""

from dataclasses import astuple

import numpy as np

from gadesk.engine.arrays import Floats
from gadesk.engine.effects.picks import EvenPointers, RouletteSpins
from gadesk.files.exports.replay_parts import Parts
from gadesk.presenters import words
from gadesk.presenters.steps import islands, narration
from gadesk.presenters.views.tournament_bars import contests
from gadesk.session.cursor import Cursor, Stage
from gadesk.session.frame import Frame

SMALLEST_NAMED_SLICE = 0.02
TURN_DECIMALS = 6


def wheel_of(frame: Frame) -> Parts:
    """With islands, that of the one in hand. The others' slices have no width.

    During migration it is the next generation's, whose numbers the migrants have.
    """
    voyages = islands.MigrationStep.of(frame)
    odds = (voyages.after if voyages else frame).scene.odds
    title, key = narration.wheel_heading(Frame(frame.scene, Cursor()))
    inner = None if voyages else odds.inner
    own = np.isin(np.arange(len(odds.chances)), frame.scene.island_rankings[frame.island])
    named = np.flatnonzero(own & (odds.chances >= SMALLEST_NAMED_SLICE)).tolist()
    return {
        "title": title if own.all() else f"Chances{islands.on_island(frame)}",
        "key": f"generation {frame.after.number:,}" if voyages else key,
        "caption": "" if frame.stage is Stage.MIGRATE else narration.wheel_caption(frame),
        "edges": [0, *_turns(np.cumsum(odds.chances * own))],
        "rawEdges": None if inner is None else [0, *_turns(np.cumsum(inner * own))],
        "chances": [[row, words.percent(odds.chances[row])] for row in named],
    }


def picks_of(frame: Frame) -> Parts:
    parts: Parts = {"mates": frame.mates, "marbles": [], "contests": []}
    if frame.stage is Stage.MIGRATE:
        return parts | {"landed": [0, 0], "pointers": []}
    if not (spins := frame.spins):
        return parts
    picks, in_hand = frame.record.picks, frame.spins_in_hand
    if narration.contest_in_hand(frame):
        parts["contests"] = [astuple(each) for each in contests(frame)]
    if not isinstance(picks, RouletteSpins):
        return parts
    marbles = picks.turns.ravel()
    parts["marbles"] = _turns(marbles[in_hand.start : in_hand.stop])
    count = frame.scene.settings.islands
    if not isinstance(picks, EvenPointers):
        each = len(frame.record.pedigree.picks_used) // count
        parts["landed"] = [frame.island * each, min(len(spins), (frame.island + 1) * each)]
        parts[f"m{len(spins) - 1}"] = _turns(marbles[[spins[-1]]])[0]
    elif len(spins) == 1 or count > 1:
        # SUS is one spin, so all of its pointers are there from the start.
        parts["pointers"] = _turns(marbles.reshape(count, -1)[frame.island])
    return parts


def _turns(turns: Floats) -> list[float]:
    return [round(turn, TURN_DECIMALS) for turn in turns.tolist()]
