"""Lengths and nearness on the board, as they are on the screen, where one axis is stretched."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import gcd, hypot

from game.grid.hexes import Grid, Hex, Point
from game.model.board import Wall

Segment = tuple[Point, Point]
Spot = tuple[float, float]  # a point that is not yet snapped or rounded


def segments_of(walls: Iterable[Wall]) -> Iterator[Segment]:
    return (segment for wall in walls for segment in pairwise(wall.points))


def rounded(spot: Spot) -> Point:
    return round(spot[0]), round(spot[1])


def gap(grid: Grid, a: Spot, b: Spot) -> float:
    """The distance between two points, where neighbouring centres are 1 apart."""
    x_scale, y_scale = grid.stretch
    return hypot((a[0] - b[0]) * x_scale, (a[1] - b[1]) * y_scale)


def along(segment: Segment, share: float) -> Spot:
    (ax, ay), (bx, by) = segment
    return ax + (bx - ax) * share, ay + (by - ay) * share


def share_nearest(grid: Grid, segment: Segment, spot: Spot) -> float:
    """How far along the segment, from 0 to 1, it comes nearest to the spot."""
    x_scale, y_scale = grid.stretch
    (ax, ay), (bx, by) = segment
    dx, dy = (bx - ax) * x_scale, (by - ay) * y_scale
    if not dx and not dy:
        return 0.0
    share = ((spot[0] - ax) * x_scale * dx + (spot[1] - ay) * y_scale * dy) / (dx * dx + dy * dy)
    return min(1.0, max(0.0, share))


def gap_to(grid: Grid, segment: Segment, spot: Spot) -> float:
    return gap(grid, along(segment, share_nearest(grid, segment, spot)), spot)


def gap_to_line(grid: Grid, points: Iterable[Point], spot: Spot) -> float:
    return min(gap_to(grid, segment, spot) for segment in pairwise(points))


def segments_near(grid: Grid, walls: Iterable[Wall], spot: Spot, reach: float) -> list[tuple[Wall, Segment]]:
    """The segments within reach, nearest first."""
    x_reach, y_reach = reach / grid.stretch[0], reach / grid.stretch[1]
    left, right, top, bottom = spot[0] - x_reach, spot[0] + x_reach, spot[1] - y_reach, spot[1] + y_reach
    found = []
    for wall in walls:
        for a, b in pairwise(wall.points):
            if (a[0] < left > b[0]) or (a[0] > right < b[0]) or (a[1] < top > b[1]) or (a[1] > bottom < b[1]):
                continue
            if (distance := gap_to(grid, (a, b), spot)) <= reach:
                found.append((distance, wall, (a, b)))
    return [(wall, segment) for _, wall, segment in sorted(found, key=lambda entry: entry[0])]


def meeting_share(segment: Segment, other: Segment) -> float | None:
    """How far along the segment the other one meets it; None if they miss or are parallel."""
    (ax, ay), (bx, by) = segment
    (cx, cy), (dx, dy) = other
    turn = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    if not turn:
        return None
    share = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / turn
    other_share = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / turn
    return share if 0 <= share <= 1 and 0 <= other_share <= 1 else None


def hex_at(grid: Grid, spot: Spot) -> Hex:
    """The hex that holds the point. It may be off the map."""
    return grid.holding(*rounded(spot))[0]


def centres_on(grid: Grid, segment: Segment) -> list[Hex]:
    """The map's hexes that a wall here would make useless, by passing through their centre."""
    (ax, ay), (bx, by) = segment
    steps = gcd(bx - ax, by - ay)
    if not steps:
        return []
    dx, dy = (bx - ax) // steps, (by - ay) // steps
    # Centres are multiples of 100 on both axes, and such points come back at least every 100 steps.
    firsts = [k for k in range(min(100, steps + 1)) if (ax + k * dx) % 100 == 0 and (ay + k * dy) % 100 == 0]
    points = ((ax + k * dx, ay + k * dy) for first in firsts for k in range(first, steps + 1, 100))
    return [cell for point in points if (cell := hex_at(grid, point)) in grid and grid.centre(cell) == point]


def hexes_long(grid: Grid, segment: Segment) -> float:
    """Its length in hexes, such that a level or upright wall along n columns or rows is n long."""
    (ax, ay), (bx, by) = segment
    return hypot((bx - ax) / grid.pitch[0], (by - ay) / grid.pitch[1])


def lattice_step(grid: Grid) -> Point:
    """The spacing of the lines through hex centres. Walls snap halfway between those lines."""
    return (100, 300) if grid.orientation == "pointy" else (300, 100)
