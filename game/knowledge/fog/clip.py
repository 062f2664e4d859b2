"""Which parts of some segments are in sight. Segments are rows of (x, y, x, y)."""

from typing import NamedTuple

import numpy as np

from game.grid.arrays import Floats, Ints
from game.grid.hexes import Grid, Point
from game.knowledge.fog.area import Area, holds, lattice_of, spread

# A wall that casts the polygon's edge lies on that edge, but for rounding.
_TOUCHING = 1e-4
_NO_ANGLE = 1e-9  # an angle this small is rounding
_PROBE_STEP = 8.0  # between the points tried along a segment: less than between two samples of an area


class Parts(NamedTuple):
    """Each part is a segment's place, and where it starts and ends along that segment, from 0 to 1."""

    segment: Ints
    start: Floats
    end: Floats

    def among(self, first: int, stop: int) -> "Parts":
        """The parts of the segments in that range, numbered from its start."""
        kept = (first <= self.segment) & (self.segment < stop)
        return Parts(self.segment[kept] - first, self.start[kept], self.end[kept])


_NO_PARTS = Parts(np.empty(0, np.int64), np.empty(0), np.empty(0))


def _cross(a: Floats, b: Floats) -> Floats:
    return a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]


def _angle(points: Floats) -> Floats:
    return np.arctan2(points[:, 1], points[:, 0])


def _near(segments: Floats, least: Floats, most: Floats) -> Ints:
    near = np.ones(len(segments), np.bool_)
    for axis in (0, 1):
        a, b = segments[:, axis], segments[:, axis + 2]
        near &= (np.maximum(a, b) >= least[axis] - 1) & (np.minimum(a, b) <= most[axis] + 1)
    return np.flatnonzero(near)


def _wedges(corners: Floats) -> tuple[Floats, Floats]:
    """The far corners of the triangles that fan out from the eye, by rising angle."""
    following = np.roll(corners, -1, axis=0)
    turn = _cross(corners, following)
    first, second = (corners, following) if turn.sum() > 0 else (following, corners)
    wide = np.abs(turn) > _NO_ANGLE * np.hypot(*first.T) * np.hypot(*second.T)
    order = np.argsort(_angle(first[wide]))
    return first[wide][order], second[wide][order]


def _facing(a: Floats, b: Floats, first: Floats) -> tuple[Ints, Ints]:
    """Every pair of a wedge and a segment that share a direction."""
    turn = _cross(a, b)
    least = np.where(turn >= 0, _angle(a), _angle(b))
    most = least + np.arctan2(np.abs(turn), (a * b).sum(axis=1))
    starts = np.concatenate([_angle(first) + 2 * np.pi * lap for lap in (-1, 0, 1)])
    low, high = np.searchsorted(starts, least - _NO_ANGLE) - 1, np.searchsorted(starts, most + _NO_ANGLE)
    wedge, segment = spread(low, high - low)
    return wedge % len(first), segment


def in_polygon(segments: Floats, eye: Point, corners: Floats) -> Parts:
    """The parts inside or on the edge of a polygon that is all in sight of `eye`."""
    if not len(corners) or not len(near := _near(segments, corners.min(axis=0), corners.max(axis=0))):
        return _NO_PARTS
    first, second = _wedges(corners - eye)
    if not len(first):
        return _NO_PARTS
    a, b = segments[near, :2] - eye, segments[near, 2:] - eye
    wedge, segment = _facing(a, b, first)
    a, b, first, second = a[segment], b[segment], first[wedge], second[wedge]
    start, end = np.zeros(len(a)), np.ones(len(a))
    centre = np.zeros_like(a)
    for tail, head in ((centre, first), (first, second), (second, centre)):
        side = (head - tail) / np.hypot(*(head - tail).T)[:, None]
        at_a, at_b = _cross(side, a - tail) + _TOUCHING, _cross(side, b - tail) + _TOUCHING
        crossing = at_a / np.where(at_a == at_b, 1, at_a - at_b)
        start = np.where(at_a >= 0, start, np.where(at_b >= 0, np.maximum(start, crossing), 1))
        end = np.where(at_b >= 0, end, np.where(at_a >= 0, np.minimum(end, crossing), 0))
    kept = start < end
    return Parts(near[segment[kept]], start[kept], end[kept])


def in_area(segments: Floats, grid: Grid, area: Area) -> Parts:
    """The parts inside or along the edge of an area, to within a sample."""
    lattice = lattice_of(grid)
    a, along = segments[:, :2], segments[:, 2:] - segments[:, :2]
    length = np.maximum(np.hypot(*along.T), 1)
    counts = np.ceil(length / _PROBE_STEP).astype(np.int64)
    number, segment = spread(np.zeros_like(counts), counts)
    points = a[segment] + along[segment] * ((number + 0.5) / counts[segment])[:, None]
    aside = (along[:, ::-1] * (lattice.step_x, -lattice.step_y) / length[:, None])[segment]
    inside = holds(grid, area, points + aside) | holds(grid, area, points - aside)
    opens = inside & ((number == 0) | ~np.roll(inside, 1))
    closes = inside & ((number == counts[segment] - 1) | ~np.roll(inside, -1))
    steps = counts[segment[opens]]
    return Parts(segment[opens], number[opens] / steps, (number[closes] + 1) / steps)


def parts_in_area(segments: Floats, parts: Parts, grid: Grid, area: Area) -> Parts:
    """What `in_area` leaves of some parts of the segments."""
    if not len(parts.segment):
        return parts
    a, along = segments[parts.segment, :2], segments[parts.segment, 2:] - segments[parts.segment, :2]
    inner = in_area(np.hstack((a + along * parts.start[:, None], a + along * parts.end[:, None])), grid, area)
    start, length = parts.start[inner.segment], (parts.end - parts.start)[inner.segment]
    return Parts(parts.segment[inner.segment], start + length * inner.start, start + length * inner.end)
