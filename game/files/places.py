"""Hexes, blocks of hexes and points, as a map writes them."""

from collections.abc import Iterable
from itertools import product

from game.files.toml.values import Value
from game.grid.hexes import UNIT, Grid, Hex, Point, parse_hex, reading_order
from game.model import limits
from game.model.message import Message, msg


class HexReader:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._listed = 0

    def one(self, value: Value) -> Hex:
        return self._named(value, value.raw, msg("files.a_hex"))

    def many(self, value: Value) -> frozenset[Hex]:
        blocks = [self._block(item) for item in value.items(limits.LISTED_HEXES)]
        self._listed += sum(len(columns) * len(rows) for columns, rows in blocks)
        if self._listed > limits.LISTED_HEXES:
            value.refuse(msg("files.too_many_hexes", most=limits.LISTED_HEXES))
        return frozenset(Hex(column, row) for block in blocks for column, row in product(*block))

    def _block(self, value: Value) -> tuple[range, range]:
        ends = value.raw.split(":", 1) if isinstance(value.raw, str) else [value.raw]
        columns, rows = zip(*(self._named(value, end, msg("files.a_block")) for end in ends), strict=True)
        return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)

    def _named(self, value: Value, name: object, expected: Message) -> Hex:
        cell = parse_hex(_without_inner_space(name)) if isinstance(name, str) else None
        if cell is None:
            value.expected(expected)
        if cell not in self._grid:
            last = Hex(self._grid.columns - 1, self._grid.rows - 1)
            value.refuse(msg("files.off_the_map", hex=cell.name, last=last.name))
        return cell


def _without_inner_space(name: str) -> str:
    """ "B 3" is B3, but "B3 4" is not B34."""
    parts = name.split()
    return "".join(parts) if len(parts) == 2 and parts[0].isalpha() and parts[1].isdigit() else name


def read_point(value: Value) -> Point:
    if not isinstance(value.raw, list) or len(value.raw) not in (2, 3, 4):
        value.expected(msg("files.a_point"))
    if len(value.raw) != 2:
        value.refuse(msg("files.point_with_commas", count=len(value.raw)))
    x, y = value.items(2)
    return _coordinate(x), _coordinate(y)


def _coordinate(value: Value) -> int:
    hundredths = value.number() * UNIT
    if abs(hundredths) > limits.COORDINATE or abs(hundredths - round(hundredths)) > 1e-6:
        value.expected(msg("files.a_coordinate", most=limits.COORDINATE // UNIT))
    return round(hundredths)


def point_numbers(point: Point) -> list[float]:
    return [number / UNIT if number % UNIT else number // UNIT for number in point]


def block_names(hexes: Iterable[Hex]) -> list[str]:
    """Few blocks that make up exactly these hexes, in reading order."""
    left = set(hexes)
    names = []
    for first in sorted(left, key=reading_order):
        if first not in left:
            continue
        right, bottom = first
        while Hex(right + 1, first.row) in left:
            right += 1
        columns = range(first.column, right + 1)
        while all(Hex(column, bottom + 1) in left for column in columns):
            bottom += 1
        left.difference_update(product(columns, range(first.row, bottom + 1)))
        last = Hex(right, bottom)
        names.append(first.name if first == last else f"{first.name}:{last.name}")
    return names
