"""The parts of a hex that a wall cuts off from its centre.

Light and void belong to whole hexes, but walls run straight through hexes. Painting each cut-off part like the
neighbour on its own side of the wall makes darkness end at the bulkhead, and space begin at the hull.
"""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np

from game.draw.pen import Spot, polar
from game.draw.scene import Patch
from game.draw.shapes import HEX_RADIUS, hexagon
from game.grid.hexes import CORNERS, Grid, Hex, Orientation

Segment = tuple[Spot, Spot]
Polygon = tuple[Spot, ...]
Ends = tuple[int, int, int, int]  # of a segment, in the map's coordinates from a hex's centre
# In true lengths around the hex's centre, with the direction of the neighbour that it looks like: None for itself.
Piece = tuple[Polygon, int | None]

_MOST_CUTS = 6  # walls that divide one hex; each may double its pieces
_MOST_BARRIERS = 24  # walls near one hex that are looked at, the nearest first
_NEAR = 1.1  # hexes: a wall farther from a centre, across or down, cannot matter to it
_HAIR = 1e-4  # an area or a distance this small is only rounding
_WHOLE = {orientation: tuple(hexagon(orientation)) for orientation in CORNERS}
_NEIGHBOURS = {
    orientation: [polar(1, first + 60 * direction) for direction in range(6)]
    for orientation, first in (("pointy", 0), ("flat", -90))
}


def pieces_of(patch: Patch, cells: list[Hex]) -> list[tuple[Piece, ...]]:
    """How walls divide each of these hexes. One that no wall enters has no pieces."""
    return [*map(_cuts_by(patch.camera.grid, patch.segments[:, :4].tobytes()).__getitem__, cells)]


class _Cuts(dict[Hex, tuple[Piece, ...]]):
    """What some walls make of each hex that is asked about. A patch's light changes far more often than its walls."""

    def __init__(self, grid: Grid, ends: bytes) -> None:
        self._grid = grid
        self._reaches = [math.ceil(reach / each) for reach in (_NEAR, HEX_RADIUS) for each in grid.stretch]
        self._walls = [
            (*((ax, bx) if ax < bx else (bx, ax)), *((ay, by) if ay < by else (by, ay)), (ax, ay, bx, by))
            for ax, ay, bx, by in np.frombuffer(ends, np.int32).reshape(-1, 4).tolist()
        ]

    def __missing__(self, cell: Hex) -> tuple[Piece, ...]:
        (x, y), (across, down, wide, tall) = self._grid.centre(cell), self._reaches
        near, is_entered = [], False
        west, east, north, south = x - across, x + across, y - down, y + down
        for left, right, top, bottom, ends in self._walls:
            if left <= east and west <= right and top <= south and north <= bottom:
                near.append(ends)
                is_entered = is_entered or (left - wide <= x <= right + wide and top - tall <= y <= bottom + tall)
        if not is_entered:
            return self.setdefault(cell, ())
        around = [_cut_short(ax - x, ay - y, bx - x, by - y, across + 1, down + 1) for ax, ay, bx, by in near]
        return self.setdefault(cell, _pieces(self._grid, tuple(around)))


_cuts_by = lru_cache(maxsize=128)(_Cuts)


def _cut_short(ax: int, ay: int, bx: int, by: int, across: int, down: int) -> Ends:
    """So that all the hexes along a level or upright wall ask the same question."""
    if ay == by:
        return max(min(ax, bx), -across), ay, min(max(ax, bx), across), by
    if ax == bx:
        return ax, max(min(ay, by), -down), bx, min(max(ay, by), down)
    return ax, ay, bx, by


@lru_cache(maxsize=4096)
def _pieces(grid: Grid, near: tuple[Ends, ...]) -> tuple[Piece, ...]:
    chords = sorted(filter(None, (_chord(grid.stretch, ends) for ends in near)), key=lambda chord: chord[0])
    cuts = min(sum(gap < HEX_RADIUS for gap, _ in chords), _MOST_CUTS)
    return _divide(grid.orientation, tuple(chord for _, chord in chords[:_MOST_BARRIERS]), cuts) if cuts else ()


@lru_cache(maxsize=4096)
def _chord(stretch: tuple[float, float], ends: Ends) -> tuple[float, Segment] | None:
    """A segment's distance from the centre, and its stretch that is near, if any is.

    That is rounded, so that all the hexes along a straight wall pose the same problem.
    """
    ax, ay, bx, by = (place * stretch[axis & 1] for axis, place in enumerate(ends))
    length = math.hypot(bx - ax, by - ay)
    ux, uy = (bx - ax) / length, (by - ay) / length
    foot = -ax * ux - ay * uy
    first, nearest, last = (min(max(foot + reach, 0), length) for reach in (-_NEAR, 0, _NEAR))
    gap = round(math.hypot(foot - nearest, ay * ux - ax * uy), 4)
    start, end = ((round(ax + at * ux, 4), round(ay + at * uy, 4)) for at in (first, last))
    return (gap, (start, end)) if gap <= 1 else None


@lru_cache(maxsize=4096)
def _divide(orientation: Orientation, barriers: tuple[Segment, ...], cuts: int) -> tuple[Piece, ...]:
    polygons = [_WHOLE[orientation]]
    for a, b in barriers[:cuts]:
        polygons = [half for polygon in polygons for half in _halves(polygon, a, b)]
    return tuple((polygon, _owner(polygon, _NEIGHBOURS[orientation], barriers)) for polygon in polygons)


def _owner(polygon: Polygon, neighbours: list[Spot], barriers: tuple[Segment, ...]) -> int | None:
    xs, ys = zip(*polygon, strict=True)
    middle = sum(xs) / len(xs), sum(ys) / len(ys)
    # A whole hex's middle is its centre, and a line of no length would seem to meet any wall that points at it.
    if math.hypot(*middle) < 0.01 or _clear(middle, (0, 0), barriers):
        return None
    nearest_first = sorted(range(6), key=lambda direction: math.dist(middle, neighbours[direction]))
    return next((direction for direction in nearest_first if _clear(middle, neighbours[direction], barriers)), None)


def _side(a: Spot, b: Spot, point: Spot) -> float:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def _clear(start: Spot, end: Spot, barriers: tuple[Segment, ...]) -> bool:
    return not any(
        _side(a, b, start) * _side(a, b, end) < _HAIR**2 and _side(start, end, a) * _side(start, end, b) < _HAIR**2
        for a, b in barriers
    )


def _halves(polygon: Polygon, a: Spot, b: Spot) -> list[Polygon]:
    """What lies on each side of a line, if anything does."""
    left, right = [], []
    corners = [(corner, _side(a, b, corner)) for corner in polygon]
    for (here, near), (there, far) in pairwise((*corners, corners[0])):
        if near <= 0:
            left.append(here)
        if near >= 0:
            right.append(here)
        if near * far < 0:
            share = near / (near - far)
            left.append(cut := (here[0] + (there[0] - here[0]) * share, here[1] + (there[1] - here[1]) * share))
            right.append(cut)
    return [tuple(half) for half in (left, right) if _area(half) > _HAIR]


def _area(corners: list[Spot]) -> float:
    return abs(sum([ax * by - ay * bx for (ax, ay), (bx, by) in pairwise(corners + corners[:1])])) / 2
