"""Smooth little pictures: drawn several times too large, then shrunk."""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from pygame import Rect, Surface

from game.draw.camera import Pixel, Size
from game.draw.palette import Colour, alpha_of

Spot = tuple[float, float]

_CACHE_LINE = 16  # pixels
_TALL = 100  # pixels


def fill_box(surface: Surface, colour: Colour, box: Rect) -> None:
    """`Surface.fill`, which is five times slower on a tall box unless its sides fall between cache lines."""
    box = box.clip(surface.get_clip())  # pygame moves a rectangle that starts off the surface instead of cutting it
    left, right = box.left + -box.left % _CACHE_LINE, box.right - box.right % _CACHE_LINE
    if box.height < _TALL or left >= right:
        surface.fill(colour, box)
        return
    for start, stop in pairwise((box.left, left, right, box.right)):
        surface.fill(colour, (start, box.top, stop - start, box.height))


def surface_of(image: Image.Image) -> Surface:
    """The image as a surface, in the byte order that SDL blits fastest."""
    return pygame.image.frombytes(image.convert("RGBA").tobytes("raw", "BGRA"), image.size, "BGRA")


def tinted(colour: Colour, coverage: NDArray[np.floating]) -> Surface:
    """A surface of one colour, as opaque as `coverage` (rows of values from 0 to 1) says."""
    pixels = (coverage * alpha_of(colour) + 0.5).astype(np.uint32)
    pixels <<= 24
    pixels |= colour[0] << 16 | colour[1] << 8 | colour[2]
    return packed_surface(pixels)


def packed_surface(pixels: NDArray[np.uint32]) -> Surface:
    """A surface from rows of 0xAARRGGBB, whose memory it may share."""
    return pygame.image.frombuffer(np.ascontiguousarray(pixels, "<u4").data, pixels.shape[::-1], "BGRA")


def polar(radius: float, degrees: float) -> Spot:
    """The point at that angle and distance. Angles go clockwise on the screen, from the east."""
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def regular(count: int, radius: float, degrees: float = -90.0) -> list[Spot]:
    """The corners of a regular polygon, the first at that angle."""
    return [polar(radius, degrees + 360 * corner / count) for corner in range(count)]


def mirrored(half: Iterable[Spot]) -> list[Spot]:
    """A whole outline from its right half."""
    right = list(half)
    return right + [(-x, y) for x, y in reversed(right)]


class Pen:
    """Draws in units of `unit` pixels around the picture's middle. Paint replaces what is under it: CLEAR erases."""

    def __init__(self, size: int | Size, unit: float, zoom: int | None = None) -> None:
        width, height = (size, size) if isinstance(size, int) else size
        width, height = max(1, width), max(1, height)
        self._zoom = zoom or (4 if width * height <= 72**2 else 3 if width * height <= 160**2 else 2)
        self._image = Image.new("RGBa", (width * self._zoom, height * self._zoom))
        self._draw = ImageDraw.Draw(self._image)
        self.place((width / 2, height / 2), unit)

    def place(self, origin: Pixel, unit: float, degrees: float = 0.0) -> None:
        """From now on (0, 0) is at this pixel, and the axes are turned clockwise by that angle."""
        self.origin, self.unit = origin, unit
        self._cos, self._sin = polar(unit * self._zoom, degrees)

    def _at(self, spot: Spot) -> tuple[int, int]:
        x, y = spot
        return (
            math.floor(self.origin[0] * self._zoom + x * self._cos - y * self._sin),
            math.floor(self.origin[1] * self._zoom + x * self._sin + y * self._cos),
        )

    def polygon(self, colour: Colour, spots: Iterable[Spot]) -> None:
        self._draw.polygon([self._at(spot) for spot in spots], _premultiplied(colour))

    def box(self, colour: Colour, left: float, top: float, right: float, bottom: float, cut: float = 0.0) -> None:
        """A rectangle, its corners cut off by `cut`."""
        upper = [(left, top + cut), (left + cut, top), (right - cut, top), (right, top + cut)]
        lower = [(right, bottom - cut), (right - cut, bottom), (left + cut, bottom), (left, bottom - cut)]
        self.polygon(colour, upper + lower if cut else [(left, top), (right, top), (right, bottom), (left, bottom)])

    def disc(self, colour: Colour, centre: Spot, radius: float) -> None:
        (x, y), reach = self._at(centre), max(0, round(radius * self.unit * self._zoom - 0.5))
        self._draw.ellipse((x - reach, y - reach, x + reach, y + reach), _premultiplied(colour))

    def line(self, colour: Colour, spots: Iterable[Spot], width: float) -> None:
        """With round ends and joints."""
        last: Spot | None = None
        for x, y in spots:
            self.disc(colour, (x, y), width / 2)
            if last is not None and (length := math.dist(last, (x, y))):
                half = max(0.0, width - 1 / (self.unit * self._zoom)) / 2 / length
                nx, ny = (last[1] - y) * half, (x - last[0]) * half
                ends = [(last[0] + nx, last[1] + ny), (x + nx, y + ny), (x - nx, y - ny), (last[0] - nx, last[1] - ny)]
                self.polygon(colour, ends)
            last = x, y

    def arc(self, colour: Colour, centre: Spot, radius: float, width: float, start: float, end: float) -> None:
        """A band between two angles, in degrees as for `polar`."""
        steps = max(2, math.ceil(abs(end - start) / 5))
        angles = [start + (end - start) * step / steps for step in range(steps + 1)]
        band = [polar(radius + width / 2, angle) for angle in angles]
        band += [polar(radius - width / 2, angle) for angle in reversed(angles)]
        self.polygon(colour, [(centre[0] + x, centre[1] + y) for x, y in band])

    def ring(self, colour: Colour, centre: Spot, radius: float, width: float) -> None:
        self.arc(colour, centre, radius, width, 0, 360)

    def surface(self) -> Surface:
        return surface_of(self._image.reduce(self._zoom))


def _premultiplied(colour: Colour) -> tuple[int, int, int, int]:
    alpha = alpha_of(colour)
    return colour[0] * alpha // 255, colour[1] * alpha // 255, colour[2] * alpha // 255, alpha
