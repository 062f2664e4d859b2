"""Keep walls off hex centres, where they would leave a hex that holds nothing."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from game.files.importers.walls.lines import Line, Spot, between, drawn
from game.grid.hexes import Grid, Point

POINTY = Grid(1, 1, "pointy")
_BIN = 5  # hundredths of a grid unit
_PERIOD = (200, 600)  # after which pointy hexes repeat
_MOST_SAMPLES = 1_000_000
_NUDGES = ((1, 1), (1, -2), (-3, 1), (2, 3), (-2, -5), (4, 1), (-5, 3), (1, -4)) * 3


def best_first_centre(lines: Sequence[Line], size: Spot) -> Point:
    """Where to put the centre of A1, on pointy hexes over a picture of this size, to be farthest from all walls.

    Folding the walls into one period of the grid makes the cost of every offset a single convolution.
    """
    shape = (_PERIOD[0] // _BIN, _PERIOD[1] // _BIN)
    x, y = np.meshgrid(np.arange(shape[0]) * _BIN, np.arange(shape[1]) * _BIN, indexing="ij")
    centres = ((0, 0), (200, 0), (100, 300), (0, 600), (200, 600))
    gap = np.min([np.hypot((x - cx) * POINTY.stretch[0], (y - cy) * POINTY.stretch[1]) for cx, cy in centres], axis=0)
    border = Line("", ((0, 0), (size[0], 0), size, (0, size[1]), (0, 0)), barrier=False)
    cost = np.fft.irfft2(np.fft.rfft2(_folded([*lines, border], shape)) * np.fft.rfft2((gap + 0.02) ** -3), shape)
    # Within these bounds, the first hexes of the first two rows are the first that have their centres on the picture.
    window = np.s_[1 : 100 // _BIN, 1 : 300 // _BIN]
    dead_ends = _doors_to_nowhere(lines, size, x[window], y[window])
    allowed = np.where(dead_ends == dead_ends.min(), cost[window], np.inf)
    column, row = np.argwhere(allowed <= allowed.min() * (1 + 1e-6))[0]
    return (int(column) + 1) * _BIN, (int(row) + 1) * _BIN


def _doors_to_nowhere(lines: Sequence[Line], size: Spot, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """For each place of A1, how many doors would have no hex between them and the picture's edge."""
    width, height = to_point(POINTY, size)
    last_x, last_y = x + (width - x - 1) // 100 * 100, y + (height - y - 1) // 300 * 300
    count = np.zeros(x.shape, int)
    for door in (line for line in lines if line.door):
        door_x, door_y = to_point(POINTY, between(door.points[0], door.points[-1], 0.5))
        count += (door_x <= x) | (door_x >= last_x) | (door_y <= y) | (door_y >= last_y)
    return count


def _folded(lines: Sequence[Line], shape: tuple[int, int]) -> np.ndarray:
    ends = np.array([(*a, *b, 1 if line.barrier else 0.1) for line in lines for a, b in pairwise(line.points)])
    lengths = np.hypot(ends[:, 2] - ends[:, 0], ends[:, 3] - ends[:, 1])
    counts = np.ceil(lengths / max(0.011, lengths.sum() / _MOST_SAMPLES)).astype(int) + 1
    segment = np.repeat(np.arange(len(ends)), counts)
    share = (np.arange(len(segment)) - (np.cumsum(counts) - counts)[segment] + 0.5) / counts[segment]
    spots = ends[segment, :2] + (ends[segment, 2:4] - ends[segment, :2]) * share[:, None]
    bins = np.rint(spots / POINTY.stretch / _BIN).astype(int) % shape
    weights = (ends[:, 4] * lengths / counts)[segment]
    return np.bincount(bins[:, 0] * shape[1] + bins[:, 1], weights, shape[0] * shape[1]).reshape(shape)


def to_point(grid: Grid, spot: Spot) -> Point:
    across, down = grid.stretch
    return round(spot[0] / across), round(spot[1] / down)


def to_spot(grid: Grid, point: Point) -> Spot:
    across, down = grid.stretch
    return point[0] * across, point[1] * down


def off_centres(grid: Grid, lines: Sequence[Line]) -> list[Line]:
    """Round to the map's precision, then shift by a hair whatever still runs over a centre."""
    places = {spot: to_point(grid, spot) for line in lines for spot in line.points}
    suspects = segments = [segment for line in lines for segment in pairwise(line.points)]
    for dx, dy in _NUDGES:
        bad = {places[end] for a, b in suspects if _over_a_centre(grid, places[a], places[b]) for end in (a, b)}
        if not bad:
            break
        suspects = [(a, b) for a, b in segments if places[a] in bad or places[b] in bad]
        places = {spot: (x + dx, y + dy) if (x, y) in bad else (x, y) for spot, (x, y) in places.items()}
    return drawn(line.through(to_spot(grid, places[spot]) for spot in line.points) for line in lines)


def _over_a_centre(grid: Grid, a: Point, b: Point) -> bool:
    (ax, ay), (bx, by) = (a, b) if grid.orientation == "pointy" else (a[::-1], b[::-1])
    for row in range(math.ceil(min(ay, by) / 300), max(ay, by) // 300 + 1):
        shift = 100 * (row & 1)
        if ay == by:
            return (max(ax, bx) - shift) // 200 * 200 + shift >= min(ax, bx)
        x, rest = divmod((300 * row - ay) * (bx - ax), by - ay)
        if rest == 0 and (ax + x) % 200 == shift:
            return True
    return False
