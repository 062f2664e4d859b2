"""Sets of hexes, held as one bit a hex so that a union of two whole maps is one operation."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct

from game.grid.arrays import Mask, every_hex, from_bits, to_bits
from game.grid.hexes import Grid, Hex


class HexSet(Struct, frozen=True, gc=False):
    """An immutable set of one grid's hexes, iterated in reading order. Operators take sets of the same grid."""

    grid: Grid
    bits: int = 0  # one for each `Grid.index`; outside this file, only for loops measured to be hot

    @staticmethod
    def of(grid: Grid, cells: Iterable[Hex]) -> "HexSet":
        """Hexes off the map are left out."""
        return HexSet(grid, bits_of(grid, cells))

    @staticmethod
    def of_mask(grid: Grid, mask: Mask) -> "HexSet":
        return HexSet(grid, to_bits(mask))

    @staticmethod
    @lru_cache(maxsize=8)  # each side's memory is read after every move
    def of_bytes(grid: Grid, data: bytes) -> "HexSet":
        return HexSet(grid, int.from_bytes(data, "little"))

    def mask(self) -> Mask:
        return from_bits(self.bits, self.grid.size)

    def to_bytes(self) -> bytes:
        return self.bits.to_bytes((self.grid.size + 7) // 8, "little")

    def __contains__(self, cell: Hex) -> bool:
        column, row = cell
        columns = self.grid.columns
        return 0 <= column < columns and row >= 0 and self.bits >> row * columns + column & 1 == 1

    def __iter__(self) -> Iterator[Hex]:
        return reversed(hexes_in(self.grid, self.bits))

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __bool__(self) -> bool:
        return self.bits != 0

    def __or__(self, other: "HexSet") -> "HexSet":
        return HexSet(self.grid, self.bits | other.bits)

    def __and__(self, other: "HexSet") -> "HexSet":
        return HexSet(self.grid, self.bits & other.bits)

    def __sub__(self, other: "HexSet") -> "HexSet":
        return HexSet(self.grid, self.bits ^ self.bits & other.bits)

    def __le__(self, other: "HexSet") -> bool:
        return self.bits & other.bits == self.bits

    def isdisjoint(self, other: "HexSet") -> bool:
        return not self.bits & other.bits

    def __repr__(self) -> str:
        return f"HexSet({' '.join(cell.name for cell in self)})"


def bytes_of_set(grid: Grid) -> int:
    """About the memory that one set takes, for a cache's budget."""
    return 100 + grid.size // 8


def bits_of(grid: Grid, cells: Iterable[Hex]) -> int:
    """`HexSet.of(grid, cells).bits`, for hot loops."""
    columns, rows = grid.columns, grid.rows
    bits = 0
    for column, row in cells:
        if 0 <= column < columns and 0 <= row < rows:
            bits |= 1 << row * columns + column
    return bits


@lru_cache(maxsize=64)
def bits_of_area(grid: Grid, area: frozenset[Hex]) -> int:
    """`bits_of`, kept: for the few large sets that are asked about at every turn."""
    return bits_of(grid, area)


@lru_cache(maxsize=1024)
def bits_about(grid: Grid, centre: Hex, radius: int = 1) -> int:
    """A hex and those within a few steps of it, walls or not."""
    cells = {centre}
    for _ in range(radius):
        cells = cells.union(*map(grid.around, cells))
    return bits_of(grid, cells)


def hexes_in(grid: Grid, bits: int) -> list[Hex]:
    """The hexes of raw bits, for hot loops: from the last in reading order to the first."""
    hexes, cells = every_hex(grid), []
    while bits:
        index = bits.bit_length() - 1
        bits ^= 1 << index
        cells.append(hexes[index])
    return cells
