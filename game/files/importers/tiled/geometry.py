"""Where Tiled puts its hexes, and how they map onto ours."""

from collections.abc import Iterable, Sequence

import numpy as np
from msgspec import Struct

from game.files.importers.bounds import checked_grid
from game.files.importers.foreign import Node
from game.files.importers.walls.lines import Spot
from game.grid.hexes import Grid, Hex, Orientation, Point
from game.model.limits import Bounds

PIXELS = Bounds(1, 100_000)


class Stagger(Struct, frozen=True):
    """Tiled's layout, in pixels. Its hexes need not be regular, so each axis has a scale of its own."""

    orientation: Orientation
    odd: bool  # whether the odd rows or columns are the shifted ones, as ours are
    cell: tuple[int, int]  # the box round one hex
    pitch: tuple[int, int]  # from one column, and one row, to the next

    @classmethod
    def of(cls, root: Node) -> "Stagger":
        width, height = (root.whole(key, Bounds(2, PIXELS.most)) for key in ("tilewidth", "tileheight"))
        flat = "staggeraxis" in root and root["staggeraxis"].word(("x", "y")) == "x"
        odd = "staggerindex" not in root or root["staggerindex"].word(("odd", "even")) == "odd"
        side = root.whole("hexsidelength", Bounds(0, width if flat else height), 0)
        if flat:
            slope = (width - side) // 2
            return cls("flat", odd, (2 * slope + side, height // 2 * 2), (slope + side, height // 2 * 2))
        slope = (height - side) // 2
        return cls("pointy", odd, (width // 2 * 2, 2 * slope + side), (width // 2 * 2, slope + side))

    def top_left(self, columns: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        x, y = columns * self.pitch[0], rows * self.pitch[1]
        if self.orientation == "flat":
            return x, y + ((columns & 1) == self.odd) * (self.pitch[1] // 2)
        return x + ((rows & 1) == self.odd) * (self.pitch[0] // 2), y


class Fit:
    """Our grid over a block of Tiled's cells."""

    def __init__(self, stagger: Stagger, first: tuple[int, int], last: tuple[int, int]) -> None:
        self.stagger = stagger
        flat = stagger.orientation == "flat"
        # Our first row or column is never a shifted one. Where Tiled's is, one more goes before it.
        self.padded = (first[0 if flat else 1] & 1) == stagger.odd
        self.first = first[0] - (self.padded and flat), first[1] - (self.padded and not flat)
        self._size = last[0] - self.first[0] + 1, last[1] - self.first[1] + 1
        x, y = stagger.top_left(np.array(self.first[0]), np.array(self.first[1]))
        self._a1 = int(x) + stagger.cell[0] / 2, int(y) + stagger.cell[1] / 2
        across, down = (300, 200) if flat else (200, 300)
        self._scale = across / stagger.pitch[0], down / stagger.pitch[1]
        self.grid: Grid = checked_grid(*self._size, stagger.orientation)

    @classmethod
    def around(cls, stagger: Stagger, cells: Sequence[tuple[int, int]], pixels: Iterable[Spot]) -> "Fit":
        """The smallest that holds these cells of Tiled's, and these pixels."""
        probe = cls(stagger, (0, 0), (0, 0))
        held = [(cell.column + probe.first[0], cell.row + probe.first[1]) for cell in map(probe.hex_at, pixels)]
        columns, rows = zip(*cells, *held, strict=True)
        return cls(stagger, (min(columns), min(rows)), (max(columns), max(rows)))

    def point(self, pixel: Spot) -> Point:
        return round((pixel[0] - self._a1[0]) * self._scale[0]), round((pixel[1] - self._a1[1]) * self._scale[1])

    def pixel(self, point: Point) -> Spot:
        return point[0] / self._scale[0] + self._a1[0], point[1] / self._scale[1] + self._a1[1]

    def hex_at(self, pixel: Spot) -> Hex:
        """It may be off the map."""
        return self.grid.holding(*self.point(pixel))[0]

    def indexes(self, columns: np.ndarray, rows: np.ndarray, offset: Spot) -> np.ndarray:
        """By `Grid.index`, the hexes under these cells of a layer that may be offset; less those off the map."""
        grid = self.grid
        columns, rows = columns - self.first[0], rows - self.first[1]
        # An offset moves all shifted hexes alike, and all the others alike.
        moves = []
        for cell in (Hex(0, 0), Hex(1, 1)):
            x, y = self.pixel(grid.centre(cell))
            moves.append(np.subtract(self.hex_at((x + offset[0], y + offset[1])), cell))
        move = np.array(moves)[(rows if grid.orientation == "pointy" else columns) & 1]
        columns, rows = columns + move[:, 0], rows + move[:, 1]
        on_map = (columns >= 0) & (columns < grid.columns) & (rows >= 0) & (rows < grid.rows)
        return np.extract(on_map, rows * grid.columns + columns)

    def padding(self) -> set[Hex]:
        if not self.padded:
            return set()
        if self.grid.orientation == "flat":
            return {Hex(0, row) for row in range(self.grid.rows)}
        return {Hex(column, 0) for column in range(self.grid.columns)}
