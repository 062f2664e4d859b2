"""From a calibration to pixels: the upright canvas that the table is drawn on, and where it lands in the window."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.draw.camera import MAX_SPACING, Camera, Pixel, Size
from game.grid.hexes import Grid, Hex
from game.model.table import WHOLE_PICTURE, Calibration, Corners

Matrix = NDArray[np.float64]

LEAST_SPACING = 8.0  # canvas pixels between centres
# The least that each corner must turn, as twice the area of its triangle in a picture of area 1.
_LEAST_TURN = 0.01


def _turns(corners: Corners) -> list[float]:
    triples = zip(corners, (*corners[1:], corners[0]), (*corners[2:], *corners[:2]), strict=True)
    return [(b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) for a, b, c in triples]


def corners_are_sound(corners: Corners) -> bool:
    """Whether the corners are inside the picture, clockwise, and neither crossed, dented nor squeezed flat."""
    return all(0 <= share <= 1 for corner in corners for share in corner) and min(_turns(corners)) >= _LEAST_TURN


def homography(sources: list[Pixel], targets: list[Pixel]) -> Matrix:
    """The perspective map that takes four points to four others."""
    rows = []
    for (x, y), (u, v) in zip(sources, targets, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y, -u), (0, 0, 0, x, y, 1, -v * x, -v * y, -v)]
    # The ninth equation sets the divisor to 1 at the first point, so it is positive on the near side of the horizon.
    rows.append((0, 0, 0, 0, 0, 0, *sources[0], 1))
    return np.linalg.solve(np.array(rows, np.float64), np.eye(9)[8]).reshape(3, 3).astype(np.float64)


def mapped(matrix: Matrix, pixel: Pixel) -> Pixel:
    x, y, divisor = matrix @ (*pixel, 1.0)
    return (float(x / divisor), float(y / divisor)) if divisor > 1e-9 else (-1.0, -1.0)


class Projection:
    """How the canvas lands on the table. A window smaller than its display shows a piece of it, at the same scale."""

    def __init__(self, calibration: Calibration, window: Size, display: Size | None = None) -> None:
        self.calibration = calibration
        self.window = window
        self.display = display or window
        shares = calibration.corners if corners_are_sound(calibration.corners) else WHOLE_PICTURE
        self.corners = [(x * window[0], y * window[1]) for x, y in shares]
        self.width_mm = calibration.width_mm * window[0] / self.display[0]
        whole_height = calibration.height_mm or calibration.width_mm * self.display[1] / self.display[0]
        self.height_mm = whole_height * window[1] / self.display[1]
        # The canvas gets as many pixels as the projector spends on the rectangle.
        pixels = sum(_turns(shares)) / 4 * window[0] * window[1]
        self.pixels_per_mm = math.sqrt(pixels / (self.width_mm * self.height_mm))
        across, down = (max(1, round(side * self.pixels_per_mm)) for side in (self.width_mm, self.height_mm))
        self.canvas: Size = (down, across) if calibration.quarter_turns % 2 else (across, down)
        self.resampled = shares != WHOLE_PICTURE or (across, down) != window
        self.direct = not (self.resampled or calibration.quarter_turns or calibration.mirrored)

    @property
    def spacing(self) -> float:
        """Canvas pixels between neighbouring centres, which is also a hex's width from flat side to flat side."""
        return self.calibration.hex_mm * self.pixels_per_mm

    @property
    def drawable(self) -> bool:
        return LEAST_SPACING <= self.spacing <= MAX_SPACING

    def camera(self, grid: Grid, middle: Hex) -> Camera:
        spacing, deck = min(max(self.spacing, LEAST_SPACING), MAX_SPACING), grid.deck_of(middle) if grid.decks else None
        return Camera(grid, self.canvas, spacing, deck=deck).centred_on(middle)

    @cached_property
    def canvas_corners(self) -> list[Pixel]:
        """The canvas's corner that lands on each of `corners`."""
        width, height = self.canvas
        upright: list[Pixel] = [(0, 0), (width, 0), (width, height), (0, height)]
        if self.calibration.mirrored:
            upright = [(width - x, y) for x, y in upright]
        return [upright[(place - self.calibration.quarter_turns) % 4] for place in range(4)]

    @cached_property
    def to_canvas(self) -> Matrix:
        return homography(self.corners, self.canvas_corners)

    @cached_property
    def to_window(self) -> Matrix:
        return homography(self.canvas_corners, self.corners)

    def canvas_pixel(self, pixel: Pixel) -> Pixel | None:
        """What the window shows at this pixel; None in the black round the rectangle."""
        x, y = mapped(self.to_canvas, pixel)
        return (x, y) if 0 <= x < self.canvas[0] and 0 <= y < self.canvas[1] else None
