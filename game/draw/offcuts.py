"""The parts of a hex that a wall cuts off from its centre.

Light and void belong to whole hexes, but walls run straight through hexes. Painting each cut-off part like the
neighbour on its own side of the wall makes darkness end at the bulkhead, and space begin at the hull.
"""

import math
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

_MOST_CUTS = 6
_MOST_BARRIERS = 24
_HAIR = 1e-6


def pieces_of(patch: Patch, cells: list[Hex]) -> dict[Hex, tuple[Piece, ...]]:
    """How walls divide these hexes. Those that stay whole are left out."""
    if not cells or not len(patch.segments):
        return {}
    grid = patch.camera.grid
    centres = np.array([grid.centre(cell) for cell in cells])[:, None, :]
    starts = (patch.segments[None, :, 0:2] - centres) * grid.stretch
    ends = (patch.segments[None, :, 2:4] - centres) * grid.stretch
    gaps = _gaps(starts, ends)
    divided = {}
    for index in np.flatnonzero(gaps.min(axis=1) < HEX_RADIUS).tolist():
        near = [n for n in np.argsort(gaps[index], kind="stable")[:_MOST_BARRIERS] if gaps[index, n] <= 1]
        barriers = tuple((tuple(starts[index, n].tolist()), tuple(ends[index, n].tolist())) for n in near)
        cuts = min(_MOST_CUTS, int((gaps[index] < HEX_RADIUS).sum()))
        pieces = _divide(grid.orientation, barriers, cuts)
        if any(owner is not None for _, owner in pieces):
            divided[cells[index]] = pieces
    return divided


def _gaps(starts: NDArray[np.float64], ends: NDArray[np.float64]) -> NDArray[np.float64]:
    """How near each segment comes to (0, 0)."""
    along = ends - starts
    share = np.clip(-(starts * along).sum(axis=2) / (along * along).sum(axis=2), 0, 1)
    gaps: NDArray[np.float64] = np.linalg.norm(starts + share[:, :, None] * along, axis=2)
    return gaps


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
    if _clear(middle, (0, 0), barriers):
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
