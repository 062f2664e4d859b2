"""Lines from one origin to many points at once: an angular sweep that gives what `lines.crossing` would.

Depth is decided by cross products of whole numbers, which stay under 2**43 for coordinates up to a million or so.
Directions are compared by `bearing`, which is exact too.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.grid.arrays import Bytes, Floats, Ints, Mask
from game.grid.hexes import Point
from game.grid.lines import BOTH, LEFT, RIGHT

_FIRST_BATCH = 40
_GROWTH = 16
_MOST_PAIRS = 1 << 18


def bearing(dx: Ints, dy: Ints) -> Floats:
    """A number from -1 (north) up to 3 that grows clockwise with the direction.

    It is one correctly rounded quotient of whole numbers below 2**22: the same direction always gives the same float,
    and two directions differ by at least 2**-44, hundreds of times the rounding.
    """
    slope = dy / np.maximum(np.abs(dx) + np.abs(dy), 1)
    return np.where(dx < 0, 2 - slope, slope)


class Rays(NamedTuple):
    """Points as seen from the origin, in order of bearing. `number` is each one's place in what was given."""

    number: Ints
    bearing: Floats
    dx: Ints
    dy: Ints

    def only(self, kept: Mask) -> "Rays":
        places = kept.nonzero()[0]
        return Rays(self.number[places], self.bearing[places], self.dx[places], self.dy[places])


def in_reach(ends: Ints, origin: Point, xs: Ints, ys: Ints, margin: int = 0) -> Ints:
    """The places of the segments that come into the box around an origin and some points."""
    x, y = origin
    left, right = xs.min(initial=x) - margin, xs.max(initial=x) + margin
    top, bottom = ys.min(initial=y) - margin, ys.max(initial=y) + margin
    places = ((np.maximum(ends[1], ends[3]) >= top) & (np.minimum(ends[1], ends[3]) <= bottom)).nonzero()[0]
    x1, x2 = ends[0][places], ends[2][places]
    near: Ints = places[(np.maximum(x1, x2) >= left) & (np.minimum(x1, x2) <= right)]
    return near


def rays_to(dx: Ints, dy: Ints) -> Rays:
    bearings = bearing(dx, dy)
    order = bearings.argsort()
    return Rays(order, bearings[order], dx[order], dy[order])


class Hits(NamedTuple):
    """Pairs of a ray (by its place among the rays) and a segment that it crosses (by its place in the fan)."""

    ray: Ints
    segment: Ints
    left: Mask
    right: Mask


class Fan:
    """Segments as seen from an origin, nearest first. Those seen edge on cross no ray, and are left out.

    One that spans north, where bearings start again, is listed twice. A point (dx, dy) within a segment's bearings
    lies behind it when `nx * dx + ny * dy > depth`.
    """

    def __init__(self, origin: Point, ends: Ints) -> None:
        xs, ys = ends[0::2] - origin[0], ends[1::2] - origin[1]
        turn = xs[0] * ys[1] - ys[0] * xs[1]
        bearings = bearing(xs, ys)
        clockwise = turn > 0
        first, last = np.where(clockwise, bearings, bearings[::-1])
        sign = np.sign(turn)
        nx, ny, depth = (ys[1] - ys[0]) * sign, (xs[0] - xs[1]) * sign, turn * sign
        # No point of a segment is nearer than this, along the axis on which it is farther.
        near = np.maximum(_gap(xs), _gap(ys))
        np.maximum(near, depth // np.maximum(np.abs(nx) + np.abs(ny), 1), out=near)
        shown = sign.nonzero()[0]
        listed = np.concatenate((shown, (first > last).nonzero()[0]))
        order = near[listed].argsort()
        self.number: Ints = listed[order]
        self.first: Floats = first[self.number]
        self.last: Floats = last[self.number]
        second_copy = order >= len(shown)
        self.first[second_copy] = -2
        self.last[self.first > self.last] = 4
        self.nx, self.ny, self.depth, self.near = (
            nx[self.number],
            ny[self.number],
            depth[self.number],
            near[self.number],
        )

    def __len__(self) -> int:
        return len(self.number)

    def hits(self, rays: Rays, start: int = 0, stop: int | None = None) -> Iterator[Hits]:
        """Every crossing of a ray with these segments, in lots of a bounded size."""
        firsts = rays.bearing.searchsorted(self.first[start:stop], "left")
        counts = rays.bearing.searchsorted(self.last[start:stop], "right") - firsts
        for segment, ray in spans(firsts, counts):
            segment += start
            behind = self.nx[segment] * rays.dx[ray] + self.ny[segment] * rays.dy[ray] > self.depth[segment]
            crossed = behind.nonzero()[0]
            segment, ray = segment[crossed], ray[crossed]
            bearings = rays.bearing[ray]
            yield Hits(ray, segment, bearings != self.first[segment], bearings != self.last[segment])

    def shadow(self, rays: Rays) -> Bytes:
        """For each point, in the order first given, the sides on which some segment crosses the line to it."""
        left, right = np.zeros((2, len(rays.number)), np.bool_)
        start, stop = 0, _FIRST_BATCH
        while True:
            for hits in self.hits(rays, start, stop):
                points = rays.number[hits.ray]
                left[points[hits.left]] = True
                right[points[hits.right]] = True
            if stop >= len(self):
                break
            # Only a point that is still in view, and lies beyond the next segment, has anything left to learn.
            beyond = np.maximum(np.abs(rays.dx), np.abs(rays.dy)) > self.near[stop]
            rays = rays.only(beyond & ~(left & right)[rays.number])
            start, stop = stop, stop * _GROWTH
        sides: Bytes = left.view(np.uint8) * LEFT + right.view(np.uint8) * RIGHT
        return sides

    def clear(self, rays: Rays) -> Mask:
        """For each point, whether the line to it is free on at least one side."""
        free: Mask = self.shadow(rays) != BOTH
        return free


def spans(firsts: Ints, counts: Ints) -> Iterator[tuple[Ints, Ints]]:
    """All pairs (i, j) with j among the `counts[i]` numbers from `firsts[i]` on, in lots of a bounded size."""
    totals = counts.cumsum()
    shifts = firsts + counts - totals
    start = done = 0
    while start < len(totals) and done < totals[-1]:
        stop = max(start + 1, int(totals.searchsorted(done + _MOST_PAIRS, "right")))
        owners = np.arange(start, stop).repeat(counts[start:stop])
        yield owners, np.arange(done, done + len(owners)) + shifts[owners]
        start, done = stop, done + len(owners)


def _gap(pairs: Ints) -> Ints:
    """How far 0 is from the interval between two rows of numbers; negative if it is inside."""
    gap: Ints = np.maximum(np.minimum(pairs[0], pairs[1]), -np.maximum(pairs[0], pairs[1]))
    return gap


def outermost_of(dx: Ints, dy: Ints, offsets: tuple[Point, ...]) -> Ints:
    """`lines.outermost` for many centres, given from the origin: rows of the left x and y, then the right x and y."""
    ox, oy = np.array(offsets, np.int64).T
    xs, ys = dx[:, None], dy[:, None]
    # The tangent of each point's angle from its centre. Only two points in line with the origin come near a tie.
    tangents = (xs * oy - ys * ox) / np.maximum(xs * (xs + ox) + ys * (ys + oy), 1)
    left, right = tangents.argmin(axis=1), tangents.argmax(axis=1)
    return np.array((dx + ox[left], dy + oy[left], dx + ox[right], dy + oy[right]))
