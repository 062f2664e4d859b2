"""The game master's drawings: a pale line in a black casing, which shows on any floor and needs no colour."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from game.draw.camera import Camera, Pixel
from game.draw.palette import Colour
from game.model.props import Drawing

CHALK: Colour = (255, 255, 190)

_CASING: Colour = (0, 0, 0)
_WIDTH, _LEAST_WIDTH = 0.13, 3  # in hexes; in pixels
_HEAD, _BARB_DEGREES = 0.6, 28  # an arrow's barbs: their length in hexes, and their angle
_CIRCLE_SIDES = 96


def draw_drawings(surface: Surface, camera: Camera, drawings: tuple[Drawing, ...]) -> None:
    if drawings:
        surface.blit(*_layer(drawings, camera))


@lru_cache(maxsize=2)  # the table's and the laptop's
def _layer(drawings: tuple[Drawing, ...], camera: Camera) -> tuple[Surface, Rect]:
    layer = Surface(camera.size, pygame.SRCALPHA)
    for drawing in drawings:
        draw_drawing(layer, camera, drawing)
    inked = layer.get_bounding_rect()
    return layer.subsurface(inked), inked


def draw_drawing(surface: Surface, camera: Camera, drawing: Drawing, colour: Colour = CHALK) -> None:
    path, width = path_of(drawing, camera), max(_LEAST_WIDTH, round(camera.spacing * _WIDTH))
    _stroke(surface, path, _CASING, width + 2 * max(1, round(width * 0.4)))
    _stroke(surface, path, colour, width)


def _stroke(surface: Surface, path: Sequence[Pixel], colour: Colour, width: int) -> None:
    near = surface.get_rect().inflate(4 * width, 4 * width)
    for a, b in pairwise(path):
        if seen := pygame.FRect(near).clipline(a, b):
            start, end = map(Vector2, seen)
            side = (end - start).rotate(90).normalize() * (width - 1) / 2 if start != end else Vector2()
            corners = [start + side, end + side, end - side, start - side]
            pygame.draw.polygon(surface, colour, [corner + Vector2(0.5) for corner in corners])
            pygame.draw.aalines(surface, colour, True, corners)
            for point in (start, end):
                pygame.draw.aacircle(surface, colour, point + Vector2(0.5), width / 2)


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
