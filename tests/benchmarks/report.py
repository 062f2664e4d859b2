"""Peak resident memory of `hexfire report` on the large deck."""

import time

from tests.benchmarks.decks import large_deck
from tests.benchmarks.figures import Figure
from tests.benchmarks.processes import family, peak_megabytes


def figures(run):
    battles = ("--battles", 2) if run.quick else ()
    report = run.hexfire("report", run.map_file(large_deck()), "-o", run.folder / "report.html", *battles)
    most = 0
    while report.poll() is None:
        most = max(most, sum(map(peak_megabytes, family(report.pid))))
        time.sleep(0.25)
    assert report.returncode == 0
    yield Figure("Memory, a report on the large deck, with its workers", f"{most:.0f} MB", "1,000 MB", 0 < most <= 1000)
