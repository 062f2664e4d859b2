"""Steps as sets of hexes, so that a whole ring of hexes takes its next step in a few shifts."""

from collections import defaultdict
from functools import reduce
from math import inf
from operator import or_

from game.grid.hexes import Grid, Hex
from game.space.layout import Steps

_Shifts = list[tuple[int, int]]  # each by how many places, with the hexes that it moves


class Chart:
    """The steps from some hexes. What is added counts for `step` once it is settled."""

    def __init__(self) -> None:
        self.known = 0  # the hexes whose steps are all there
        # For each cost, and each difference of index, the hexes that have such a step.
        self.starts: defaultdict[int, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
        # For each cost: the hexes that have such a step, then the shifts to higher indices, and those to lower.
        self._moves: list[tuple[int, int, _Shifts, _Shifts]] = []

    def add(self, grid: Grid, cell: Hex, steps: Steps) -> None:
        index = grid.index(cell)
        for other, cost in steps:
            self.starts[cost][grid.index(other) - index] |= 1 << index

    def add_all(self, other: "Chart", among: int = -1) -> None:
        """The other's steps from these hexes."""
        for cost, steps in other.starts.items():
            for offset, starts in steps.items():
                self.starts[cost][offset] |= starts & among

    def settle(self) -> None:
        self._moves = [
            (
                cost,
                reduce(or_, steps.values(), 0),
                [(offset, starts) for offset, starts in steps.items() if offset > 0],
                [(-offset, starts) for offset, starts in steps.items() if offset < 0],
            )
            for cost, steps in self.starts.items()
        ]

    def step(self, ring: int, most: float = inf) -> list[tuple[int, int]]:
        """Each cost up to `most`, with the hexes that a step of that cost leads to."""
        reached = []
        for cost, movers, onward, back in self._moves:
            if cost <= most and (moving := ring & movers):
                bits = 0
                for offset, starts in onward:
                    bits |= (moving & starts) << offset
                for offset, starts in back:
                    bits |= (moving & starts) >> offset
                reached.append((cost, bits))
        return reached
