"""Lines from one origin to many points at once: an angular sweep that gives what `lines.crossing` would.

Depth is decided by cross products of whole numbers, which stay under 2**43 for coordinates up to a million or so.
Directions are compared by `bearing`, which is exact too.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.grid.arrays import Bytes, Floats, Ints, Mask, centres, centres_of
from game.grid.hexes import Grid, Hex, Point
from game.grid.lines import BOTH, LEFT, RIGHT

_FEW_RAYS = 600  # with more, it pays to first drop the rays that the nearest segments stop
_NEAREST = 40  # how many segments that first pass tries; their places must fit a byte
# The others are tried nearest first, in batches that grow, dropping the rays already stopped after each.
_FIRST_BATCH = 512
_GROWTH = 2
_MOST_PAIRS = 1 << 16  # of a ray and a segment at once: bounds the size of the arrays


def bearing(dx: Ints, dy: Ints) -> Floats:
    """A number from -1 (north) up to 3 that grows clockwise with the direction.

    It comes of one quotient of whole numbers below 2**22: the same direction always gives the same float,
    and two directions differ by at least 2**-44, over a hundred times the rounding.
    """
    slope = dy / np.maximum(np.abs(dx) + np.abs(dy), 1)
    bearings: Floats = 1 - np.copysign(1 - slope, dx)
    return bearings


class Rays(NamedTuple):
    """Points as seen from the origin, in order of bearing. `number` is each one's place in what was given."""

    number: Ints
    bearing: Floats
    dx: Ints
    dy: Ints

    def only(self, kept: Mask) -> "Rays":
        places = kept.nonzero()[0]
        return Rays(self.number.take(places), self.bearing.take(places), self.dx.take(places), self.dy.take(places))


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


def rays_to_all(grid: Grid, source: Hex) -> Rays:
    """`rays_to` every centre from one hex's, with no sorting: the offsets are the same from any hex."""
    x, y = grid.centre(source)
    if source not in grid:
        xs, ys = centres(grid)
        return rays_to(xs - x, ys - y)
    offsets, columns, rows = _offsets(grid, (source.row if grid.orientation == "pointy" else source.column) & 1)
    # As unsigned numbers, those that have gone below 0 are too large.
    inside = ((columns + np.uint16(source.column)) < grid.columns) & ((rows + np.uint16(source.row)) < grid.rows)
    rays = offsets.only(inside)
    rays.number[:] += grid.index(source)
    return rays


@lru_cache(maxsize=4)
def _offsets(grid: Grid, shifted: int) -> tuple[Rays, NDArray[np.uint16], NDArray[np.uint16]]:
    """Every way from one hex to another on a map of this size, by bearing; numbered by what it adds to an index."""
    rows, columns = np.mgrid[1 - grid.rows : grid.rows, 1 - grid.columns : grid.columns].reshape(2, -1)
    xs, ys = centres_of(grid.orientation, columns + shifted, rows + shifted)
    x, y = grid.centre(Hex(shifted, shifted))
    rays = rays_to(xs - x, ys - y)
    columns, rows = columns[rays.number], rows[rays.number]
    return rays._replace(number=rows * grid.columns + columns), columns.astype(np.uint16), rows.astype(np.uint16)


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
        x, y = origin
        x1, y1, x2, y2 = ends[0] - x, ends[1] - y, ends[2] - x, ends[3] - y
        turn = x1 * y2 - y1 * x2
        clockwise, sign = turn > 0, np.sign(turn)
        one, other = bearing(np.concatenate((x1, x2)), np.concatenate((y1, y2))).reshape(2, -1)
        first, last = np.where(clockwise, one, other), np.where(clockwise, other, one)
        nx, ny, depth = (y2 - y1) * sign, (x1 - x2) * sign, turn * sign
        # No point of a segment is nearer than this, along the axis on which it is farther.
        near = np.maximum(np.abs(x1 + x2) - np.abs(ny), np.abs(y1 + y2) - np.abs(nx)) >> 1
        if len(near) > _FIRST_BATCH:  # a closer bound for slanting ones, which pays only in a crowd
            np.maximum(near, depth // np.maximum(np.abs(nx) + np.abs(ny), 1), out=near)
        shown = sign.nonzero()[0]
        listed = np.concatenate((shown, shown.compress((first > last).take(shown))))
        order = near[listed].argsort()
        self.number: Ints = listed[order]
        self.first: Floats = first[self.number]
        self.last: Floats = last[self.number]
        second_copy = order >= len(shown)
        self.first[second_copy] = -2
        self.last[self.first > self.last] = 4
        self.nx, self.ny, self.depth, self.near = np.array((nx, ny, depth, near)).take(self.number, axis=1)

    def __len__(self) -> int:
        return len(self.number)

    def hits(self, rays: Rays, start: int = 0, stop: int | None = None) -> Iterator[Hits]:
        """Every crossing of a ray with these segments, in lots of a bounded size."""
        firsts = rays.bearing.searchsorted(self.first[start:stop], "left")
        counts = rays.bearing.searchsorted(self.last[start:stop], "right") - firsts
        for segment, ray in spans(firsts, counts):
            if start:
                segment += start
            behind = self.nx[segment] * rays.dx[ray] + self.ny[segment] * rays.dy[ray] > self.depth[segment]
            crossed = behind.nonzero()[0]
            segment, ray = segment[crossed], ray[crossed]
            bearings = rays.bearing[ray]
            yield Hits(ray, segment, bearings != self.first[segment], bearings != self.last[segment])

    def shadow(self, rays: Rays) -> Bytes:
        """For each point, in the order first given, the sides on which some segment crosses the line to it."""
        sides = np.full(len(rays.number), BOTH, np.uint8)
        if len(rays.number) > _FEW_RAYS:
            rays = rays.only(self._past_the_nearest(rays))
        sides[rays.number] = 0
        start, stop = 0, _FIRST_BATCH
        while True:
            # No segment that lies beyond every point can hide one.
            reach = np.maximum(np.abs(rays.dx), np.abs(rays.dy))
            useful = int(self.near.searchsorted(reach.max(initial=0)))
            for hits in self.hits(rays, start, min(stop, useful)):
                points = rays.number[hits.ray]
                sides[points[hits.left]] |= LEFT
                sides[points[hits.right]] |= RIGHT
            if stop >= useful:
                return sides
            rays = rays.only((sides[rays.number] != BOTH) & (reach > self.near[stop]))
            start, stop = stop, stop * _GROWTH

    def _past_the_nearest(self, rays: Rays) -> Mask:
        """The rays that the first segment in their direction does not cross squarely. Indoors, few are left."""
        starts = rays.bearing.searchsorted(self.first[:_NEAREST], "right").tolist()
        stops = rays.bearing.searchsorted(self.last[:_NEAREST], "left").tolist()
        count = len(starts)
        met = np.full(len(rays.number), count, np.uint8)
        for place in reversed(range(count)):
            met[starts[place] : stops[place]] = place
        terms = np.zeros((3, count + 1), np.int64)  # the last, for rays that meet none, hides nothing
        terms[:, :count] = self.nx[:count], self.ny[:count], self.depth[:count]
        nx, ny, depth = terms.take(met, axis=1)
        free: Mask = nx * rays.dx + ny * rays.dy <= depth
        return free

    def clear(self, rays: Rays) -> Mask:
        """For each point, whether the line to it is free on at least one side."""
        free: Mask = self.shadow(rays) != BOTH
        return free


def spans(firsts: Ints, counts: Ints) -> Iterator[tuple[Ints, Ints]]:
    """All pairs (i, j) with j among the `counts[i]` numbers from `firsts[i]` on, in lots of a bounded size."""
    totals = counts.cumsum()
    shifts = firsts + counts - totals
    for lot, pairs in _lots(totals):
        owners = np.arange(lot.start, lot.stop).repeat(counts[lot])
        yield owners, pairs + shifts[owners]


def _lots(totals: Ints) -> Iterator[tuple[slice, Ints]]:
    """Runs of pairs, given by their running totals, a bounded lot at a time: which runs, and their pairs' numbers."""
    start = done = 0
    if len(totals) and totals[-1] <= _MOST_PAIRS:
        yield slice(0, len(totals)), np.arange(totals[-1])
        return
    while start < len(totals) and done < totals[-1]:
        stop = max(start + 1, int(totals.searchsorted(done + _MOST_PAIRS, "right")))
        yield slice(start, stop), np.arange(done, done := int(totals[stop - 1]))
        start = stop


def outermost_of(dx: Ints, dy: Ints, offsets: tuple[Point, ...]) -> Ints:
    """`lines.outermost` for many centres, given from the origin: rows of the left x and y, then the right x and y."""
    ox, oy = np.array(offsets, np.int64).T
    xs, ys = dx[:, None], dy[:, None]
    # The tangent of each point's angle from its centre. Only two points in line with the origin come near a tie.
    tangents = (xs * oy - ys * ox) / np.maximum(xs * (xs + ox) + ys * (ys + oy), 1)
    left, right = tangents.argmin(axis=1), tangents.argmax(axis=1)
    return np.array((dx + ox[left], dy + oy[left], dx + ox[right], dy + oy[right]))
