"""Hexes, blocks of hexes and points, as a map writes them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, product, starmap
from typing import Any, cast

from game.files.formats.toml.values import Value
from game.grid.hexes import UNIT, Grid, Hex, Point, parse_hex, reading_order
from game.model import limits
from game.model.message import Message, msg

Block = tuple[range, range]  # its columns and its rows

_FARTHEST = limits.COORDINATE // UNIT
_A_HEX, _A_BLOCK = msg("files.a_hex"), msg("files.a_block")


class HexReader:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._listed = 0
        self._known: dict[str, Block] = {}

    def one(self, value: Value) -> Hex:
        return self._named(value, value.raw, _A_HEX)

    def blocks(self, value: Value) -> list[Block]:
        """Counted against the limit, but not yet made into hexes: see `hexes_in`."""
        if isinstance(value.raw, list) and self._listed + len(value.raw) > limits.LISTED_HEXES:
            value.refuse(msg("files.too_many_hexes", most=limits.LISTED_HEXES))
        blocks = list(self._listed_blocks(value)) if isinstance(value.raw, list) else [self._block(value)]
        self._listed += sum(len(columns) * len(rows) for columns, rows in blocks)
        if self._listed > limits.LISTED_HEXES:
            value.refuse(msg("files.too_many_hexes", most=limits.LISTED_HEXES))
        return blocks

    def _listed_blocks(self, value: Value) -> Iterator[Block]:
        """Each name is read once, as a map may list a million and has far fewer hexes."""
        for index, raw in enumerate(cast(list[Any], value.raw)):
            block = self._known.get(raw) if isinstance(raw, str) else None
            if block is None:
                block = self._known[raw] = self._block(Value(raw, (*value.place, index), value.document))
            yield block

    def _block(self, value: Value) -> Block:
        ends = value.raw.split(":", 1) if isinstance(value.raw, str) else [value.raw]
        left, top = first = self._named(value, ends[0], _A_BLOCK)
        right, bottom = self._named(value, ends[1], _A_BLOCK) if len(ends) > 1 else first
        if not self._grid.same_deck(first, Hex(right, bottom)):
            value.refuse(msg("decks.block_across"))
        return range(min(left, right), max(left, right) + 1), range(min(top, bottom), max(top, bottom) + 1)

    def _named(self, value: Value, name: object, expected: Message) -> Hex:
        cell = parse_hex(name) or parse_hex(_without_inner_space(name)) if isinstance(name, str) else None
        if cell is None:
            value.expected(expected)
        if cell not in self._grid:
            if cell.column < self._grid.columns and cell.row < self._grid.rows:
                value.refuse(msg("decks.on_no_deck", hex=cell.name))
            last = Hex(self._grid.columns - 1, self._grid.rows - 1)
            value.refuse(msg("files.off_the_map", hex=cell.name, last=last.name))
        return cell


def hexes_in(blocks: Iterable[Block]) -> frozenset[Hex]:
    # tuple's own constructor is several times quicker than that of a named tuple.
    return frozenset(map(partial(tuple.__new__, Hex), chain.from_iterable(starmap(product, blocks))))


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


def plain_points(raw: Any) -> tuple[Point, ...]:
    """What `read_point` would make of each item of a list, if all are faultless and in bare numbers; else nothing."""
    try:
        return tuple([(_plain_coordinate(x), _plain_coordinate(y)) for x, y in raw])
    except (TypeError, ValueError):
        return ()


@lru_cache(maxsize=8192, typed=True)
def _plain_coordinate(number: float) -> int:
    if type(number) in (int, float) and abs(number) <= _FARTHEST and (whole := round(number * UNIT)) / UNIT == number:
        return whole
    raise ValueError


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
