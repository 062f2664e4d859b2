"""The region in view from a point. It is for drawing, so floats will do: no rule depends on it."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from game.grid.arrays import Floats, Ints, Mask
from game.grid.hexes import Point
from game.grid.sweep import Fan, spans

Number = TypeVar("Number", np.int64, np.float64)

# Segments are taken nearest first, in batches, as the first few hide most of the others.
_FIRST_BATCH = 112
_BATCH = 512
_MOST_SPLITS = 24  # passes that split sectors where segments cross, so that rounding cannot make them endless
_NEARER = 1 + 1e-9  # how much nearer a segment must be to count as in front


def region_in_view(origin: Point, ends: Ints, box: tuple[int, int, int, int]) -> Floats:
    """The region's vertices, clockwise. The origin must lie strictly inside the box, which bounds the view."""
    left, top, right, bottom = box
    xs, ys = (left, right, right, left, left), (top, top, bottom, bottom, top)
    fan = Fan(origin, np.concatenate((np.array((xs[:-1], ys[:-1], xs[1:], ys[1:]), np.int64), ends), axis=1))
    nearest, waiting = (fan.number < 4).nonzero()[0], (fan.number >= 4).nonzero()[0]
    batch = _FIRST_BATCH
    while True:
        cuts, nearest = _envelope(fan, np.concatenate((_distinct(nearest), waiting[:batch])))
        corners = _meet(fan, nearest, np.array((cuts[:-1], cuts[1:]))).T
        waiting = _not_behind(fan, waiting[batch:], cuts, np.abs(corners).max(axis=(1, 2)))
        batch = _BATCH
        if not len(waiting):
            break
    points = corners.reshape(-1, 2)
    distinct = np.abs(points - np.concatenate((points[-1:], points[:-1]))).max(axis=1) > 1e-6
    vertices: Floats = points[distinct] + origin
    return vertices


def _envelope(fan: Fan, segments: Ints) -> tuple[Floats, Ints]:
    """The bearings at which the nearest segment changes, and the nearest between each two."""
    firsts, lasts = np.maximum(fan.first[segments], -1), np.minimum(fan.last[segments], 3)
    cuts = _distinct(np.concatenate((firsts, lasts)))
    for splits in range(_MOST_SPLITS + 1):
        starts = cuts.searchsorted(firsts)
        lots = list(spans(starts, cuts.searchsorted(lasts) - starts))
        segment, sector = segments[np.concatenate([lot[0] for lot in lots])], np.concatenate([lot[1] for lot in lots])
        dx, dy = _direction(np.array(((cuts[:-1] + cuts[1:]) / 2, cuts[:-1], cuts[1:])))
        closeness = (fan.nx[segment] * dx.take(sector, 1) + fan.ny[segment] * dy.take(sector, 1)) / fan.depth[segment]
        closest = np.zeros(len(cuts) - 1)
        np.maximum.at(closest, sector, closeness[0])
        winners = np.zeros(len(closest), np.int64)
        won = (closeness[0] == closest[sector]).nonzero()[0]
        winners[sector[won]] = won
        # A segment that is nearer at a sector's edge than the one that wins its middle crosses it in between.
        nearer = closeness[1:] > (closeness[1:].take(winners, 1) * _NEARER).take(sector, 1)
        rivals = (nearer[0] | nearer[1]).nonzero()[0]
        if not len(rivals) or splits == _MOST_SPLITS:
            break
        rivals = rivals[np.unique(sector[rivals], return_index=True)[1]]
        cuts = np.union1d(cuts, _crossing_bearing(fan, segment[rivals], segment[winners[sector[rivals]]]))
    nearest = segment[winners]
    changes = _firsts(nearest)
    return np.concatenate((cuts[:-1][changes], (3,))), nearest[changes]


def _firsts(values: NDArray[Number]) -> Mask:
    """Those that differ from the one before."""
    return np.concatenate(((True,), values[1:] != values[:-1]))


def _distinct(values: NDArray[Number]) -> NDArray[Number]:
    """`np.unique` costs several times more on so few."""
    ordered = np.sort(values)
    return ordered[_firsts(ordered)]


def _not_behind(fan: Fan, segments: Ints, cuts: Floats, farthest: Floats) -> Ints:
    """Those of the segments that may come nearer than the farthest point in view in their own directions."""
    segments = segments.compress(fan.near[segments] < farthest.max())
    if not len(segments):
        return segments
    starts = np.maximum(cuts.searchsorted(fan.first[segments], "right") - 1, 0)
    stops = np.minimum(cuts.searchsorted(fan.last[segments]), len(farthest))
    kept = np.zeros(len(segments), np.bool_)
    for place, sector in spans(starts, stops - starts):
        kept[place[fan.near[segments[place]] < farthest[sector]]] = True
    in_front: Ints = segments[kept]
    return in_front


def _direction(bearings: Floats) -> tuple[Floats, Floats]:
    """The reverse of `sweep.bearing`."""
    dy = 1 - np.abs(1 - bearings)
    return np.copysign(1 - np.abs(dy), 1 - bearings), dy


def _meet(fan: Fan, segments: Ints, bearings: Floats) -> Floats:
    dx, dy = _direction(bearings)
    length = fan.depth[segments] / (fan.nx[segments] * dx + fan.ny[segments] * dy)
    return np.array((dx * length, dy * length))


def _crossing_bearing(fan: Fan, a: Ints, b: Ints) -> Floats:
    ax, ay, bx, by = (normal[each] / fan.depth[each] for each in (a, b) for normal in (fan.nx, fan.ny))
    way = np.sign(ax * by - ay * bx)
    x, y = (by - ay) * way, (ax - bx) * way
    slope = y / np.maximum(np.abs(x) + np.abs(y), 1e-300)
    bearings: Floats = np.where(x < 0, 2 - slope, slope)
    return bearings
