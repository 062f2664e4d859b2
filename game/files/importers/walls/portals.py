"""Universal VTT says only whether a portal is closed. What an open one is, is told from what lies round it."""

import math
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from game.editing.hull import outside
from game.files.importers.walls.centres import off_centres, to_point, to_spot
from game.files.importers.walls.lines import Line, SegmentFinder, Spot, along_and_across, between, meet
from game.grid.hexes import Grid
from game.model.board import Board, Wall
from game.model.ruleset import Ruleset

_OFF_THE_LEAF = 0.05
_LOOKS = (0, 20, -20, 40, -40, 60, -60, 80, -80)  # degrees from straight out


def with_doorways_shut(doors: Sequence[Line], tolerance: float) -> list[Line]:
    """Close each open leaf or frame that is in line with a closed one, and touches it."""
    result = list(doors)
    if not any(door.open for door in doors):
        return result
    index = SegmentFinder(doors)
    closed = [door for door in doors if not door.open]
    while closed:
        door = closed.pop()
        for number, _ in index.near(door.points[0], door.points[-1], tolerance):
            if result[number].open and _share_a_doorway(door, result[number], tolerance):
                result[number] = replace(result[number], open=False)
                closed.append(result[number])
    return result


def _share_a_doorway(one: Line, other: Line, tolerance: float) -> bool:
    short, long = sorted((one, other), key=lambda door: door.length)
    start, stop = long.points
    (first, first_off), (last, last_off) = sorted(along_and_across(start, stop, end) for end in short.points)
    return max(abs(first_off), abs(last_off)) <= tolerance and last >= -tolerance and first <= long.length + tolerance


def in_the_hull(grid: Grid, lines: Sequence[Line], rules: Ruleset) -> set[Line]:
    """The open doors that have a closed room on one side and the open air on the other."""
    doors = [line for line in lines if line.open]
    if not doors:
        return set()
    air = _Air(grid, [line for line in lines if line.barrier], rules)
    return {door for door in doors if air.is_on_one_side_of(door)}


class _Air:
    def __init__(self, grid: Grid, barriers: Sequence[Line], rules: Ruleset) -> None:
        self._grid, self._barriers = grid, barriers
        self._index = SegmentFinder(barriers)
        laid = (tuple(to_point(grid, spot) for spot in line.points) for line in off_centres(grid, barriers))
        walls = tuple(Wall(number, "steel", points) for number, points in enumerate(laid, 1))
        self._outside = outside(Board(grid, walls=walls), rules)

    def is_on_one_side_of(self, door: Line) -> bool:
        a, b = max(pairwise(door.points), key=lambda leaf: math.dist(*leaf))
        middle, along = between(a, b, 0.5), math.atan2(b[1] - a[1], b[0] - a[0])
        sides = [way for way in (along + math.pi / 2, along - math.pi / 2) if self._is_outside(middle, way)]
        # A corridor that runs off the map is outside too, but its doors do not look out on the open.
        return len(sides) == 1 and self._looks_out(_ahead(middle, sides[0], _OFF_THE_LEAF), sides[0])

    def _is_outside(self, middle: Spot, way: float) -> bool:
        grid, spot = self._grid, _ahead(middle, way, _OFF_THE_LEAF)
        near = grid.within(grid.holding(*to_point(grid, spot))[0], 2)
        centres = {cell: to_spot(grid, grid.centre(cell)) for cell in near}
        for cell in sorted(centres, key=lambda cell: math.dist(spot, centres[cell])):
            if self._is_clear(spot, centres[cell]):
                return cell in self._outside
        return grid.holding(*to_point(grid, _ahead(middle, way, 1)))[0] not in grid

    def _looks_out(self, spot: Spot, way: float) -> bool:
        far = math.hypot(self._grid.columns, self._grid.rows) + 2
        return any(self._is_clear(spot, _ahead(spot, way + math.radians(turn), far)) for turn in _LOOKS)

    def _is_clear(self, a: Spot, b: Spot) -> bool:
        return not any(meet(a, b, *self._barriers[n].points[s : s + 2]) for n, s in self._index.near(a, b, 0))


def _ahead(spot: Spot, way: float, distance: float) -> Spot:
    return spot[0] + distance * math.cos(way), spot[1] + distance * math.sin(way)
