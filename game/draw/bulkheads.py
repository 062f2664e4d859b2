"""Steel walls and solid blocks, shaded by each pixel's distance from them: every joint comes out seamless.

Level and upright walls, which are most, are put together from one short sample that is shaded once.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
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
_SAMPLE = 128  # pixels
_SHADOW_REACH = 0.26  # hexes, beyond the wall's face
_SHADOW_OFFSET = (0.025, 0.085)  # also how much of the wall's face shows under its top


def _reach(spacing: float, half: float) -> float:
    return half + _SHADOW_REACH * spacing + 1


@lru_cache(maxsize=16)
def _profiles(spacing: float, half: float, colour: Colour) -> tuple[NDArray[np.uint32], ...]:
    """The colours of each of the `_Layers` by distance, and the rim's by slope too."""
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

    rim = profile(within(half), (inner, top * (1.08 + 0.12 * facing)))
    core = profile(within(inner - max(0.8, half * 0.22)), (math.inf, top * 0.9))
    shadow = 0.55 * np.clip(1 - (distance - half) / (_SHADOW_REACH * spacing), 0, 1) ** 2
    return profile(np.maximum(shadow, within(half)), (inner, _FACE)), rim, core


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


class _Layers(NamedTuple):
    """Each grows lighter and more opaque toward a wall's middle, so where walls meet the greater pixel is right."""

    shadow: Surface  # with the wall's face
    rim: Surface
    core: Surface


def _shaded(distance: Field, spacing: float, half: float, colour: Colour) -> _Layers:
    of_shadow, of_rim, of_core = _profiles(spacing, half, colour)
    steps, width = (distance * _FINENESS + 0.01).astype(np.intp), distance.shape[1]
    # Only a few of the pixels are on a wall.
    on_wall = np.flatnonzero(distance.reshape(-1)[width + 1 : -width - 1] < half + 1) + width + 1
    # The light comes from the upper left.
    slope = distance.take(on_wall + width + 1) - distance.take(on_wall - width - 1)
    shade = (slope * (_SLOPES / 5) + _SLOPES / 2).clip(0, _SLOPES - 1).astype(np.intp)
    rim, core = np.zeros((2, *distance.shape), np.uint32)
    rim.reshape(-1)[on_wall] = of_rim.take(steps.take(on_wall) * _SLOPES + shade)
    core.reshape(-1)[on_wall] = of_core.take(steps.take(on_wall))
    return _Layers(packed_surface(of_shadow.take(steps)), packed_surface(rim), packed_surface(core))


@lru_cache(maxsize=6)
def _sample(upright: bool, spacing: float, half: float, colour: Colour) -> _Layers:
    end, reach = (0, _SAMPLE) if upright else (_SAMPLE, 0), _reach(spacing, half)
    distance = segment_distance(box_around(((0, 0), end), reach), (0, 0), end)
    return _shaded(np.minimum(distance, reach), spacing, half, colour)


class Bulkheads:
    """Gathers walls of one colour, then paints them with their shadow."""

    def __init__(self, area: Rect, spacing: float, half: float, colour: Colour) -> None:
        self._spacing, self._half, self._colour = spacing, half, colour
        self._offset = round(_SHADOW_OFFSET[0] * spacing), round(_SHADOW_OFFSET[1] * spacing)
        self._reach = _reach(spacing, half)
        self._box = area.inflate(2 * max(self._offset) + 4, 2 * max(self._offset) + 4)
        # What is not shaded yet. A straight wall is whether it is upright, where it lies across, and its two ends.
        self._straight: list[tuple[bool, int, int, int]] = []
        self._fields: list[tuple[Rect, Field]] = []
        self._parts: list[tuple[_Layers, Rect, Rect]] = []  # where each goes, and what is taken of it

    def add_segment(self, a: Pixel, b: Pixel) -> None:
        if a[0] == b[0] or a[1] == b[1]:
            (left, top), (right, bottom) = sorted((math.floor(x + 0.501), math.floor(y + 0.501)) for x, y in (a, b))
            upright = a[0] == b[0]
            self._straight.append((upright, left, top, bottom) if upright else (upright, top, left, right))
        elif box := box_around((a, b), self._reach).clip(self._box):
            self._fields.append((box, segment_distance(box, a, b)))

    def _add_straight(self, upright: bool, middle: int, first: int, last: int) -> None:
        """The sample's two round ends, and its middle as many times as it takes."""
        sample, margin = _sample(upright, self._spacing, self._half, self._colour), math.ceil(self._reach)
        start, stop = (self._box.top, self._box.bottom) if upright else (self._box.left, self._box.right)
        start, stop, across = max(start, first), min(stop, last), middle - margin
        cuts = [(at, margin, min(_SAMPLE, stop - at)) for at in range(start, stop, _SAMPLE)]
        for at, taken, size in (first - margin, 0, margin), *cuts, (last, margin + _SAMPLE, margin):
            if upright:
                self._parts.append((sample, Rect(across, at, 2 * margin, size), Rect(0, taken, 2 * margin, size)))
            else:
                self._parts.append((sample, Rect(at, across, size, 2 * margin), Rect(taken, 0, size, 2 * margin)))

    def add_block(self, centre: Pixel, orientation: Orientation) -> None:
        distance = _block_distance(orientation, self._spacing, self._half)
        whole = Rect((0, 0), distance.shape[::-1])
        whole.center = math.floor(centre[0] + 0.5), math.floor(centre[1] + 0.5)
        if box := whole.clip(self._box):
            self._fields.append((box, _under(distance, whole, box)))

    def _shade_the_rest(self) -> None:
        # Walls in line become one, or a faint joint would mark the ends of a secret door.
        lines: list[tuple[bool, int, int, int]] = []
        for line in sorted(self._straight):
            if lines and lines[-1][:2] == line[:2] and line[2] <= lines[-1][3]:
                lines[-1] = *lines[-1][:3], max(lines[-1][3], line[3])
            else:
                lines.append(line)
        self._straight = []
        for line in lines:
            self._add_straight(*line)
        if self._fields:
            whole = self._fields[0][0].unionall([box for box, _ in self._fields])
            distance = np.full(whole.size[::-1], self._reach, np.float32)
            for box, field in self._fields:
                np.minimum(part := _under(distance, whole, box), field, out=part)
            layers = _shaded(distance, self._spacing, self._half, self._colour)
            self._fields = []
            self._parts.append((layers, whole, layers.rim.get_rect()))

    def paint_shadow(self, surface: Surface) -> None:
        self._paint_layer(surface, 0, self._offset)

    def paint(self, surface: Surface) -> None:
        self._paint_layer(surface, 1)
        surface.blits([(layers.core, box, taken) for layers, box, taken in self._parts], False)

    def _paint_layer(self, surface: Surface, layer: int, offset: tuple[int, int] = (0, 0)) -> None:
        self._shade_the_rest()
        if self._parts and (whole := self._parts[0][1].unionall([part[1] for part in self._parts]).clip(self._box)):
            sheet, (x, y) = Surface(whole.size, pygame.SRCALPHA), whole.topleft
            flag = pygame.BLEND_RGBA_MAX
            sheet.blits([(layers[layer], box.move(-x, -y), taken, flag) for layers, box, taken in self._parts], False)
            surface.blit(sheet, whole.move(offset))


def _under(field: Field, whole: Rect, box: Rect) -> Field:
    box = box.move(-whole.left, -whole.top)
    return field[box.top : box.bottom, box.left : box.right]
