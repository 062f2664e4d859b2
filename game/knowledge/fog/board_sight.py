"""What is in sight from some hexes, or under the game master's brush."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial, reduce
from itertools import compress, filterfalse, pairwise
from operator import or_
from typing import NamedTuple

import numpy as np

from game.grid.arrays import Floats, Ints, Mask, from_bits, hex_mask, indices_to_bits, to_bits
from game.grid.hexes import Grid, Hex
from game.grid.hexset import HexSet, bytes_of_set
from game.grid.memo import Memo
from game.grid.splices import splices_between
from game.knowledge.fog.area import (
    Area,
    hexes_area,
    hexes_area_to_the_margin,
    holds,
    outline,
    overlap,
    polygon_area,
    union,
    widened,
)
from game.knowledge.fog.clip import Parts, in_area, in_polygon, parts_in_area
from game.knowledge.fog.walls import (
    LEAST_STRETCH,
    Span,
    Stretches,
    WallLine,
    apparent_walls,
    each,
    joined,
    secret_doors,
    united,
)
from game.model.board import Board, Wall
from game.model.ruleset import Ruleset
from game.space.change import Change, Region
from game.space.door_memo import DoorMemo
from game.space.layout import Layout, Space, layout_of
from game.space.structure import Structure
from game.space.visibility import visibility_polygon

Clip = Callable[[Floats], Parts]

# Keeps a place that falls exactly between two whole numbers from being rounded both ways.
_NUDGE = 0.0137
# A straight wall cuts the tips off the next room's hexes. It is seen from the light, however dark those are.
_WALLS_BEYOND = 60
_SURVEYS_A_BOARD = 2
_LEAST_ROOM = 40  # in sights
_BYTES_A_SIGHT = 60_000  # a generous mean, before its hexes
_BYTES_A_WALL = 400  # in a sight


class BoardSight(NamedTuple):
    """The parts of the board that are in sight: floor, hexes, stretches of wall and doors."""

    area: Area
    centres: Mask  # hexes whose centre is in sight
    blocks: Mask  # solid hexes with a face in sight
    walls: Stretches
    doors: frozenset[int]
    clips: tuple[Clip, ...]  # each gives the parts in sight of any segments

    def stretches_among(self, stretches: Stretches) -> Stretches:
        pieces = list(each(stretches))
        segments = _stretch_segments(pieces)
        return joined({}, (piece for clip in self.clips for piece in _pieces(pieces, clip(segments))))

    def doors_among(self, doors: Sequence[Wall]) -> set[int]:
        segments, ids = _door_segments(doors)
        return {door for clip in self.clips for door in _touched(segments, ids, clip(segments)).tolist()}

    def places_among(self, grid: Grid, walls: Sequence[Wall]) -> set[int]:
        """`doors_among`, for walls that may be gone. Clipping is dear, and needless if floor is seen in their place."""
        middles = np.array([np.mean(wall.points[:2], axis=0) for wall in walls]).reshape(-1, 2)
        seen = {wall.id for wall in compress(walls, holds(grid, self.area, middles))}
        unsure = [wall for wall in walls if wall.id not in seen]
        return seen | self.doors_among(unsure) if unsure else seen


class _PackedSight(NamedTuple):
    """A sight less its centres and with its blocks as bits, small enough to keep one for every token."""

    area: Area
    blocks: int
    walls: Stretches
    doors: frozenset[int]
    clips: tuple[Clip, ...]


def _stretch_segments(pieces: Sequence[tuple[WallLine, Span]]) -> Floats:
    rows = [line.exact(start) + line.exact(end) for line, (start, end) in pieces]
    return np.array(rows, np.float64).reshape(-1, 4)


def _door_segments(doors: Sequence[Wall]) -> tuple[Floats, Ints]:
    rows = np.array([(*a, *b, door.id) for door in doors for a, b in pairwise(door.points)], np.int64).reshape(-1, 5)
    return rows[:, :4].astype(np.float64), rows[:, 4]


def _pieces(pieces: Sequence[tuple[WallLine, Span]], parts: Parts) -> Iterable[tuple[WallLine, Span]]:
    for place, first, last in zip(*(column.tolist() for column in parts), strict=True):
        line, (start, end) = pieces[place]
        span = round(start + (end - start) * first + _NUDGE), round(start + (end - start) * last + _NUDGE)
        if span[0] < span[1]:
            yield line, span


def _touched(segments: Floats, owners: Ints, parts: Parts) -> Ints:
    share = np.bincount(parts.segment, parts.end - parts.start, len(segments))
    touched: Ints = owners[share * np.hypot(*(segments[:, 2:] - segments[:, :2]).T) >= LEAST_STRETCH]
    return touched


class _Survey:
    """Everything on a board that is seen by its edge, ready to be clipped."""

    def __init__(self, structure: Structure, found: frozenset[int], older: "_Survey | None" = None) -> None:
        """`found` are the secret doors that stand open. The lines that are as on an `older` board are copied."""
        self.grid = structure.grid
        board = Board(self.grid, walls=structure.walls, open_doors=found)
        stretches, doors = apparent_walls(board, structure.rules)
        self.stretches: Stretches = stretches
        before: Stretches = older.stretches if older else {}
        changed = {line: spans for line, spans in stretches.items() if before.get(line) is not spans}
        former = {
            *each({line: before.get(line, ()) for line in (*changed, *filterfalse(stretches.__contains__, before))})
        }
        self.pieces: list[tuple[WallLine, Span]] = [piece for piece in each(changed) if piece not in former]
        walls = _stretch_segments(self.pieces)
        if older:
            outdated = former.difference(each(changed))
            places, kept = sorted(map(older.pieces.index, outdated)), older.pieces.copy()
            for place in reversed(places):
                del kept[place]
            self.pieces += kept
            walls = np.concatenate((walls, np.delete(older.segments[: len(older.pieces)], places, axis=0)))
        self._apparent_doors: tuple[Wall, ...] = doors
        self.doors: tuple[Floats, Ints] = older._doors_now(doors) if older else _door_segments(doors)
        self._sealed: Mask = structure.sealed
        self.faces: tuple[Floats, Ints] = (
            older.faces if older and older._sealed is self._sealed else outline(self.grid, self._sealed)
        )
        groups = walls, self.doors[0], self.faces[0]
        self.segments: Floats = np.concatenate(groups)
        self.limits = np.cumsum([0, *map(len, groups)]).tolist()
        self._room = 0  # in sights
        self._sights: DoorMemo[_PackedSight] = DoorMemo(0)

    def _doors_now(self, doors: tuple[Wall, ...]) -> tuple[Floats, Ints]:
        if (splices := splices_between(self._apparent_doors, doors)) is None:
            return _door_segments(doors)
        if not splices:
            return self.doors
        gone = np.array([door.id for splice in splices for door in self._apparent_doors[splice.old]], np.int64)
        kept = (self.doors[1] != gone[:, None]).all(axis=0)
        segments, ids = _door_segments([door for splice in splices for door in doors[splice.new]])
        return np.concatenate((self.doors[0][kept], segments)), np.concatenate((self.doors[1][kept], ids))

    def heir(self, structure: Structure, found: frozenset[int], changed: Region) -> "_Survey":
        if not changed:
            return self
        heir = _Survey(structure, found, self)
        heir._room, heir._sights = self._room, self._sights.heir(changed.is_hidden_from)
        return heir

    def make_room(self, eyes: int) -> None:
        """Grow the cache to hold a sight for each eye. With less, one token's step would push out all the others."""
        if eyes > self._room:
            self._room = max(_LEAST_ROOM, 2 * eyes)
            self._sights = DoorMemo(self._room * (_BYTES_A_SIGHT + 2 * self.grid.size))

    def sight_from(self, layout: Layout, cell: Hex) -> _PackedSight:
        """What is in sight from one hex. It is kept until a door that it touches is opened or shut."""
        if packed := self._sights.get(cell, layout.open_doors):
            return packed
        corners = visibility_polygon(layout, cell)
        clip = partial(in_polygon, eye=self.grid.centre(cell), corners=corners)
        packed, doors = self.sight(polygon_area(self.grid, corners), clip)
        weight = packed.area.nbytes + corners.nbytes + _BYTES_A_WALL * len(packed.walls) + bytes_of_set(self.grid)
        return self._sights.keep(cell, layout.open_doors, doors, packed, weight)

    def sight(self, area: Area, clip: Clip) -> tuple[_PackedSight, frozenset[int]]:
        """With the doors that it touches at all, be it too little to see them."""
        parts, blocks = clip(self.segments), 0
        of_walls, of_doors, of_faces = (parts.among(*group) for group in pairwise(self.limits))
        if len(of_faces.segment) and len(solid := _touched(*self.faces, of_faces)):
            blocks = indices_to_bits(solid)
            area = union((area, hexes_area(self.grid, from_bits(blocks, self.grid.size))))
        walls = joined({}, _pieces(self.pieces, of_walls))
        doors = frozenset(_touched(*self.doors, of_doors).tolist())
        return _PackedSight(area, blocks, walls, doors, (clip,)), frozenset(self.doors[1][of_doors.segment].tolist())


class _Surveys:
    """A board has one for each set of open secret doors, as a shut one passes for wall."""

    def __init__(self, space: Space) -> None:
        self._structure = space.structure
        self._kept: Memo[frozenset[int], _Survey] = Memo(_SURVEYS_A_BOARD)

    def passed_on(self, space: Space, change: Change) -> "_Surveys":
        heir = _Surveys(space)
        for found, survey in tuple(self._kept.items()):
            heir._kept.keep(found, survey.heir(space.structure, found, change.in_looks))
        return heir

    def with_open(self, found: frozenset[int]) -> _Survey:
        return self._kept.get(found) or self._kept.keep(found, _Survey(self._structure, found))


def _walled(board: Board, open_doors: frozenset[int]) -> Board:
    """The board with only what its layout depends on, as a cache key that a new lamp or note leaves unchanged."""
    return Board(board.grid, walls=board.walls, open_doors=open_doors, terrain=board.terrain, lifts=board.lifts)


def _survey_of(board: Board, rules: Ruleset) -> _Survey:
    return layout_of(board, rules).space.part(_Surveys).with_open(board.open_doors & secret_doors(board.walls))


def together(grid: Grid, sights: Sequence[BoardSight]) -> BoardSight:
    packed = [_PackedSight(sight.area, to_bits(sight.blocks), *sight[3:]) for sight in sights]
    return _merged(grid, packed, reduce(or_, (to_bits(sight.centres) for sight in sights), 0))


def _merged(grid: Grid, sights: Sequence[_PackedSight], centres: int) -> BoardSight:
    return BoardSight(
        union(packed.area for packed in sights),
        from_bits(centres, grid.size),
        from_bits(reduce(or_, (packed.blocks for packed in sights), 0), grid.size),
        united({}, *(packed.walls for packed in sights)),
        frozenset().union(*(packed.doors for packed in sights)),
        tuple(clip for packed in sights for clip in packed.clips),
    )


def from_hexes(board: Board, rules: Ruleset, hexes: Iterable[Hex], less: HexSet | None = None) -> BoardSight:
    """What is in line of sight of these hexes, `less` all that lies on some others."""
    asked = _walled(board, board.open_doors), rules, frozenset(hexes)
    return _from_hexes(*asked) if less is None else _narrowed(*asked, less)


def get_ready(board: Board, rules: Ruleset, cell: Hex) -> None:
    """Work out now what `from_hexes` will need of one hex."""
    if cell in board.grid:
        survey, layout = _survey_of(board, rules), layout_of(board, rules)
        survey.make_room(1)
        survey.sight_from(layout, cell)
        layout.visible_bits(cell)


@lru_cache(maxsize=4)
def _narrowed(board: Board, rules: Ruleset, hexes: frozenset[Hex], less: HexSet) -> BoardSight:
    grid, whole, kept = board.grid, _from_hexes(board, rules, hexes), ~less.mask()
    floor = hexes_area_to_the_margin(grid, kept)
    area = widened(grid, floor, _WALLS_BEYOND)
    pieces, (doors, ids) = list(each(whole.walls)), _survey_of(board, rules).doors
    in_sight = [place for place, door in enumerate(ids.tolist()) if door in whole.doors]
    doors, ids = doors[in_sight], ids[in_sight]
    parts = in_area(np.concatenate((_stretch_segments(pieces), doors)), grid, area)
    return BoardSight(
        overlap(whole.area, floor),
        whole.centres & kept,
        whole.blocks & kept,
        joined({}, _pieces(pieces, parts.among(0, len(pieces)))),
        frozenset(_touched(doors, ids, parts.among(len(pieces), len(pieces) + len(doors))).tolist()),
        tuple(partial(_clipped_twice, clip, grid, area) for clip in whole.clips),
    )


def _clipped_twice(clip: Clip, grid: Grid, area: Area, segments: Floats) -> Parts:
    return parts_in_area(segments, clip(segments), grid, area)


@lru_cache(maxsize=4)
def _from_hexes(board: Board, rules: Ruleset, hexes: frozenset[Hex]) -> BoardSight:
    survey, layout = _survey_of(board, rules), layout_of(board, rules)
    survey.make_room(len(hexes))
    sights = [survey.sight_from(layout, cell) for cell in hexes if cell in board.grid]
    return _merged(board.grid, sights, reduce(or_, map(layout.visible_bits, hexes), 0))


@lru_cache(maxsize=4)
def under_brush(board: Board, rules: Ruleset, hexes: frozenset[Hex]) -> BoardSight:
    centres = hex_mask(board.grid, hexes)
    area = hexes_area(board.grid, centres)
    sight = _survey_of(board, rules).sight(area, partial(in_area, grid=board.grid, area=area))[0]
    return BoardSight(area, centres, np.zeros_like(centres), *sight[2:])
