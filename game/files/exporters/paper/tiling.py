"""How a deck at true scale is cut into sheets."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from game.files.exporters.floor import Floor
from game.files.exporters.options import PAPERS, ExportOptions
from game.grid.hexes import Grid

Spot = tuple[float, float]
Place = tuple[int, int]  # a sheet's column and row

# What a home printer leaves white, with room for the words and the ruler.
SIDE, TOP, BOTTOM = 10.0, 13.0, 19.0
OVERLAP = 10.0
MOST_SHEETS = 500
_REACH = 0.7  # hexes from a centre to beyond its corners, and a wall that runs through them


class Box(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def top(self) -> float:
        return self.bottom + self.height

    def inset(self, gap: float) -> "Box":
        return Box(self.left + gap, self.bottom + gap, self.width - 2 * gap, self.height - 2 * gap)


def spot_of(grid: Grid, point: tuple[float, float]) -> Spot:
    return point[0] * grid.stretch[0], -point[1] * grid.stretch[1]


def box_of(floor: Floor) -> Box:
    """In hexes."""
    xs, ys = zip(*(spot_of(floor.grid, floor.grid.centre(cell)) for cell in floor.extent), strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-_REACH)


class Tiling:
    """Sheets that would hold nothing but void are left out."""

    def __init__(self, floor: Floor, page: Spot, hex_mm: float) -> None:
        self.page, self.hex_mm = page, hex_mm
        self.window = Box(SIDE, BOTTOM, page[0] - 2 * SIDE, page[1] - TOP - BOTTOM)
        self._steps = across, down = self.window.width - OVERLAP, self.window.height - OVERLAP
        whole = Box(*(length * hex_mm for length in box_of(floor)))
        columns = max(1, math.ceil((whole.width - OVERLAP) / across))
        rows = max(1, math.ceil((whole.height - OVERLAP) / down))
        self._left = whole.left - (columns * across - whole.width) / 2
        self._top = whole.top + (rows * down - whole.height) / 2
        self.whole = Box(self._left, self._top - rows * down, columns * across, rows * down)
        used: set[Place] = set()
        for cell in floor.extent:
            x, y = (length * hex_mm for length in spot_of(floor.grid, floor.grid.centre(cell)))
            used.update(product(self._near(x - self._left, across, columns), self._near(self._top - y, down, rows)))
        self.places = sorted(used, key=lambda place: place[::-1])

    def _near(self, length: float, step: float, count: int) -> range:
        first, last = (min(max(0, int((length + way * _REACH * self.hex_mm) // step)), count - 1) for way in (-1, 1))
        return range(first, last + 1)

    def share(self, place: Place) -> Box:
        """The part of the map between a sheet's cut marks. Its window shows half the overlap more on each side."""
        across, down = self._steps
        return Box(self._left + place[0] * across, self._top - (place[1] + 1) * down, across, down)


def tilings_of(floors: Sequence[Floor], options: ExportOptions) -> Iterator[Tiling]:
    """Each deck's paper lies whichever way takes fewer sheets."""
    width, height = PAPERS[options.paper]
    for floor in floors:
        ways = (Tiling(floor, page, options.hex_mm) for page in ((width, height), (height, width)))
        yield min(ways, key=lambda tiling: len(tiling.places))
