"""Where the end of a wall goes, given where the mouse is."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from game.grid.hexes import Grid, Point
from game.model.board import Board
from game.space.geometry import (
    Segment,
    Spot,
    along,
    centres_on,
    gap,
    hex_at,
    lattice_step,
    rounded,
    segments_near,
    share_nearest,
)

Mode = Literal["grid", "corners", "free"]

# Close up, the grid is coarser than the mouse: a wall's end must still win over the grid point beside it.
_LEAST_REACH = 0.3


class Snap(NamedTuple):
    point: Point
    to: Literal["end", "wall", "grid", "nothing"]


def snap(
    board: Board,
    spot: Spot,
    reach: float,
    mode: Mode = "grid",
    *,
    start: Point | None = None,
    ignoring: Collection[Point] = (),
) -> Snap:
    """To a wall's end, else onto a wall, else to the grid.

    `reach` is in hexes: a few pixels at the present zoom. A straight wall from `start` is kept off hex centres
    where the grid has the choice. Segments that end at a point in `ignoring` are those being dragged.
    """
    grid = board.grid
    loose = _on_grid(grid, spot, mode, start)
    if mode != "free":
        reach = max(reach, _LEAST_REACH)
    near = [
        segment
        for _, segment in segments_near(grid, board.walls, spot, reach)
        if segment[0] not in ignoring and segment[1] not in ignoring
    ]
    if not near:
        return Snap(loose, "nothing" if mode == "free" else "grid")
    end = min((point for segment in near for point in segment), key=lambda point: gap(grid, point, spot))
    if gap(grid, end, spot) <= reach:
        return Snap(end, "end")
    point = _on_wall(grid, near[0], spot, mode, start)
    return Snap(point, "end" if point in near[0] else "wall")


def squared(grid: Grid, start: Point, spot: Spot) -> Spot:
    """The spot moved level with the start, or straight above or below it, whichever is nearer."""
    return min((spot[0], start[1]), (start[0], spot[1]), key=lambda option: gap(grid, option, spot))


def nearest_corner(grid: Grid, spot: Spot) -> Point:
    return min(grid.corners(hex_at(grid, spot)), key=lambda corner: gap(grid, corner, spot))


def lines_around(value: float, step: int, count: int = 1) -> list[int]:
    """The snapping grid's nearest lines on one axis: `count` on each side of the value."""
    below = int((value - step // 2) // step) * step + step // 2
    return [below + k * step for k in range(1 - count, count + 1)]


def _on_grid(grid: Grid, spot: Spot, mode: Mode, start: Point | None) -> Point:
    if mode == "free":
        return rounded(spot)
    if mode == "corners":
        return nearest_corner(grid, spot)
    x_step, y_step = lattice_step(grid)
    xs, ys = lines_around(spot[0], x_step, 2), lines_around(spot[1], y_step, 2)
    if start is not None:
        # A start that is off the grid brings its own lines, so that a wall from it can still be level or upright.
        xs = [start[0] if abs(x - start[0]) <= x_step // 2 else x for x in xs]
        ys = [start[1] if abs(y - start[1]) <= y_step // 2 else y for y in ys]
    return _best(grid, [(x, y) for x in xs for y in ys], spot, start)


def _on_wall(grid: Grid, segment: Segment, spot: Spot, mode: Mode, start: Point | None) -> Point:
    """Where a line of the grid meets the wall, so that a straight wall from there misses the centres too."""
    nearest = along(segment, share_nearest(grid, segment, spot))
    if mode == "free":
        return rounded(nearest)
    if mode == "corners":
        return rounded(along(segment, share_nearest(grid, segment, nearest_corner(grid, nearest))))
    a, b = segment
    axis = 0 if abs(b[0] - a[0]) * grid.stretch[0] >= abs(b[1] - a[1]) * grid.stretch[1] else 1
    lines = lines_around(nearest[axis], lattice_step(grid)[axis], 2) + ([start[axis]] if start else [])
    shares = ((line - a[axis]) / (b[axis] - a[axis]) for line in lines)
    return _best(grid, [a, b, *(rounded(along(segment, share)) for share in shares if 0 < share < 1)], spot, start)


def _best(grid: Grid, points: list[Point], spot: Spot, start: Point | None) -> Point:
    points.sort(key=lambda point: gap(grid, point, spot))
    if start is None:
        return points[0]
    return next((point for point in points[:6] if not centres_on(grid, (start, point))), points[0])
