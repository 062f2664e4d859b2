"""`hexfire balance` on the derelict and two cores, from its start to its exit."""

import json
import time
from subprocess import PIPE
from threading import Thread

from tests.benchmarks.figures import Figure
from tests.benchmarks.processes import family, peak_megabytes

_TARGET = 3_000  # in S
_WISHES = 85, 60  # the second only if the map is already at the first


def figures(run):
    before = run.unit()
    for wish in _WISHES:
        answer, news, whole, most = _balance(run, wish)
        if not answer["reached"] or answer["proposals"][0]["edits"]:
            break
    unit = (before + run.unit()) / 2

    def timed(work, seconds, target):
        measured = f"{seconds:.0f} s = {seconds / unit:,.0f} S"
        return Figure(work, measured, f"{target:,} S" if target else "", seconds <= target * unit if target else None)

    yield timed(f"Balancing the derelict from {answer['wins']:.0%} to {wish}%, two cores", whole, _TARGET)
    yield timed("Its first proposal is shown", news[0] if news else whole, _TARGET // 4)
    yield timed("Its first proposal is measured", news[1] if news[1:] else whole, 0)
    yield Figure("Memory, balancing, with its workers", f"{most:.0f} MB", "1,000 MB", 0 < most <= 1000)


def _balance(run, wish):
    """Its answer, the seconds to each line of news and to its end, and its peak memory."""
    start, news, most = time.perf_counter(), [], 0
    words = "balance", "derelict", "--wins", wish, "--jobs", 2, "--json", "-o", run.folder / "balanced"
    with run.hexfire(*words, stdout=PIPE, stderr=PIPE) as command:
        listener = Thread(target=lambda: news.extend(time.perf_counter() - start for _ in command.stderr))
        listener.start()
        while command.poll() is None:
            most = max(most, sum(map(peak_megabytes, family(command.pid))))
            time.sleep(0.25)
        whole = time.perf_counter() - start
        listener.join()
        assert command.returncode == 0
        return json.load(command.stdout), news, whole, most
