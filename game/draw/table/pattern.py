"""The test pattern: hexes at true scale, a ruler, numbered corners, a circle and a row of greys."""

from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from game.draw import shapes
from game.draw.camera import Camera, Pixel, Size
from game.draw.palette import ACCENT, GOLD, INK, WHITE, Colour
from game.draw.table.projection import Projection
from game.draw.text import draw_tag, draw_text
from game.grid.hexes import Grid, Hex
from game.words import tr

_BLACK: Colour = (0, 0, 0)
_GRID: Colour = (110, 120, 136)
_GREYS = (0, 12, 24, 40, 64, 96, 160, 255)
_RULERS_MM = (50, 100, 200, 300, 500, 1000)
_RULER_SHARE = 0.6  # of the picture's width, at most


def ruler_mm(projection: Projection) -> int:
    room = _RULER_SHARE * projection.canvas[0] / projection.pixels_per_mm
    return max(length for length in _RULERS_MM if length <= max(room, _RULERS_MM[0]))


def draw_pattern(surface: Surface, projection: Projection, chosen_corner: int | None = None) -> None:
    (width, height), unit = surface.get_size(), max(0.3, min(surface.get_size()) / 1080)
    surface.blit(_hexes((width, height), projection.camera(Grid(1, 1), Hex(0, 0)).spacing), (0, 0))
    pygame.draw.rect(surface, WHITE, surface.get_rect(), max(2, round(5 * unit)))
    middle = width / 2, height / 2
    pygame.draw.aacircle(surface, ACCENT, middle, min(width, height) * 0.46, max(2, round(3 * unit)))
    for place, corner in enumerate(projection.canvas_corners):
        _corner(surface, corner, place, place == chosen_corner, unit)
    _ruler(surface, projection, unit)
    _greys(surface, Rect(width / 2 - 280 * unit, height * 0.66, 560 * unit, 70 * unit))
    tip = width / 2, height * 0.1
    shapes.arrow(surface, WHITE, [(tip[0], tip[1] + 110 * unit), tip], 14 * unit)
    draw_tag(surface, tr("table.pattern_up"), (tip[0], tip[1] + 150 * unit), 40 * unit, WHITE)


@lru_cache(maxsize=1)
def _hexes(size: Size, spacing: float) -> Surface:
    surface = Surface(size, depth=32)
    camera = Camera(Grid(1, 1), size, spacing).centred_on(Hex(0, 0))
    columns, rows = camera.span()
    for row in rows:
        # A zigzag along the top of the row, and the upright edges that hang from it.
        corners = [camera.corners(Hex(column, row)) for column in columns]
        pygame.draw.aalines(surface, _GRID, False, [point for each in corners for point in (each[4], each[5])])
        for each in corners:
            pygame.draw.aaline(surface, _GRID, each[4], each[3])
    return surface


def _corner(surface: Surface, corner: Pixel, place: int, chosen: bool, unit: float) -> None:
    colour, (x, y) = GOLD if chosen else WHITE, corner
    dx, dy = (1 if x == 0 else -1) * unit, (1 if y == 0 else -1) * unit
    for a, b in pairwise([(x + 130 * dx, y), corner, (x, y + 130 * dy)]):
        shapes.line(surface, colour, a, b, 28 * unit)
    centre = x + 80 * dx, y + 80 * dy
    shapes.disc(surface, colour, centre, (52 if chosen else 38) * unit)
    draw_text(surface, str(place + 1), centre, 52 * unit, INK, anchor="center", bold=True)


def _ruler(surface: Surface, projection: Projection, unit: float) -> None:
    length, scale = ruler_mm(projection), projection.pixels_per_mm
    left, y = (surface.get_width() - length * scale) / 2, surface.get_height() / 2
    plate = Rect(left, y - 70 * unit, length * scale, 150 * unit).inflate(90 * unit, 0)
    pygame.draw.rect(surface, _BLACK, plate, border_radius=round(12 * unit))
    shapes.line(surface, WHITE, (left, y), (left + length * scale, y), max(2, 3 * unit))
    labelled = 100 if length > 200 else 50
    for mm in range(0, length + 1, 10):
        x, end = left + mm * scale, mm in (0, length)
        tick = 34 if mm % labelled == 0 else 24 if mm % 50 == 0 else 14
        shapes.line(surface, GOLD if end else WHITE, (x, y - tick * unit), (x, y + 20 * unit * end), 2)
        if mm % labelled == 0:
            draw_text(surface, str(mm), (x, y - 36 * unit), 22 * unit, WHITE, anchor="midbottom")
    text = tr("table.pattern_ruler", mm=length)
    draw_text(surface, text, (plate.centerx, y + 44 * unit), 36 * unit, GOLD, anchor="center", bold=True)


def _greys(surface: Surface, rect: Rect) -> None:
    for place, grey in enumerate(_GREYS):
        left, right = (rect.left + rect.width * step // len(_GREYS) for step in (place, place + 1))
        surface.fill((grey, grey, grey), Rect(left, rect.top, right - left, rect.height))
    pygame.draw.rect(surface, _GRID, rect.inflate(4, 4), 2)
