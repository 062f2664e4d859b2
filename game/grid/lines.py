"""Single lines, in whole numbers.

A line is tried twice, moved a hair to its left and a hair to its right (on the screen, looking along it).
What it meets is told as a set of sides: 0, LEFT, RIGHT or BOTH.
"""

from functools import lru_cache
from typing import NamedTuple

from game.grid.hexes import CORNERS, DIRECTIONS, Grid, Hex, Orientation, Point

LEFT, RIGHT, BOTH = 1, 2, 3
SIDES = (LEFT, RIGHT)

HALF_CORNERS: dict[Orientation, tuple[Point, ...]] = {
    orientation: tuple((x // 2, y // 2) for x, y in corners) for orientation, corners in CORNERS.items()
}
_LONGEST_KEPT = 48  # columns or rows: longer passages are rare and large, so they are not cached


def crossing(a: Point, b: Point, p: Point, q: Point) -> int:
    """The sides on which the line from a to b crosses the segment pq. To start or end on it is not to cross it."""
    ax, ay = a
    dx, dy = b[0] - ax, b[1] - ay
    px, py, qx, qy = p[0] - ax, p[1] - ay, q[0] - ax, q[1] - ay
    p_side, q_side = dx * py - dy * px, dx * qy - dy * qx
    if p_side * q_side > 0:
        return 0
    part, whole = px * qy - py * qx, q_side - p_side
    if not (0 < part < whole or whole < part < 0):
        return 0
    if p_side and q_side:
        return BOTH
    return RIGHT if p_side + q_side > 0 else LEFT


def meeting(a: Point, b: Point, p: Point, q: Point) -> tuple[int, int]:
    """How far from a to b a segment that the line crosses is met, as a fraction's two positive terms."""
    ex, ey = q[0] - p[0], q[1] - p[1]
    return abs((p[0] - a[0]) * ey - (p[1] - a[1]) * ex), abs((b[0] - a[0]) * ey - (b[1] - a[1]) * ex)


def point_along(a: Point, b: Point, part: int, whole: int) -> Point:
    """The whole point nearest to that fraction of the way from a to b."""
    half = whole // 2
    return a[0] + ((b[0] - a[0]) * part + half) // whole, a[1] + ((b[1] - a[1]) * part + half) // whole


def on_segment(point: Point, p: Point, q: Point) -> bool:
    px, py, qx, qy = p[0] - point[0], p[1] - point[1], q[0] - point[0], q[1] - point[1]
    return px * qy == py * qx and px * qx + py * qy <= 0


def outermost(origin: Point, centre: Point, offsets: tuple[Point, ...]) -> tuple[Point, Point]:
    """Of the points at these offsets from a centre, the leftmost and the rightmost as seen from the origin."""
    dx, dy = centre[0] - origin[0], centre[1] - origin[1]
    left = right = (dx, dy)
    for offset in offsets:
        x, y = dx + offset[0], dy + offset[1]
        if left[0] * y < left[1] * x:
            left = x, y
        elif right[0] * y > right[1] * x:
            right = x, y
    return (origin[0] + left[0], origin[1] + left[1]), (origin[0] + right[0], origin[1] + right[1])


class Passage(NamedTuple):
    """The hexes between a line's ends, in order, as (columns from its start, rows from its start, sides)."""

    hexes: tuple[tuple[int, int, int], ...]
    far_half: tuple[tuple[int, int, int], ...]  # those that are no farther from its end than from its start


def passage(grid: Grid, a: Hex, b: Hex) -> Passage:
    columns, rows = b[0] - a[0], b[1] - a[1]
    shifted = (a[1] if grid.orientation == "pointy" else a[0]) & 1
    if -_LONGEST_KEPT <= columns <= _LONGEST_KEPT and -_LONGEST_KEPT <= rows <= _LONGEST_KEPT:
        return _kept_passage(grid.orientation, shifted, columns, rows)
    return _passage(grid.orientation, shifted, columns, rows)


@lru_cache(maxsize=4096)
def hexes_on_line(grid: Grid, a: Hex, b: Hex) -> frozenset[Hex]:
    """The map's hexes that the line passes through on either side of the hair rule, its ends left out."""
    cells = (Hex(a[0] + columns, a[1] + rows) for columns, rows, _ in passage(grid, a, b).hexes)
    return frozenset(cell for cell in cells if cell in grid)


def _passage(orientation: Orientation, shifted: int, columns: int, rows: int) -> Passage:
    grid = Grid(0, 0, orientation)
    start, end = Hex(shifted, shifted), Hex(shifted + columns, shifted + rows)
    met: dict[Hex, int] = {}
    for side in SIDES:
        for cell in _walk(grid, start, end, side):
            met[cell] = met.get(cell, 0) | side
    hexes, far_half = [], []
    for steps, cell in sorted((grid.distance(start, cell), cell) for cell in met):
        hexes.append((cell[0] - shifted, cell[1] - shifted, met[cell]))
        if grid.distance(cell, end) <= steps:
            far_half.append(hexes[-1])
    return Passage(tuple(hexes), tuple(far_half))


_kept_passage = lru_cache(maxsize=8192)(_passage)


def _walk(grid: Grid, start: Hex, end: Hex, side: int) -> list[Hex]:
    """The hexes that the line passes through, moved a hair to one side, where it meets no corner."""
    (ax, ay), (bx, by) = grid.centre(start), grid.centre(end)
    dx, dy = bx - ax, by - ay
    corners = [2 * (dx * y - dy * x) + (1 if side == LEFT else -1) for x, y in CORNERS[grid.orientation]]
    edges = zip(DIRECTIONS[grid.orientation], corners, corners[1:] + corners[:1], strict=True)
    exits = [(way, left, right) for way, left, right in edges if left < right]
    (wide, tall), x, y, walked = grid.pitch, ax, ay, []
    while (x, y) != (bx, by):
        aside = 2 * (dy * (x - ax) - dx * (y - ay))
        for (across, down), left, right in exits:
            if left < aside < right:
                x, y = x + across, y + down
                break
        walked.append(Hex(x // wide, y // tall))
    return walked[:-1]
