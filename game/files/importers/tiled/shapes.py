"""From shapes to hexes, and from hexes to outlines."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from game.files.importers.bounds import Budget
from game.files.importers.tiled.geometry import Fit
from game.files.importers.tiled.objects import Thing
from game.files.importers.walls.centres import to_point, to_spot
from game.files.importers.walls.lines import Spot, between
from game.grid.hexes import Grid, Hex, Point
from game.model.message import msg

_THIN = 0.4  # of a hex: a thinner box stands for the line along its middle
_MOST_WORK = 300_000_000  # in tests of one centre against one side
_WORK_A_STEP = 1_000


class Shapes:
    def __init__(self, fit: Fit) -> None:
        self._fit = fit
        self._work = Budget(_MOST_WORK, msg("import.shapes_too_large"))

    def covered(self, thing: Thing) -> list[Hex]:
        """The hexes whose centres it holds, or along which it runs; at least the one at its middle, if on the map."""
        fit = self._fit
        points = [fit.point(pixel) for pixel in thing.points]
        cells = self._along(points) if thing.shape == "line" else self._inside(points)
        return [cell for cell in cells or [fit.hex_at(thing.middle)] if cell in fit.grid]

    def _inside(self, polygon: Sequence[Point]) -> list[Hex]:
        grid = self._fit.grid
        across, down = grid.pitch
        xs, ys = zip(*polygon, strict=True)
        columns, rows = np.meshgrid(
            np.arange(max(0, min(xs) // across - 1), min(grid.columns, max(xs) // across + 1)),
            np.arange(max(0, min(ys) // down - 1), min(grid.rows, max(ys) // down + 1)),
        )
        self._work.spend(columns.size * len(polygon))
        x, y = columns * float(across), rows * float(down)
        x, y = (x + 100 * (rows & 1), y) if grid.orientation == "pointy" else (x, y + 100 * (columns & 1))
        held = np.zeros(x.shape, bool)
        for (ax, ay), (bx, by) in pairwise([*polygon, polygon[0]]):
            if ay != by:
                held ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * ((bx - ax) / (by - ay)))
        return list(map(Hex, columns[held].tolist(), rows[held].tolist()))

    def _along(self, points: Sequence[Point]) -> list[Hex]:
        grid = self._fit.grid
        cells: dict[Hex, None] = {}
        for a, b in pairwise(to_spot(grid, point) for point in points):
            steps = math.ceil(4 * math.dist(a, b)) + 1
            self._work.spend(steps * _WORK_A_STEP)
            for step in range(steps + 1):
                cells[grid.holding(*to_point(grid, between(a, b, step / steps)))[0]] = None
        return list(cells)

    def wall_line(self, thing: Thing) -> list[Spot]:
        spots = [to_spot(self._fit.grid, self._fit.point(pixel)) for pixel in thing.points]
        if thing.shape == "line":
            return spots
        if thing.shape == "box":
            a, b, c, d = spots if math.dist(*spots[:2]) >= math.dist(*spots[1:3]) else (*spots[1:], spots[0])
            if math.dist(b, c) < _THIN:
                return [between(a, d, 0.5), between(b, c, 0.5)]
        return [*spots, spots[0]]


def outline(grid: Grid, cells: Iterable[Hex]) -> Iterator[tuple[Spot, Spot]]:
    """The edges that part these hexes from all others."""
    held = set(cells)
    for cell in sorted(held):
        corners = grid.corners(cell)
        for direction, other in enumerate(grid.around(cell)):
            if other not in held:
                yield to_spot(grid, corners[direction]), to_spot(grid, corners[(direction + 1) % 6])
