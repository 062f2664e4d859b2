"""Walls as players know them: stretches along lines, with no trace of how the map's author cut them up.

A shut secret door thus merges with the wall round it, and a wall ends where the players lost sight of it.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import gcd
from typing import NamedTuple

import numpy as np

from game.grid.hexes import Point
from game.grid.memo import Memo
from game.grid.splices import splices_between
from game.knowledge.fog.packing import pack, unpack
from game.model.board import Board, Wall
from game.model.ruleset import Ruleset

Span = tuple[int, int]

_COLUMNS = 6  # numbers for each stretch in `Seen.walls`
# In hundredths. A shorter stretch is what rounding leaves where two walls touch.
LEAST_STRETCH = 3


class WallLine(NamedTuple):
    """The points where dx·y − dy·x = offset. A place on it is the coordinate that changes the more."""

    kind: str
    dx: int
    dy: int
    offset: int

    def exact(self, place: int) -> tuple[float, float]:
        if abs(self.dx) >= abs(self.dy):
            return place, (self.offset + self.dy * place) / self.dx
        return (self.dx * place - self.offset) / self.dy, place

    def point(self, place: int) -> Point:
        x, y = self.exact(place)
        return round(x), round(y)


Stretches = dict[WallLine, tuple[Span, ...]]


def each(stretches: Stretches) -> Iterator[tuple[WallLine, Span]]:
    return ((line, span) for line, spans in stretches.items() for span in spans)


def joined(stretches: Stretches, more: Iterable[tuple[WallLine, Span]]) -> Stretches:
    added: dict[WallLine, list[Span]] = defaultdict(list)
    for line, span in more:
        added[line].append(span)
    return stretches | {line: _merged([*stretches.get(line, ()), *spans]) for line, spans in added.items()}


def united(first: Stretches, *others: Stretches) -> Stretches:
    """`joined`, for what is joined already."""
    whole = dict(first)
    for stretches in others:
        for line, spans in stretches.items():
            if (known := whole.setdefault(line, spans)) != spans:
                whole[line] = _both(known, spans)
    return whole


@lru_cache(maxsize=1024)
def _both(one: tuple[Span, ...], other: tuple[Span, ...]) -> tuple[Span, ...]:
    return _merged([*one, *other])


def _merged(spans: list[Span]) -> tuple[Span, ...]:
    if len(spans) == 1:
        return (spans[0],)
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return tuple(merged)


def less(stretches: Stretches, holes: Stretches) -> Stretches:
    return {
        line: left
        for line, spans in stretches.items()
        if (left := _cut(spans, hole) if (hole := holes.get(line)) else spans)
    }


@lru_cache(maxsize=2048)
def _cut(spans: tuple[Span, ...], holes: tuple[Span, ...]) -> tuple[Span, ...]:
    left = []
    for start, end in spans:
        for hole_start, hole_end in holes:
            if hole_start < end and start < hole_end:
                left.append((start, hole_start))
                start = hole_end
        left.append((start, end))
    return tuple((start, end) for start, end in left if end - start >= LEAST_STRETCH)


def _stretch(kind: str, a: Point, b: Point) -> tuple[WallLine, Span]:
    dx, dy = b[0] - a[0], b[1] - a[1]
    axis = 0 if abs(dx) >= abs(dy) else 1
    unit = gcd(dx, dy) * (1 if (dx, dy)[axis] > 0 else -1)
    dx, dy = dx // unit, dy // unit
    return WallLine(kind, dx, dy, dx * a[1] - dy * a[0]), (min(a[axis], b[axis]), max(a[axis], b[axis]))


def disguise(rules: Ruleset) -> str:
    """The kind of wall that a shut secret door passes for."""
    return next((kind.name for kind in rules.walls if kind.blocks_sight and not kind.opens), rules.walls[0].name)


def apparent_walls(board: Board, rules: Ruleset) -> tuple[Stretches, tuple[Wall, ...]]:
    """The plain walls and the doors that a side could see: no locks, and shut secret doors as plain wall."""
    secret = secret_doors(board.walls)
    return _apparent(board.walls, rules, secret - board.open_doors)


@lru_cache(maxsize=4)
def secret_doors(walls: tuple[Wall, ...]) -> frozenset[int]:
    return frozenset([wall.id for wall in walls if wall.secret])


class _Looks(NamedTuple):
    """How some walls look. The next walls asked about mostly differ by a few, so only those are gone over."""

    walls: tuple[Wall, ...]
    rules: Ruleset
    shut: frozenset[int]  # secret doors
    spans: Stretches  # one for each segment, not yet joined
    stretches: Stretches
    doors: dict[int, Wall]
    listed: tuple[Wall, ...] = ()  # the doors, in the order of the walls

    def with_walls(self, walls: tuple[Wall, ...], gone: Iterable[Wall], come: Iterable[Wall]) -> "_Looks":
        opening, plain = {kind.name for kind in self.rules.walls if kind.opens}, disguise(self.rules)
        doors, changed, same_doors = dict(self.doors), dict[WallLine, list[Span]](), True
        for wall, has_come in (*((wall, False) for wall in gone), *((wall, True) for wall in come)):
            if wall.kind not in opening or wall.id in self.shut:
                kind = plain if wall.kind in opening else wall.kind
                for line, span in (_stretch(kind, a, b) for a, b in pairwise(wall.points) if a != b):
                    spans = changed[line] if line in changed else changed.setdefault(line, [*self.spans.get(line, ())])
                    (spans.append if has_come else spans.remove)(span)
                continue
            same_doors = False
            if has_come:
                doors[wall.id] = Wall(wall.id, wall.kind, wall.points)
            else:
                doors.pop(wall.id, None)
        stretches = self.stretches | {line: _merged(spans) for line, spans in changed.items()}
        for line in (line for line, spans in changed.items() if not spans):
            del stretches[line]
        unjoined = self.spans | {line: tuple(spans) for line, spans in changed.items()}
        listed = self.listed if same_doors else tuple([doors[wall.id] for wall in walls if wall.id in doors])
        return self._replace(walls=walls, spans=unjoined, stretches=stretches, doors=doors, listed=listed)


_recent: deque[_Looks] = deque(maxlen=2)


@lru_cache(maxsize=4)
def _apparent(walls: tuple[Wall, ...], rules: Ruleset, shut: frozenset[int]) -> tuple[Stretches, tuple[Wall, ...]]:
    for older in tuple(_recent):
        if (older.rules, older.shut) == (rules, shut) and (splices := splices_between(older.walls, walls)) is not None:
            gone = (wall for splice in splices for wall in older.walls[splice.old])
            looks = older.with_walls(walls, gone, (wall for splice in splices for wall in walls[splice.new]))
            break
    else:
        looks = _Looks((), rules, shut, {}, {}, {}).with_walls(walls, (), walls)
    _recent.appendleft(looks)
    return looks.stretches, looks.listed


def as_walls(stretches: Stretches) -> tuple[Wall, ...]:
    """The stretches as walls. Their ids are below zero, so that none is a door's and no command can name one."""
    return tuple(
        [Wall(-number, line.kind, _ends(line, span)) for number, (line, span) in enumerate(sorted(each(stretches)), 1)]
    )


@lru_cache(maxsize=4096)
def _ends(line: WallLine, span: Span) -> tuple[Point, Point]:
    return line.point(span[0]), line.point(span[1])


# What was packed last is what is unpacked next.
_unpacked: Memo[tuple[bytes, tuple[str, ...]], Stretches] = Memo(6)


def pack_stretches(stretches: Stretches) -> tuple[bytes, tuple[str, ...]]:
    kinds = tuple(sorted({line.kind for line in stretches}))
    rows = [(kinds.index(line.kind), *line[1:], *span) for line, span in sorted(each(stretches))]
    packed = pack(np.array(rows, np.int64).T.ravel()), kinds
    _unpacked.keep(packed, stretches)
    return packed


def unpack_stretches(data: bytes, kinds: tuple[str, ...]) -> Stretches:
    return _unpacked.get((data, kinds)) or _unpacked.keep((data, kinds), _read_stretches(data, kinds))


def _read_stretches(data: bytes, kinds: tuple[str, ...]) -> Stretches:
    numbers = unpack(data)
    rows = numbers.reshape(_COLUMNS, -1).T.tolist() if len(numbers) % _COLUMNS == 0 else []
    return joined(
        {},
        (
            (WallLine(kinds[kind], dx, dy, offset), (start, end))
            for kind, dx, dy, offset, start, end in rows
            if 0 <= kind < len(kinds) and (dx or dy) and start < end
        ),
    )
