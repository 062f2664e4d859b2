"""The deck plan as sets of hexes held in integers, so that a search over the whole map takes microseconds."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache

import numpy as np

from game.grid.arrays import to_bits
from game.grid.hexes import Hex
from game.model.fight import Fight
from game.rules.doorways import with_usable_doors_open
from game.rules.layout import Layout
from game.rules.placing import fits_large


class Plan:
    """Which hex leads to which, with every door open that a token may open."""

    def __init__(self, layout: Layout, large: bool) -> None:
        self.grid = grid = layout.grid
        room = {cell for cell in grid.hexes() if (fits_large(layout, cell) if large else layout.standable(cell))}
        leads: defaultdict[int, list[int]] = defaultdict(list)
        for cell in room:
            for other, _ in layout.steps(cell):
                if other in room and (offset := grid.index(other) - grid.index(cell)) > 0:
                    leads[offset].append(grid.index(cell))
        self._leads = [(offset, self._bits(starts)) for offset, starts in leads.items()]
        self._regions: list[int] = []

    def _bits(self, indices: list[int]) -> int:
        mask = np.zeros(self.grid.size, np.bool_)
        mask[indices] = True
        return to_bits(mask)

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

    @cached_property
    def middle(self) -> list[int]:
        """The whole map in rings around its middle, walls or not."""
        grid = self.grid
        first, last = Hex(0, 0), Hex(grid.columns - 1, grid.rows - 1)
        (x0, y0), (x1, y1), (sx, sy) = grid.centre(first), grid.centre(last), grid.stretch
        rings: defaultdict[int, list[int]] = defaultdict(list)
        for index, (x, y) in enumerate(map(grid.centre, grid.hexes())):
            rings[int(abs(complex((2 * x - x0 - x1) * sx, (2 * y - y0 - y1) * sy)) / 4)].append(index)
        return [self._bits(rings[distance]) for distance in sorted(rings)]


_plan = lru_cache(maxsize=8)(Plan)


def plan_of(fight: Fight, large: bool = False) -> Plan:
    return _plan(with_usable_doors_open(fight.board, fight.rules), large)


@lru_cache(maxsize=8)
def _search(plan: Plan, goal: int) -> tuple[list[int], Iterator[int]]:
    """The rings found so far, and the rest: a side's tokens mostly share a goal."""
    return [], plan.rings(goal)


class Route:
    """How many steps each hex is from a goal, worked out as far as the token that wants to get there."""

    def __init__(self, plan: Plan, goal: int, start: Hex) -> None:
        own = 1 << plan.grid.index(start)
        known, onward = _search(plan, goal & plan.region(start))
        for steps, ring in enumerate(known):
            if ring & own:
                self.rings = known[: steps + 1]
                return
        for ring in onward:
            known.append(ring)
            if ring & own:
                break
        self.rings = known.copy()

    @property
    def length(self) -> int:
        """0 if the token is there, or cannot get there."""
        return max(0, len(self.rings) - 1)

    def nearer(self, among: int) -> list[tuple[float, int]]:
        """Those of the hexes that are nearer to the goal than the token, by their steps from it."""
        return [(steps, both) for steps, ring in enumerate(self.rings[:-1]) if (both := ring & among)]
