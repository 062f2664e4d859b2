"""Lines of fire, cover and the exposure heat map."""

from statistics import mean

from game.lab.heat_fire import exposure
from game.rules.cover_sweep import cover_from
from game.rules.layout import layout_of
from tests.benchmarks.decks import large_deck, open_ground, segment_count, small_deck
from tests.benchmarks.figures import Figure, against_unit, ms, seconds_of
from tests.benchmarks.unit import shapely_unit, sources
from tests.builders import RULES


def figures(run):
    """Each source is swept once, so nothing about it is cached."""
    for name, scenario, queries, sweeps, sight_target, cover_target in (
        ("small deck", small_deck(), 20, 400, 1 / 100, 1 / 30),
        ("large deck", large_deck(), 1 if run.quick else 4, 60, 1 / 100, 1 / 30),
        ("open map", open_ground(), 20, 400, 1 / 20, None),
    ):
        layout, cells = layout_of(scenario.board, RULES), sources(scenario, sweeps)
        unit = shapely_unit(scenario, queries)
        yield Figure(f"S on the {name} ({segment_count(scenario.board):,} segments)", ms(unit), "", None)
        seconds = mean(seconds_of(layout.sweep, cell) for cell in cells)
        yield against_unit(f"Line of fire, {name}", seconds, unit, sight_target)
        if cover_target:
            seconds = mean(seconds_of(cover_from, layout, cell) for cell in cells)
            yield against_unit(f"With cover, {name}", seconds, unit, cover_target)
    yield against_unit("Exposure heat map, small deck", run.apart(exposure_seconds), run.unit(), 30)


def exposure_seconds():
    """From the bare board: building its layout counts too."""
    board = small_deck().board
    return seconds_of(lambda: exposure(layout_of(board, RULES), rough=False, progress=lambda share: None))
