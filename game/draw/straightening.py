"""Straightening a crooked or slanted picture from four points on it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from game.draw.camera import Pixel
from game.draw.pixels import KEPT_PIXELS, encoded
from game.draw.table.projection import homography
from game.grid.hexes import Grid, Hex, Orientation
from game.model.board import Backdrop
from game.model.picture import Picture

ROW = math.sqrt(3) / 2  # from one line of hexes to the next, where neighbouring centres are 1 apart
UNIT_SQUARE: list[Pixel] = [(0, 0), (1, 0), (1, 1), (0, 1)]
# Where a shifted last line starts and ends, in half hexes from the first line's ends.
STAGGERS = ((1, 1), (-1, -1), (1, -1), (-1, 1))

_FOCAL_LENGTH = 0.65  # of a phone's usual lens, in diagonals of the photograph
_MARGIN = 2  # hexes kept round the four corner ones
_BEYOND = "#10141c"  # where the picture does not reach


class Block(NamedTuple):
    """The hexes that four corner hexes span, counted along the top side and the left one."""

    columns: int
    rows: int
    orientation: Orientation
    stagger: int = 0  # its place in STAGGERS

    def swapped(self, a: float, b: float) -> Pixel:
        """Flat hexes are worked out as pointy ones, with x and y swapped."""
        return (a, b) if self.orientation == "pointy" else (b, a)

    @property
    def counts(self) -> tuple[int, int]:
        """Of hexes in its first line, and of lines."""
        return (self.columns, self.rows) if self.orientation == "pointy" else (self.rows, self.columns)

    @property
    def shifts(self) -> tuple[int, int]:
        return (0, 0) if self.counts[1] % 2 else STAGGERS[self.stagger]

    def corners(self) -> list[Pixel]:
        """The four centres in true lengths, clockwise from the top left."""
        length, depth = self.counts[0] - 1, (self.counts[1] - 1) * ROW
        start, end = self.shifts
        spots = [self.swapped(*spot) for spot in ((length, 0), (length + end / 2, depth), (start / 2, depth))]
        return [(0, 0), *(spots if self.orientation == "pointy" else spots[::-1])]

    def centres(self) -> list[Pixel]:
        (length, lines), (start, end) = self.counts, self.shifts if any(self.shifts) else STAGGERS[2]
        halves = (range(0, 2 * length - 1, 2), range(start, 2 * length - 1 + end, 2))
        return [self.swapped(half / 2, line * ROW) for line in range(lines) for half in halves[line % 2]]

    @property
    def first(self) -> Hex:
        """The map's hex for the top left one. A map's first line is never the shifted one."""
        line = int(self.shifts[0] < 0)
        return Hex(0, line) if self.orientation == "pointy" else Hex(line, 0)

    def grid(self) -> Grid:
        (length, lines), padded = self.counts, self.shifts[0] < 0
        columns, rows = self.swapped(length + (self.shifts == (-1, 1)), lines + padded)
        return Grid(int(columns), int(rows), self.orientation)


def clockwise(points: Sequence[Pixel]) -> list[Pixel]:
    """From the top left, in whatever order they were clicked."""
    x, y = np.mean(points, axis=0)
    around = sorted(points, key=lambda point: math.atan2(point[1] - y, point[0] - x))
    first = around.index(min(around, key=sum))
    return around[first:] + around[:first]


def proportions(size: tuple[int, int], corners: list[Pixel]) -> float:
    """The true width over the height of a photographed rectangle."""
    sides = homography(UNIT_SQUARE, [(x - size[0] / 2, y - size[1] / 2) for x, y in corners])[:, :2]
    sides[2] *= _FOCAL_LENGTH * math.hypot(*size)
    width, height = np.linalg.norm(sides, axis=0)
    return float(width / height)


def warped(image: Image.Image, corners: list[Pixel], targets: list[Pixel], size: tuple[int, int]) -> Image.Image:
    matrix = homography(targets, corners)
    terms = (matrix / matrix[2, 2]).ravel()[:8].tolist()
    fill = None if image.mode == "RGBA" else _BEYOND
    return image.transform(size, Image.Transform.PERSPECTIVE, terms, Image.Resampling.BICUBIC, fillcolor=fill)


def straight_sheet(image: Image.Image, corners: list[Pixel]) -> Picture:
    """The rectangle that has these corners."""
    ratio = proportions(image.size, corners)
    scale = _scale(corners, [(x * ratio, y) for x, y in UNIT_SQUARE], ratio)
    width, height = max(1, round(ratio * scale)), max(1, round(scale))
    return encoded(warped(image, corners, [(x * width, y * height) for x, y in UNIT_SQUARE], (width, height)))


def straight_hexes(image: Image.Image, corners: list[Pixel], block: Block, grid: Grid, first: Hex) -> Backdrop:
    """The picture laid so that the centre of the block's top left hex is that of `first`."""
    spots = block.corners()
    extent = np.max(spots, axis=0) + 2 * _MARGIN
    scale = _scale(corners, spots, extent.prod())
    width, height = (round(side * scale) for side in extent)
    targets = [((x + _MARGIN) * scale, (y + _MARGIN) * scale) for x, y in spots]
    picture = encoded(warped(image, corners, targets, (width, height)))
    (x, y), (across, down) = grid.centre(first), grid.stretch
    left, top = x - _MARGIN / across, y - _MARGIN / down
    right, bottom = left + width / scale / across, top + height / scale / down
    return Backdrop(picture, (round(left), round(top)), (round(right), round(bottom)))


def _scale(corners: list[Pixel], spots: list[Pixel], area: float) -> float:
    """Pixels to a unit of the spots: as many as on the sharpest side."""
    sharpest = max(math.dist(corners[k - 1], corners[k]) / math.dist(spots[k - 1], spots[k]) for k in range(4))
    return min(sharpest, math.sqrt(KEPT_PIXELS / area))
