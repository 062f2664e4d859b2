"""The sprites of the floor: plates, the grid's seams and lamps. Lengths are in hexes."""

import math
from collections.abc import Iterable
from functools import lru_cache

from pygame import Surface

from game.draw.cache import cached_surface
from game.draw.camera import Camera, Pixel
from game.draw.palette import GOLD, INK, WHITE, Colour, faded, mix
from game.draw.pen import Pen, polar, regular
from game.draw.shapes import glow, hex_pen, hexagon, stamp, trimmed
from game.grid.hexes import Hex, Orientation
from game.model.dice import scramble

DECK: Colour = (112, 128, 146)
LAMPLIGHT: Colour = (255, 236, 178)

# Most plates are plain, so that what matters stands out.
_PATTERNS = ("plain",) * 20 + ("panel", "split", "tread") * 2 + ("vent",)


def chance(cell: Hex) -> int:
    """A number that looks random, and depends on the hex alone."""
    return scramble(cell.column * 65_537 + cell.row) >> 8


@lru_cache(maxsize=8192)
def _design(cell: Hex) -> tuple[str, int]:
    """A plate's pattern, and its tone, which drifts slowly across the deck like wear."""
    luck, pattern = divmod(chance(cell), len(_PATTERNS))
    wear = math.sin(cell.column * 0.53 + 2 * math.sin(cell.row * 0.31)) + math.sin(cell.row * 0.67 + cell.column * 0.19)
    return _PATTERNS[pattern], round(wear * 0.8 + luck % 3 - 1) if _PATTERNS[pattern] == "plain" else 0


def lay_plates(surface: Surface, camera: Camera, hexes: Iterable[tuple[Hex, Pixel]]) -> None:
    centres: dict[tuple[str, int], list[Pixel]] = {}
    for cell, centre in hexes:
        centres.setdefault(_design(cell), []).append(centre)
    for design in sorted(centres):
        stamp(surface, _plate(camera.grid.orientation, camera.spacing, *design), centres[design])


@cached_surface
def _plate(orientation: Orientation, spacing: float, pattern: str, tone: int) -> Surface:
    pen = hex_pen(spacing)
    face = mix(DECK, WHITE, 0.02 * tone)
    light, dark = mix(face, WHITE, 0.17), mix(face, INK, 0.2)
    corners = hexagon(orientation, 0.96)
    for a, b in zip(corners, corners[1:] + corners[:1], strict=True):
        facing = (a[0] + b[0]) * 0.6 + a[1] + b[1]
        pen.polygon(light if facing < 0 else mix(face, INK, 0.1), [(0, 0), a, b])
    pen.polygon(face, hexagon(orientation, 0.9))
    if spacing >= 22:
        _engrave(pen, pattern, light, dark)
        for x, y in hexagon(orientation, 0.76)[tone % 2 :: 2]:
            pen.disc(light, (x + 0.006, y + 0.008), 0.018)
            pen.disc(dark, (x, y), 0.018)
    return trimmed(pen.surface())


def _engrave(pen: Pen, pattern: str, light: Colour, dark: Colour) -> None:
    strokes: list[list[tuple[float, float]]] = []
    if pattern == "panel":
        strokes = [[(-0.2, -0.15), (0.14, -0.15), (0.2, -0.09), (0.2, 0.15), (-0.2, 0.15), (-0.2, -0.15)]]
    elif pattern == "split":
        strokes = [[(-0.4, 0.1), (-0.1, 0.1), (0.08, -0.08), (0.4, -0.08)]]
    elif pattern == "vent":
        strokes = [[(-0.16, y), (0.16, y)] for y in (-0.12, -0.04, 0.04, 0.12)]
    elif pattern == "tread":
        spots = [(0.0, 0.0), *regular(6, 0.2, 0)]
        strokes = [[(x - 0.03, y + 0.02), (x + 0.03, y - 0.02)] for x, y in spots]
    width = 0.036 if pattern == "vent" else 0.022
    for stroke in strokes:
        pen.line(light, [(x + 0.006, y + 0.012) for x, y in stroke], width)
    for stroke in strokes:
        pen.line(dark, stroke, width)


@cached_surface
def seams(orientation: Orientation, spacing: float, colour: Colour, edged: bool = False) -> Surface:
    """Three of a hex's edges; its neighbours draw the other three. `edged` ones show on a picture of any tone."""
    pen, edges, width = hex_pen(spacing), hexagon(orientation)[:4], max(1.1 / spacing, 0.03)
    if edged:
        width = max(1.1 / spacing, 0.02)
        pen.line(faded(INK if sum(colour[:3]) > 255 else WHITE, 70), edges, width * 2.6)
    pen.line(colour, edges, width)
    return trimmed(pen.surface())


@cached_surface
def lamp(spacing: float, on: bool) -> Surface:
    sprite = Pen(2 * round(spacing * 0.6), spacing).surface()
    if on:
        glow(sprite, faded(LAMPLIGHT, 210), sprite.get_rect().center, spacing * 0.6)
    pen = Pen(sprite.get_size(), spacing)
    for ray in range(8 if on else 0):
        pen.line(faded(LAMPLIGHT, 230), [polar(0.25, 45 * ray), polar(0.33, 45 * ray)], 0.035)
    pen.polygon((24, 28, 36), regular(8, 0.2, 22.5))
    pen.polygon((150, 156, 164), regular(8, 0.17, 22.5))
    pen.disc((24, 28, 36), (0, 0), 0.135)
    pen.disc(LAMPLIGHT if on else (66, 72, 82), (0, 0), 0.115)
    if on:
        pen.disc(WHITE, (0, 0), 0.075)
    else:
        pen.line((24, 28, 36), [(-0.08, 0.08), (0.08, -0.08)], 0.03)
    sprite.blit(pen.surface(), (0, 0))
    return sprite


@cached_surface
def goal_mark(spacing: float) -> Surface:
    pen = hex_pen(spacing)
    for angle in range(0, 360, 90):
        pen.line(faded(GOLD, 190), [polar(0.17, angle - 28), polar(0.24, angle), polar(0.17, angle + 28)], 0.035)
    pen.polygon(faded(GOLD, 190), regular(4, 0.06))
    return pen.surface()
