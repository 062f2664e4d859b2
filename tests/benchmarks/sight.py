"""Lines of fire, cover and the exposure heat map."""

from statistics import mean

from game.lab.heat.fire import exposure
from game.rules.cover_sweep import cover_from
from game.space.layout import layout_of
from tests.benchmarks.decks import large_deck, open_ground, segment_count, small_deck
from tests.benchmarks.figures import Figure, against_unit, ms, seconds_of
from tests.benchmarks.unit import shapely_timer, sources
from tests.builders import RULES


def figures(run):
    """Each source is swept once, so nothing about it is cached."""
    for name, scenario, queries, sweeps, sight_target, cover_target in (
        ("small deck", small_deck(), 20, 400, 1 / 100, 1 / 30),
        ("large deck", large_deck(), 1 if run.quick else 4, 60, 1 / 100, 1 / 30),
        ("open map", open_ground(), 20, 400, 1 / 20, None),
    ):
        unit, sight, cover = _in_turns(scenario, queries, sweeps)
        yield Figure(f"S on the {name} ({segment_count(scenario.board):,} segments)", ms(unit), "", None)
        yield against_unit(f"Line of fire, {name}", sight, unit, sight_target)
        if cover_target:
            yield against_unit(f"With cover, {name}", cover, unit, cover_target)
    yield against_unit("Exposure heat map, small deck", run.apart(exposure_seconds), run.unit(), 30)


def _in_turns(scenario, queries, sweeps):
    """The mean seconds of shapely, of a sweep and of cover. They take turns, so a drifting pace falls on all alike."""
    layout, cells, query = layout_of(scenario.board, RULES), sources(scenario, sweeps), shapely_timer(scenario)
    units, sights, covers = [], [], []
    for turn in range(queries):
        units.append(query(cells[turn]))
        sights += [seconds_of(layout.sweep, cell) for cell in cells[turn::queries]]
        covers += [seconds_of(cover_from, layout, cell) for cell in cells[turn::queries]]
    return mean(units), mean(sights), mean(covers)


def exposure_seconds():
    """From the bare board: building its layout counts too."""
    board = small_deck().board
    return seconds_of(lambda: exposure(layout_of(board, RULES), rough=False, progress=lambda share: None))
