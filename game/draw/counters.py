"""The sprites that tokens are made of. Lengths are in radii; the outline of a counter tells its side."""

import math
from typing import Literal, NamedTuple

import pygame
from PIL import Image, ImageOps
from pygame import Surface

from game.draw.cache import cached_surface
from game.draw.emblems import draw_emblem
from game.draw.palette import (
    CLEAR,
    GOLD,
    INK,
    MUTED,
    WHITE,
    Shape,
    SideStyle,
    faded,
    mix,
)
from game.draw.pen import Pen, Spot, mirrored, polar, regular, surface_of
from game.draw.pixels import decoded
from game.draw.shapes import glow
from game.draw.text import blit_at, draw_text
from game.model.picture import Picture

Pose = Literal["standing", "prone", "out"]

SPAN = 1.3  # a counter's sprite reaches this far from its centre, shadow included
_FACE = 0.7  # the radius of the portrait or emblem, as a share of the counter's
_PORTRAIT = 512  # pixels kept of a portrait, each way

_OUTLINES: dict[Shape, list[Spot]] = {
    "circle": regular(48, 1.0),
    "spiked": [polar((1.14, 0.9, 0.9)[step % 3], -90 + 45 * (step // 3) + (0, 15, 30)[step % 3]) for step in range(24)],
    "square": mirrored([(0.74, -0.92), (0.92, -0.74), (0.92, 0.74), (0.74, 0.92)]),
    "shield": mirrored([(0, -1.04), (0.92, -0.86), (0.92, 0.3), (0.6, 0.82), (0, 1.16)]),
    "diamond": mirrored([(0.12, -1.16), (1.16, -0.12), (1.16, 0.12), (0.12, 1.16)]),
    "cog": [
        polar((1.08, 1.08, 0.88, 0.88)[step % 4], -105 + 60 * (step // 4) + (0, 30, 35, 55)[step % 4])
        for step in range(24)
    ],
    "pentagon": regular(5, 1.14),
    "hexagon": regular(6, 1.08, 0),
}


class Counter(NamedTuple):
    style: SideStyle
    icon: str
    portrait: Picture | None = None
    pose: Pose = "standing"
    vehicle: bool = False


def _outline(shape: Shape, scale: float, dx: float = 0.0, dy: float = 0.0) -> list[Spot]:
    return [(x * scale + dx, y * scale + dy) for x, y in _OUTLINES[shape]]


def _pen(radius: float) -> Pen:
    return Pen(2 * math.ceil(radius * SPAN), radius)


@cached_surface
def counter_sprite(counter: Counter, radius: float) -> Surface:
    """A fallen counter lies on its side and is flattened; one that is out is also grey and crossed."""
    sprite = _upright(counter, radius)
    if counter.pose == "standing":
        return sprite
    if counter.pose == "out":
        sprite = pygame.transform.grayscale(sprite)
        sprite.fill((170, 170, 176, 225), special_flags=pygame.BLEND_RGBA_MULT)
        pen = _pen(radius)
        for colour, width in ((INK, 0.3), ((226, 84, 74), 0.17)):
            for slant in (-1, 1):
                pen.line(colour, [(-0.62, -0.62 * slant), (0.62, 0.62 * slant)], width)
        sprite.blit(pen.surface(), (0, 0))
        return pygame.transform.smoothscale_by(sprite, 0.85)
    return pygame.transform.smoothscale_by(sprite, (1.0, 0.72))


def _upright(counter: Counter, radius: float) -> Surface:
    pen, (colour, shape) = _pen(radius), counter.style
    face = mix(colour, INK, 0.8)
    for scale, alpha in ((1.07, 40), (1.02, 90)):
        pen.polygon(faded(INK, alpha), _outline(shape, scale, 0.04, 0.06))
    pen.polygon(INK, _outline(shape, 1.0))
    pen.polygon(mix(colour, INK, 0.35), _outline(shape, 0.93))
    pen.polygon(mix(colour, WHITE, 0.5), _outline(shape, 0.9, -0.015, -0.025))
    pen.polygon(colour, _outline(shape, 0.875))
    if counter.vehicle:
        pen.polygon(INK, regular(8, _FACE + 0.08, 22.5))
        pen.polygon(face, regular(8, _FACE + 0.03, 22.5))
    else:
        pen.disc(INK, (0, 0), _FACE + 0.035)
        pen.disc(face, (0, 0), _FACE - 0.015)
    portrait = None if counter.portrait is None else _round_portrait(counter.portrait, round(2 * radius * _FACE))
    if portrait is None:
        pen.place(pen.origin, radius * 0.6, -90 if counter.pose == "prone" else 0)
        draw_emblem(pen, counter.icon, mix(colour, WHITE, 0.78), face)
    sprite = pen.surface()
    if portrait is not None:
        turned = pygame.transform.rotate(portrait, 90) if counter.pose == "prone" else portrait
        blit_at(sprite, turned, sprite.get_rect().center)
    return sprite


@cached_surface
def _square_portrait(picture: Picture) -> Surface:
    """The portrait cropped to a square; an empty surface if the picture is damaged."""
    image = decoded(picture, 4 * _PORTRAIT**2)
    if image is None:
        return Surface((0, 0))
    side = min(_PORTRAIT, *image.size)
    # A face is usually in the upper part of a tall picture.
    return surface_of(ImageOps.fit(image, (side, side), Image.Resampling.LANCZOS, centering=(0.5, 0.25)))


def _round_portrait(picture: Picture, size: int) -> Surface | None:
    square = _square_portrait(picture)
    if not square.get_width() or size < 1:
        return None
    pen = Pen(size, size / 2)
    pen.disc(WHITE, (0, 0), 1)
    portrait = pygame.transform.smoothscale(square, (size, size))
    portrait.blit(pen.surface(), (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return portrait


@cached_surface
def nameless_sprite(radius: float) -> Surface:
    """Something in the dark: it tells nothing, not even its side."""
    pen = _pen(radius)
    sprite = pen.surface()
    glow(sprite, faded(MUTED, 230), sprite.get_rect().center, radius * SPAN)
    blob = [polar(0.8 + 0.05 * math.sin(math.radians(5 * angle)), angle) for angle in range(0, 360, 6)]
    pen.polygon(mix(MUTED, WHITE, 0.4), blob)
    pen.polygon((20, 22, 32), [(x * 0.9, y * 0.9) for x, y in blob])
    sprite.blit(pen.surface(), (0, 0))
    draw_text(sprite, "?", sprite.get_rect().center, radius * 1.1, WHITE, anchor="center", bold=True)
    return sprite


@cached_surface
def ring_sprite(style: SideStyle, radius: float, width: float, pose: Pose) -> Surface:
    """A ring to go around a real base, studded with its side's shape. It is broken for a figure that is down."""
    pen, colour, band = _pen(radius), MUTED if pose == "out" else style.colour, width / radius
    middle, origin = 1 - band / 2, pen.origin
    pen.ring(INK, (0, 0), middle, band * 1.6)
    pitch, gap = {"standing": (360, 0), "prone": (45, 16), "out": (20, 12)}[pose]
    for angle in range(0, 360, pitch):
        pen.arc(colour, (0, 0), middle, band, angle, angle + pitch - gap)
        # A pale core, as red alone is no lighter than the floor on a washed-out projector.
        pen.arc(mix(colour, WHITE, 0.7), (0, 0), middle, band * 0.45, angle, angle + pitch - gap)
    for x, y in regular(3, middle * radius):
        pen.place((origin[0] + x, origin[1] + y), width * 1.45)
        pen.polygon(INK, _outline(style.shape, 1.3))
        pen.polygon(mix(colour, WHITE, 0.3), _outline(style.shape, 1.0))
    return pen.surface()


@cached_surface
def mark_sprite(style: SideStyle, size: int) -> Surface:
    pen = Pen(size, size / 2.4)
    pen.polygon(INK, _outline(style.shape, 1.02))
    pen.polygon(style.colour, _outline(style.shape, 0.9))
    return pen.surface()


@cached_surface
def halo_sprite(radius: float) -> Surface:
    """Brackets around the token whose turn it is."""
    pen = Pen(2 * math.ceil(radius * 1.6), radius)
    for step in range(10):
        pen.disc(faded(GOLD, 6 + 2.2 * step**2), (0, 0), 1.58 - 0.05 * step)
    pen.disc(CLEAR, (0, 0), 0.9)
    for colour, width, spare in ((INK, 0.26, 2.5), (WHITE, 0.15, 0)):
        for angle in range(0, 360, 60):
            pen.arc(colour, (0, 0), 1.25, width, angle - 22 - spare, angle + 22 + spare)
    return pen.surface()
