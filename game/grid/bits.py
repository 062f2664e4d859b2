"""Sets of hexes held in integers, one bit each by `Grid.index`: a union or a shift of a whole map is one operation."""

from collections.abc import Iterable

from game.grid.hexes import Grid, Hex


def bits_of(grid: Grid, cells: Iterable[Hex]) -> int:
    """Hexes off the map are left out."""
    columns, rows = grid.columns, grid.rows
    bits = 0
    for column, row in cells:
        if 0 <= column < columns and 0 <= row < rows:
            bits |= 1 << row * columns + column
    return bits


def hexes_in(grid: Grid, bits: int) -> list[Hex]:
    """From the last in reading order to the first."""
    columns, cells = grid.columns, []
    while bits:
        index = bits.bit_length() - 1
        bits ^= 1 << index
        cells.append(tuple.__new__(Hex, (index % columns, index // columns)))  # twice as quick as `Hex()`
    return cells
