"""Bot battles, by `hexfire simulate` from its start to its exit."""

import os
import time

from game.lab.workers import usable_cores
from tests.benchmarks.decks import small_deck
from tests.benchmarks.figures import Figure, against_unit, counts_cpu


def figures(run):
    path, count = run.map_file(small_deck()), 60 if run.quick else 500
    elapsed, cpu = _simulate(run, path, count, 1)
    yield against_unit(
        f"Bot battle, one core, mean of {count}", (cpu if counts_cpu() else elapsed) / count, run.unit(), 1
    )
    work, target = "Bot battles, two cores", "1.7 × one core"
    if counts_cpu() or usable_cores() < 2:
        yield Figure(work, "needs two quiet cores", target, None)
        return
    shared, _ = _simulate(run, path, count, 2)
    measured = f"{count / shared:.1f} a second = {elapsed / shared:.2f} × one core's {count / elapsed:.1f}"
    yield Figure(work, measured, target, elapsed / shared >= 1.7)


def _simulate(run, path, count, jobs):
    """Seconds on the clock, and seconds of CPU with those of the workers."""
    before, start = sum(os.times()[2:4]), time.perf_counter()
    assert run.hexfire("simulate", path, "--battles", count, "--jobs", jobs).wait() == 0
    return time.perf_counter() - start, sum(os.times()[2:4]) - before
