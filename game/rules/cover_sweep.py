"""The cover of every hex against one shooter: what `cover.trace` says, for all targets at once."""

from typing import NamedTuple

import numpy as np

from game.grid.arrays import Bytes, Ints, centres, indices_of, on_decks, steps_across
from game.grid.hexes import CORNERS, Grid, Hex, Orientation, Point
from game.grid.lines import BOTH, HALF_CORNERS, LEFT, RIGHT
from game.grid.sweep import Fan, Hits, Rays, in_reach, outermost_of, rays_to, rays_to_all
from game.model.ruleset import Cover
from game.rules.hazards import Spread
from game.space.layout import Layout, blocks_sight
from game.space.structure import doors_among

_BLOCKED = np.uint8(Cover.BLOCKED)
_HEX_REACH = 200  # no part of a hex is farther from its centre, along either axis


class WallCover(NamedTuple):
    """What the walls alone give against one shooter. It is most of the work, and outlasts a broken crate or smoke."""

    source: Hex
    asked: int  # how many hexes
    rays: Rays  # to those that are not blocked
    targets: Ints  # for each ray, its hex
    sides: Bytes  # and its cover on each side of the hair rule
    corners: Bytes


def cover_from(layout: Layout, source: Hex, haze: Spread = ()) -> Bytes:
    """A `Cover` for each hex, tokens ignored."""
    return whole_cover(layout, wall_cover_from(layout, source), haze)


def cover_of_each(layout: Layout, source: Hex, cells: Ints, haze: Spread = ()) -> Bytes:
    """`cover_from` for these indices alone, at a cost that does not grow with the rest of the map."""
    origin = layout.grid.centre(source)
    xs, ys = (values[cells] for values in centres(layout.grid))
    opaque = layout.opaque_ends.take(in_reach(layout.opaque_ends, origin, xs, ys, _HEX_REACH), axis=1)
    walls = _wall_cover(layout, source, cells, rays_to(xs - origin[0], ys - origin[1]), opaque)
    return whole_cover(layout, walls, haze)


def wall_cover_from(layout: Layout, source: Hex) -> WallCover:
    grid = layout.grid
    return _wall_cover(layout, source, np.arange(grid.size), rays_to_all(grid, source), layout.opaque_runs)


def whole_cover(layout: Layout, walls: WallCover, haze: Spread) -> Bytes:
    """With terrain and smoke added."""
    (x, y), rays, sides = layout.grid.centre(walls.source), walls.rays, walls.sides.copy()
    ends, covers = layout.structure.cover_hexes
    if len(near := in_reach(ends, (x, y), rays.dx + x, rays.dy + y, _HEX_REACH)):
        _add_terrain(layout.grid.orientation, ends[0][near] - x, ends[1][near] - y, covers[near], rays, sides)
    for kind, hexes in haze:
        _add_haze(layout.grid, walls.source, hexes, np.uint8(kind.cover), walls.targets, rays, sides)
    cover = np.full(walls.asked, _BLOCKED, np.uint8)
    cover[rays.number] = np.maximum(np.minimum(*sides), walls.corners)
    return cover


def _wall_cover(layout: Layout, source: Hex, cells: Ints, rays: Rays, opaque: Ints) -> WallCover:
    origin = layout.grid.centre(source)
    walls = Fan(origin, opaque)
    blocked = walls.shadow(rays)
    if layout.is_solid(source):
        blocked[cells != layout.grid.index(source)] = BOTH
    if layout.grid.decks:
        blocked[~on_decks(layout.grid, layout.grid.deck_of(source))[cells]] = BOTH
    rays = rays.only(blocked[rays.number] != BOTH)
    sides = (blocked[rays.number] & np.array([[LEFT], [RIGHT]]) != 0) * _BLOCKED
    ends, covers = layout.low_walls
    if len(near := in_reach(ends, origin, rays.dx + origin[0], rays.dy + origin[1])):
        _add_low_walls(Fan(origin, ends.take(near, axis=1)), covers[near], rays, sides)
    targets = cells[rays.number]
    return WallCover(source, len(cells), rays, targets, sides, _corners(layout, origin, targets, rays, walls))


def out_of_reach(layout: Layout, cell: Hex, shoulder: Point) -> bool:
    """Whether a wall cuts a shoulder off from its own hex's centre: it is then no part of the target."""
    cut_off = layout.space.shoulders.get((cell, shoulder), layout.open_doors)
    if cut_off is None:
        structure = layout.structure
        crossings = structure.crossings(layout.grid.centre(cell), shoulder, structure.index.near(cell))
        cut_off = blocks_sight(layout.closed(crossings))
        layout.space.shoulders.keep((cell, shoulder), layout.open_doors, doors_among(crossings), cut_off)
    return cut_off


def _corners(layout: Layout, origin: Point, cells: Ints, rays: Rays, walls: Fan) -> Bytes:
    """How many of each target's shoulders are hidden, which is also its cover."""
    grid = layout.grid
    ends = outermost_of(rays.dx, rays.dy, HALF_CORNERS[grid.orientation])
    dx, dy = ends[0::2].ravel(), ends[1::2].ravel()
    hidden = ~walls.clear(rays_to(dx, dy))
    hidden.reshape(2, -1)[:, (rays.dx == 0) & (rays.dy == 0)] = False
    places = hidden.nonzero()[0]
    targets = cells[places % max(1, len(cells))].tolist()
    shoulders = zip((dx[places] + origin[0]).tolist(), (dy[places] + origin[1]).tolist(), strict=True)
    hidden[places] = [not out_of_reach(layout, grid.at_index(t), s) for t, s in zip(targets, shoulders, strict=True)]
    count: Bytes = hidden.reshape(2, -1).sum(axis=0, dtype=np.uint8)
    return count


def _add_low_walls(fan: Fan, covers: Bytes, rays: Rays, sides: Bytes) -> None:
    for hits in fan.hits(rays):
        reach = fan.nx[hits.segment] * rays.dx[hits.ray] + fan.ny[hits.segment] * rays.dy[hits.ray]
        past_midpoint = reach <= 2 * fan.depth[hits.segment]
        _raise(sides, hits, covers[fan.number[hits.segment]] * past_midpoint)


def _add_terrain(orientation: Orientation, dx: Ints, dy: Ints, covers: Bytes, rays: Rays, sides: Bytes) -> None:
    """A line passes through a hex exactly when it crosses the chord between that hex's two outermost corners."""
    from_shooter = steps_across(orientation, dx, dy)
    fan = Fan((0, 0), outermost_of(dx, dy, CORNERS[orientation]))
    for hits in fan.hits(rays):
        met = fan.number[hits.segment]
        from_target = steps_across(orientation, rays.dx[hits.ray] - dx[met], rays.dy[hits.ray] - dy[met])
        _raise(sides, hits, covers[met] * ((from_target > 0) & (from_target <= from_shooter[met])))


def _add_haze(
    grid: Grid, source: Hex, hexes: frozenset[Hex], cover: np.uint8, targets: Ints, rays: Rays, sides: Bytes
) -> None:
    """Like terrain, but near or far, and on the target's own hex too."""
    cells, (x, y) = indices_of(grid, hexes - {source}), grid.centre(source)
    if not len(cells):
        return
    np.maximum(sides, np.isin(targets, cells) * cover, out=sides)
    xs, ys = (values[cells] for values in centres(grid))
    for hits in Fan((0, 0), outermost_of(xs - x, ys - y, CORNERS[grid.orientation])).hits(rays):
        _raise(sides, hits, np.full(len(hits.ray), cover))


def _raise(sides: Bytes, hits: Hits, covers: Bytes) -> None:
    np.maximum.at(sides[0], hits.ray, covers * hits.left)
    np.maximum.at(sides[1], hits.ray, covers * hits.right)
