"""Which segments pass near which hex, worked out a tile at a time as the hexes are asked about."""

import numpy as np

from game.grid.arrays import Ints, centres_of
from game.grid.hexes import Grid, Hex, Point
from game.grid.lines import passage
from game.grid.memo import Memo

Segment = tuple[Point, Point, int]  # its two ends, and its number

TILE = 16  # hexes along each side of a tile
_BUDGET = 3_000_000  # about one unit for each reference kept
_ASKED_SINGLY = 12  # hexes: a board that the players have just learned more of is mostly asked about no more
_IN_BANDS = 300_000  # segments


class SegmentIndex:
    """The segments near each hex. `ends` has four rows, x1, y1, x2 and y2, and a column for each segment.

    "Near" a hex is in the box that holds its neighbours' centres. That box also holds the hex grown by half,
    so what is near the hexes of a line is all that can cross any line to within half a hex of its end.
    """

    def __init__(self, grid: Grid, ends: Ints) -> None:
        self._grid = grid
        self._ends = ends
        self._low, self._high = np.minimum(ends[:2], ends[2:]), np.maximum(ends[:2], ends[2:])
        self._slanting = np.logical_and(*(self._low != self._high))  # the others fill their own box
        self._reach = grid.pitch
        self._near: Memo[tuple[int, int], tuple[Segment, ...]] = Memo(_BUDGET)
        self._bands: Memo[tuple[int, int], tuple[Ints, Ints, Ints]] = Memo(_IN_BANDS)

    def near(self, cell: tuple[int, int]) -> tuple[Segment, ...]:
        found = self._near.get(cell)
        if found is not None:
            return found
        return self._fill_tile(cell) if len(self._near) >= _ASKED_SINGLY else self._fill_hex(cell)

    def _fill_hex(self, cell: tuple[int, int]) -> tuple[Segment, ...]:
        (x, y), (wide, tall) = self._grid.centre(Hex(*cell)), self._reach
        found = self._segments(self.in_box(x - wide, y - tall, x + wide, y + tall))
        return self._near.keep(cell, tuple(found), 4 + 10 * len(found))

    def _segments(self, numbers: Ints) -> list[Segment]:
        ends = self._ends[:, numbers].tolist()
        return [((a, b), (c, d), n) for a, b, c, d, n in zip(*ends, numbers.tolist(), strict=True)]

    def along(self, a: Hex, b: Hex) -> set[Segment]:
        column, row = a
        found = {*self.near(a), *self.near(b)}
        for columns, rows, _ in passage(self._grid, a, b).hexes:
            found.update(self.near((column + columns, row + rows)))
        return found

    def in_box(self, left: int, top: int, right: int, bottom: int) -> Ints:
        """The numbers of the segments that touch a box."""
        numbers, lefts, rights = self._band(top, bottom)
        found: Ints = numbers[(lefts <= right) & (rights >= left)]
        if not np.count_nonzero(self._slanting.take(found)):
            return found
        x1, y1, x2, y2 = self._ends[:, found]
        aside = (x2 - x1) * (top + bottom - 2 * y1) - (y2 - y1) * (left + right - 2 * x1)
        touching: Ints = found[np.abs(aside) <= np.abs(x2 - x1) * (bottom - top) + np.abs(y2 - y1) * (right - left)]
        return touching

    def _band(self, top: int, bottom: int) -> tuple[Ints, Ints, Ints]:
        """The segments between two heights, with their left and right ends. A row of tiles asks for the same."""
        if (band := self._bands.get((top, bottom))) is None:
            numbers = np.flatnonzero((self._low[1] <= bottom) & (self._high[1] >= top))
            band = numbers, self._low[0][numbers], self._high[0][numbers]
            self._bands.keep((top, bottom), band, 50 + len(numbers))
        return band

    def near_tile(self, corner: tuple[int, int]) -> tuple[Ints, Ints]:
        """Pairs of a hex, by its place in the tile's reading order, and the number of a segment near it."""
        rows, columns = np.divmod(np.arange(TILE * TILE, dtype=np.int64)[:, None], TILE)
        xs, ys = centres_of(self._grid.orientation, columns + corner[0], rows + corner[1])
        wide, tall = self._reach
        found = self.in_box(int(xs.min()) - wide, int(ys.min()) - tall, int(xs.max()) + wide, int(ys.max()) + tall)
        low, high = self._low[:, found], self._high[:, found]
        boxed = (low[0] <= xs + wide) & (high[0] >= xs - wide) & (low[1] <= ys + tall) & (high[1] >= ys - tall)
        places, among = boxed.nonzero()
        numbers = found[among]
        x1, y1, x2, y2 = self._ends[:, numbers]
        aside = (x2 - x1) * (ys[places, 0] - y1) - (y2 - y1) * (xs[places, 0] - x1)
        near = np.abs(aside) <= np.abs(x2 - x1) * tall + np.abs(y2 - y1) * wide
        return places[near], numbers[near]

    def _fill_tile(self, wanted: tuple[int, int]) -> tuple[Segment, ...]:
        left, top = corner = wanted[0] - wanted[0] % TILE, wanted[1] - wanted[1] % TILE
        places, numbers = self.near_tile(corner)
        found, among = np.unique(numbers, return_inverse=True)
        segments = self._segments(found)
        listed = tuple(map(segments.__getitem__, among.tolist()))
        stops = np.bincount(places, minlength=TILE * TILE).cumsum().tolist()
        cells = [(column, row) for row in range(top, top + TILE) for column in range(left, left + TILE)]
        tile = {cell: listed[start:stop] for cell, start, stop in zip(cells, [0, *stops], stops, strict=False)}
        self._near.keep(wanted, tile[wanted], 4 * len(tile) + 10 * len(segments) + len(listed))
        self._near.update(tile)
        return tile[wanted]
