"""Parts of the floor of any shape, as runs of samples on a lattice much finer than the hexes.

An area is a rising list of sample numbers: the first of a run, the one after its last, and so on.
An edge is off by less than half a wall's thickness, so the wall that casts it hides the error.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.grid.arrays import Floats, Ints, Mask, centres, centres_of, neighbour_table
from game.grid.hexes import CORNERS, Grid, Hex

Area = Ints

NOWHERE: Area = np.empty(0, np.int64)

_STEPS = {"pointy": (10, 15), "flat": (15, 10)}  # between samples, in x and y: 20 of them to a column or a row
# Room for the walls that run round the map. The odd fractions keep samples off the lines that people draw.
_MARGIN = (120.37, 120.61)
_RIM = 2  # hexes that cover the margin: an even number, so that the same rows stay shifted
_EDGES = {way: np.hstack((corners, np.roll(corners, -1, axis=0))).astype(float) for way, corners in CORNERS.items()}


class Lattice(NamedTuple):
    """Sample (column, row) lies at (left + column * step_x, top + row * step_y)."""

    left: float
    top: float
    step_x: int
    step_y: int
    columns: int
    rows: int

    @property
    def stride(self) -> int:
        """One more than a row holds, so that no run goes on into the next row."""
        return self.columns + 1


@lru_cache(maxsize=8)
def lattice_of(grid: Grid) -> Lattice:
    left, top, right, bottom = grid.bounds()
    (step_x, step_y), (margin_x, margin_y) = _STEPS[grid.orientation], _MARGIN
    columns, rows = int(right - left + 2 * margin_x) // step_x + 1, int(bottom - top + 2 * margin_y) // step_y + 1
    return Lattice(left - margin_x, top - margin_y, step_x, step_y, columns, rows)


def polygon_area(grid: Grid, corners: Floats) -> Area:
    return _enclosed(lattice_of(grid), np.hstack((corners, np.concatenate((corners[1:], corners[:1])))))


def hexes_area(grid: Grid, hexes: Mask) -> Area:
    return _enclosed(lattice_of(grid), outline(grid, hexes)[0])


def hexes_area_to_the_margin(grid: Grid, hexes: Mask) -> Area:
    """`hexes_area`, and the margin beyond those on the map's edge, where a hull may run."""
    wider, nearest = _with_rim(grid)
    return _enclosed(lattice_of(grid), outline(wider, hexes.take(nearest))[0] - wider.centre(Hex(_RIM, _RIM)) * 2)


@lru_cache(maxsize=2)
def _with_rim(grid: Grid) -> tuple[Grid, Ints]:
    """A wider grid, and for each of its hexes the nearest of the map's."""
    rows = np.arange(grid.size).reshape(grid.rows, grid.columns)
    if grid.decks:
        rows = rows[[grid.clamped(Hex(0, row)).row for row in range(grid.rows)]]
    return Grid(grid.columns + 2 * _RIM, grid.rows + 2 * _RIM, grid.orientation), np.pad(rows, _RIM, "edge").ravel()


def outline(grid: Grid, hexes: Mask) -> tuple[Floats, Ints]:
    """The edges between these hexes and others, as rows of (x, y, x, y), each with its hex."""
    inside = hexes.nonzero()[0]
    around = neighbour_table(grid).take(inside, 0)
    place, side = np.divmod((~hexes.take(around) | (around == inside[:, None])).ravel().nonzero()[0], 6)
    owners: Ints = inside[place]
    xs, ys = (axis.take(owners) for axis in centres(grid))
    return _EDGES[grid.orientation].take(side, 0) + np.array((xs, ys, xs, ys)).T, owners


def spread(firsts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """For ranges given by first number and count: every number in them, and the place of its range."""
    owners = np.arange(len(counts)).repeat(counts)
    return np.arange(len(owners)) + (firsts - counts.cumsum() + counts).take(owners), owners


def _enclosed(lattice: Lattice, edges: Floats) -> Area:
    """What closed outlines hold, by the even-odd rule. Edges are rows of (x, y, x, y)."""
    ends = ((edges - (lattice.left, lattice.top) * 2) / ((lattice.step_x, lattice.step_y) * 2)).T
    # Always from the top down, so that an edge shared by two outlines gives the same numbers twice and cancels.
    ends = np.where(ends[1] < ends[3], ends, ends[[2, 3, 0, 1]])
    first, last = _whole(np.ceil(ends[1::2]), 0, lattice.rows)
    rows, edge = spread(first, last - first)
    upper_x, upper_y, lower_x, lower_y = ends.take(edge, 1)
    x = upper_x + (rows - upper_y) * (lower_x - upper_x) / (lower_y - upper_y)
    crossings = rows * lattice.stride + _whole(np.ceil(x), 0, lattice.columns)
    crossings.sort()
    # The last of each run of equal numbers, if the run's length is odd.
    stops = np.concatenate(((True,), crossings[1:] != crossings[:-1], (True,))).nonzero()[0]
    area: Area = crossings.take(stops[1:][(stops[1:] - stops[:-1]) & 1 == 1] - 1) if len(crossings) else NOWHERE
    return area


def _whole(numbers: Floats | Ints, least: int, most: int) -> Ints:
    """Whole numbers, kept within limits. `clip` takes several times as long on short arrays."""
    kept: Ints = np.minimum(np.maximum(numbers, least), most).astype(np.int64, copy=False)
    return kept


def union(areas: Iterable[Area]) -> Area:
    marks = np.concatenate((NOWHERE, *areas))
    if not len(marks):
        return NOWHERE
    # With starts and stops each in order, a gap lies wherever the next start is past a stop.
    starts, stops = np.sort(marks[::2], kind="stable"), np.sort(marks[1::2], kind="stable")
    gaps = np.flatnonzero(starts[1:] > stops[:-1])
    whole = np.empty(2 * len(gaps) + 2, np.int64)
    whole[0], whole[1:-1:2], whole[2::2], whole[-1] = starts[0], stops[gaps], starts[gaps + 1], stops[-1]
    return whole


def widened(grid: Grid, area: Area, by: int) -> Area:
    """The area with all that lies within `by` hundredths of a unit of it, straight across or straight down."""
    lattice = lattice_of(grid)
    column, reach, across = area % lattice.stride, by // lattice.step_x, area.copy()
    across[::2] -= np.minimum(column[::2], reach)
    across[1::2] += np.minimum(lattice.columns - column[1::2], reach)
    down = by // lattice.step_y * lattice.stride
    return union((across, area - down, area + down))


def without(area: Area, hole: Area) -> Area:
    return difference(area, overlap(area, hole))


def overlap(one: Area, other: Area) -> Area:
    # With starts and stops each in order, both hold wherever the next start comes before a stop.
    starts, stops = (np.sort(np.concatenate((one[end::2], other[end::2])), kind="stable") for end in (0, 1))
    shared = (starts[1:] < stops[:-1]).nonzero()[0]
    both = np.empty(2 * len(shared), np.int64)
    both[::2], both[1::2] = starts.take(shared + 1), stops.take(shared)
    return both


def _within(area: Area, samples: Ints) -> Mask:
    inside: Mask = area.searchsorted(samples, "right") & 1 == 1
    return inside


def holds(grid: Grid, area: Area, points: Floats) -> Mask:
    lattice = lattice_of(grid)
    column = _whole(np.rint((points[:, 0] - lattice.left) / lattice.step_x), -1, lattice.columns)
    row = np.rint((points[:, 1] - lattice.top) / lattice.step_y).astype(np.int64)
    return _within(area, row * lattice.stride + column)


def hexes_near(grid: Grid, area: Area, reach: float, rim: int) -> Mask:
    """The hexes whose centre is within `reach` hexes of the area, both across and down.

    They are given by row and column, with `rim` more on each side of the map.
    """
    lattice, mesh = lattice_of(grid), _mesh(grid, rim)
    row, column = np.divmod(area, lattice.stride)
    x, y = lattice.left - mesh.left + column * lattice.step_x, lattice.top - mesh.top + row[::2] * lattice.step_y
    reach_x, reach_y = (np.array([[-reach], [reach]]) / stretch for stretch in grid.stretch)
    top, bottom = _whole(np.ceil((y + reach_y) / mesh.step_y), 0, mesh.rows)
    left, right = _whole(np.ceil((x.reshape(-1, 2).T + reach_x) / mesh.step_x), 0, mesh.columns)
    rows, run = spread(top, bottom - top)
    rows *= mesh.stride
    opened, closed = (np.bincount(rows + end[run], minlength=mesh.rows * mesh.stride) for end in (left, right))
    near: Mask = (opened - closed).cumsum().take(_centres_on_mesh(grid, rim)) > 0
    return near


def _mesh(grid: Grid, rim: int) -> Lattice:
    """A coarse lattice with a sample at every centre."""
    if grid.orientation == "pointy":
        return Lattice(-200 * rim, -300 * rim, 100, 300, 2 * (grid.columns + 2 * rim), grid.rows + 2 * rim)
    return Lattice(-300 * rim, -200 * rim, 300, 100, grid.columns + 2 * rim, 2 * (grid.rows + 2 * rim))


@lru_cache(maxsize=2)
def _centres_on_mesh(grid: Grid, rim: int) -> Ints:
    mesh, (rows, columns) = _mesh(grid, rim), np.mgrid[-rim : grid.rows + rim, -rim : grid.columns + rim]
    xs, ys = centres_of(grid.orientation, columns, rows)
    samples: Ints = (ys - int(mesh.top)) // mesh.step_y * mesh.stride + (xs - int(mesh.left)) // mesh.step_x
    return samples


def difference(one: Area, other: Area) -> Area:
    """What lies in either but not in both."""
    marks = np.sort(np.concatenate((one, other)), kind="stable")
    single = np.ones(len(marks) + 1, np.bool_)
    single[1:-1] = marks[1:] != marks[:-1]
    area: Area = marks[single[1:] & single[:-1]]
    return area


def raster(lattice: Lattice, area: Area, columns: range, rows: range) -> Mask:
    """The samples where these rows meet these columns, which may lie beyond the lattice."""
    starts = np.arange(rows.start, rows.stop, rows.step) * lattice.stride
    first = np.searchsorted(area, starts)
    marks, row = spread(first, np.searchsorted(area, starts + lattice.stride) - first)
    column = -((starts[row] + columns.start - area[marks]) // columns.step)
    flips = row * len(columns) + _whole(column, 0, len(columns))
    flips = np.concatenate(((0,), flips, (len(rows) * len(columns),)))
    samples: Mask = (np.arange(len(flips) - 1) & 1 == 1).repeat(flips[1:] - flips[:-1])
    return samples.reshape(len(rows), len(columns))
