"""What lies behind the menus: deep space, and a lattice of hexes that fades into it."""

import math
from functools import lru_cache

import numpy as np
import pygame

from game.draw import shapes
from game.draw.palette import ACCENT, SPACE, WHITE, faded, mix
from game.draw.pen import polar

# Where each cloud lies, how far it spreads (as shares of the window), and the light that it adds.
_CLOUDS = (((0.05, 0.0), 0.5, (10, 38, 58)), ((1.0, 1.0), 0.55, (34, 15, 44)), ((0.6, 0.3), 0.5, (3, 9, 18)))
_STARS = 260
_CLEAR = (0.25, 0.09)  # words lie on the left and along the top, where a bright star would pass for a full stop


@lru_cache(maxsize=1)
def backdrop(size: tuple[int, int], scale: float) -> pygame.Surface:
    surface = pygame.transform.smoothscale(_clouds(), size)
    _lattice(surface, 46 * scale)
    for x, y, brightness in np.random.default_rng(3).random((_STARS, 3)).tolist():
        if x < _CLEAR[0] or y < _CLEAR[1]:
            brightness *= 0.3
        colour = faded(mix(WHITE, ACCENT, x * 7 % 0.6), 30 + 170 * brightness**3)
        shapes.disc(surface, colour, (x * size[0], y * size[1]), (0.6 + 0.7 * brightness**4) * scale)
    return surface


def _clouds() -> pygame.Surface:
    x, y = np.meshgrid(np.linspace(0, 1, 320), np.linspace(0, 1, 180), indexing="ij")
    light = np.zeros((*x.shape, 3)) + SPACE
    for (centre_x, centre_y), spread, colour in _CLOUDS:
        light += np.exp(-((x - centre_x) ** 2 + 0.6 * (y - centre_y) ** 2) / spread**2)[..., None] * colour
    surface = pygame.Surface(x.shape, depth=32)
    pygame.surfarray.blit_array(surface, light.round().astype(np.uint8))
    return surface


def _lattice(surface: pygame.Surface, radius: float) -> None:
    width, height = surface.size
    across = radius * math.sqrt(3)
    for row in range(int(height / (1.5 * radius)) + 2):
        for column in range(int(width / across) + 2):
            x, y = (column + row % 2 / 2) * across, row * 1.5 * radius
            strength = 0.1 * (1 - math.hypot(1 - x / width, 0.8 * (1 - y / height)) / 0.85)
            if strength > 0.01:
                under = surface.get_at((min(int(x), width - 1), min(int(y), height - 1)))
                corners = [(x + dx, y + dy) for dx, dy in (polar(radius, -90 + 60 * turn) for turn in range(4))]
                pygame.draw.aalines(surface, mix((under.r, under.g, under.b), ACCENT, strength), False, corners)
