"""Hexes, their names and the grid that they lie on.

Points are whole hundredths of a grid unit, so that every crossing can be decided exactly.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

Orientation = Literal["pointy", "flat"]
Point = tuple[int, int]
Band = tuple[int, int]  # the first row of a deck, which is even, and the row after its last

UNIT = 100
DECK_GAP = 2  # the fewest rows between two decks: room for the hull of each

# All four tables run clockwise on the screen; directions start east (pointy) or north (flat).
DIRECTIONS: dict[Orientation, tuple[Point, ...]] = {
    "pointy": ((200, 0), (100, 300), (-100, 300), (-200, 0), (-100, -300), (100, -300)),
    "flat": ((0, -200), (300, -100), (300, 100), (0, 200), (-300, 100), (-300, -100)),
}
CORNERS: dict[Orientation, tuple[Point, ...]] = {
    "pointy": ((100, -100), (100, 100), (0, 200), (-100, 100), (-100, -100), (0, -200)),
    "flat": ((-100, -100), (100, -100), (200, 0), (100, 100), (-100, 100), (-200, 0)),
}
_ENDLESS = 10**9
_NAME = re.compile(r"([A-Z]{1,4})([0-9]{1,6})")


class Hex(NamedTuple):
    """A hex by column and row, both counted from 0."""

    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"


@lru_cache(maxsize=512)
def column_name(column: int) -> str:
    letters = ""
    column += 1
    while column > 0:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def parse_hex(name: str) -> Hex | None:
    """The hex with this spreadsheet name, or None if it is no such name."""
    match = _NAME.fullmatch(name.strip().upper())
    if match is None or int(match[2]) == 0:
        return None
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return Hex(column - 1, int(match[2]) - 1)


def reading_order(cell: Hex) -> tuple[int, int]:
    return cell.row, cell.column


class Grid(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    """Decks lie one under another on the grid. The rows between them are off the map, though arrays hold them."""

    columns: int
    rows: int
    orientation: Orientation = "pointy"
    decks: tuple[Band, ...] = ()

    @property
    def size(self) -> int:
        return self.columns * self.rows

    def __contains__(self, cell: Hex) -> bool:
        if self.decks:
            first, stop = self.decks[self.deck_of(cell)]
            return 0 <= cell[0] < self.columns and first <= cell[1] < stop
        return 0 <= cell[0] < self.columns and 0 <= cell[1] < self.rows

    def deck_of(self, cell: Hex) -> int:
        """Counted from 0. For a hex off the map, the nearest."""
        decks, number = self.decks, len(self.decks) - 1
        while number > 0 and 2 * cell[1] < decks[number - 1][1] + decks[number][0]:
            number -= 1
        return max(0, number)

    def deck_at(self, point: tuple[float, float]) -> int:
        return sum(point[1] >= self.heights(deck)[0] for deck in range(1, len(self.decks)))

    def heights(self, deck: int | None) -> tuple[int, int]:
        """The least and greatest y that belong to a deck: halfway to the next, or without end."""
        if deck is None:
            return -_ENDLESS, _ENDLESS
        top = (self.bounds(deck - 1)[3] + self.bounds(deck)[1]) // 2 if deck > 0 else -_ENDLESS
        bottom = (self.bounds(deck)[3] + self.bounds(deck + 1)[1]) // 2 if deck + 1 < len(self.decks) else _ENDLESS
        return top, bottom - 1

    def same_deck(self, a: Hex, b: Hex) -> bool:
        return not self.decks or self.deck_of(a) == self.deck_of(b)

    def band(self, deck: int | None) -> Band:
        """None is all the rows."""
        return self.decks[deck] if self.decks and deck is not None else (0, self.rows)

    def rows_near(self, cell: Hex, radius: int) -> range:
        """Those of its own deck."""
        first, stop = self.decks[self.deck_of(cell)] if self.decks else (0, self.rows)
        return range(max(first, cell[1] - radius), min(stop, cell[1] + radius + 1))

    def hexes(self) -> Iterator[Hex]:
        """Every hex, between decks too, in reading order, which is also the order of `index`."""
        return (Hex(column, row) for row in range(self.rows) for column in range(self.columns))

    def index(self, cell: Hex) -> int:
        """The hex's place in a per-hex array, and its bit in a `HexSet`."""
        return cell[1] * self.columns + cell[0]

    def at_index(self, index: int) -> Hex:
        return Hex(index % self.columns, index // self.columns)

    def centre(self, cell: Hex) -> Point:
        column, row = cell
        if self.orientation == "pointy":
            return 200 * column + 100 * (row & 1), 300 * row
        return 300 * column, 200 * row + 100 * (column & 1)

    def corners(self, cell: Hex) -> tuple[Point, ...]:
        """A hex's corners, clockwise. The edge from corner k to corner k + 1 faces direction k."""
        x, y = self.centre(cell)
        return tuple((x + dx, y + dy) for dx, dy in CORNERS[self.orientation])

    def step(self, cell: Hex, direction: int) -> Hex:
        """The next hex in a direction from 0 to 5. It may be off the map."""
        x, y = self.centre(cell)
        dx, dy = DIRECTIONS[self.orientation][direction]
        if self.orientation == "pointy":
            return Hex((x + dx) // 200, (y + dy) // 300)
        return Hex((x + dx) // 300, (y + dy) // 200)

    def around(self, cell: Hex) -> tuple[Hex, ...]:
        """The six hexes next to this one, on the map or not."""
        return _around(self, cell)

    def neighbours(self, cell: Hex) -> tuple[Hex, ...]:
        return tuple(other for other in self.around(cell) if other in self)

    def distance(self, a: Hex, b: Hex) -> int:
        if self.orientation == "pointy":
            across, along = abs(a[1] - b[1]), abs(2 * (a[0] - b[0]) + (a[1] & 1) - (b[1] & 1))
        else:
            across, along = abs(a[0] - b[0]), abs(2 * (a[1] - b[1]) + (a[0] & 1) - (b[0] & 1))
        return across + (along - across) // 2 if along > across else across

    def within(self, cell: Hex, radius: int) -> list[Hex]:
        """The map's hexes at most `radius` steps away, in reading order."""
        rows = self.rows_near(cell, radius)
        columns = range(max(0, cell.column - radius), min(self.columns, cell.column + radius + 1))
        block = (Hex(column, row) for row in rows for column in columns)
        return [other for other in block if self.distance(cell, other) <= radius]

    def holding(self, x: int, y: int, scale: int = 1) -> list[Hex]:
        """The hexes that hold the point (x / scale, y / scale): several on an edge. They may be off the map."""
        pointy = self.orientation == "pointy"
        width, height = (200, 300) if pointy else (300, 200)
        column, row = x // (width * scale), y // (height * scale)
        # Stretching one axis by the square root of three makes the hexes regular, so the nearest centre decides.
        x_weight, y_weight = (3, 1) if pointy else (1, 3)
        gaps = {}
        for cell in (Hex(column + dc, row + dr) for dr in (-1, 0, 1) for dc in (-1, 0, 1)):
            cx, cy = self.centre(cell)
            gaps[cell] = x_weight * (cx * scale - x) ** 2 + y_weight * (cy * scale - y) ** 2
        nearest = min(gaps.values())
        return [cell for cell, gap in gaps.items() if gap == nearest]

    def clamped(self, cell: Hex) -> Hex:
        """The hex itself if it is on the map, else one at the edge beside it."""
        first, stop = self.band(self.deck_of(cell))
        return Hex(min(max(cell.column, 0), self.columns - 1), min(max(cell.row, first), stop - 1))

    def bounds(self, deck: int | None = None) -> tuple[int, int, int, int]:
        """Left, top, right and bottom of the box around all the hexes, or those of one deck."""
        first, stop = self.band(deck)
        if self.orientation == "pointy":
            return -100, 300 * first - 200, 200 * self.columns - (0 if stop - first > 1 else 100), 300 * stop - 100
        return -200, 200 * first - 100, 300 * self.columns - 100, 200 * stop - (0 if self.columns > 1 else 100)

    @property
    def pitch(self) -> tuple[int, int]:
        """From one column to the next and from one row to the next, in points."""
        return (200, 300) if self.orientation == "pointy" else (300, 200)

    @property
    def stretch(self) -> tuple[float, float]:
        """What turns a point's x and y into true lengths, where neighbouring centres are 1 apart."""
        long, short = 1 / 200, 3**0.5 / 600
        return (long, short) if self.orientation == "pointy" else (short, long)


@lru_cache(maxsize=8192)
def _around(grid: Grid, cell: Hex) -> tuple[Hex, ...]:
    return tuple(grid.step(cell, direction) for direction in range(6))
