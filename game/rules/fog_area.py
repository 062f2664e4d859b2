"""Parts of the floor of any shape, as runs of samples on a lattice much finer than the hexes.

An area is a rising list of sample numbers: the first of a run, the one after its last, and so on.
An edge is off by less than half a wall's thickness, so the wall that casts it hides the error.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from game.grid.arrays import Floats, Ints, Mask, centres
from game.grid.hexes import CORNERS, Grid

Area = Ints

NOWHERE: Area = np.empty(0, np.int64)

_STEPS = {"pointy": (10, 15), "flat": (15, 10)}
# Room for the walls that run round the map. The odd fractions keep samples off the lines that people draw.
_MARGIN = (120.37, 120.61)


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
    corners = hex_corners(grid, np.flatnonzero(hexes))
    return _enclosed(lattice_of(grid), corners.reshape(-1, 2), np.roll(corners, -1, axis=1).reshape(-1, 2))


def hex_corners(grid: Grid, indexes: Ints) -> Floats:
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
    whole = NOWHERE
    for area in areas:
        whole = _painted(whole, area, inside=True) if len(whole) else area
    return whole


def without(area: Area, hole: Area) -> Area:
    return _painted(area, hole, inside=False)


def _painted(area: Area, brush: Area, inside: bool) -> Area:
    """Only the runs among those of `brush` are looked at, as the rest of a large map is most of it."""
    if not len(brush):
        return area
    first = int(np.searchsorted(area, brush[0])) & ~1
    last = (int(np.searchsorted(area, brush[-1], "right")) + 1) & ~1
    near = area[first:last]
    marks = np.sort(np.concatenate((near, brush)), kind="stable")
    state = np.where(_within(brush, marks), inside, _within(near, marks))
    return np.concatenate((area[:first], marks[np.diff(state, prepend=False)], area[last:]))


def _within(area: Area, samples: Ints) -> Mask:
    inside: Mask = np.searchsorted(area, samples, "right") & 1 == 1
    return inside


def holds(grid: Grid, area: Area, points: Floats) -> Mask:
    lattice = lattice_of(grid)
    column = np.rint((points[:, 0] - lattice.left) / lattice.step_x).clip(-1, lattice.columns).astype(np.int64)
    row = np.rint((points[:, 1] - lattice.top) / lattice.step_y).astype(np.int64)
    return _within(area, row * lattice.stride + column)


def touches(lattice: Lattice, area: Area, columns: range, rows: range) -> bool:
    """Whether the area has a sample between the ends of these columns and rows."""
    left, right = (min(max(column, 0), lattice.columns) for column in (columns.start, columns.stop))
    starts = np.arange(rows.start, rows.stop) * lattice.stride
    first, last = area.searchsorted(starts + left, "right"), area.searchsorted(starts + right)
    return left < right and bool(((first < last) | (first & 1 == 1)).any())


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
