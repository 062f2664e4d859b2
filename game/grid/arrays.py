"""One value for each hex of a grid, in the order of `Grid.index`."""

from collections.abc import Collection
from functools import lru_cache
from itertools import chain
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from game.grid.hexes import Grid, Hex, Orientation

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]

T = TypeVar("T", bound=np.generic)

_made: WeakKeyDictionary[frozenset[Hex], tuple[Grid, Ints]] = WeakKeyDictionary()


def read_only(array: NDArray[T]) -> NDArray[T]:
    array.flags.writeable = False
    return array


@lru_cache(maxsize=4)
def centres(grid: Grid) -> tuple[Ints, Ints]:
    rows, columns = np.divmod(np.arange(grid.size, dtype=np.int64), grid.columns)
    xs, ys = centres_of(grid.orientation, columns, rows)
    return read_only(xs), read_only(ys)


def centres_of(orientation: Orientation, columns: Ints, rows: Ints) -> tuple[Ints, Ints]:
    if orientation == "pointy":
        return 200 * columns + 100 * (rows & 1), 300 * rows
    return 300 * columns, 200 * rows + 100 * (columns & 1)


def hexes_of(grid: Grid, mask: Mask) -> frozenset[Hex]:
    """Those on the map. Their indices are kept, as a set may hold most of the map and is soon turned back."""
    indices = read_only((mask & on_decks(grid)).nonzero()[0])
    hexes = frozenset(every_hex(grid).take(indices).tolist())
    _made[hexes] = grid, indices
    return hexes


@lru_cache(maxsize=2)
def every_hex(grid: Grid) -> NDArray[np.object_]:
    return np.fromiter(map(grid.at_index, range(grid.size)), object)


def indices_of(grid: Grid, cells: Collection[Hex]) -> Ints:
    """The indices of those hexes that are on the map."""
    if isinstance(cells, frozenset) and (made := _made.get(cells)) and made[0] == grid:
        return made[1]
    columns, rows = np.fromiter(chain.from_iterable(cells), np.int64, 2 * len(cells)).reshape(-1, 2).T
    inside = (columns >= 0) & (columns < grid.columns) & (rows >= 0) & (rows < grid.rows)
    indices: Ints = (rows * grid.columns + columns)[inside]
    return indices[on_decks(grid)[indices]] if grid.decks else indices


@lru_cache(maxsize=32)
def on_decks(grid: Grid, deck: int | None = None) -> Mask:
    """The hexes that are on the map, or on one of its decks."""
    mask = np.zeros((grid.rows, grid.columns), np.bool_)
    for first, stop in grid.decks if grid.decks and deck is None else (grid.band(deck),):
        mask[first:stop] = True
    return read_only(mask.ravel())


def hex_mask(grid: Grid, hexes: frozenset[Hex]) -> Mask:
    mask = np.zeros(grid.size, np.bool_)
    mask[indices_of(grid, hexes)] = True
    return mask


@lru_cache(maxsize=4)
def neighbour_table(grid: Grid) -> Ints:
    """For each hex, the indexes of the six round it; its own where the map ends."""
    index = np.arange(grid.size)
    row, column = np.divmod(index, grid.columns)
    shifted = (row if grid.orientation == "pointy" else column) & 1
    even, odd = np.array(grid.around(Hex(0, 0))), np.array(grid.around(Hex(1, 1))) - 1
    steps = np.stack((even, odd))[shifted]
    column, row = column[:, None] + steps[..., 0], row[:, None] + steps[..., 1]
    on_map = (column >= 0) & (column < grid.columns) & (row >= 0) & (row < grid.rows)
    if grid.decks:
        on_map &= on_decks(grid)[:, None] & on_decks(grid)[(row * grid.columns + column) * on_map]
    return np.where(on_map, row * grid.columns + column, index[:, None])


@lru_cache(maxsize=2)
def neighbours_by_direction(grid: Grid) -> Ints:
    """`neighbour_table` in six rows, which are far quicker to reduce than its columns."""
    return read_only(neighbour_table(grid).T.copy())


def steps_across(orientation: Orientation, dx: Ints, dy: Ints) -> Ints:
    """`Grid.distance` between centres that lie this far apart."""
    along, across = (np.abs(dx), np.abs(dy)) if orientation == "pointy" else (np.abs(dy), np.abs(dx))
    steps: Ints = np.maximum(2 * across, 3 * along + across) // 600
    return steps


def distances_from(grid: Grid, cell: Hex) -> Ints:
    xs, ys = centres(grid)
    x, y = grid.centre(cell)
    return steps_across(grid.orientation, xs - x, ys - y)


def hexes_within(grid: Grid, cell: Hex, radius: int) -> tuple[Ints, Ints]:
    """`Grid.within` as indices, and how far away each is."""
    near = grid.rows_near(cell, radius)
    rows = np.arange(near.start, near.stop, dtype=np.int64)
    columns = np.arange(max(0, cell.column - radius), min(grid.columns, cell.column + radius + 1), dtype=np.int64)
    block = (rows[:, None] * grid.columns + columns).ravel()
    (xs, ys), (x, y) = centres(grid), grid.centre(cell)
    steps = steps_across(grid.orientation, xs[block] - x, ys[block] - y)
    inside = steps <= radius
    return block[inside], steps[inside]


def to_bits(mask: Mask) -> int:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def indices_to_bits(indices: Ints) -> int:
    mask = np.zeros(indices.max(initial=0) + 1, np.bool_)
    mask[indices] = True
    return to_bits(mask)


def from_bits(bits: int, size: int) -> Mask:
    packed = np.frombuffer(bits.to_bytes((size + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(np.bool_)
