"""What is written or left on the deck: painted labels, the game master's notes and dropped items."""

from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from game.draw.cache import cached_surface
from game.draw.camera import Camera
from game.draw.countdowns import label_countdowns
from game.draw.damage import draw_shards, label_damage
from game.draw.decks import draw_lifts, label_decks
from game.draw.labels import Labels
from game.draw.palette import GOLD, INK, SECRET, TEXT, Colour, faded, mix
from game.draw.pen import Pen, regular
from game.draw.placing import NOTE, ROOM, Box, Tag
from game.draw.shapes import box_around
from game.draw.text import blit_at, render_tag, render_text, wrap
from game.grid.hexes import Grid, Hex
from game.knowledge.view import View
from game.model.board import Wall
from game.model.fog import UNEXPLORED
from game.model.token import Weapon
from game.words import named

_SMALLEST_LABELLED = 16  # pixels between centres
_SMALLEST_NOTED = 44  # farther out, a note shrinks to its pin
_MOST_LINES = 8
_PAINT: Colour = (240, 244, 250, 190)


def draw_markings(surface: Surface, view: View, camera: Camera) -> None:
    spacing = camera.spacing
    draw_lifts(surface, view.fight.board, camera)
    draw_shards(surface, view, camera)
    for dropped in view.fight.ground:
        if camera.shows(dropped.at, -spacing):
            x, y = camera.centre(dropped.at)
            sprite = _item(max(8, round(spacing * 0.5)), isinstance(dropped.item, Weapon))
            blit_at(surface, sprite, (x + spacing * 0.22, y + spacing * 0.2))


def label_board(labels: Labels, view: View) -> None:
    """The rooms' names and, for the game master, the notes."""
    camera = labels.camera
    label_damage(labels, view)
    label_decks(labels, view.fight.board)
    if camera.spacing < _SMALLEST_LABELLED:
        return
    label_countdowns(labels, view)
    for label in view.fight.board.labels:
        about = labels.disc(camera.centre(label.at))
        if not labels.is_near(about.x, about.y):
            continue
        text = named(label.text)
        if not label.secret:
            labels.add(Tag(about, _painted(text, camera.spacing), text, ROOM, "on", 1.8))
        elif view.side is None:
            labels.add(Tag(about, _noted(text, camera.spacing), text, NOTE, "on", 1.8, SECRET))


def scenery_of(view: View, spacing: float) -> tuple[Box, ...]:
    """Where the furniture, lamps, dropped items, doors and barricades round the tokens lie on the map."""
    fight, board = view.fight, view.fight.board
    if spacing < _SMALLEST_LABELLED:
        return ()
    camera = Camera(board.grid, (0, 0), spacing)
    near = {cell for token in fight.tokens for cell in _around(board.grid, token.at)}
    cells = {cell for area in board.terrain if area.kind != UNEXPLORED for cell in near & area.hexes}
    cells |= near & {*(lamp.at for lamp in board.lamps), *(dropped.at for dropped in fight.ground)}
    boxes = [box_around([camera.centre(cell)], spacing * 0.3) for cell in cells]
    reaches = [box_around([camera.centre(token.at)], spacing * 2.5) for token in fight.tokens]
    boxes += [box for box in _partitions(board.walls, camera) if box.collidelist(reaches) >= 0]
    return tuple(sorted((box.x, box.y, box.w, box.h) for box in boxes))


@lru_cache(maxsize=512)
def _around(grid: Grid, cell: Hex) -> list[Hex]:
    return grid.within(cell, 2)


@lru_cache(maxsize=2)
def _partitions(walls: tuple[Wall, ...], camera: Camera) -> list[Rect]:
    lines = (map(camera.pixel, wall.points) for wall in walls if wall.kind != "steel" and not wall.secret)
    return [box_around(ends, camera.spacing * 0.08) for line in lines for ends in pairwise(line)]


def _noted(text: str, spacing: float) -> tuple[Surface, ...]:
    pin, size = _pin(round(spacing * 0.6)), round(max(11, spacing * 0.22))
    if spacing < _SMALLEST_NOTED:
        return (pin,)
    lines = "\n".join(_lines(text, size, size * 15))
    return render_tag(lines, size, mix(SECRET, TEXT, 0.6), (36, 22, 62, 225), SECRET), pin


@lru_cache(maxsize=1024)
def _lines(text: str, size: int, width: float) -> list[str]:
    """The text wrapped into as few lines as fit, made as even in length as they can be."""
    lines = wrap(text, size, width, bold=True)
    for share in (0.9, 0.8, 0.7, 0.6):
        if len(lines) > 1 and len(narrower := wrap(text, size, width * share, bold=True)) == len(lines):
            lines = narrower
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], lines[_MOST_LINES - 1] + "…"]


def _painted(text: str, spacing: float) -> tuple[Surface, ...]:
    """A room's name is stencilled in capitals, smaller if room is short; a sentence is always small."""
    shares = (0.4, 0.27) if (short := len(text) <= 22) else (0.27,)
    sizes = dict.fromkeys(round(max(10, spacing * share)) for share in shares)
    return tuple(_stencil(text.upper() if short else text, size) for size in sizes)


@cached_surface
def _stencil(text: str, size: int) -> Surface:
    lines = [render_text(line, size, _PAINT, True, (40, 47, 60)) for line in _lines(text, size, size * 14)]
    pitch = round(size * 1.2)
    whole = Surface((max(line.width for line in lines), pitch * len(lines) + 2), pygame.SRCALPHA)
    for number, line in enumerate(lines):
        blit_at(whole, line, (whole.width // 2, pitch * number + pitch // 2))
    return whole


@cached_surface
def _pin(size: int) -> Surface:
    pen = Pen(size, size)
    pen.polygon(INK, [(-0.42, -0.46), (0.42, -0.46), (0.42, 0.18), (0.14, 0.46), (-0.42, 0.46)])
    pen.polygon(SECRET, [(-0.34, -0.38), (0.34, -0.38), (0.34, 0.14), (0.1, 0.38), (-0.34, 0.38)])
    for y, end in ((-0.18, 0.18), (0.0, 0.18), (0.18, 0.0)):
        pen.line(INK, [(-0.18, y), (end, y)], 0.08)
    return pen.surface()


@cached_surface
def _item(size: int, weapon: bool) -> Surface:
    pen = Pen(size, size)
    pen.polygon(GOLD, regular(8, 0.5, 22.5))
    pen.polygon(faded(INK, 240), regular(8, 0.44, 22.5))
    if weapon:
        barrel = [(-0.27, -0.18), (0.3, -0.18), (0.3, -0.03), (0.04, -0.03), (0.02, 0.07), (-0.07, 0.07)]
        pen.polygon(GOLD, [*barrel, (-0.11, 0.25), (-0.29, 0.25), (-0.22, -0.03)])
    else:
        pen.box(GOLD, -0.12, -0.24, 0.12, -0.05, 0.04)
        pen.box(INK, -0.06, -0.18, 0.06, -0.1)
        pen.box(GOLD, -0.26, -0.11, 0.26, 0.22, 0.04)
    return pen.surface()
