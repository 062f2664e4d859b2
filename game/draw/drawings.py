"""The game master's drawings: a pale line in a black casing, which shows on any floor and needs no colour."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from game.draw.camera import Camera, Pixel
from game.draw.palette import Colour
from game.draw.shapes import box_around
from game.model.props import Drawing

CHALK: Colour = (255, 255, 190)

_CASING: Colour = (0, 0, 0)
_WIDTH, _LEAST_WIDTH = 0.13, 3  # in hexes; in pixels
_HEAD, _BARB_DEGREES = 0.6, 28  # an arrow's barbs: their length in hexes, and their angle
_CIRCLE_SIDES = 96
_SPARE = 512  # pixels drawn beyond the surface, so that panning seldom draws anew


def draw_drawings(surface: Surface, camera: Camera, drawings: tuple[Drawing, ...]) -> None:
    if drawings:
        (x, dx), (y, dy) = (divmod(round(start), _SPARE) for start in camera.origin)
        size, origin = (camera.size[0] + _SPARE, camera.size[1] + _SPARE), ((x + 1) * _SPARE, (y + 1) * _SPARE)
        layer, place = _layer(drawings, Camera(camera.grid, size, camera.spacing, origin))
        surface.blit(layer, place.move(dx - _SPARE, dy - _SPARE))


@lru_cache(maxsize=2)  # the table's and the laptop's
def _layer(drawings: tuple[Drawing, ...], camera: Camera) -> tuple[Surface, Rect]:
    layer = Surface(camera.size, pygame.SRCALPHA)
    for drawing in drawings:
        draw_drawing(layer, camera, drawing)
    spots = (spot for drawing in drawings for spot in path_of(drawing, camera))
    inked = box_around(spots, 2 * _width(camera)).clip(layer.get_rect()) or Rect(0, 0, 0, 0)
    return layer.subsurface(inked), inked


def draw_drawing(surface: Surface, camera: Camera, drawing: Drawing, colour: Colour = CHALK) -> None:
    path, width = path_of(drawing, camera), _width(camera)
    _stroke(surface, path, _CASING, width + 2 * max(1, round(width * 0.4)))
    _stroke(surface, path, colour, width)


def _width(camera: Camera) -> int:
    return max(_LEAST_WIDTH, round(camera.spacing * _WIDTH))


def _stroke(surface: Surface, path: Sequence[Pixel], colour: Colour, width: int) -> None:
    near = pygame.FRect(surface.get_rect().inflate(4 * width, 4 * width))
    for a, b in pairwise(path):
        if seen := near.clipline(a, b):
            (ax, ay), (bx, by) = seen
            share = (width - 1) / 2 / (math.dist(*seen) or 1)
            dx, dy = (ay - by) * share, (bx - ax) * share
            corners = [(ax + dx, ay + dy), (bx + dx, by + dy), (bx - dx, by - dy), (ax - dx, ay - dy)]
            pygame.draw.polygon(surface, colour, [(x + 0.5, y + 0.5) for x, y in corners])
            pygame.draw.aalines(surface, colour, True, corners)
            pygame.draw.circle(surface, colour, (bx + 1, by + 1), width // 2)
    for x, y in filter(near.collidepoint, (path[0], path[-1])):
        pygame.draw.aacircle(surface, colour, (x + 0.5, y + 0.5), width / 2)


def path_of(drawing: Drawing, camera: Camera) -> list[Pixel]:
    """The way that a pen would go, in at least one step."""
    points = [camera.pixel(point) for point in drawing.points]
    first, last = Vector2(points[0]), Vector2(points[-1])
    if drawing.figure == "line" or first == last:
        return [points[0], *points]
    if drawing.figure == "circle":
        spots = [first + (last - first).rotate(360 * step / _CIRCLE_SIDES) for step in range(_CIRCLE_SIDES + 1)]
    else:
        barb = (first - last).clamp_magnitude(max(4.0 * _LEAST_WIDTH, camera.spacing * _HEAD))
        spots = [first, last, last + barb.rotate(_BARB_DEGREES), last, last + barb.rotate(-_BARB_DEGREES)]
    return [(spot.x, spot.y) for spot in spots]


def drawings_near(drawings: Iterable[Drawing], camera: Camera, a: Pixel, b: Pixel, reach: float) -> list[Drawing]:
    """Those within about `reach` pixels of the way from `a` to `b`, the topmost last."""
    steps, reach = max(1, math.ceil(math.dist(a, b) / reach)), reach + camera.spacing * _WIDTH / 2
    spots = (Vector2(a).lerp(b, step / steps) for step in range(steps + 1))
    boxes = [pygame.FRect(spot.x - reach, spot.y - reach, 2 * reach, 2 * reach) for spot in spots]
    return [
        drawing
        for drawing in drawings
        if any(box.clipline(*segment) for segment in pairwise(path_of(drawing, camera)) for box in boxes)
    ]
