"""Warps the canvas into the window through an index worked out once."""

import numpy as np
import pygame
from numpy.typing import NDArray

from game.draw.table.projection import Projection, mapped

Pixels = NDArray[np.uint32]

# Smoothing costs several times the plain look-up, so a larger change is shown rough first.
_SMOOTH_AT_ONCE = 500_000
# Small enough for the temporary arrays to stay in the processor's cache.
_BAND_PIXELS = 32_768
_EVEN_BYTES, _ODD_BYTES = np.uint32(0x00FF00FF), np.uint32(0xFF00FF00)


def opaque_surface(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, 0, 32)


def _pixels(surface: pygame.Surface) -> Pixels:
    """The surface's pixels, row by row. It is locked for as long as the array lives."""
    pixels: Pixels = pygame.surfarray.pixels2d(surface).T
    return pixels


def _blend(a: Pixels, b: Pixels, weight: Pixels) -> Pixels:
    """`weight` 256ths of b, two channels at a time."""
    rest = 256 - weight
    even = ((a & _EVEN_BYTES) * rest + (b & _EVEN_BYTES) * weight) >> 8
    odd = (a >> 8 & _EVEN_BYTES) * rest + (b >> 8 & _EVEN_BYTES) * weight
    blended: Pixels = (even & _EVEN_BYTES) | (odd & _ODD_BYTES)
    return blended


class Keystone:
    """Corrects a slanted projector's picture. Draw on `canvas`, call `warp`, and show `picture`."""

    def __init__(self, projection: Projection) -> None:
        self._projection = projection
        width, height = projection.canvas
        # A black border, for every pixel of the window that lies outside the rectangle to look up.
        self._bordered = opaque_surface((width + 3, height + 3))
        self._stride = width + 3
        self.canvas = self._bordered.subsurface((1, 1, width, height))
        self.picture = opaque_surface(projection.window)
        self._before: Pixels = np.zeros((height + 3, width + 3), np.uint32)
        self._rough: pygame.Rect | None = None
        shape = projection.window[::-1]
        self._nearest = np.empty(shape, np.intp)
        self._right, self._down = np.empty(shape, np.uint8), np.empty(shape, np.uint8)
        for rows in self._bands(self.picture.get_rect()):
            self._index(rows)

    @staticmethod
    def _bands(rect: pygame.Rect) -> list[slice]:
        rows = max(1, _BAND_PIXELS // rect.width)
        return [slice(top, min(top + rows, rect.bottom)) for top in range(rect.top, rect.bottom, rows)]

    def _index(self, rows: slice) -> None:
        xs, ys = np.arange(self._projection.window[0]) + 0.5, np.arange(rows.start, rows.stop)[:, None] + 0.5
        x, y, divisor = (line[0] * xs + (line[1] * ys + line[2]) for line in self._projection.to_canvas)
        # In 256ths of a pixel, from the centre of the border's first one.
        scale = 256 / np.maximum(divisor, 1e-12)
        width, height = self._projection.canvas
        x = (x * scale + 128.5).clip(0, 256 * (width + 1)).astype(np.int32)
        y = (y * scale + 128.5).clip(0, 256 * (height + 1)).astype(np.int32)
        self._nearest[rows] = ((y + 128) >> 8) * self._stride + ((x + 128) >> 8)
        self._right[rows], self._down[rows] = x & 255, y & 255

    @property
    def rough(self) -> bool:
        """Whether `smooth` has anything left to do."""
        return self._rough is not None

    def look_up(self) -> None:
        """The whole picture from the nearest pixels: what a moving frame gets."""
        # Every index is in range, and of the modes "wrap" checks that fastest.
        np.take(_pixels(self._bordered).ravel(), self._nearest, out=_pixels(self.picture), mode="wrap")

    def warp(self) -> None:
        """Warp the part of the canvas that changed.

        The rest is left alone, so that a moving pointer makes no shimmer.
        """
        if not self._projection.resampled:
            self.look_up()
            return
        changed = self.picture.get_rect() if self.rough else self._changed()
        if self.rough or changed.width * changed.height > _SMOOTH_AT_ONCE:
            self.look_up()
            self._rough = self.picture.get_rect()
        elif changed:
            self._interpolate(changed)
            self._before[:] = _pixels(self._bordered)

    def smooth(self, most_pixels: int | None = None) -> None:
        """Smooth what `warp` left rough: all of it, or only its next rows."""
        if self._rough is None:
            return
        part = self._rough.copy()
        if most_pixels is not None:
            part.height = min(part.height, max(1, most_pixels // part.width))
        self._interpolate(part)
        self._rough = self._rough.move(0, part.height).clip(self._rough) or None
        if self._rough is None:
            self._before[:] = _pixels(self._bordered)

    def _changed(self) -> pygame.Rect:
        differs = _pixels(self._bordered) != self._before
        rows, columns = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
        if not len(rows):
            return pygame.Rect(0, 0, 0, 0)
        box = [(x, y) for x in (columns[0] - 2, columns[-1] + 1) for y in (rows[0] - 2, rows[-1] + 1)]
        xs, ys = zip(*(mapped(self._projection.to_window, corner) for corner in box), strict=True)
        rect = pygame.Rect(int(min(xs)), int(min(ys)), int(max(xs) - min(xs)), int(max(ys) - min(ys)))
        return rect.inflate(6, 6).clip(self.picture.get_rect())

    def _interpolate(self, rect: pygame.Rect) -> None:
        source, target, stride = _pixels(self._bordered).ravel(), _pixels(self.picture), self._stride
        for rows in self._bands(rect):
            part = rows, slice(rect.left, rect.right)
            right, down = self._right[part].astype(np.uint32), self._down[part].astype(np.uint32)
            first = self._nearest[part] - (right >> 7) - (down >> 7) * stride
            a, b, c, d = (source[offset:].take(first, mode="clip") for offset in (0, 1, stride, stride + 1))
            target[part] = _blend(_blend(a, b, right), _blend(c, d, right), down)
