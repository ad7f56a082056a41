"""Speed without a window."""

import importlib.util
import statistics
import time

import gadesk
from gadesk.files.setups import load_setup
from gadesk.lab.experiment import Results, conduct
from gadesk.lab.workers import worker_pool
from gadesk.teaching.verdicts import Report, plan, two_switches
from tests.benchmarks import peers
from tests.benchmarks.report import at_least, at_most, note

SPEED_UPS = {(100, 32): 12, (1_000, 256): 60, (10_000, 1_000): 30}
TENFOLD = [
    ((100, 100), (1_000, 100)),
    ((1_000, 100), (10_000, 100)),
    ((1_000, 1_000), (10_000, 1_000)),
]
TENFOLD += [((1_000, 100), (1_000, 1_000)), ((10_000, 200), (10_000, 2_000))]


def seconds_for(work, budget=1.5):
    """The median of as many calls as fit in the budget, and of one at least."""
    times = []
    while sum(times) < budget:
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def against_peers():
    installed = {
        name: peer for name, peer in peers.PEERS.items() if importlib.util.find_spec(peer.__name__)
    }
    for (size, length), wanted in SPEED_UPS.items():
        shape, ours = f"{size:,} × {length:,}", seconds_for(peers.gadesk(size, length))
        note(f"{shape}: gadesk", 1e6 * ours, "µs")
        theirs = {name: seconds_for(peer(size, length)) for name, peer in installed.items()}
        for name, seconds in theirs.items():
            note(f"{shape}: {name}", 1e6 * seconds, "µs")
        if theirs:
            at_least(
                f"{shape}: against the fastest of {len(theirs)} peers",
                min(theirs.values()) / ours,
                wanted,
                "×",
            )


def growth():
    for small, large in TENFOLD:
        # In turns, because the machine's own speed drifts from one second to the next.
        less, more = peers.gadesk(*small), peers.gadesk(*large)
        ratios = [seconds_for(more, 0.2) / seconds_for(less, 0.2) for _ in range(7)]
        at_most(f"from {small} to {large}", statistics.median(ratios), 12, "×")


def comparison():
    setup, began, rows = load_setup("blackbox").changed({"seed": 1}), time.perf_counter(), []
    experiment = plan(setup, two_switches(setup), 200)
    with worker_pool(2) as pool:
        for finished in conduct(experiment, pool):
            if finished and not rows:
                at_most("the 2 × 2: first results", time.perf_counter() - began, 1, "s")
            rows += finished
    Report.of(Results(experiment).plus(rows))
    at_most("the 2 × 2: 200 seeds and their verdicts", time.perf_counter() - began, 5, "s")


def ancestry():
    # With no mutation, every gene has to be followed all the way back.
    past = gadesk.history("blackbox", seed=1, generations=1_000, keep_going=True, mutation_rate=0)
    at_most(
        "tracing 100 × 32 over 1,000 generations", seconds_for(lambda: gadesk.trace(past)), 0.5, "s"
    )
