"""Finding where a walk can go: Dijkstra's search on a whole ring of hexes at a time.

It runs for every move of every bot, so its sets of hexes are the raw bits of `HexSet`.
"""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from threading import Lock

import numpy as np
from msgspec import Struct

from game.grid.arrays import Ints, Mask, from_bits, indices_to_bits, neighbour_table, to_bits
from game.grid.hexes import Grid, Hex
from game.grid.hexset import HexSet, bits_about, bits_of, bytes_of_set, hexes_in
from game.grid.memo import Memo
from game.space.change import Change
from game.space.chart import Chart
from game.space.door_memo import DoorMemo
from game.space.layout import Layout, Space
from game.space.plain_steps import BARRED, UNSURE
from game.space.room import fits_large

_BYTES_OF_FLOODS = 40_000_000
_BYTES_OF_CHARTS = 4_000_000
_SETS_A_CHART = 30
# Floods round other tokens are seldom asked for twice, and any door may take room from a large walker.
_LATEST_FLOODS = 16


class Walk(Struct, frozen=True, gc=False):
    """Where a walk starts, and its limits."""

    start: Hex
    points: int
    steps: int | None  # a limit for one who crawls
    large: bool


class Flood:
    """All the hexes that a walk can get to, in rings of equal cost."""

    def __init__(self, layout: Layout, rings: list[tuple[int, int]]) -> None:
        self.layout = layout
        self.rings = rings  # each cost with the hexes that it takes to, the cheapest first
        self.start = rings[0][1] if rings else 0
        self.walked = sum([ring for _, ring in rings])
        self._ways: dict[Hex, dict[Hex, int]] = {}

    def cost(self, to: Hex) -> int:
        """The cost of a hex that the walk gets to."""
        bit = 1 << self.layout.grid.index(to)
        for cost, ring in self.rings:
            if ring & bit:
                return cost
        return 0

    def waypoints(self, to: Hex) -> dict[Hex, int]:
        """From the start to `to`, each hex with what it has cost so far."""
        if to not in self._ways:
            way = [(to, self.cost(to))]
            while way[-1][1]:
                way.append(self._step_back(*way[-1]))
            self._ways[to] = dict(reversed(way))
        return self._ways[to]

    def _step_back(self, cell: Hex, cost: int) -> tuple[Hex, int]:
        """The hex before this one, and its cost. The dearest step is tried first, so that a way has the fewest."""
        grid = self.layout.grid
        around = bits_about(grid, cell)
        if landings := self.layout.structure.rides.get(cell):
            around |= bits_of(grid, landings)
        for spent, ring in self.rings:
            if both := ring & around:
                for before in hexes_in(grid, both):
                    if (cell, cost - spent) in self.layout.steps(before):
                        return before, spent
        raise KeyError(cell)


class Stepper:
    """The steps of one board, learnt as walkers come to need them."""

    def __init__(self, space: Space) -> None:
        self._closed = space.layout(frozenset())
        self._open = space.layout(self._closed.door_ids)
        self._plain = space.plain_steps
        self._surveyed = self._learnt = 0
        self._by_doors = 0  # hexes with a step that a door changes
        self._doors_by: dict[int, frozenset[int]] = {}  # by index
        self._fixed = Chart()  # the steps that no door changes
        self._charts: Memo[frozenset[int], Chart] = Memo(_BYTES_OF_CHARTS)
        self._floods: DoorMemo[Flood] = DoorMemo(_BYTES_OF_FLOODS)
        self._latest: Memo[tuple[frozenset[int], Walk, int], Flood] = Memo(_LATEST_FLOODS)
        self._learning = Lock()  # the editor's threads share a board

    def passed_on(self, space: Space, change: Change) -> "Stepper":
        heir, far = Stepper(space), ~to_bits(change.anything.near)
        with self._learning:
            heir._surveyed, heir._learnt, heir._by_doors = (
                self._surveyed & far,
                self._learnt & far,
                self._by_doors & far,
            )
            heir._doors_by = dict(self._doors_by)
            heir._fixed.add_all(self._fixed, far)
        return heir

    def flood(self, layout: Layout, walk: Walk, barred: int) -> Flood:
        """`barred` hexes cannot be entered. The flood of an empty board serves if it touches none."""
        if not walk.large:
            flood = self._floods.get(walk, layout.open_doors) or self._keep(layout, walk)
            if not (barred := barred & flood.walked):
                return flood
        key = layout.open_doors, walk, barred
        return self._latest.get(key) or self._latest.keep(key, self._search(layout, walk, barred))

    def _keep(self, layout: Layout, walk: Walk) -> Flood:
        flood = self._search(layout, walk, 0)
        doors, by_doors = frozenset[int](), flood.walked & self._by_doors
        while by_doors:
            index = by_doors.bit_length() - 1
            by_doors ^= 1 << index
            doors |= self._doors_by[index]
        weight = (len(flood.rings) + 2) * bytes_of_set(layout.grid)
        return self._floods.keep(walk, layout.open_doors, doors, flood, weight)

    def within(self, start: Hex, steps: int) -> HexSet:
        """The hexes at most that many steps away, whatever each step costs, with every door open."""
        grid = self._open.grid
        reached = ring = bits_of(grid, (start,))
        with self._learning:
            for _ in range(steps):
                ring = reduce(or_, [bits for _, bits in self._chart(self._open, ring).step(ring)], 0) & ~reached
                reached |= ring
        return HexSet(grid, reached)

    def _search(self, layout: Layout, walk: Walk, barred: int) -> Flood:
        with self._learning:
            return Flood(layout, self._rings(layout, walk, barred))

    def _rings(self, layout: Layout, walk: Walk, barred: int) -> list[tuple[int, int]]:
        grid = layout.grid
        own = bits_of(grid, (walk.start,))
        rings: list[tuple[int, int]] = []
        pending, closed, chart = {(0, 0): own}, (barred | own) ^ own, self._chart(layout, own)
        while pending:
            cost, taken = turn = min(pending)
            ring = (pending.pop(turn) | closed) ^ closed
            closed |= ring
            if walk.large and cost:
                ring = bits_of(grid, [cell for cell in hexes_in(grid, ring) if fits_large(layout, cell)])
            if not ring:
                continue
            rings.append((cost, ring))
            if cost < walk.points and (walk.steps is None or taken < walk.steps):
                if ring & chart.known != ring:
                    chart = self._chart(layout, ring)
                for price, bits in chart.step(ring, walk.points - cost):
                    later = cost + price, 0 if walk.steps is None else taken + 1
                    pending[later] = pending[later] | bits if later in pending else bits
        return rings

    def _chart(self, layout: Layout, ring: int) -> Chart:
        """The layout's, once it has the steps from these hexes."""
        grid = layout.grid
        chart = self._charts.get(layout.open_doors) or self._charts.keep(
            layout.open_doors, Chart(), _SETS_A_CHART * bytes_of_set(grid)
        )
        if new := (ring | chart.known) ^ chart.known:
            self._learn_plain(new & ~self._surveyed)
            self._learn(new & ~self._learnt)
            chart.add_all(self._fixed)
            for cell in hexes_in(grid, new & self._by_doors):
                chart.add(grid, cell, layout.steps(cell))
            chart.known |= new | self._learnt & ~self._by_doors
            chart.settle()
        return chart

    def _learn_plain(self, bits: int) -> None:
        """Learn in bulk the steps of these hexes' tiles, but for landings and where a wall only touches a step."""
        if not bits:
            return
        grid = self._closed.grid
        cells = self._plain.tiles_of(np.flatnonzero(from_bits(bits, grid.size)))
        self._surveyed |= indices_to_bits(cells)
        costs = self._plain.costs(cells)
        sure = (costs != UNSURE).all(axis=1)
        if rides := self._closed.structure.rides:
            sure &= ~np.isin(cells, [grid.index(cell) for cell in rides])
        cells, costs = cells[sure], costs[sure]
        self._learnt |= indices_to_bits(cells)
        for cost in np.unique(costs[costs != BARRED]).tolist():
            for offset, starts in starts_by_offset(grid, cells, costs == cost):
                self._fixed.starts[cost][offset] |= starts

    def _learn(self, bits: int) -> None:
        """Learn the steps of these hexes one by one, and which doors change them."""
        grid, structure = self._closed.grid, self._closed.structure
        for cell in hexes_in(grid, bits):
            index, steps = grid.index(cell), self._closed.steps(cell)
            if steps == self._open.steps(cell):
                self._fixed.add(grid, cell, steps)
                continue
            self._by_doors |= 1 << index
            crossed = (self._closed.doors_crossed(cell, other) for other in grid.around(cell))
            ends = grid.around(cell) + structure.rides.get(cell, ())
            met = (wall.id for other in ends for kind, wall in structure.on_centre(other) if kind.opens)
            self._doors_by[index] = frozenset(met).union(*crossed)
        self._learnt |= bits


def starts_by_offset(grid: Grid, cells: Ints, steps: Mask) -> Iterator[tuple[int, int]]:
    """Steps, given for each hex and direction, as each difference of index with the hexes that have such a step."""
    offsets = (neighbour_table(grid)[cells] - cells[:, None])[steps]
    starts = cells[steps.nonzero()[0]]
    for offset in np.unique(offsets).tolist():
        yield offset, indices_to_bits(starts[offsets == offset])
