"""Which parts of some segments are in sight. Segments are rows of (x, y, x, y)."""

from typing import NamedTuple

import numpy as np

from game.grid.arrays import Floats, Ints
from game.grid.hexes import Grid, Point
from game.knowledge.fog.area import Area, holds, lattice_of, spread

# A wall that casts the polygon's edge lies on that edge, but for rounding.
_TOUCHING = 1e-4
_NO_ANGLE = 1e-9  # an angle this small is rounding
_LAPS = 2 * np.pi * np.array([[-1], [0], [1]])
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
    """Here and below, points are a row of x and a row of y."""
    turn: Floats = a[0] * b[1] - a[1] * b[0]
    return turn


def _angle(points: Floats) -> Floats:
    angle: Floats = np.arctan2(points[1], points[0])
    return angle


def _near(segments: Floats, least: Floats, most: Floats) -> Ints:
    a, b = segments.T[:2], segments.T[2:]
    near = (np.maximum(a, b, order="C") >= least[:, None] - 1) & (np.minimum(a, b, order="C") <= most[:, None] + 1)
    found: Ints = (near[0] & near[1]).nonzero()[0]
    return found


def _wedges(corners: Floats) -> tuple[Floats, Floats]:
    """The far corners of the triangles that fan out from the eye, by rising angle."""
    following = np.concatenate((corners[:, 1:], corners[:, :1]), axis=1)
    turn = _cross(corners, following)
    first, second = (corners, following) if turn.sum() > 0 else (following, corners)
    wide = (np.abs(turn) > _NO_ANGLE * np.hypot(*first) * np.hypot(*second)).nonzero()[0]
    order = wide[_angle(first)[wide].argsort()]
    return first.take(order, 1), second.take(order, 1)


def _facing(a: Floats, b: Floats, first: Floats) -> tuple[Ints, Ints]:
    """Every pair of a wedge and a segment that share a direction."""
    turn = _cross(a, b)
    least = _angle(np.where(turn >= 0, a, b))
    most = least + np.arctan2(np.abs(turn), a[0] * b[0] + a[1] * b[1])
    starts = (_angle(first) + _LAPS).ravel()
    low, high = starts.searchsorted(least - _NO_ANGLE) - 1, starts.searchsorted(most + _NO_ANGLE)
    wedge, segment = spread(low, high - low)
    return wedge % first.shape[1], segment


def in_polygon(segments: Floats, eye: Point, corners: Floats) -> Parts:
    """The parts inside or on the edge of a polygon that is all in sight of `eye`."""
    if not len(corners) or not len(near := _near(segments, corners.min(axis=0), corners.max(axis=0))):
        return _NO_PARTS
    first, second = _wedges((corners - eye).T)
    if not first.size:
        return _NO_PARTS
    ends = (segments.take(near, 0) - eye * 2).T
    wedge, segment = _facing(ends[:2], ends[2:], first)
    ends = ends.take(segment, 1)
    # The three sides of each wedge at once.
    around = np.zeros((2, 4, first.shape[1]))
    around[:, 1], around[:, 2] = first, second
    side = around[:, 1:] - around[:, :-1]
    tail, side = around[:, :-1].take(wedge, 2), (side / np.hypot(*side)).take(wedge, 2)
    at_a, at_b = (_cross(side, end[:, None] - tail) + _TOUCHING for end in (ends[:2], ends[2:]))
    crossing = at_a / np.where(at_a == at_b, 1, at_a - at_b)
    start = np.where(at_a >= 0, 0, np.where(at_b >= 0, crossing, 1)).max(axis=0)
    end = np.where(at_b >= 0, 1, np.where(at_a >= 0, crossing, 0)).min(axis=0)
    kept = (start < end).nonzero()[0]
    return Parts(near[segment[kept]], start[kept], end[kept])


def in_area(segments: Floats, grid: Grid, area: Area) -> Parts:
    """The parts inside or along the edge of an area, to within a sample."""
    lattice = lattice_of(grid)
    a, along = segments.T[:2], segments.T[2:] - segments.T[:2]
    length = np.maximum(np.hypot(*along), 1)
    counts = np.ceil(length / _PROBE_STEP).astype(np.int64)
    number, segment = spread(np.zeros_like(counts), counts)
    points = a.repeat(counts, 1) + along.repeat(counts, 1) * ((number + 0.5) / counts.repeat(counts))
    aside = (along[::-1] * ((lattice.step_x,), (-lattice.step_y,)) / length).repeat(counts, 1)
    inside = holds(grid, area, (points + aside).T)
    if len(unsure := (~inside).nonzero()[0]):
        inside[unsure] = holds(grid, area, (points - aside).take(unsure, 1).T)
    goes_on = np.concatenate(((False,), inside[1:] & inside[:-1] & (number[1:] > 0), (False,)))
    opens, closes = (inside & ~goes_on[:-1]).nonzero()[0], (inside & ~goes_on[1:]).nonzero()[0]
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
