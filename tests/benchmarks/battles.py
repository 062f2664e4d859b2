"""Bot battles, by `hexfire simulate` from its start to its exit."""

import os
import subprocess
import sys
import time
from statistics import median

from game.lab.battles.workers import usable_cores
from tests.benchmarks.decks import small_deck
from tests.benchmarks.figures import Figure, against_unit, counts_cpu

_LOOP = "for _ in range(40): {str(n): (n, n) for n in range(50_000)}"


def figures(run):
    path, count = run.map_file(small_deck()), 60 if run.quick else 500
    before = run.unit()
    elapsed, cpu = _simulate(run, path, count, 1)
    each, unit = (cpu if counts_cpu() else elapsed) / count, (before + run.unit()) / 2
    yield against_unit(f"Bot battle, one core, mean of {count}, choosing plans included", each, unit, 2)
    work, target = "Bot battles, two cores", "1.7 × one core"
    if counts_cpu() or usable_cores() < 2:
        yield Figure(work, "needs two quiet cores", target, None)
        return
    shared, _ = _simulate(run, path, count, 2)
    measured = f"{count / shared:.1f} a second = {elapsed / shared:.2f} × one core's {count / elapsed:.1f}"
    yield Figure(work, measured, target, elapsed / shared >= 1.7)
    yield Figure("A bare Python loop, two cores", f"{_machine_gain():.2f} × one core", "", None)


def _machine_gain():
    """What a second core is worth here to two programs that share nothing."""

    def seconds(copies):
        start = time.perf_counter()
        for process in [subprocess.Popen([sys.executable, "-c", _LOOP]) for _ in range(copies)]:
            process.wait()
        return time.perf_counter() - start

    return median(2 * seconds(1) / seconds(2) for _ in range(3))


def _simulate(run, path, count, jobs):
    """Seconds on the clock, and seconds of CPU with those of the workers."""
    before, start = sum(os.times()[2:4]), time.perf_counter()
    assert run.hexfire("simulate", path, "--battles", count, "--jobs", jobs).wait() == 0
    return time.perf_counter() - start, sum(os.times()[2:4]) - before
