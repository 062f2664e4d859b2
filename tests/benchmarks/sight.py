"""Sight against shapely's STRtree. Run it with `python -m tests.benchmarks.sight`."""

from random import Random
from statistics import mean
from time import process_time
from typing import NamedTuple

import numpy as np
import shapely

from game.grid.arrays import centres
from game.lab.heat_fire import exposure
from game.rules.cover import cover_from
from game.rules.layout import layout_of
from tests.benchmarks.decks import large_deck, open_ground, small_deck
from tests.builders import RULES


class Measure(NamedTuple):
    """Times are seconds of CPU. `unit` is S on the same map."""

    work: str
    map: str
    seconds: float
    unit: float
    target: float  # in S

    @property
    def holds(self):
        return self.seconds <= self.target * self.unit


def sources(scenario, count):
    layout = layout_of(scenario.board, RULES)
    return Random(0).sample([cell for cell in layout.grid.hexes() if layout.standable(cell)], count)


def seconds_each(work, cells):
    start = process_time()
    for cell in cells:
        work(cell)
    return (process_time() - start) / len(cells)


def shapely_unit(scenario, count=20):
    """S: one query of a ready tree of the sight-blocking walls, with ready lines from one hex to all the others."""
    layout = layout_of(scenario.board, RULES)
    tree = shapely.STRtree(shapely.linestrings(layout.opaque_ends.T.reshape(-1, 2, 2)))
    targets = np.stack(centres(layout.grid), axis=1)

    def query(source):
        lines = shapely.linestrings(np.stack((np.broadcast_to(layout.grid.centre(source), targets.shape), targets), 1))
        return seconds_each(lambda _: tree.query(lines, predicate="intersects"), [source])

    return mean(map(query, sources(scenario, count)))


def measures():
    """Each source is swept once, so nothing about it is cached."""
    found = []
    for scenario, queries, sweeps, sight_target, cover_target in (
        (small_deck(), 20, 400, 1 / 100, 1 / 30),
        (large_deck(), 4, 60, 1 / 100, 1 / 30),
        (open_ground(), 20, 400, 1 / 20, None),
    ):
        layout, cells, unit = (
            layout_of(scenario.board, RULES),
            sources(scenario, sweeps),
            shapely_unit(scenario, queries),
        )
        found.append(Measure("line of fire", scenario.name, seconds_each(layout.sweep, cells), unit, sight_target))
        if cover_target:
            seconds = seconds_each(lambda cell, layout=layout: cover_from(layout, cell), cells)
            found.append(Measure("with cover", scenario.name, seconds, unit, cover_target))
    return [*found, exposure_measure(found[0].unit)]


def exposure_measure(unit):
    """Another seed's deck, of which nothing is known yet: building its layout counts too."""
    scenario = small_deck(seed=1)
    seconds = seconds_each(lambda board: exposure(layout_of(board, RULES), lambda share: None), [scenario.board])
    return Measure("exposure heat map", scenario.name, seconds, unit, 30)


if __name__ == "__main__":
    for each in measures():
        share = each.seconds / each.unit
        ratio = f"S/{1 / share:.0f}" if share < 1 else f"{share:.1f} S"
        verdict = "holds" if each.holds else "MISSED"
        times = f"{each.seconds * 1e3:9.2f} ms  S = {each.unit * 1e3:6.1f} ms"
        print(f"{each.work:18} {each.map:14} {times}  {ratio:7} {verdict}")
