"""Counting the hexes between four corner ones on a picture, so that nobody has to.

A hex grid is three sets of waves, 60° apart. Between centres each makes a whole number of turns, which is the count.
"""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

from game.draw.camera import Pixel
from game.draw.straightening import ROW, STAGGERS, UNIT_SQUARE, Block, proportions, warped
from game.draw.table.projection import homography
from game.grid.hexes import Orientation

_SIDE = 384  # samples each way
_STEPS = np.arange(3, 128)  # from the first hex to the last
_STANDS_OUT = 3  # times the median of waves as long
_FAINT = 8  # levels of grey
_MOST_SQUASH = 1.5
_IN_STEP = 0.6  # the least cosine of the waves' phase; below it the points are not centres
# The three waves and their first two overtones, as sums of the first wave and the second. A dot in each hex can cancel
# the waves themselves.
_WAVES = np.array([[(1, 0), (0, 1), (-1, 1)], [(1, 1), (-1, 2), (-2, 1)], [(2, 0), (0, 2), (-2, 2)]])

Greys = NDArray[np.float32]


def counted_block(image: Image.Image, corners: list[Pixel], orientations: tuple[Orientation, ...]) -> Block | None:
    """None if the picture shows no hexes, or the corners are not their centres."""
    greys = _strokes(image, corners)
    ratio = proportions(image.size, corners)
    guesses = [
        (*_strongest(*((greys, ratio) if way == "pointy" else (greys.T, 1 / ratio))), way) for way in orientations
    ]
    strength, length, lines, way = max(guesses)
    if not strength:
        return None
    waves = {block: _waves(greys, block) for block in _blocks_near(length, lines, way)}
    best = max(waves, key=lambda block: np.abs(waves[block]).sum())
    return best if np.abs(waves[best].real.sum(axis=1)).sum() > _IN_STEP * np.abs(waves[best]).sum() else None


def _strokes(image: Image.Image, corners: list[Pixel]) -> Greys:
    """Where there are lines between the corners, made a square. A faint printed one counts as much as a felt pen's."""
    side = 3 * _SIDE
    square = warped(image.convert("L"), corners, [(x * side, y * side) for x, y in UNIT_SQUARE], (side, side))
    contrast = np.asarray(ImageChops.difference(square, square.filter(ImageFilter.BoxBlur(3))))
    greys = np.array(Image.fromarray(contrast.clip(0, _FAINT)).convert("F").reduce(3))
    greys -= greys.mean()
    return greys


def _strongest(greys: Greys, ratio: float) -> tuple[float, int, int]:
    """For pointy hexes: the strength of the best count, its hexes in a line and its lines, to within one."""
    spectrum = np.abs(np.fft.fft2(greys * np.outer(np.hanning(_SIDE), np.hanning(_SIDE))))
    turns = np.fft.fftfreq(_SIDE, 1 / _SIDE)
    rings = (np.hypot(*np.meshgrid(turns, turns)) // 4).astype(int)
    usual = np.array([np.median(spectrum[rings == ring]) for ring in range(rings.max() + 1)])
    spectrum = (spectrum / (usual[rings] + 1) - _STANDS_OUT).clip(0)
    for axis in (0, 1):  # A short last line spreads each wave a little.
        spectrum = np.max([np.roll(spectrum, by, axis) for by in (-1, 0, 1)], axis=0)
    along, down = np.meshgrid(_STEPS, _STEPS)
    first, second = _WAVES[..., 0, None, None], _WAVES[..., 1, None, None]
    found = (spectrum[(first * down + second * k) % _SIDE, second * along] for k in (down // 2, (down + 1) // 2))
    tones = np.maximum(*(each.min(axis=1) for each in found))
    # A grid coarser than the true one meets only one of its tones; of the others, the true one is the coarsest.
    strengths = (np.median(tones, axis=0) + tones[0] / 4) / (along * down) ** 0.75
    strengths[np.abs(np.log(along / (down * ROW) / ratio)) > np.log(_MOST_SQUASH)] = 0
    best = strengths.argmax()
    return float(strengths.flat[best]), int(along.flat[best]) + 1, int(down.flat[best]) + 1


def _blocks_near(length: int, lines: int, way: Orientation) -> Iterator[Block]:
    for along, down in product(range(length - 1, length + 2), range(lines - 1, lines + 2)):
        for stagger in range(1 if down % 2 else len(STAGGERS)):
            yield Block(*((along, down) if way == "pointy" else (down, along)), way, stagger)


def _waves(greys: Greys, block: Block) -> NDArray[np.complex128]:
    shares = (np.arange(_SIDE, dtype=np.float32) + 0.5) / _SIDE
    matrix = homography(UNIT_SQUARE, block.corners()).astype(np.float32)
    x, y, divisor = (row[0] * shares + row[1] * shares[:, None] + row[2] for row in matrix)
    along, across = (x, y) if block.orientation == "pointy" else (y, x)
    along, line = along / divisor, across / divisor / ROW
    first, second = (np.cos(turns * math.tau) + 1j * np.sin(turns * math.tau) for turns in (line, along + line / 2))
    firsts = {-2: first * first, -1: first, 0: np.ones_like(first)}
    firsts |= {1: firsts[-1].conj(), 2: firsts[-2].conj()}  # as `vdot` conjugates them
    seconds = [greys, greys * second, greys * second * second]
    return np.array([[np.vdot(firsts[a], seconds[b]) for a, b in waves] for waves in _WAVES])
