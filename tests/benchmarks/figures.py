"""What a benchmark finds, and the clock that it reads."""

import os
import time
from typing import NamedTuple

CPU_SWITCH = "HEXFIRE_BENCHMARK_CPU"  # set by `--cpu`, for the processes that measure


class Figure(NamedTuple):
    """One line of the table. `holds` is None where this run cannot tell."""

    work: str
    measured: str
    target: str
    holds: bool | None


def counts_cpu():
    return CPU_SWITCH in os.environ


def clock():
    return time.process_time() if counts_cpu() else time.perf_counter()


def seconds_of(work, *arguments):
    start = clock()
    work(*arguments)
    return clock() - start


def ms(seconds):
    return f"{1000 * seconds:,.{2 if seconds < 0.002 else 1 if seconds < 0.1 else 0}f} ms"


def in_units(share):
    return f"S/{1 / share:,.0f}" if share < 0.1 else f"{share:.2g} S"


def against_unit(work, seconds, unit, target):
    """`unit` is S in seconds, and `target` is in S."""
    return Figure(work, f"{ms(seconds)} = {in_units(seconds / unit)}", in_units(target), seconds <= target * unit)
