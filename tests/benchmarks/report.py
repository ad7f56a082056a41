"""Printing a figure beside its target."""

import re
from pathlib import Path

MISSED = []


def note(what, figure, unit, verdict=""):
    shown = f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"
    print(f"  {what:<66}{shown:>11} {unit:<4}{verdict}", flush=True)


def at_most(what, figure, limit, unit):
    _judge(what, figure, unit, figure <= limit, f"at most {limit:,}")


def at_least(what, figure, limit, unit):
    _judge(what, figure, unit, figure >= limit, f"at least {limit:,}")


def _judge(what, figure, unit, met, target):
    note(what, figure, unit, f"{target}: {'met' if met else 'MISSED'}")
    if not met:
        MISSED.append(what)


def resident_megabytes(line="VmRSS"):
    """On Linux. VmHWM is the most that it has ever been."""
    return int(re.search(rf"{line}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1_000


def measure(benchmark, *arguments):
    benchmark(*arguments)
    raise SystemExit(bool(MISSED))
