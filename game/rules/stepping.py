"""One step from a whole set of hexes at once. The steps are learnt as walkers come to need them."""

from collections import defaultdict
from functools import lru_cache

from game.grid.bits import hexes_in
from game.rules.layout import Known, Layout


class Stepper:
    def __init__(self, known: Known) -> None:
        self._closed = known.layout(frozenset())
        self._open = known.layout(self._closed.door_ids)
        self._learnt = 0
        self._by_doors = 0  # hexes with a step that a door changes
        # For each cost, and each difference of index, the hexes that have such a step whatever the doors.
        self._starts: defaultdict[int, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))

    def step(self, layout: Layout, ring: int) -> dict[int, int]:
        """For each cost, the hexes that a step of that cost leads to."""
        if ring & self._learnt != ring:
            self._learn(ring & ~self._learnt)
        reached = {}
        for cost, steps in self._starts.items():
            bits = 0
            for offset, starts in steps.items():
                bits |= (ring & starts) << offset if offset > 0 else (ring & starts) >> -offset
            reached[cost] = bits
        if by_doors := ring & self._by_doors:
            for cell in hexes_in(layout.grid, by_doors):
                for (column, row), cost in layout.steps(cell):
                    reached[cost] = reached.get(cost, 0) | 1 << row * layout.grid.columns + column
        return reached

    def _learn(self, bits: int) -> None:
        grid = self._closed.grid
        for cell in hexes_in(grid, bits):
            index, steps = grid.index(cell), self._closed.steps(cell)
            if steps != self._open.steps(cell):
                self._by_doors |= 1 << index
                continue
            for other, cost in steps:
                self._starts[cost][grid.index(other) - index] |= 1 << index
        self._learnt |= bits


stepper_of = lru_cache(maxsize=4)(Stepper)
