"""The sprites of what fills a hex. Each has an outline of its own, so that none depends on its colour."""

from collections.abc import Callable

import pygame
from pygame import Surface

from game.draw.cache import cached_surface
from game.draw.deck import chance
from game.draw.looks import Look
from game.draw.palette import INK, WHITE, Colour, faded, mix
from game.draw.pen import Pen, polar, regular
from game.draw.shapes import hex_pen, hexagon
from game.grid.hexes import Hex, Orientation
from game.model.board import Light
from game.model.dice import scramble

COLOURS: dict[str, Colour] = {
    "crate": (212, 160, 84),
    "machinery": (52, 116, 124),
    "rubble": (164, 156, 146),
    "solid": (70, 80, 98),
    "grating": (96, 104, 114),
    "pool": (40, 70, 90),
}
_VARIANTS = 3  # drawings of each terrain, so that a stack of crates is not all alike
_SHADOW = faded(INK, 105)
_GLOW: Colour = (130, 255, 226)
# Things in the shade are dimmed less than the floor, so that the map can still be read there.
_BRIGHTNESS: dict[Light, Colour] = {Light.DIM: (208, 210, 226), Light.DARK: (160, 164, 190)}


def terrain_at(cell: Hex, look: Look, orientation: Orientation, spacing: float, light: Light) -> Surface:
    return _sprite(look, orientation, spacing, 0 if look.form == "solid" else chance(cell) % _VARIANTS, light)


@cached_surface
def _sprite(look: Look, orientation: Orientation, spacing: float, variant: int, light: Light) -> Surface:
    if light != Light.BRIGHT:
        sprite = _sprite(look, orientation, spacing, variant, Light.BRIGHT).copy()
        sprite.fill(_BRIGHTNESS[light], special_flags=pygame.BLEND_RGB_MULT)
        return sprite
    pen = hex_pen(spacing)
    _PAINTERS[look.form](pen, look.paint(COLOURS[look.form]), orientation, variant)
    return pen.surface()


def _crate(pen: Pen, colour: Colour, orientation: Orientation, variant: int) -> None:
    (x, y), unit, angle = pen.origin, pen.unit, (0, -7, 96)[variant]
    light, dark = mix(colour, WHITE, 0.35), mix(colour, INK, 0.42)
    pen.place((x + 0.05 * unit, y + 0.07 * unit), unit, angle)
    pen.box(_SHADOW, -0.35, -0.35, 0.35, 0.35, 0.06)
    pen.place((x, y), unit, angle)
    pen.box(INK, -0.35, -0.35, 0.35, 0.35, 0.05)
    pen.box(light, -0.32, -0.32, 0.32, 0.32, 0.04)
    pen.box(colour, -0.295, -0.295, 0.32, 0.32, 0.04)
    pen.box(mix(colour, INK, 0.65), -0.235, -0.235, 0.235, 0.235)
    pen.box(dark, -0.205, -0.205, 0.235, 0.235)
    for slant in (-1, 1):
        pen.line(mix(colour, INK, 0.7), [(-0.2, -0.2 * slant), (0.2, 0.2 * slant)], 0.115)
    for slant in (-1, 1):
        pen.line(colour, [(-0.23, -0.23 * slant), (0.23, 0.23 * slant)], 0.08)
    for cx, cy in regular(4, 0.36, 45):
        pen.box(INK, cx - 0.085, cy - 0.085, cx + 0.085, cy + 0.085, 0.025)
        pen.box((176, 184, 194), cx - 0.065, cy - 0.065, cx + 0.065, cy + 0.065, 0.02)
        pen.disc((70, 76, 88), (cx, cy), 0.02)
    pen.box(INK, -0.075, -0.055, 0.075, 0.055, 0.015)
    pen.box(light, -0.055, -0.035, 0.055, 0.035)


def _machinery(pen: Pen, colour: Colour, orientation: Orientation, variant: int) -> None:
    light, dark, metal = mix(colour, WHITE, 0.4), mix(colour, INK, 0.6), (186, 198, 206)
    pen.polygon(_SHADOW, [(x + 0.04, y + 0.06) for x, y in hexagon(orientation, 0.93)])
    pen.polygon(INK, hexagon(orientation, 0.93))
    pen.polygon(light, hexagon(orientation, 0.87))
    pen.polygon(colour, [(x + 0.012, y + 0.016) for x, y in hexagon(orientation, 0.83)])
    for spot in hexagon(orientation, 0.72):
        pen.line(dark, [(0, 0), spot], 0.1)
        pen.line(metal, [(0, 0), spot], 0.05)
    pen.disc(INK, (0, 0), 0.335)
    pen.disc(metal, (0, 0), 0.305)
    pen.disc(mix(colour, INK, 0.8), (0, 0), 0.26)
    if variant == 0:  # a turbine
        for angle in range(0, 360, 45):
            pen.polygon(light, [polar(0.06, angle), polar(0.24, angle + 12), polar(0.24, angle + 38)])
    elif variant == 1:  # a coil
        for angle in range(0, 360, 60):
            pen.arc(_GLOW, (0, 0), 0.185, 0.06, angle + 8, angle + 52)
    else:  # a pump
        for x, height in ((-0.16, 0.13), (-0.08, 0.2), (0.0, 0.22), (0.08, 0.2), (0.16, 0.13)):
            pen.line(light, [(x, -height), (x, height)], 0.04)
    pen.disc(INK, (0, 0), 0.105)
    pen.disc(_GLOW, (0, 0), 0.07)
    pen.disc(WHITE, (0, 0), 0.035)


def _rubble(pen: Pen, colour: Colour, orientation: Orientation, variant: int) -> None:
    def noise(*keys: int) -> float:
        return scramble(hash((variant, *keys)) & 0xFFFFFFFF) % 1000 / 1000

    pen.polygon(faded(INK, 60), [polar(0.38 + 0.11 * noise(0, step), 24 * step) for step in range(15)])
    pen.line(mix(colour, INK, 0.8), [polar(0.4, 70 * variant + 20), polar(0.3, 70 * variant + 170)], 0.035)
    for shard in range(19, -1, -1):
        x, y = polar(0.098 * (shard + 0.3) ** 0.5, 137.5 * shard + 50 * variant)
        size = (0.125 - 0.0045 * shard) * (0.7 + 0.5 * noise(1, shard))
        turn, count = 360 * noise(2, shard), 4 + shard % 2
        rim = [polar(0.7 + 0.5 * noise(3, shard, step), turn + 360 * step / count) for step in range(count)]
        outline = [(x + dx * size, y + dy * size) for dx, dy in rim]
        face = mix(colour, INK, 0.35 * noise(4, shard))
        pen.polygon(
            (30, 30, 36), [(x + 0.008 + dx * (size + 0.022), y + 0.012 + dy * (size + 0.022)) for dx, dy in rim]
        )
        pen.polygon(face, outline)
        pen.polygon(mix(face, WHITE, 0.35), [(x, y), *sorted(outline, key=sum)[:2]])


def _solid(pen: Pen, colour: Colour, orientation: Orientation, variant: int) -> None:
    corners = hexagon(orientation, 0.86)
    pen.polygon(mix(colour, INK, 0.6), hexagon(orientation, 0.92))
    for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
        facing = (a[0] + b[0]) * 0.6 + a[1] + b[1]
        pen.polygon(mix(colour, WHITE, -0.3 * facing) if facing < 0 else mix(colour, INK, 0.4 * facing), [(0, 0), a, b])
    pen.polygon(mix(colour, WHITE, 0.1), hexagon(orientation, 0.52))


def _grating(pen: Pen, colour: Colour, orientation: Orientation, variant: int) -> None:
    pen.polygon(faded(colour, 170), hexagon(orientation, 0.9))
    for x, y in [(0.0, 0.0), *hexagon(orientation, 0.32), *hexagon(orientation, 0.64)]:
        pen.disc(faded(INK, 170), (x, y), 0.05)


def _pool(pen: Pen, colour: Colour, orientation: Orientation, variant: int) -> None:
    pen.polygon(INK, hexagon(orientation, 0.96))
    pen.polygon(mix(colour, INK, 0.3), hexagon(orientation, 0.88))
    for y in (-0.2, 0.0, 0.2):
        ripple = [(step * 0.05, y + polar(0.03, 60 * step + 120 * variant)[1]) for step in range(-6, 7)]
        pen.line(mix(colour, WHITE, 0.45), ripple, 0.035)


_PAINTERS: dict[str, Callable[[Pen, Colour, Orientation, int], None]] = {
    "crate": _crate,
    "machinery": _machinery,
    "rubble": _rubble,
    "solid": _solid,
    "grating": _grating,
    "pool": _pool,
}
