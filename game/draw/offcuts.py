"""The parts of a hex that a wall cuts off from its centre.

Light and void belong to whole hexes, but walls run straight through hexes. Painting each cut-off part like the
neighbour on its own side of the wall makes darkness end at the bulkhead, and space begin at the hull.
"""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.draw.pen import Spot, polar
from game.draw.scene import Patch
from game.draw.shapes import HEX_RADIUS, hexagon
from game.grid.hexes import Hex, Orientation

Segment = tuple[Spot, Spot]
Polygon = tuple[Spot, ...]
# In true lengths around the hex's centre, with the direction of the neighbour that it looks like: None for itself.
Piece = tuple[Polygon, int | None]

_MOST_CUTS = 6  # walls that divide one hex; each may double its pieces
_MOST_BARRIERS = 24  # walls near one hex that are looked at, the nearest first
_HAIR = 1e-4  # an area or a distance this small is only rounding


def pieces_of(patch: Patch, cells: list[Hex]) -> dict[Hex, tuple[Piece, ...]]:
    """How walls divide these hexes. Those that no wall enters are left out."""
    if not cells or not len(patch.segments):
        return {}
    grid = patch.camera.grid
    centres = np.array([grid.centre(cell) for cell in cells]) * grid.stretch
    ends = patch.segments[:, :4] * (grid.stretch * 2)
    barriers: dict[int, list[Segment]] = {}
    cuts: Counter[int] = Counter()
    for index, gap, (ax, ay, bx, by) in _chords(centres, ends):
        barriers.setdefault(index, []).append(((ax, ay), (bx, by)))
        cuts[index] += gap < HEX_RADIUS
    return {
        cells[index]: _divide(grid.orientation, tuple(barriers[index][:_MOST_BARRIERS]), min(count, _MOST_CUTS))
        for index, count in cuts.items()
        if count
    }


def _chords(centres: NDArray[np.floating], ends: NDArray[np.floating]) -> Iterable[tuple[int, float, list[float]]]:
    """The stretch of each segment that is near each centre, nearest first: the centre's index, the gap, the ends.

    The ends are taken from the centre and rounded, so that all the hexes along a straight wall pose the same problem.
    """
    along = ends[:, 2:] - ends[:, :2]
    lengths = np.hypot(*along.T)
    ux, uy = along.T / lengths
    dx, dy = centres[:, :1] - ends[:, 0], centres[:, 1:] - ends[:, 1]
    foot, aside = dx * ux + dy * uy, dx * uy - dy * ux
    gaps = np.hypot(foot - np.clip(foot, 0, lengths), aside).round(4)
    cell, segment = near = np.nonzero(gaps <= 1)
    limits = (np.clip(foot[near] + reach, 0, lengths[segment]) for reach in (-1.1, 1.1))
    points = [axis for at in limits for axis in (at * ux[segment] - dx[near], at * uy[segment] - dy[near])]
    order = np.argsort(gaps[near], kind="stable")
    chords = np.stack(points, axis=1).round(4)[order]
    return zip(cell[order].tolist(), gaps[near][order].tolist(), chords.tolist(), strict=True)


@lru_cache(maxsize=4096)
def _divide(orientation: Orientation, barriers: tuple[Segment, ...], cuts: int) -> tuple[Piece, ...]:
    polygons: list[Polygon] = [tuple(hexagon(orientation))]
    for a, b in barriers[:cuts]:
        halves = (half for polygon in polygons for half in (_left_of(polygon, a, b), _left_of(polygon, b, a)))
        polygons = [half for half in halves if _area(half) > _HAIR]
    first = 0 if orientation == "pointy" else -90
    neighbours = [polar(1, first + 60 * direction) for direction in range(6)]
    return tuple((polygon, _owner(polygon, neighbours, barriers)) for polygon in polygons)


def _owner(polygon: Polygon, neighbours: list[Spot], barriers: tuple[Segment, ...]) -> int | None:
    middle = sum(x for x, _ in polygon) / len(polygon), sum(y for _, y in polygon) / len(polygon)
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


def _left_of(polygon: Polygon, a: Spot, b: Spot) -> Polygon:
    kept = []
    for here, there in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        near, far = _side(a, b, here), _side(a, b, there)
        if near <= 0:
            kept.append(here)
        if near * far < 0:
            share = near / (near - far)
            kept.append((here[0] + (there[0] - here[0]) * share, here[1] + (there[1] - here[1]) * share))
    return tuple(kept)


def _area(polygon: Polygon) -> float:
    return abs(sum(_side((0, 0), a, b) for a, b in zip(polygon, polygon[1:] + polygon[:1], strict=True))) / 2
