"""Walls while they are still lines of floats, in true lengths: neighbouring hex centres are 1 apart."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from game.files.importers.bounds import ContentError
from game.model.message import msg

Spot = tuple[float, float]

MOST_IN_A_HEX = 500  # segments, once simplified

# Comparisons allowed for one index, and for each question put to it: crowded walls cannot make the time quadratic.
_FIRST_WORK = 100_000
_WORK_A_CELL = 40


class Line(Struct, frozen=True):
    kind: str
    points: tuple[Spot, ...]
    door: bool = False
    barrier: bool = True  # it stops walkers, so its joints matter
    open: bool = False
    locked: bool = False
    secret: bool = False

    @property
    def length(self) -> float:
        return sum(math.dist(a, b) for a, b in pairwise(self.points))

    def through(self, points: Iterable[Spot]) -> "Line":
        """The same kind of line through other points, less those that repeat the one before."""
        kept: list[Spot] = []
        for point in points:
            if not kept or point != kept[-1]:
                kept.append(point)
        return replace(self, points=tuple(kept))


def drawn(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if len(line.points) > 1]


def between(a: Spot, b: Spot, share: float) -> Spot:
    """Exactly `a` or `b` at the ends, so that joints stay joints."""
    if share <= 0 or share >= 1:
        return a if share <= 0 else b
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def nearest_on(a: Spot, b: Spot, spot: Spot) -> Spot:
    dx, dy = b[0] - a[0], b[1] - a[1]
    square = dx * dx + dy * dy
    return between(a, b, ((spot[0] - a[0]) * dx + (spot[1] - a[1]) * dy) / square) if square else a


def turn(a: Spot, b: Spot, c: Spot) -> float:
    """Twice the signed area of the triangle."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def along_and_across(a: Spot, b: Spot, spot: Spot) -> Spot:
    """Where a spot lies for someone at `a` who faces `b`."""
    length = math.dist(a, b)
    return ((spot[0] - a[0]) * (b[0] - a[0]) + (spot[1] - a[1]) * (b[1] - a[1])) / length, turn(a, b, spot) / length


def meet(a: Spot, b: Spot, c: Spot, d: Spot) -> bool:
    """Whether two segments cross or touch; not if they lie along one line."""
    at_c, at_d = turn(a, b, c), turn(a, b, d)
    return at_c * at_d <= 1e-12 and abs(at_c - at_d) > 1e-12 and turn(c, d, a) * turn(c, d, b) <= 1e-12


def _cells(a: Spot, b: Spot, margin: float) -> set[tuple[int, int]]:
    pieces = max(1, math.ceil(math.dist(a, b)))
    spots = (a, b) if pieces == 1 else [between(a, b, piece / pieces) for piece in range(pieces + 1)]
    return {
        (x, y)
        for p, q in pairwise(spots)
        for x in range(round(min(p[0], q[0]) - margin), round(max(p[0], q[0]) + margin) + 1)
        for y in range(round(min(p[1], q[1]) - margin), round(max(p[1], q[1]) + margin) + 1)
    }


class SegmentFinder:
    """Finds the segments near a place, each as the number of its line and its own number in that line."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._cells: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        self._work_left = _FIRST_WORK
        for number, line in enumerate(lines):
            for place, (a, b) in enumerate(pairwise(line.points)):
                for cell in _cells(a, b, 0):
                    self._cells[cell].append((number, place))
                    if len(self._cells[cell]) > MOST_IN_A_HEX:
                        raise ContentError(msg("import.too_tangled"))

    def near(self, a: Spot, b: Spot, margin: float) -> list[tuple[int, int]]:
        cells = _cells(a, b, margin)
        found = sorted({entry for cell in cells for entry in self._cells.get(cell, ())})
        self.spend(len(found) - _WORK_A_CELL * (len(cells) + 2))
        return found

    def spend(self, comparisons: int) -> None:
        self._work_left -= comparisons
        if self._work_left < 0:
            raise ContentError(msg("import.too_tangled"))
