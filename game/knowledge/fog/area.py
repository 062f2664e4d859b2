"""Parts of the floor of any shape, as runs of samples on a lattice much finer than the hexes.

An area is a rising list of sample numbers: the first of a run, the one after its last, and so on.
An edge is off by less than half a wall's thickness, so the wall that casts it hides the error.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.grid.arrays import Floats, Ints, Mask, centres, neighbour_table
from game.grid.hexes import CORNERS, Grid, Hex

Area = Ints

NOWHERE: Area = np.empty(0, np.int64)

_STEPS = {"pointy": (10, 15), "flat": (15, 10)}  # between samples, in x and y: 20 of them to a column or a row
# Room for the walls that run round the map. The odd fractions keep samples off the lines that people draw.
_MARGIN = (120.37, 120.61)
_RIM = 2  # hexes that cover the margin: an even number, so that the same rows stay shifted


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


def lattice_of(grid: Grid) -> Lattice:
    left, top, right, bottom = grid.bounds()
    (step_x, step_y), (margin_x, margin_y) = _STEPS[grid.orientation], _MARGIN
    columns, rows = int(right - left + 2 * margin_x) // step_x + 1, int(bottom - top + 2 * margin_y) // step_y + 1
    return Lattice(left - margin_x, top - margin_y, step_x, step_y, columns, rows)


def polygon_area(grid: Grid, corners: Floats) -> Area:
    return _enclosed(lattice_of(grid), corners, np.roll(corners, -1, axis=0))


def hexes_area(grid: Grid, hexes: Mask) -> Area:
    edges = outline(grid, hexes)[0]
    return _enclosed(lattice_of(grid), edges[:, :2], edges[:, 2:])


def hexes_area_to_the_margin(grid: Grid, hexes: Mask) -> Area:
    """`hexes_area`, and the margin beyond those on the map's edge, where a hull may run."""
    wider = Grid(grid.columns + 2 * _RIM, grid.rows + 2 * _RIM, grid.orientation)
    rows = hexes.reshape(grid.rows, grid.columns)
    if grid.decks:
        rows = rows[[grid.clamped(Hex(0, row)).row for row in range(grid.rows)]]
    edges = outline(wider, np.pad(rows, _RIM, "edge").ravel())[0]
    shift = wider.centre(Hex(_RIM, _RIM))
    return _enclosed(lattice_of(grid), edges[:, :2] - shift, edges[:, 2:] - shift)


def outline(grid: Grid, hexes: Mask) -> tuple[Floats, Ints]:
    """The edges between these hexes and others, as rows of (x, y, x, y), each with its hex."""
    inside = np.flatnonzero(hexes)
    around = neighbour_table(grid)[inside]
    place, side = np.nonzero(~hexes[around] | (around == inside[:, None]))
    corners, row = _hex_corners(grid, inside[place]), np.arange(len(place))
    return np.hstack((corners[row, side], corners[row, (side + 1) % 6])), inside[place]


def _hex_corners(grid: Grid, indexes: Ints) -> Floats:
    """For each hex, its six corners."""
    middles = np.stack([axis[indexes] for axis in centres(grid)], axis=1)
    corners: Floats = np.array(CORNERS[grid.orientation], np.float64) + middles[:, None, :]
    return corners


def spread(firsts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """For ranges given by first number and count: every number in them, and the place of its range."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return np.arange(len(owners)) + (firsts - np.cumsum(counts) + counts)[owners], owners


def _enclosed(lattice: Lattice, starts: Floats, ends: Floats) -> Area:
    """What closed outlines hold, by the even-odd rule."""
    origin, step = (lattice.left, lattice.top), (lattice.step_x, lattice.step_y)
    # Always from the top down, so that an edge shared by two outlines gives the same numbers twice and cancels.
    falls = (starts[:, 1] < ends[:, 1])[:, None]
    upper, lower = (np.where(falls, starts, ends) - origin) / step, (np.where(falls, ends, starts) - origin) / step
    first, last = (np.ceil(end[:, 1]).clip(0, lattice.rows).astype(np.int64) for end in (upper, lower))
    rows, edge = spread(first, last - first)
    upper, lower = upper[edge], lower[edge]
    x = upper[:, 0] + (rows - upper[:, 1]) * (lower[:, 0] - upper[:, 0]) / (lower[:, 1] - upper[:, 1])
    crossings = rows * lattice.stride + np.ceil(x).clip(0, lattice.columns).astype(np.int64)
    numbers, counts = np.unique(crossings, return_counts=True)
    area: Area = numbers[counts % 2 == 1]
    return area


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
    row, column = np.divmod(area, lattice.stride)
    outward = np.resize((-1, 1), len(area)) * (by // lattice.step_x)
    across = row * lattice.stride + (column + outward).clip(0, lattice.columns)
    down = by // lattice.step_y * lattice.stride
    return union((across, area - down, area + down))


def without(area: Area, hole: Area) -> Area:
    marks = np.sort(np.concatenate((area, hole)), kind="stable")
    left: Area = marks[np.diff(_within(area, marks) & ~_within(hole, marks), prepend=False)]
    return left


def overlap(one: Area, other: Area) -> Area:
    marks = np.sort(np.concatenate((one, other)), kind="stable")
    both: Area = marks[np.diff(_within(one, marks) & _within(other, marks), prepend=False)]
    return both


def _within(area: Area, samples: Ints) -> Mask:
    inside: Mask = np.searchsorted(area, samples, "right") & 1 == 1
    return inside


def holds(grid: Grid, area: Area, points: Floats) -> Mask:
    lattice = lattice_of(grid)
    column = np.rint((points[:, 0] - lattice.left) / lattice.step_x).clip(-1, lattice.columns).astype(np.int64)
    row = np.rint((points[:, 1] - lattice.top) / lattice.step_y).astype(np.int64)
    return _within(area, row * lattice.stride + column)


def hexes_near(grid: Grid, area: Area, reach: float) -> Mask:
    """The hexes whose centre is within `reach` hexes of the area, both across and down."""
    lattice, (xs, ys) = lattice_of(grid), centres(grid)
    # Every centre is a crossing of this mesh.
    pitch_x, pitch_y = (100, 300) if grid.orientation == "pointy" else (300, 100)
    width, height = int(xs.max()) // pitch_x + 2, int(ys.max()) // pitch_y + 1
    reach_x, reach_y = (reach / stretch for stretch in grid.stretch)
    row, column = np.divmod(area, lattice.stride)
    x, y = lattice.left + column * lattice.step_x, lattice.top + row[::2] * lattice.step_y

    def first_from(places: Floats, pitch: int, most: int) -> Ints:
        return np.asarray(np.ceil(places / pitch).clip(0, most), np.int64)

    top, bottom = (first_from(y + shift, pitch_y, height) for shift in (-reach_y, reach_y))
    left, right = first_from(x[::2] - reach_x, pitch_x, width - 1), first_from(x[1::2] + reach_x, pitch_x, width - 1)
    rows, run = spread(top, bottom - top)
    opened, closed = (np.bincount(rows * width + end[run], minlength=height * width) for end in (left, right))
    near: Mask = (opened - closed).cumsum()[ys // pitch_y * width + xs // pitch_x] > 0
    return near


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
    flips = row * len(columns) + column.clip(0, len(columns))
    lengths = np.diff(flips, prepend=0, append=len(rows) * len(columns))
    samples: Mask = np.repeat(np.arange(len(lengths)) & 1 == 1, lengths)
    return samples.reshape(len(rows), len(columns))
