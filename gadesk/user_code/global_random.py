"""Making the `random` and `numpy.random` that users' code calls repeat with the run's seed."""

import gc
import pickle
import random
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np

from gadesk.engine.objective import ScoringKey

# ruff: noqa: NPY002 (it is numpy's global generator that users call)

GENERATORS = random.Random, np.random.Generator, np.random.RandomState

# All threads share those two generators, so they must take turns to seed and use them.
_one_thread = threading.RLock()


def seed_globals(key: ScoringKey) -> None:
    seed = zlib.crc32(repr([int(each) for each in key]).encode())
    random.seed(seed)
    np.random.seed(seed)


def watch(key: ScoringKey, function: object) -> Callable[[], bool]:
    """Seed the globals, and return a way to ask, once, whether any random number has been drawn."""
    seed_globals(key)
    firsts, own = (random.random(), np.random.random()), _own_states(function)
    seed_globals(key)
    makes_one = "default_rng" in getattr(getattr(function, "__code__", None), "co_names", ())
    return lambda: (
        makes_one or (random.random(), np.random.random()) != firsts or _own_states(function) != own
    )


def _own_states(function: object) -> list[bytes]:
    """Of the generators that a function can see, in its file or in the function that made it."""
    cells = getattr(function, "__closure__", None) or ()
    seen = [*getattr(function, "__globals__", {}).values(), *gc.get_referents(*cells)]
    return [pickle.dumps(each) for each in seen if type(each) in GENERATORS]


@contextmanager
def globals_kept() -> Iterator[None]:
    """Afterwards, the calling script's own random numbers go on as if nothing had happened."""
    with _one_thread:
        python_state, numpy_state = random.getstate(), np.random.get_state(legacy=False)
        try:
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)
