"""The last steps before the window: brightness lift, then turns, mirror and keystone."""

from functools import cached_property

import pygame

from game.draw.table.keystone import Keystone, opaque_surface
from game.draw.table.projection import Projection
from game.model.table import MOST_LIFT


def lift(surface: pygame.Surface, amount: int, scratch: pygame.Surface) -> None:
    """Adds up to x·(1 − x) to each tone x: dark ones double, while black stays black and nothing burns out."""
    scratch.fill((255, 255, 255))
    scratch.blit(surface, (0, 0), special_flags=pygame.BLEND_RGB_SUB)
    scratch.blit(surface, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    scratch.fill((255 * amount // MOST_LIFT,) * 3, special_flags=pygame.BLEND_RGB_MULT)
    surface.blit(scratch, (0, 0), special_flags=pygame.BLEND_RGB_ADD)


class Projector:
    """Draw the whole of `canvas`, call `project`, and show `picture`. With nothing to warp, both are `window`."""

    def __init__(self, projection: Projection, window: pygame.Surface | None = None) -> None:
        self.projection, self.window = projection, window
        self.keystone = None if projection.direct else Keystone(projection)
        self.canvas = self.keystone.canvas if self.keystone else window or opaque_surface(projection.canvas)
        self.picture = self.keystone.picture if self.keystone else self.canvas

    @cached_property
    def _scratch(self) -> pygame.Surface:
        return opaque_surface(self.canvas.get_size())

    def project(self) -> None:
        if amount := self.projection.calibration.lift:
            lift(self.canvas, amount, self._scratch)
        if self.keystone:
            self.keystone.warp()

    @property
    def rough(self) -> bool:
        return self.keystone is not None and self.keystone.rough

    def smooth(self, most_pixels: int | None = None) -> None:
        if self.keystone:
            self.keystone.smooth(most_pixels)
