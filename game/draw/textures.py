"""What covers wide areas: the stars, and the hatching of dim light and darkness."""

from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.draw.cache import cached_surface
from game.draw.camera import Camera, Size
from game.draw.palette import SPACE, Colour, faded
from game.draw.pen import tinted
from game.draw.shapes import glow
from game.model.board import Light
from game.model.dice import scramble

_SKY = 1024  # pixels, after which the stars repeat
_STARS = 900
_STAR_COLOURS: tuple[Colour, ...] = ((255, 255, 255), (176, 204, 255), (255, 224, 190))
_NEBULAE = (((9, 12, 26), ((1, 1, 0.3), (2, -1, 1.9), (1, 3, 4.0))), ((12, 3, 16), ((1, -1, 2.2), (3, 2, 0.7))))

# The colour of each shade, and how much of the floor it hides between its lines and on them.
SHADES: dict[Light, tuple[Colour, float, float]] = {
    Light.DIM: ((12, 16, 44), 0.36, 0.56),
    Light.DARK: ((4, 6, 22), 0.68, 0.86),
}


@cache
def _sky() -> Surface:
    small = _SKY // 4
    turn = np.arange(small) * (2 * np.pi / small)
    colours = np.zeros((small, small, 3)) + SPACE
    for colour, waves in _NEBULAE:
        cloud = sum(np.sin(across * turn[None, :] + down * turn[:, None] + phase) for across, down, phase in waves)
        colours += (np.clip(np.asarray(cloud) / len(waves) * 0.6 + 0.4, 0, 1) ** 2)[:, :, None] * colour
    red, green, blue = np.moveaxis(colours.round().astype(np.uint32), 2, 0)
    nebulae = Surface((small, small), depth=32)
    pygame.surfarray.blit_array(nebulae, (red << 16 | green << 8 | blue).T)
    sky = pygame.transform.scale(nebulae, (_SKY, _SKY))
    for star in range(_STARS):
        bits = scramble(star)
        at = 8 + bits % (_SKY - 16), 8 + (bits >> 16) % (_SKY - 16)
        size, tint = ((bits >> 32) % 100 / 100) ** 6, _STAR_COLOURS[(bits >> 48) % 3]
        # In steps, so that the stars share a few sprites.
        halo, core = 30 * size // 4 * 4, round((70 + (bits >> 52) % 90 + 120 * size) / 16) * 16
        if halo:
            glow(sky, faded(tint, halo), at, 7)
        glow(sky, faded(tint, core), at, 1.6 + 1.6 * size)
    return sky


def paint_stars(surface: Surface, camera: Camera) -> None:
    """The stars move with the map, and keep their size at every zoom."""
    x, y = camera.pixel((0, 0))
    for top in range(int(y) % _SKY - _SKY, camera.size[1], _SKY):
        for left in range(int(x) % _SKY - _SKY, camera.size[0], _SKY):
            surface.blit(_sky(), (left, top))


@cached_surface
def _hatching(light: Light, period: int, size: Size) -> Surface:
    """One set of slanting lines for dim light, two that cross for darkness."""
    xs, ys = np.arange(period)[None, :], np.arange(period)[:, None]

    def lines(phase: NDArray[np.int64]) -> NDArray[np.float64]:
        coverage: NDArray[np.float64] = np.clip(period * 0.1 + 0.6 - np.abs(phase % period - period // 2), 0, 1)
        return coverage

    pattern = lines(xs + ys) if light == Light.DIM else np.maximum(lines(xs + ys), lines(xs - ys))
    colour, between, on = SHADES[light]
    tiled = np.tile(between + (on - between) * pattern, (size[1] // period + 2, size[0] // period + 2))
    return tinted(colour, tiled)


def shade(camera: Camera, light: Light) -> Surface:
    """What to lay over the floor, of the camera's size."""
    period, (x, y) = max(5, round(camera.spacing / 6)), camera.pixel((0, 0))
    return _hatching(light, period, camera.size).subsurface(Rect((-int(x) % period, -int(y) % period), camera.size))
