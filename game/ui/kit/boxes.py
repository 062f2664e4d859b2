"""Boxes with smooth round corners, at the cost of four small blits and a few fills."""

from functools import lru_cache

import pygame
from pygame import Rect

from game.draw.pen import fill_box
from game.ui.kit.theme import Colour

_OVERSAMPLING = 4  # corners are drawn this much larger, then shrunk, to smooth them


def draw_box(
    surface: pygame.Surface, rect: Rect, fill: Colour | None, border: Colour | None, radius: int, line: int
) -> None:
    """A fourth number in `fill` makes the whole box that opaque."""
    if (fill or border) is None or rect.w <= 0 or rect.h <= 0 or not rect.colliderect(surface.get_clip()):
        return
    if fill is not None and len(fill) == 4:
        sheet = pygame.Surface(rect.size, pygame.SRCALPHA)
        draw_box(sheet, sheet.get_rect(), fill[:3], border, radius, line)
        sheet.set_alpha(fill[3])
        surface.blit(sheet, rect)
        return
    x, y, width, height = rect
    r = min(radius, width // 2, height // 2)
    across, down = width - 2 * r, height - 2 * r
    if fill is not None:
        _fill(surface, fill, (x + r, y, across, height), (x, y + r, r, down), (x + width - r, y + r, r, down))
    if border is not None:
        _fill(surface, border, (x + r, y, across, line), (x + r, y + height - line, across, line))
        _fill(surface, border, (x, y + r, line, down), (x + width - line, y + r, line, down))
    if r > 0:
        disc = _disc(r, fill, border, line)
        for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
            surface.blit(disc, (x + right * (width - r), y + low * (height - r)), (right * r, low * r, r, r))


def _fill(surface: pygame.Surface, colour: Colour, *parts: tuple[int, int, int, int]) -> None:
    for part in parts:
        fill_box(surface, colour, Rect(part))


@lru_cache(maxsize=512)
def _disc(radius: int, fill: Colour | None, border: Colour | None, line: int) -> pygame.Surface:
    size = radius * _OVERSAMPLING
    outer = border or fill or (0, 0, 0)
    large = pygame.Surface((2 * size, 2 * size), pygame.SRCALPHA)
    large.fill((*outer[:3], 0))
    pygame.draw.circle(large, outer, (size, size), size)
    if border is not None:
        pygame.draw.circle(large, fill or (*outer[:3], 0), (size, size), size - line * _OVERSAMPLING)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
