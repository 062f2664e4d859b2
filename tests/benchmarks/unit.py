"""S: the time that shapely's STRtree takes to test the lines from one hex to all others against a map's walls."""

from random import Random
from statistics import mean

import numpy as np
import shapely

from game.grid.arrays import centres
from game.space.layout import layout_of
from tests.benchmarks.figures import seconds_of
from tests.builders import RULES


def sources(scenario, count):
    layout = layout_of(scenario.board, RULES)
    return Random(0).sample([cell for cell in layout.grid.hexes() if layout.standable(cell)], count)


def shapely_unit(scenario):
    return mean(map(shapely_timer(scenario), sources(scenario, 20)))


def shapely_timer(scenario):
    """A function from a hex to its seconds. Only the query counts: the tree and the lines are ready."""
    layout = layout_of(scenario.board, RULES)
    tree = shapely.STRtree(shapely.linestrings(layout.opaque_ends.T.reshape(-1, 2, 2)))
    targets = np.stack(centres(layout.grid), axis=1)

    def query(source):
        lines = shapely.linestrings(np.stack((np.broadcast_to(layout.grid.centre(source), targets.shape), targets), 1))
        return seconds_of(tree.query, lines, "intersects")

    return query
