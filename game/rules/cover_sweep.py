"""The cover of every hex against one shooter: what `cover.trace` says, for all targets at once."""

import numpy as np

from game.grid.arrays import Bytes, Ints, centres, steps_across
from game.grid.hexes import CORNERS, Hex, Point
from game.grid.lines import BOTH, HALF_CORNERS, LEFT, RIGHT
from game.grid.sweep import Fan, Hits, Rays, outermost_of, rays_to
from game.model.ruleset import Cover
from game.rules.layout import Layout, blocks_sight
from game.rules.structure import doors_among


def cover_from(layout: Layout, source: Hex) -> Bytes:
    """A `Cover` for each hex, tokens ignored."""
    grid = layout.grid
    cover = np.full(grid.size, Cover.BLOCKED, np.uint8)
    if not layout.is_solid(source):
        origin = grid.centre(source)
        xs, ys = centres(grid)
        rays = rays_to(xs - origin[0], ys - origin[1])
        walls = Fan(origin, layout.opaque_ends)
        blocked = walls.shadow(rays)
        rays = rays.only(blocked[rays.number] != BOTH)
        sides = (blocked[rays.number] & np.array([[LEFT], [RIGHT]]) != 0) * np.uint8(Cover.BLOCKED)
        _add_low_walls(layout, origin, rays, sides)
        _add_terrain(layout, source, rays, sides)
        cover[rays.number] = np.maximum(np.minimum(*sides), _corners(layout, origin, rays, walls))
    if source in grid:
        cover[grid.index(source)] = Cover.NONE
    return cover


def out_of_reach(layout: Layout, cell: Hex, shoulder: Point) -> bool:
    """Whether a wall cuts a shoulder off from its own hex's centre: it is then no part of the target."""
    cut_off = layout.known.shoulders.get((cell, shoulder), layout.open_doors)
    if cut_off is None:
        structure = layout.structure
        crossings = structure.crossings(layout.grid.centre(cell), shoulder, structure.index.near(cell))
        cut_off = blocks_sight(layout.closed(crossings))
        layout.known.shoulders.keep((cell, shoulder), layout.open_doors, doors_among(crossings), cut_off)
    return cut_off


def _corners(layout: Layout, origin: Point, rays: Rays, walls: Fan) -> Bytes:
    """How many of each target's shoulders are hidden, which is also its cover."""
    grid = layout.grid
    ends = outermost_of(rays.dx, rays.dy, HALF_CORNERS[grid.orientation])
    dx, dy = ends[0::2].ravel(), ends[1::2].ravel()
    hidden = ~walls.clear(rays_to(dx, dy))
    places = hidden.nonzero()[0]
    targets = rays.number[places % len(rays.number)].tolist()
    shoulders = zip((dx[places] + origin[0]).tolist(), (dy[places] + origin[1]).tolist(), strict=True)
    hidden[places] = [not out_of_reach(layout, grid.at_index(t), s) for t, s in zip(targets, shoulders, strict=True)]
    count: Bytes = hidden.reshape(2, -1).sum(axis=0, dtype=np.uint8)
    return count


def _add_low_walls(layout: Layout, origin: Point, rays: Rays, sides: Bytes) -> None:
    structure = layout.structure
    given = np.array([0 if kind.blocks_sight else kind.cover for kind in layout.rules.walls], np.uint8)
    covers = given[structure.kind_codes] * layout.present
    low = covers.nonzero()[0]
    if len(low):
        fan = Fan(origin, structure.ends[:, low])
        for hits in fan.hits(rays):
            reach = fan.nx[hits.segment] * rays.dx[hits.ray] + fan.ny[hits.segment] * rays.dy[hits.ray]
            past_midpoint = reach <= 2 * fan.depth[hits.segment]
            _raise(sides, hits, covers[low[fan.number[hits.segment]]] * past_midpoint)


def _add_terrain(layout: Layout, source: Hex, rays: Rays, sides: Bytes) -> None:
    """A line passes through a hex exactly when it crosses the chord between that hex's two outermost corners."""
    structure, grid = layout.structure, layout.grid
    given = np.array([kind.cover if kind else 0 for kind in structure.terrain_kinds], np.uint8)
    covers = given[structure.terrain_codes]
    if source in grid:
        covers[grid.index(source)] = 0
    cells = covers.nonzero()[0]
    if len(cells):
        (xs, ys), (x, y) = centres(grid), grid.centre(source)
        dx: Ints = xs[cells] - x
        dy: Ints = ys[cells] - y
        from_shooter = steps_across(grid.orientation, dx, dy)
        fan = Fan((0, 0), outermost_of(dx, dy, CORNERS[grid.orientation]))
        for hits in fan.hits(rays):
            met = fan.number[hits.segment]
            from_target = steps_across(grid.orientation, rays.dx[hits.ray] - dx[met], rays.dy[hits.ray] - dy[met])
            _raise(sides, hits, covers[cells[met]] * ((from_target > 0) & (from_target <= from_shooter[met])))


def _raise(sides: Bytes, hits: Hits, covers: Bytes) -> None:
    np.maximum.at(sides[0], hits.ray, covers * hits.left)
    np.maximum.at(sides[1], hits.ray, covers * hits.right)
