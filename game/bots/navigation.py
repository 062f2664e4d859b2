"""The deck plan as sets of hexes, so that a search over the whole map takes microseconds."""

from bisect import bisect
from collections import deque
from collections.abc import Iterator
from itertools import accumulate, chain, islice
from operator import or_
from threading import Lock
from typing import NamedTuple

import numpy as np

from game.grid.arrays import Mask, centres, distances_from, from_bits, neighbour_table, to_bits
from game.grid.hexes import Hex
from game.grid.hexset import bits_of, bytes_of_set
from game.grid.memo import Memo
from game.model.board import Board
from game.model.ruleset import Ruleset
from game.rules.doorways import with_usable_doors_open
from game.space.change import Change
from game.space.layout import Layout, Space, layout_of
from game.space.plain_steps import BARRED
from game.space.room import room_for_large
from game.space.stepping import starts_by_offset

_ANSWERS_KEPT = 64
_BYTES_OF_SEARCHES = 5_000_000
_BEYOND = 5  # rings worked out past the token's own, so that a step back has its price too


class _Survey(NamedTuple):
    """The steps of an older board, and the hexes from which they may have changed since."""

    onward: Mask
    spoilt: Mask


class Network:
    """Which hex leads to which, with every door open that a token may open."""

    def __init__(self, layout: Layout, large: bool, known: _Survey | None = None) -> None:
        self.grid = grid = layout.grid
        cells, others = np.arange(grid.size), neighbour_table(grid)
        room = room_for_large(layout) if large else layout.floor
        wanted = room[:, None] & room[others] & (others > cells[:, None])
        if known is None:
            self.onward: Mask = layout.step_costs(wanted) != BARRED
        else:
            spoilt = known.spoilt[:, None]
            self.onward = np.where(spoilt, layout.step_costs(wanted & spoilt) != BARRED, known.onward)
        self._leads = list(starts_by_offset(grid, cells, self.onward))
        rides: dict[int, int] = {}
        for start, end in layout.rides.T.tolist():
            if start < end and room[start] and room[end]:
                rides[end - start] = rides.get(end - start, 0) | 1 << start
        self._leads += rides.items()
        self._regions: list[int] = []
        self._nearest: Memo[tuple[int, Hex], int] = Memo(_ANSWERS_KEPT)
        self._near: Memo[tuple[int, Hex, int], int] = Memo(_ANSWERS_KEPT)
        self._middles: dict[int, int] = {}
        # Counted in rings. On the largest maps there is still room for the goals of both sides.
        rings_kept = max(_BYTES_OF_SEARCHES // bytes_of_set(grid), 8 * (grid.columns + grid.rows))
        self._searches: Memo[tuple[int, int, int], tuple[list[int], Iterator[int]]] = Memo(rings_kept)
        self._searching = Lock()

    def beside(self, cells: int) -> int:
        """The hexes one step from any of these."""
        wider = 0
        for offset, starts in self._leads:
            wider |= (cells & starts) << offset | (cells >> offset) & starts
        return wider

    def within(self, cells: int, steps: int) -> int:
        for _ in range(steps):
            cells |= self.beside(cells)
        return cells

    def rings(self, goal: int, costly: int = 0, toll: int = 0) -> Iterator[int]:
        """The goal, then the hexes one step from it, then two, and so on.

        A `costly` hex counts for `toll` steps more, so some rings may then be empty.
        """
        seen = ring = goal
        if not toll:
            while ring:
                yield ring
                ring = (self.beside(ring) | seen) ^ seen
                seen |= ring
            return
        coming = deque([goal, *[0] * toll])
        while any(coming):
            yield (ring := coming.popleft())
            coming.append(0)
            if ring:
                fresh = (self.beside(ring) | seen) ^ seen
                seen |= fresh
                dear = fresh & costly
                coming[0] |= fresh ^ dear
                coming[toll] |= dear

    def spread_past(self, goal: int, start: int, costly: int = 0, toll: int = 0) -> tuple[list[int], int]:
        """For each of the `rings`, to a little past `start`, its hexes with all those nearer to the goal.

        Also the steps from `start`. If it is in no ring they are 0, and the search is whole.
        A side's tokens mostly share a goal, so each takes the search on from where the last left it.
        """
        key = goal, costly, toll
        with self._searching:
            spread, more = self._searches.get(key) or ([], accumulate(chain(self.rings(goal, costly, toll), (0,)), or_))
            known, steps = len(spread), bisect(spread, 0, key=start.__and__)
            if steps == known:
                for wider in more:
                    spread.append(wider)
                    if wider & start:
                        break
                steps = len(spread) - 1 if spread[-1] & start else 0
            if (missing := steps + _BEYOND + 1 - len(spread)) > 0:
                spread += islice(more, missing)
            if len(spread) > known:
                self._searches.keep(key, (spread, more), len(spread) - known)
            return spread, steps

    def region(self, cell: Hex) -> int:
        """All that can be walked to from this hex."""
        own = 1 << self.grid.index(cell)
        for region in self._regions:
            if region & own:
                return region
        region = sum(self.rings(own))
        self._regions.append(region)
        return region

    def nearest_to(self, region: int, cell: Hex) -> int:
        """The hexes of a region that are nearest to this one, walls or not."""
        if (cells := self._nearest.get((region, cell))) is None:
            away = distances_from(self.grid, cell)
            cells = region & to_bits(away == away[from_bits(region, self.grid.size)].min())
            self._nearest.keep((region, cell), cells)
        return cells

    def near(self, region: int, cell: Hex, steps: int) -> int:
        """The hexes of a region within some steps of this one, or of those beside it if it is a crate, say."""
        if (cells := self._near.get((region, cell, steps))) is None:
            start = region & bits_of(self.grid, (cell,)) or region & bits_of(self.grid, self.grid.neighbours(cell))
            cells = self._near.keep((region, cell, steps), self.within(start, steps))
        return cells

    def middle_of(self, region: int) -> int:
        """The hexes of a region that are nearest to the middle of the map, walls or not."""
        if region not in self._middles:
            (xs, ys), (sx, sy) = centres(self.grid), self.grid.stretch
            away = (np.hypot((2 * xs - xs[0] - xs[-1]) * sx, (2 * ys - ys[0] - ys[-1]) * sy) / 4).astype(np.int64)
            self._middles[region] = region & to_bits(away == away[from_bits(region, self.grid.size)].min())
        return self._middles[region]


class _Networks:
    """One board's networks, by the size of the walker and the doors that can be passed, or that stand open."""

    def __init__(self, space: Space) -> None:
        self.by_usable: Memo[tuple[frozenset[int], bool], Network] = Memo(8)
        self.by_open: Memo[tuple[frozenset[int], bool], Network] = Memo(4)
        self.surveys: dict[frozenset[int], _Survey] = {}  # by the doors that are barred, for the usual size
        self._doors = space.structure.door_ids

    def of(self, usable: Layout, large: bool) -> Network:
        key, known = (usable.open_doors, large), None if large else self.surveys.get(self._doors - usable.open_doors)
        return self.by_usable.get(key) or self.by_usable.keep(key, Network(usable, large, known))

    def passed_on(self, space: Space, change: Change) -> "_Networks":
        heir, near = _Networks(space), change.anything.near
        own = [(usable, network) for (usable, large), network in tuple(self.by_usable.items()) if not large]
        heir.surveys = {self._doors - usable: _Survey(network.onward, near) for usable, network in own} or {
            barred: _Survey(onward, spoilt | near) for barred, (onward, spoilt) in self.surveys.items()
        }
        return heir


def network_of(board: Board, rules: Ruleset, large: bool = False) -> Network:
    kept = layout_of(board, rules).space.part(_Networks)
    if (network := kept.by_open.get((board.open_doors, large))) is None:
        network = kept.of(with_usable_doors_open(board, rules), large)
        kept.by_open.keep((board.open_doors, large), network)
    return network


class Slope:
    """How many steps each hex is from a goal, worked out to a little past the token that wants to get there."""

    def __init__(self, network: Network, goal: int, start: Hex, costly: int = 0, toll: int = 0) -> None:
        own = 1 << network.grid.index(start)
        self._spread, steps = network.spread_past(goal & network.region(start), own, costly, toll if costly else 0)
        self.length = steps  # 0 if the token is there, or cannot get there
        self._known = min(len(self._spread), steps + _BEYOND + 1)

    def within(self, steps: int) -> int:
        """The hexes that are no farther than this from the goal."""
        return self._spread[min(steps, self._known - 1)] if steps >= 0 else 0

    def nearer(self, among: int) -> int:
        """Those of the hexes that are nearer to the goal than the token."""
        return among & self.within(self.length - 1)

    def nearest(self, cells: int) -> int:
        """Those of some `nearer` hexes that are the fewest steps from the goal."""
        return cells & self._spread[bisect(self._spread, 0, hi=self.length, key=cells.__and__)]

    def by_steps(self, cells: int) -> list[tuple[int, int]]:
        """The hexes by their steps from the goal, the fewest first. Those well behind the token count alike."""
        parts, steps = [], self._known
        while cells:
            inner = steps and cells & self._spread[steps - 1]
            if inner != cells:
                parts.append((steps, cells ^ inner))
            cells, steps = inner, steps - 1
        return parts[::-1]
