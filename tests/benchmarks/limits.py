"""How soon a file past a limit is refused, and how the work on one below the limits grows."""

import os

from msgspec.structs import replace

from game.files.formats.casts import bundled_cast, read_cast
from game.files.formats.maps import read_map
from game.files.formats.rulesets import read_rules
from game.files.importers.convert import import_map
from game.files.pictures import read_picture
from game.files.saves.store import load_save
from game.lab.checks.problems import check_map
from game.model import limits
from game.model.message import HexfireError
from game.words import say
from tests.benchmarks import limits_files
from tests.benchmarks.decks import deck, segment_count
from tests.benchmarks.figures import Figure, clock, counts_cpu, seconds_of
from tests.benchmarks.processes import peak_megabytes
from tests.builders import RULES

_REFUSAL_SECONDS = 5
_SIDES = 250, 500
_LEEWAY = 1.25  # for the clock's noise, and for caches that hold less of a larger map


def figures(run):
    start = _start_up(run)
    for sort, files, read in sorts(run.folder):
        times = {name: start + refusal_time(run.folder, read, content, words) for name, content, words in files}
        slowest = max(times, key=times.get)
        work = f"Slowest refusal of {len(times)} {sort} past a limit"
        yield Figure(
            work, f"{times[slowest]:.2f} s ({slowest})", f"{_REFUSAL_SECONDS} s", times[slowest] <= _REFUSAL_SECONDS
        )
    yield from _growth(run)


def _start_up(run):
    """What the command takes before it reads anything, which counts in every refusal."""

    def now():
        return sum(os.times()[2:4]) if counts_cpu() else clock()  # the children's time

    start = now()
    assert run.hexfire("import", "--help").wait() == 0
    return now() - start


def sorts(folder):
    def convert(path):
        import_map(path, RULES, bundled_cast())

    yield "maps", limits_files.maps(), read_map
    yield "casts", limits_files.casts(), read_cast
    yield "rulesets", limits_files.rulesets(), read_rules
    yield "saves", limits_files.saves(folder), load_save
    yield "Universal VTT files", limits_files.universal_vtt(), convert
    yield "Tiled maps", limits_files.tiled(folder), convert
    yield "pictures", limits_files.pictures(), read_picture


def refusal_time(folder, read, content, words):
    path = limits_files.write(folder / "excess", content)
    start = clock()
    try:
        read(path)
    except HexfireError as error:
        seconds, said = clock() - start, say(error.message)
        assert words in said.replace(str(path), ""), said
        return seconds
    raise AssertionError(f"not refused for {words}")


def _growth(run):
    sides = [side // 2 for side in _SIDES] if run.quick else _SIDES
    decks = [_within_limits(deck(side, side)) for side in sides]
    small, large = (run.apart(reading_and_checking, run.map_file(scenario)) for scenario in decks)
    fewer, more = (scenario.board.grid.size + segment_count(scenario.board) for scenario in decks)
    target = f"{_LEEWAY} × the work's {more / fewer:.1f} ×"
    works = ("Reading", "s"), ("Checking", "s"), ("Memory for both on", "MB")
    for (work, unit), before, after in zip(works, small, large, strict=True):
        digits = 0 if unit == "MB" else 2
        measured = f"{before:.{digits}f} {unit}, then {after:.{digits}f} {unit} = {after / before:.1f} ×"
        work += f" a deck of {sides[0]} × {sides[0]}, then {sides[1]} × {sides[1]}"
        yield Figure(work, measured, target, after / before <= _LEEWAY * more / fewer)


def _within_limits(scenario):
    return replace(scenario, board=replace(scenario.board, zones=scenario.board.zones[: limits.ZONES]))


def reading_and_checking(path):
    """Seconds for each, and the megabytes that they add to the process. Reading is short: the best of three counts."""
    idle = peak_megabytes()
    reading = min(seconds_of(read_map, path, RULES) for _ in range(3))
    return reading, seconds_of(check_map, read_map(path, RULES), RULES), peak_megabytes() - idle
