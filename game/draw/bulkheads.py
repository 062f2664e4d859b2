"""Steel walls and solid blocks, shaded by each pixel's distance from them: every joint comes out seamless."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pygame import Rect, Surface

from game.draw.camera import Pixel
from game.draw.palette import INK, Colour
from game.draw.pen import packed_surface
from game.draw.shapes import Field, box_around, hexagon, segment_distance
from game.grid.hexes import Orientation

STEEL: Colour = (200, 212, 226)
_FACE: Colour = (74, 88, 114)

_FINENESS = 6  # entries of a profile for each pixel of distance
_SLOPES = 7  # shades, from facing the light to facing away
_SHADOW_REACH = 0.26  # hexes, beyond the wall's face
_SHADOW_OFFSET = (0.025, 0.085)  # also how much of the wall's face shows under its top


def _reach(spacing: float, half: float) -> float:
    return half + _SHADOW_REACH * spacing + 1


@lru_cache(maxsize=16)
def _profiles(spacing: float, half: float, colour: Colour) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """Two tables of colours: a wall's by distance and slope, and its face's and shadow's by distance."""
    distance = np.arange(math.ceil(_reach(spacing, half) * _FINENESS) + 2)[:, None, None] / _FINENESS
    facing = np.linspace(1, -1, _SLOPES)[None, :, None]
    inner, top = half - max(0.9, half * 0.17), np.array(colour, float)

    def within(limit: float) -> NDArray[np.float64]:
        return np.clip(limit - distance + 0.5, 0, 1)

    def profile(opacity: NDArray[np.float64], *layers: tuple[float, ArrayLike]) -> NDArray[np.uint32]:
        paint = np.array(INK, float)
        for limit, layer in layers:
            paint = paint + (np.asarray(layer) - paint) * within(limit)
        red, green, blue = np.moveaxis(np.clip(paint, 0, 255).astype(np.uint32), 2, 0)
        pixels: NDArray[np.uint32] = (opacity[:, :, 0] * 255).astype(np.uint32) << 24 | red << 16 | green << 8 | blue
        return pixels.reshape(-1)

    wall = profile(within(half), (inner, top * (1.08 + 0.12 * facing)), (inner - max(0.8, half * 0.22), top * 0.9))
    shadow = 0.55 * np.clip(1 - (distance - half) / (_SHADOW_REACH * spacing), 0, 1) ** 2
    return wall, profile(np.maximum(shadow, within(half)), (inner, _FACE))


@lru_cache(maxsize=8)
def _block_distance(orientation: Orientation, spacing: float, half: float) -> Field:
    """Each pixel's distance from a hex's outline, slightly shrunk so that its wall stands mostly inside it."""
    corners = [(x * spacing, y * spacing) for x, y in hexagon(orientation, 0.9)]
    box = box_around([(0, 0)], spacing * 0.58 + _reach(spacing, half))
    edges = zip(corners, corners[1:] + corners[:1], strict=True)
    distance: Field = np.min([segment_distance(box, a, b) for a, b in edges], axis=0)
    inside = segment_distance(box, (0, 0), (0, 0)) < 0.44 * spacing
    distance[inside] = 0
    return distance


class Bulkheads:
    """Gathers walls of one colour, then paints them with their shadow."""

    def __init__(self, area: Rect, spacing: float, half: float) -> None:
        self._area, self._spacing, self._half = area, spacing, half
        self._offset = round(_SHADOW_OFFSET[0] * spacing), round(_SHADOW_OFFSET[1] * spacing)
        self._reach = _reach(spacing, half)
        self._box = area.inflate(2 * max(self._offset) + 4, 2 * max(self._offset) + 4)
        self._distance = np.full(self._box.size[::-1], self._reach, np.float32)
        self._touched: list[Rect] = []

    def _under(self, box: Rect) -> Field:
        box = box.move(-self._box.left, -self._box.top)
        return self._distance[box.top : box.bottom, box.left : box.right]

    def _lower(self, box: Rect, distance: Field) -> None:
        part = self._under(box)
        np.minimum(part, distance, out=part)
        self._touched.append(box)

    def add_segment(self, a: Pixel, b: Pixel) -> None:
        if box := box_around((a, b), self._reach).clip(self._box):
            self._lower(box, segment_distance(box, a, b))

    def add_block(self, centre: Pixel, orientation: Orientation) -> None:
        distance = _block_distance(orientation, self._spacing, self._half)
        whole = Rect((0, 0), distance.shape[::-1])
        whole.center = math.floor(centre[0] + 0.5), math.floor(centre[1] + 0.5)
        if box := whole.clip(self._box):
            part = box.move(-whole.left, -whole.top)
            self._lower(box, distance[part.top : part.bottom, part.left : part.right])

    def paint_shadow(self, surface: Surface) -> None:
        if self._touched and (box := self._touched[0].unionall(self._touched).move(self._offset).clip(self._area)):
            steps = (self._under(box.move(-self._offset[0], -self._offset[1])) * _FINENESS).astype(np.intp)
            surface.blit(packed_surface(_profiles(self._spacing, self._half, STEEL)[1].take(steps)), box)

    def paint(self, surface: Surface, colour: Colour) -> None:
        if self._touched and (box := self._touched[0].unionall(self._touched).clip(self._area)):
            # Only a few of the box's pixels are on a wall.
            distance, width = self._distance.reshape(-1), self._box.width
            on_wall = np.flatnonzero(distance[width + 1 : -width - 1] < self._half + 1) + width + 1
            # The light comes from the upper left.
            slope = distance.take(on_wall + width + 1) - distance.take(on_wall - width - 1)
            shade = (slope * (_SLOPES / 5) + _SLOPES / 2).clip(0, _SLOPES - 1).astype(np.intp)
            steps = (distance.take(on_wall) * _FINENESS + 0.01).astype(np.intp)
            pixels = np.zeros(self._distance.shape, np.uint32)
            pixels.reshape(-1)[on_wall] = _profiles(self._spacing, self._half, colour)[0].take(steps * _SLOPES + shade)
            surface.blit(packed_surface(pixels), box, box.move(-self._box.left, -self._box.top))
