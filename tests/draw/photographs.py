"""Hex paper, as a scanner or a phone would take it."""

import io
import math

import numpy as np
from PIL import Image, ImageDraw

from game.draw.table.projection import homography, mapped

SIZE = (900, 700)
SLANTED = [(150, 90), (760, 60), (850, 640), (50, 600)]
CROOKED = [(40, 30), (860, 51), (844, 670), (24, 649)]


def photograph(grid, cells, corners, frame):
    """The picture, with a red dot in each hex, and where the four corner hexes are on it."""
    spots = {cell: np.multiply(grid.centre(cell), grid.stretch) for cell in cells}
    (left, top), (right, bottom) = np.min([*spots.values()], axis=0) - 1, np.max([*spots.values()], axis=0) + 1
    matrix = homography([(left, top), (right, top), (right, bottom), (left, bottom)], frame)
    shade = np.linspace(235, 170, SIZE[0]) + np.random.default_rng(1).normal(0, 6, SIZE[::-1])
    image = Image.fromarray(shade.clip(0, 255).astype(np.uint8)).convert("RGB")
    pen = ImageDraw.Draw(image)
    for cell in cells:
        pen.polygon([mapped(matrix, np.multiply(point, grid.stretch)) for point in grid.corners(cell)], outline="grey")
    pen.rectangle((260, 200, 610, 450), outline="black", width=4)
    for spot in spots.values():
        x, y = mapped(matrix, spot)
        pen.circle((round(x - 0.5), round(y - 0.5)), 2, "red")
    return image, [mapped(matrix, spots[cell]) for cell in corners]


def worst_miss(board, cells):
    """From a hex's centre to the red dot that lies under it, in hexes."""
    backdrop, grid = board.backdrop, board.grid
    pixels = np.asarray(Image.open(io.BytesIO(backdrop.picture.data)).convert("RGB"), int)
    shares = (np.argwhere(pixels[..., 0] - pixels[..., 1] > 120)[:, ::-1] + 0.5) / pixels.shape[1::-1]
    dots = (backdrop.top_left + shares * np.subtract(backdrop.bottom_right, backdrop.top_left)) * grid.stretch
    gaps = (dots - np.multiply(grid.centre(cell), grid.stretch) for cell in cells)
    return max(math.hypot(*gap[np.hypot(*gap.T) < 0.5].mean(axis=0)) for gap in gaps)
