"""A board as arrays, from which the content of any part of the picture is quickly cut."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from game.draw.camera import Camera, Pixel
from game.draw.looks import Look, terrain_look, wall_look
from game.grid.hexes import Grid, Hex
from game.model.board import Backdrop, Board, Light, Terrain, Wall
from game.model.fog import UNEXPLORED
from game.model.ruleset import Ruleset
from game.session.view import View

Numbers = NDArray[np.int32]

# Codes of terrain; the ruleset's kinds follow.
OFF_MAP, FLOOR = 0, 1
# A segment's state, and what else a hex holds, as bits.
OPEN, LOCKED, SECRET = 1, 2, 4
GOAL, LAMP_ON, LAMP_OFF = 1, 2, 4
# How far beyond its edges a patch looks, in hexes: a hex on its edge may take its look from the next one.
REACH = 1.8
_TOUCHING = 0.76  # a hex's corner, and the deck's lip and side beyond it


class Style(NamedTuple):
    """What all the patches of a picture share."""

    terrain: tuple[Look, ...]
    walls: tuple[Look, ...]
    backdrop: Backdrop | None
    names: bool


class Source(NamedTuple):
    """All that a scene depends on."""

    board: Board
    rules: Ruleset
    light: bytes
    goal: frozenset[Hex] = frozenset()
    secrets: bool = True
    names: bool = False


def source_of(view: View, names: bool) -> Source:
    fight = view.fight
    goal = frozenset() if fight.objective.kind == "eliminate" else fight.objective.hexes
    return Source(fight.board, fight.rules, view.light, goal, view.side is None, names)


class Patch(Struct, frozen=True, eq=False):
    """All that shows through one camera. A picture is drawn from this alone, so equal patches look the same."""

    camera: Camera
    style: Style
    columns: range
    rows: range
    terrain: Numbers  # by row and column, as are the next two
    light: Numbers
    fittings: Numbers
    segments: Numbers  # rows of x, y, x, y, kind, state

    @property
    def signature(self) -> tuple[object, object]:
        """What the ground is drawn from, and what the walls are: a door leaves the first alone, a torch the second."""
        ground = self.terrain, self.light, self.fittings, self.segments[:, :4]
        walls = self.terrain * self.having("solid"), self.segments
        return (
            (self.camera, self.style, *(array.tobytes() for array in ground)),
            (self.camera, self.style, *(array.tobytes() for array in walls)),
        )

    def having(self, *forms: str) -> NDArray[np.bool_]:
        """Which hexes hold terrain of one of these forms."""
        found: NDArray[np.bool_] = np.array([look.form in forms for look in self.style.terrain])[self.terrain]
        return found

    def _near(self, chosen: NDArray[np.bool_], margin: float) -> tuple[list[int], list[int], list[Pixel]]:
        camera, (rows, columns) = self.camera, np.nonzero(chosen)
        if not len(rows):
            return [], [], []
        rows, columns = rows + self.rows.start, columns + self.columns.start
        (left, top), (fx, fy), (width, height) = camera.pixel((0, 0)), camera.factors, camera.size
        if camera.grid.orientation == "pointy":
            xs, ys = left + (200 * columns + 100 * (rows & 1)) * fx, top + 300 * rows * fy
        else:
            xs, ys = left + 300 * columns * fx, top + (200 * rows + 100 * (columns & 1)) * fy
        reach = margin * camera.spacing + 1
        near = (np.abs(xs - width / 2) < width / 2 + reach) & (np.abs(ys - height / 2) < height / 2 + reach)
        return columns[near].tolist(), rows[near].tolist(), list(zip(xs[near].tolist(), ys[near].tolist(), strict=True))

    def where(self, chosen: NDArray[np.bool_], margin: float = _TOUCHING) -> list[tuple[Hex, Pixel]]:
        """The chosen hexes whose centres are within `margin` hexes of the picture, each with its centre."""
        columns, rows, centres = self._near(chosen, margin)
        return list(zip(map(Hex, columns, rows), centres, strict=True))

    def centres(self, chosen: NDArray[np.bool_], margin: float = _TOUCHING) -> list[Pixel]:
        return self._near(chosen, margin)[2]

    def place(self, cell: Hex) -> tuple[int, int]:
        """The hex's index in the arrays."""
        return cell.row - self.rows.start, cell.column - self.columns.start


def _indices(grid: Grid, hexes: frozenset[Hex]) -> list[int]:
    columns, rows = grid.columns, grid.rows
    return [row * columns + column for column, row in hexes if 0 <= column < columns and 0 <= row < rows]


@lru_cache(maxsize=4)
def _terrain_codes(grid: Grid, terrain: tuple[Terrain, ...], kinds: tuple[str, ...]) -> Numbers:
    codes = np.full(grid.size, FLOOR, np.int32)
    for area in terrain:
        # What is unexplored stays bare, for the fog to cover.
        if area.kind in kinds and area.kind != UNEXPLORED:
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


class Scene:
    def __init__(self, source: Source) -> None:
        self.source = source
        board, rules, grid = source.board, source.rules, source.board.grid
        terrain_looks = Look("outside"), Look("floor"), *(terrain_look(kind, rules) for kind in rules.terrain)
        # The last look is a plain wall, whatever the ruleset holds: the disguise of a secret door.
        wall_looks = *(wall_look(kind) for kind in rules.walls), Look("steel")
        self._style = Style(terrain_looks, wall_looks, board.backdrop, source.names)
        self._terrain = _terrain_codes(grid, board.terrain, tuple(kind.name for kind in rules.terrain))
        self._light = np.frombuffer(source.light, np.uint8).reshape(grid.rows, grid.columns)
        self._fittings = np.zeros((grid.rows, grid.columns), np.uint8)
        self._fittings.reshape(-1)[_indices(grid, source.goal)] = GOAL
        for lamp in board.lamps:
            if lamp.at in grid:
                self._fittings[lamp.at.row, lamp.at.column] |= LAMP_ON if lamp.on else LAMP_OFF
        self._segments = self._segments_now()
        xs, ys = self._segments[:, 0:4:2], self._segments[:, 1:4:2]
        self._least = np.minimum(*xs.T), np.minimum(*ys.T)
        self._most = np.maximum(*xs.T), np.maximum(*ys.T)

    def _segments_now(self) -> Numbers:
        board = self.source.board
        table, ids = _segment_table(board.walls, tuple(kind.name for kind in self.source.rules.walls))
        segments = table.copy()
        segments[np.isin(ids, list(board.open_doors)), 5] |= OPEN
        if not self.source.secrets:
            segments[segments[:, 5] & (SECRET | OPEN) == SECRET, 4:] = len(self._style.walls) - 1, 0
            segments[:, 5] &= ~SECRET
        return segments

    def patch(self, camera: Camera) -> Patch:
        columns, rows = camera.span(REACH)
        grid = camera.grid
        # Far out, a chunk may span far more hexes than the map has.
        columns = range(max(columns.start, -3), max(-3, min(columns.stop, grid.columns + 3)))
        rows = range(max(rows.start, -3), max(-3, min(rows.stop, grid.rows + 3)))
        terrain = _cut(self._terrain, columns, rows, OFF_MAP)
        light, fittings = _cut(self._light, columns, rows, Light.BRIGHT), _cut(self._fittings, columns, rows, 0)
        return Patch(camera, self._style, columns, rows, terrain, light, fittings, self._segments_near(camera))

    def _segments_near(self, camera: Camera) -> Numbers:
        reach = REACH * camera.spacing + 2
        left, top = camera.point_at((-reach, -reach))
        right, bottom = camera.point_at((camera.size[0] + reach, camera.size[1] + reach))
        least, most = self._least, self._most
        near = self._segments[(most[0] >= left) & (least[0] <= right) & (most[1] >= top) & (least[1] <= bottom)]
        # A long diagonal's box covers much that its line passes far from.
        x, y, dx, dy = near[:, 0], near[:, 1], (near[:, 2] - near[:, 0]) / 2, (near[:, 3] - near[:, 1]) / 2
        aside = np.abs(dx * ((top + bottom) / 2 - y) - dy * ((left + right) / 2 - x))
        crossing: Numbers = near[2 * aside <= np.abs(dx) * (bottom - top) + np.abs(dy) * (right - left)]
        return crossing


def _cut(whole: NDArray[np.integer], columns: range, rows: range, beyond: int) -> Numbers:
    part = np.full((len(rows), len(columns)), beyond, np.int32)
    top, left = max(rows.start, 0), max(columns.start, 0)
    inside = whole[top : max(rows.stop, 0), left : max(columns.stop, 0)]
    down, across = top - rows.start, left - columns.start
    part[down : down + inside.shape[0], across : across + inside.shape[1]] = inside
    return part
