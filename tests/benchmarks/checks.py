"""Whether `gadesk check` passes right operators and names slips, whatever the seed."""

import time

from gadesk.operator_checks import KNOWN, check
from tests.benchmarks.report import at_most, note
from tests.operator_checks import slips, variants, with_arrays, with_lists
from tests.operator_checks.run_slips import RUN_SLIPS
from tests.operator_checks.run_variants import RUN_VARIANTS

VARIANTS = variants.VARIANTS + RUN_VARIANTS
SLIPS = slips.SLIPS + [(name, slip, function) for name, slip, _, function in RUN_SLIPS]
STYLES = {"numpy": with_arrays, "list": with_lists}


def surprises(cases, seeds):
    count = 0
    for name, slip, function in cases:
        for seed in range(seeds):
            if (found := check(name, function, seed).slip) != slip:
                print(f"  {name}, seed {seed}: {found or 'holds'}, not {slip or 'holds'}")
                count += 1
    return count


def false_alarms(seeds=100):
    for label, style in STYLES.items():
        start = time.perf_counter()
        alarms = surprises([(name, "", getattr(style, name)) for name in KNOWN], seeds)
        at_most(
            f"False alarms, {len(KNOWN)} {label}-style operators × {seeds} seeds", alarms, 0, ""
        )
        note("Checking them all once", (time.perf_counter() - start) / seeds, "s")
    alarms = surprises([(name, "", function) for name, _, function in VARIANTS], seeds)
    at_most(f"False alarms, {len(VARIANTS)} further variants × {seeds} seeds", alarms, 0, "")


def missed_slips(seeds=20):
    missed = surprises(SLIPS, seeds)
    at_most(f"Missed or misnamed, {len(SLIPS)} wrong versions × {seeds} seeds", missed, 0, "")
