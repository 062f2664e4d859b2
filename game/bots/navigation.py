"""The deck plan as sets of hexes held in integers, so that a search over the whole map takes microseconds."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from game.grid.arrays import centres, from_bits, neighbour_table, to_bits
from game.grid.hexes import Hex
from game.model.board import Board
from game.model.ruleset import Ruleset
from game.rules.doorways import with_usable_doors_open
from game.space.layout import Layout, Space
from game.space.plain_steps import BARRED
from game.space.room import room_for_large
from game.space.stepping import starts_by_offset


class Plan:
    """Which hex leads to which, with every door open that a token may open."""

    def __init__(self, layout: Layout, large: bool) -> None:
        self.grid = grid = layout.grid
        cells, others = np.arange(grid.size), neighbour_table(grid)
        room = room_for_large(layout) if large else layout.floor
        onward = (layout.step_costs() != BARRED) & room[:, None] & room[others] & (others > cells[:, None])
        self._leads = list(starts_by_offset(grid, cells, onward))
        self._regions: list[int] = []
        self._middles: dict[int, int] = {}

    def rings(self, goal: int) -> Iterator[int]:
        """The goal, then the hexes one step from it, then two, and so on."""
        seen = ring = goal
        while ring:
            yield ring
            wider = 0
            for offset, starts in self._leads:
                wider |= (ring & starts) << offset | (ring >> offset) & starts
            ring = (wider | seen) ^ seen
            seen |= ring

    def region(self, cell: Hex) -> int:
        """All that can be walked to from this hex."""
        own = 1 << self.grid.index(cell)
        for region in self._regions:
            if region & own:
                return region
        self._regions.append(sum(self.rings(own)))
        return self._regions[-1]

    def middle_of(self, region: int) -> int:
        """The hexes of a region that are nearest to the middle of the map, walls or not."""
        if region not in self._middles:
            (xs, ys), (sx, sy) = centres(self.grid), self.grid.stretch
            away = (np.hypot((2 * xs - xs[0] - xs[-1]) * sx, (2 * ys - ys[0] - ys[-1]) * sy) / 4).astype(np.int64)
            self._middles[region] = region & to_bits(away == away[from_bits(region, self.grid.size)].min())
        return self._middles[region]


@lru_cache(maxsize=8)
def plan_of(board: Board, rules: Ruleset, large: bool = False) -> Plan:
    layout = with_usable_doors_open(board, rules)
    return _plan(layout.space, layout.open_doors, large)


@lru_cache(maxsize=8)
def _plan(space: Space, open_doors: frozenset[int], large: bool) -> Plan:
    """Not keyed by layout: where doors are many, a layout may be dropped and made again."""
    return Plan(space.layout(open_doors), large)


@lru_cache(maxsize=8)
def _search(plan: Plan, goal: int) -> tuple[list[int], Iterator[int]]:
    """The rings found so far, and the rest."""
    return [], plan.rings(goal)


def kept_rings(plan: Plan, goal: int) -> Iterator[int]:
    """`Plan.rings`, taking up the last search for the same goal, which a side's tokens mostly share."""
    known, onward = _search(plan, goal)
    yield from known
    for ring in onward:
        known.append(ring)
        yield ring


class Route:
    """How many steps each hex is from a goal, worked out as far as the token that wants to get there."""

    def __init__(self, plan: Plan, goal: int, start: Hex) -> None:
        own = 1 << plan.grid.index(start)
        self.rings: list[int] = []
        for ring in kept_rings(plan, goal & plan.region(start)):
            self.rings.append(ring)
            if ring & own:
                break

    @property
    def length(self) -> int:
        """0 if the token is there, or cannot get there."""
        return max(0, len(self.rings) - 1)

    def nearer(self, among: int) -> list[tuple[float, int]]:
        """Those of the hexes that are nearer to the goal than the token, by their steps from it."""
        return [(steps, both) for steps, ring in enumerate(self.rings[:-1]) if (both := ring & among)]
