"""A board as arrays, from which the content of any part of the picture is quickly cut."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

from game.draw.camera import Camera, Pixel
from game.draw.looks import Look, terrain_look, wall_look
from game.draw.shapes import box_around
from game.grid.arrays import on_decks
from game.grid.hexes import Grid, Hex, Orientation
from game.grid.memo import Memo
from game.knowledge.fog.area import hexes_near
from game.knowledge.view import ShownFloor, View
from game.model.board import Backdrop, Board, Light, Terrain, Wall
from game.model.fog import UNEXPLORED
from game.model.ruleset import Ruleset
from game.rules.hazards import by_kind

Numbers = NDArray[np.int32]
Box = tuple[int, int, int, int]  # left, top, right and bottom, in the map's coordinates

# Codes of terrain; the ruleset's kinds follow.
OFF_MAP, FLOOR = 0, 1
# A segment's state, and what else a hex holds, as bits.
OPEN, LOCKED, SECRET = 1, 2, 4
GOAL, LAMP_ON, LAMP_OFF, UNDER_FOG = 1, 2, 4, 8  # bits of a hex's fittings
HAZARD_BITS = {"smoke": 16, "fire": 32, "vacuum": 64, "gas": 128}  # and those of each look of hazard
# How far beyond its edges a patch looks, in hexes: a hex on its edge may take its look from the next one.
REACH = 1.8
_TOUCHING = 0.76  # a hex's corner, and the deck's lip and side beyond it
_FOG_BLUR = 0.1  # hexes by which the fog's edge may be off
_WALL_REACH, _WALL_REACH_PIXELS = 0.48, 6  # from a segment to the end of its shadow: in hexes, plus pixels
_RIM = 3  # hexes kept round the map, as far as a patch looks beyond it


class Style(NamedTuple):
    """What all the patches of a picture share."""

    terrain: tuple[Look, ...]
    walls: tuple[Look, ...]
    backdrops: tuple[Backdrop, ...]
    names: bool
    fogged: bool


class Source(NamedTuple):
    """All that a scene depends on."""

    board: Board
    rules: Ruleset
    light: bytes
    goal: frozenset[Hex] = frozenset()
    secrets: bool = True
    names: bool = False
    floor: ShownFloor | None = None
    deck: int | None = None


def source_of(view: View, names: bool, deck: int | None = None) -> Source:
    fight = view.fight
    goal = frozenset() if fight.objective.kind == "eliminate" else fight.objective.hexes
    return Source(fight.board, fight.rules, view.light, goal, view.side is None, names, view.floor, deck)


@dataclass(frozen=True, eq=False)
class Patch:
    """All that shows through one camera. A picture is drawn from this alone, so equal patches look the same."""

    camera: Camera
    style: Style
    columns: range
    rows: range
    terrain: Numbers  # by row and column, as are the next two
    light: Numbers
    fittings: Numbers
    segments: Numbers  # rows of x, y, x, y, kind, state
    part: Rect | None = None  # all of the picture that need be right, if it is not the whole

    @property
    def signature(self) -> object:
        """All that the patch holds, in a form that is quick to compare."""
        arrays = self.terrain, self.light, self.fittings, self.segments
        return self.camera, self.style, *(array.tobytes() for array in arrays)

    @cached_property
    def shown_segments(self) -> list[tuple[int, ...]]:
        """The wall segments that show.

        Straight steel is cut short, so that a change at its far end redraws nothing here.
        """
        left, top, right, bottom = _box(self.camera, _WALL_REACH * self.camera.spacing + _WALL_REACH_PIXELS)
        shown: list[tuple[int, ...]] = []
        for x, y, far_x, far_y, kind, state in self.segments.tolist():
            if max(x, far_x) < left or right < min(x, far_x) or max(y, far_y) < top or bottom < min(y, far_y):
                continue
            if (x == far_x or y == far_y) and not state and self.style.walls[kind].form == "steel":
                x, far_x = max(left, min(x, far_x)), min(right, max(x, far_x))
                y, far_y = max(top, min(y, far_y)), min(bottom, max(y, far_y))
            shown.append((x, y, far_x, far_y, kind, state))
        return shown

    def having(self, *forms: str) -> NDArray[np.bool_]:
        """Which hexes hold terrain of one of these forms."""
        return _of_forms(self.style.terrain, forms).take(self.terrain)

    def around(self, values: Numbers) -> Numbers:
        """In six layers, by direction, the values of each hex's neighbours; its own where the patch ends."""
        parity = self.columns.start & 1, self.rows.start & 1
        return values.take(_neighbours(self.camera.grid.orientation, parity, values.shape))

    @cached_property
    def _spots(self) -> "_Spots":
        return _spots(self.camera, self.columns, self.rows)

    def _within(self, margin: float | None) -> NDArray[np.bool_]:
        return self.shown if margin is None else self._spots.beyond < margin * self.camera.spacing + 1

    @cached_property
    def shown(self) -> NDArray[np.bool_]:
        """The hexes whose ground is worth painting: they touch the picture, and the fog does not hide them whole."""
        shown: NDArray[np.bool_] = self._spots.touching & (self.fittings & UNDER_FOG == 0)
        if self.part is not None:
            box, spots = self.part.inflate(2 * self.touching, 2 * self.touching), self._spots
            shown &= (box.left <= spots.xs) & (spots.xs < box.right) & (box.top <= spots.ys) & (spots.ys < box.bottom)
        return shown

    @property
    def touching(self) -> int:
        """The pixels from a hex's centre within which its ground lies."""
        return math.ceil(_TOUCHING * self.camera.spacing) + 3

    def narrowed(self, part: Rect) -> "Patch":
        return replace(self, part=part)

    @cached_property
    def all_fittings(self) -> int:
        """The bits that any hex has."""
        return int(np.bitwise_or.reduce(self.fittings, None))

    @property
    def is_under_fog(self) -> bool:
        return self.style.fogged and not np.count_nonzero(self.shown)

    def uncovered(self) -> Rect:
        """The part of the picture outside which the fog hides all."""
        whole = Rect((0, 0), self.camera.size)
        return box_around(self.centres(self.shown), self.touching).clip(whole) if self.style.fogged else whole

    def where(self, chosen: NDArray[np.bool_], margin: float | None = None) -> list[tuple[Hex, Pixel]]:
        """The chosen hexes that are `shown`, or else within `margin` hexes of the picture, each with its centre."""
        spots, near = self._spots, chosen & self._within(margin)
        return list(zip(spots.hexes[near].tolist(), spots.centres[near].tolist(), strict=True))

    def centres(self, chosen: NDArray[np.bool_], margin: float | None = None) -> list[Pixel]:
        centres: list[Pixel] = self._spots.centres[chosen & self._within(margin)].tolist()
        return centres

    def place(self, cell: Hex) -> tuple[int, int]:
        """The hex's index in the arrays."""
        return cell.row - self.rows.start, cell.column - self.columns.start


class _Spots(NamedTuple):
    """Where a patch's hexes lie, by row and column."""

    hexes: NDArray[np.object_]
    centres: NDArray[np.object_]
    beyond: NDArray[np.float64]  # pixels from the picture to the centre
    touching: NDArray[np.bool_]
    xs: NDArray[np.float64]
    ys: NDArray[np.float64]


@lru_cache(maxsize=40)  # the chunks of one screen
def _spots(camera: Camera, columns: range, rows: range) -> _Spots:
    down, across = np.indices((len(rows), len(columns))).reshape(2, -1) + np.array([[rows.start], [columns.start]])
    (left, top), (fx, fy), (width, height) = camera.pixel((0, 0)), camera.factors, camera.size
    if camera.grid.orientation == "pointy":
        xs, ys = left + (200 * across + 100 * (down & 1)) * fx, top + 300 * down * fy
    else:
        xs, ys = left + 300 * across * fx, top + (200 * down + 100 * (across & 1)) * fy
    hexes = np.fromiter(map(Hex, across.tolist(), down.tolist()), object)
    centres = np.fromiter(zip(xs.tolist(), ys.tolist(), strict=True), object)
    beyond = np.maximum(np.abs(xs - width / 2) - width / 2, np.abs(ys - height / 2) - height / 2)
    shape, touching = (len(rows), len(columns)), beyond < _TOUCHING * camera.spacing + 1
    return _Spots(*(values.reshape(shape) for values in (hexes, centres, beyond, touching, xs, ys)))


@lru_cache(maxsize=16)  # those of one zoom
def _neighbours(orientation: Orientation, corner: tuple[int, int], shape: tuple[int, int]) -> NDArray[np.intp]:
    places, (rows, columns) = np.arange(shape[0] * shape[1]).reshape(shape), np.indices(shape)
    around = Grid(2, 2, orientation).around
    moves = np.array([np.subtract(around(Hex(parity, parity)), parity) for parity in (0, 1)])
    across, down = moves[(rows + corner[1] if orientation == "pointy" else columns + corner[0]) & 1].transpose(
        3, 2, 0, 1
    )
    found = np.pad(places, 1, constant_values=-1)[rows + down + 1, columns + across + 1]
    return np.ascontiguousarray(np.where(found < 0, places, found))


@lru_cache(maxsize=32)
def _of_forms(looks: tuple[Look, ...], forms: tuple[str, ...]) -> NDArray[np.bool_]:
    return np.array([look.form in forms for look in looks])


def _box(camera: Camera, reach: float) -> Box:
    """The picture and that many pixels round it, in the map's coordinates."""
    return *camera.point_at((-reach, -reach)), *camera.point_at((camera.size[0] + reach, camera.size[1] + reach))


def _indices(grid: Grid, hexes: frozenset[Hex]) -> list[int]:
    columns, rows = grid.columns, grid.rows
    return [row * columns + column for column, row in hexes if 0 <= column < columns and 0 <= row < rows]


@lru_cache(maxsize=4)
def _terrain_codes(grid: Grid, terrain: tuple[Terrain, ...], kinds: tuple[str, ...]) -> Numbers:
    codes = np.full(grid.size, FLOOR, np.int32)
    for area in terrain:
        if area.kind in kinds:
            codes[_indices(grid, area.hexes)] = FLOOR + 1 + kinds.index(area.kind)
    return codes.reshape(grid.rows, grid.columns)


@lru_cache(maxsize=4)
def _segment_table(walls: tuple[Wall, ...], kinds: tuple[str, ...]) -> tuple[Numbers, NDArray[np.int64]]:
    """The segments, and the id of each one's wall."""
    codes = {kind: code for code, kind in enumerate(kinds)}
    rows = [
        (*a, *b, codes[wall.kind], LOCKED * wall.locked | SECRET * wall.secret, wall.id)
        for wall in walls
        if wall.kind in codes
        for a, b in pairwise(wall.points)
        if a != b
    ]
    table = np.array(rows, np.int64).reshape(-1, 7)
    return table[:, :6].astype(np.int32), table[:, 6]


@lru_cache(maxsize=4)
def _looks(rules: Ruleset) -> tuple[tuple[Look, ...], tuple[Look, ...]]:
    """By code, those of terrain and those of walls."""
    terrain = Look("outside"), Look("floor"), *(terrain_look(kind, rules) for kind in rules.terrain)
    # The last look is a plain wall, whatever the ruleset holds: the disguise of a secret door.
    return terrain, (*(wall_look(kind) for kind in rules.walls), Look("steel"))


class Scene:
    def __init__(self, source: Source, older: "Scene | None" = None) -> None:
        """What is known of the walls of an `older` scene is kept if they are the same."""
        self.source = source
        board, rules, grid = source.board, source.rules, source.board.grid
        laid = board.backdrops if source.deck is None else (board.backdrop_on(source.deck),)
        backdrops = tuple(each for each in laid if each and not each.picture.absent)
        self._style = Style(*_looks(rules), backdrops, source.names, source.floor is not None)
        self._hexes = np.zeros((3, grid.rows + 2 * _RIM, grid.columns + 2 * _RIM), np.int32)
        self._hexes[0], self._hexes[1] = OFF_MAP, Light.BRIGHT
        terrain, light, fittings = self._hexes[:, _RIM:-_RIM, _RIM:-_RIM]
        # What is unexplored stays bare, for the fog to cover.
        drawn = tuple([area for area in board.terrain if area.kind != UNEXPLORED])
        terrain[:] = _terrain_codes(grid, drawn, tuple(kind.name for kind in rules.terrain))
        light[:] = np.frombuffer(source.light, np.uint8).reshape(grid.rows, grid.columns)
        fittings.flat[_indices(grid, source.goal)] = GOAL
        for lamp in board.lamps:
            if lamp.at in grid:
                fittings[lamp.at.row, lamp.at.column] |= LAMP_ON if lamp.on else LAMP_OFF
        for kind, hexes in by_kind(board.hazards, rules.hazards):
            fittings.flat[_indices(grid, hexes)] |= HAZARD_BITS[kind.look]
        if grid.decks:
            elsewhere = ~on_decks(grid, source.deck).reshape(grid.rows, grid.columns)
            terrain[elsewhere], light[elsewhere], fittings[elsewhere] = OFF_MAP, Light.BRIGHT, 0
        if source.floor is not None:
            self._hexes[2][~hexes_near(grid, source.floor.ever, _TOUCHING + _FOG_BLUR, _RIM)] |= UNDER_FOG
        walls = _WallsSource(board.grid, board.walls, board.open_doors, rules, source.secrets, source.deck)
        self._walls: _Walls = older._walls if older and older._walls.source == walls else _Walls(walls)

    def patch(self, camera: Camera) -> Patch:
        columns, rows, box = _frame(camera)
        part = self._hexes[:, rows.start + _RIM : rows.stop + _RIM, columns.start + _RIM : columns.stop + _RIM].copy()
        return Patch(camera, self._style, columns, rows, part[0], part[1], part[2], self._walls.in_box(box))


@lru_cache(maxsize=128)
def _frame(camera: Camera) -> tuple[range, range, Box]:
    """The columns and rows of a camera's patch, and the box in which its walls are."""
    (columns, rows), grid = camera.span(REACH), camera.grid
    # Far out, a chunk may span far more hexes than the map has.
    return _with_rim(columns, grid.columns), _with_rim(rows, grid.rows), _box(camera, REACH * camera.spacing + 2)


class _WallsSource(NamedTuple):
    grid: Grid
    walls: tuple[Wall, ...]
    open_doors: frozenset[int]
    rules: Ruleset
    secrets: bool
    deck: int | None


class _Walls:
    """A scene's segments, as `Patch.segments` has them."""

    def __init__(self, source: _WallsSource) -> None:
        self.source = source
        table, ids = _segment_table(source.walls, tuple(kind.name for kind in source.rules.walls))
        segments = table.copy()
        segments[np.isin(ids, list(source.open_doors)), 5] |= OPEN
        if not source.secrets:
            segments[segments[:, 5] & (SECRET | OPEN) == SECRET, 4:] = len(source.rules.walls), 0
            segments[:, 5] &= ~SECRET
        if source.deck is not None:
            (top, bottom), middles = source.grid.heights(source.deck), (segments[:, 1] + segments[:, 3]) // 2
            segments = segments.compress((top <= middles) & (middles <= bottom), axis=0)
        self._segments = segments
        starts, ends = segments.T[:2], segments.T[2:4]
        # The far sides are negated, so that one comparison tests all four.
        self._boxes = np.concatenate((np.minimum(starts, ends), -np.maximum(starts, ends))).astype(np.int64, "C")
        self._has_diagonals = bool((starts != ends).all(axis=0).any())
        self._found: Memo[Box, Numbers] = Memo(20_000)  # segments

    def in_box(self, box: Box) -> Numbers:
        if (found := self._found.get(box)) is None:
            self._found.keep(box, found := self._search(*box), 50 + len(found))
        return found

    def _search(self, left: int, top: int, right: int, bottom: int) -> Numbers:
        inside = self._boxes <= np.array((right, bottom, -left, -top))[:, None]
        near: Numbers = self._segments.compress(np.logical_and.reduce(inside), axis=0)
        if not self._has_diagonals:
            return near
        # A long diagonal's box covers much that its line passes far from.
        x, y, dx, dy = near[:, 0], near[:, 1], (near[:, 2] - near[:, 0]) / 2, (near[:, 3] - near[:, 1]) / 2
        aside = np.abs(dx * ((top + bottom) / 2 - y) - dy * ((left + right) / 2 - x))
        crossing: Numbers = near[2 * aside <= np.abs(dx) * (bottom - top) + np.abs(dy) * (right - left)]
        return crossing


def _with_rim(span: range, count: int) -> range:
    return range(max(span.start, -_RIM), max(-_RIM, min(span.stop, count + _RIM)))
