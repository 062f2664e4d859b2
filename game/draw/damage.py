"""Damage to things: cracks on what still stands, with its FV, and shards where something was broken."""

import math
from random import Random

from pygame import Surface

from game.draw.cache import cached_surface
from game.draw.camera import Camera
from game.draw.labels import Labels
from game.draw.palette import INK, MUTED, WARNING, Colour
from game.draw.pen import Pen, regular
from game.draw.text import blit_at
from game.knowledge.view import View
from game.model.thing import Damage
from game.rules.things import force_vitale_left, full_of

_SMALLEST_LABELLED = 24  # pixels between centres
_CRACK: Colour = (255, 226, 170)
_GLASS: Colour = (170, 220, 240)
_METAL: Colour = (176, 184, 198)


def draw_shards(surface: Surface, view: View, camera: Camera) -> None:
    """On the floor. Broken terrain has what it leaves to show for it."""
    size = max(10, round(camera.spacing))
    for damage in _in_view(view, camera):
        if damage.sort == "lamp":
            blit_at(surface, _dead_lamp(round(0.6 * size)), camera.pixel(damage.point))
        elif damage.sort == "item":
            blit_at(surface, _shards(round(0.7 * size), 20, False), camera.pixel(damage.point))
        elif damage.broken and damage.ends:
            (ax, ay), (bx, by) = map(camera.pixel, damage.ends)
            angle = round(math.degrees(math.atan2(by - ay, bx - ax))) % 180
            blit_at(surface, _shards(size, angle, damage.kind == "window"), camera.pixel(damage.point))


def draw_cracks(surface: Surface, view: View, camera: Camera) -> None:
    """Over the walls: more of them as less FV is left."""
    for damage in _in_view(view, camera):
        if not damage.broken and (full := full_of(damage, view.fight.rules)):
            size = max(10, round(camera.spacing * (0.55 if damage.ends else 0.7)))
            blit_at(surface, _cracks(size, 7 - 4 * force_vitale_left(full, damage) // full), camera.pixel(damage.point))


def label_damage(labels: Labels, view: View) -> None:
    camera = labels.camera
    for damage in _in_view(view, camera) if camera.spacing >= _SMALLEST_LABELLED else ():
        if not damage.broken and (full := full_of(damage, view.fight.rules)):
            x, y = camera.pixel(damage.point)
            text = f"{force_vitale_left(full, damage)}/{full}"
            labels.write((x, y + 0.36 * camera.spacing), text, WARNING, max(11, round(camera.spacing * 0.2)))


def _in_view(view: View, camera: Camera) -> list[Damage]:
    return [damage for damage in view.fight.damage if camera.shows(damage.hexes[0], -2 * camera.spacing)]


def _turned(x: float, y: float, degrees: float) -> tuple[float, float]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos - y * sin, x * sin + y * cos


@cached_surface
def _cracks(size: int, count: int) -> Surface:
    """Pale on dark, so that they show on any thing and on a washed-out projector."""
    pen, luck = Pen(size, size), Random(count)
    rays = []
    for number in range(count):
        angle, length = 360 * number / count + luck.uniform(-20, 20), luck.uniform(0.34, 0.44)
        bends = (0, 0), (0.4 * length, 0.05), (0.65 * length, -0.05), (length, 0.03)
        rays.append([_turned(x, y, angle) for x, y in bends])
    for colour, width in (INK, 0.11), (_CRACK, 0.045):
        for ray in rays:
            pen.line(colour, ray, width)
    pen.polygon(INK, regular(6, 0.09, 0))
    return pen.surface()


@cached_surface
def _shards(size: int, angle: int, glass: bool) -> Surface:
    pen, luck = Pen(size, size), Random(1)
    for number in range(9):
        x, y = _turned(0.09 * number - 0.36, luck.uniform(0.03, 0.2) * (-1) ** number, angle)
        reach, spin = luck.uniform(0.04, 0.07), luck.uniform(0, 120)
        for colour, radius in (INK, reach + 0.03), (_GLASS if glass else _METAL, reach):
            pen.polygon(colour, [(x + dx, y + dy) for dx, dy in regular(3, radius, spin)])
    return pen.surface()


@cached_surface
def _dead_lamp(size: int) -> Surface:
    pen = Pen(size, size)
    pen.polygon(MUTED, regular(12, 0.36, 0))
    pen.polygon(INK, regular(12, 0.29, 0))
    pen.line(_METAL, [(-0.12, -0.3), (0.07, -0.08), (-0.08, 0.06), (0.1, 0.3)], 0.07)
    for x, y in (0.4, 0.3), (-0.4, 0.34), (0.36, -0.38):
        pen.polygon(_GLASS, [(x + dx, y + dy) for dx, dy in regular(3, 0.09, 100 * x)])
    return pen.surface()
