"""The floor as a network of steps, for the questions that go over all of it."""

from collections.abc import Iterable, Iterator

import numpy as np

from game.grid.arrays import Ints, neighbour_table
from game.grid.hexes import Grid, Hex, Point
from game.model.board import Board
from game.model.ruleset import Ruleset
from game.rules.decks import with_lifts_unlocked
from game.space.layout import Layout, layout_of
from game.space.plain_steps import BARRED, UNSURE


def with_every_door_open(board: Board, rules: Ruleset) -> Layout:
    layout = layout_of(with_lifts_unlocked(board), rules)
    return layout.with_open(layout.door_ids)


def floor_hexes(layout: Layout) -> Iterator[Hex]:
    return map(layout.grid.at_index, layout.floor.nonzero()[0].tolist())


def regions_of(layout: Layout) -> dict[Hex, int]:
    """For each hex that can be stood on, a number that it shares with those that can be walked to from it."""
    grid, cells = layout.grid, np.flatnonzero(layout.floor)
    others, costs = neighbour_table(grid)[cells], layout.space.plain_steps.costs(cells)
    onward = layout.floor[others] & (others > cells[:, None]) & (costs != BARRED)
    steps = np.stack((cells[onward.nonzero()[0]], others[onward]))
    unsure = costs[onward] == UNSURE
    firsts = _joined(np.arange(grid.size), np.concatenate((steps[:, ~unsure], layout.rides), axis=1))
    # The rules are asked only about the steps that would join what plain ones do not.
    steps = steps[:, unsure & (firsts[steps[0]] != firsts[steps[1]])]
    bridges: set[tuple[int, int]] = set()
    for start, end, here, there in zip(*steps.tolist(), *firsts[steps].tolist(), strict=True):
        if (here, there) not in bridges and layout.step_cost(grid.at_index(start), grid.at_index(end)) is not None:
            bridges.add((here, there))
    firsts = _joined(firsts, np.array(list(bridges), np.int64).reshape(-1, 2).T)
    return dict(zip(floor_hexes(layout), firsts[cells].tolist(), strict=True))


def _joined(firsts: Ints, links: Ints) -> Ints:
    """Merge the regions of these pairs of hexes. `firsts` and the result give each hex the first hex of its region."""
    firsts = firsts.copy()
    while (links := firsts[links[:, firsts[links[0]] != firsts[links[1]]]]).size:
        np.minimum.at(firsts, links.max(axis=0), links.min(axis=0))
        while not np.array_equal(further := firsts[firsts], firsts):
            firsts = further
    return firsts


def regions_holding(regions: dict[Hex, int], cells: Iterable[Hex]) -> set[int]:
    return {regions[cell] for cell in cells if cell in regions}


def nearest_on_map(grid: Grid, point: Point) -> Hex:
    return grid.clamped(grid.holding(*point)[0])
