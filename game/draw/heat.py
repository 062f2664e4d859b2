"""A heat map over the board, and its legend."""

import numpy as np
import pygame
from msgspec.structs import replace
from pygame import Rect, Surface

from game.draw.camera import Camera, Size
from game.draw.painter import BoardPainter
from game.draw.palette import BORDER, INK, MUTED, PANEL, TEXT, Colour, faded, mix
from game.draw.picture import map_camera
from game.draw.shapes import hex_sprite, outline_hexes, ring, stamp
from game.draw.text import draw_text, render_text, wrap
from game.draw.tokens import draw_tokens
from game.grid.arrays import Floats, Ints, centres
from game.knowledge.view import View
from game.model.heat import BLANK, HeatMap
from game.words import say

# Indigo through teal to yellow, lighter at every step: it keeps its order in grey, and to every kind of colour vision.
_SCALE: tuple[Colour, ...] = ((62, 28, 108), (54, 88, 150), (34, 146, 146), (104, 200, 98), (250, 230, 56))
MARK: Colour = (255, 150, 170)  # neither on the scale, nor the grey of a wall
_OPACITY = 216  # out of 255
_SMALLEST_NUMBERED = 26  # pixels between centres
_SMALLEST_WITH_JOINTS = 10  # pixels between centres, to leave a gap between hexes


def heat_colour(shade: float) -> Colour:
    place = shade * (len(_SCALE) - 1)
    lower = min(int(place), len(_SCALE) - 2)
    return mix(_SCALE[lower], _SCALE[lower + 1], place - lower)


def heat_ink(shade: float) -> Colour:
    """The colour of text that can be read on `heat_colour`."""
    return INK if shade > 0.45 else TEXT


def _in_sight(camera: Camera, heat: HeatMap) -> tuple[Ints, Floats, Ints]:
    """For each hex that shows and has a value: that value, its pixel, and the place of its band."""
    grid, (columns, rows) = heat.grid, replace(camera, grid=heat.grid).window()
    shown = (np.array(rows, np.int64)[:, None] * grid.columns + np.array(columns, np.int64)).ravel()
    shown = shown[heat.values[shown] != BLANK]
    values = heat.values[shown]
    pixels = np.stack([axis[shown] for axis in centres(grid)], axis=1) * camera.factors + camera.pixel((0, 0))
    return values, pixels, np.searchsorted([band.most for band in heat.bands], values)


def draw_heat(surface: Surface, camera: Camera, heat: HeatMap) -> None:
    """The colours and marks, for `BoardPainter.draw`'s `under_walls`."""
    _, pixels, places = _in_sight(camera, heat)
    shrink = 0.95 if camera.spacing >= _SMALLEST_WITH_JOINTS else 1.0 + 0.5 / camera.spacing
    for place, band in enumerate(heat.bands):
        sprite = hex_sprite(heat.grid.orientation, camera.spacing, faded(heat_colour(band.shade), _OPACITY), shrink)
        stamp(surface, sprite, pixels[places == place].tolist())
    width = max(1.5, camera.spacing * 0.07)
    for colour, weight in ((INK, 2.2 * width), (MARK, width)):
        outline_hexes(surface, camera, heat.marked, colour, weight)
        if heat.chosen is not None:
            ring(surface, colour, camera.centre(heat.chosen), max(5, camera.spacing * 0.68), weight)


def draw_heat_numbers(surface: Surface, camera: Camera, heat: HeatMap) -> None:
    """Write each hex's value where there is room. They go over the walls, which would hide a digit."""
    if not heat.numbered or camera.spacing < _SMALLEST_NUMBERED:
        return
    values, pixels, places = _in_sight(camera, heat)
    for place, band in enumerate(heat.bands):
        for value in np.unique(values[places == place]).tolist():
            size = round(camera.spacing * (0.36 if value < 1000 else 0.28))
            number = render_text(str(value), size, heat_ink(band.shade), outline=heat_colour(band.shade))
            stamp(surface, number, pixels[values == value].tolist())


def heat_legend(heat: HeatMap, size: int) -> Surface:
    """A panel whose text is `size` pixels high. It is 16 times that wide, and as tall as it needs."""
    width, margin, pitch = 16 * size, round(0.9 * size), round(1.45 * size)
    inner, small, heading = width - 2 * margin, round(0.88 * size), round(1.2 * size)
    lines = [(line, heading, TEXT, True) for line in wrap(say(heat.title), heading, inner, bold=True)]
    lines += [(line, small, MUTED, False) for note in heat.notes for line in wrap(say(note), small, inner)]
    keys: list[tuple[str, Colour | None]] = [(say(band.label), heat_colour(band.shade)) for band in heat.bands[::-1]]
    if heat.marked and heat.marked_label:
        keys.append((say(heat.marked_label), None))
    top = margin + sum(round(1.4 * height) for _, height, _, _ in lines) + size // 2
    panel = Surface((width, top + pitch * len(keys) + margin), pygame.SRCALPHA)
    pygame.draw.rect(panel, faded(PANEL, 240), panel.get_rect(), border_radius=size // 2)
    pygame.draw.rect(panel, BORDER, panel.get_rect(), max(1, size // 16), size // 2)
    y = margin - size // 4
    for line, height, colour, bold in lines:
        draw_text(panel, line, (margin, y), height, colour, bold=bold)
        y += round(1.4 * height)
    for place, (label, fill) in enumerate(keys):
        swatch = Rect(margin, top + place * pitch, 2 * size, pitch - max(2, size // 6))
        pygame.draw.rect(panel, fill or MARK, swatch, 0 if fill else max(2, size // 7), size // 6)
        at = swatch.right + 0.6 * size, swatch.centery
        draw_text(panel, label, at, size, anchor="midleft", max_width=width - margin - round(at[0]))
    return panel


def unlabelled(view: View) -> View:
    """The view to draw under a heat map, which would leave the words on the deck half hidden."""
    return replace(view, fight=replace(view.fight, board=replace(view.fight.board, labels=())))


def render_heat(
    view: View,
    heat: HeatMap,
    size: Size,
    *,
    names: bool = False,
    legend: bool = True,
    painter: BoardPainter | None = None,
    deck: int | None = None,
) -> Surface:
    """The whole map under a heat map, with the legend beside it so that it hides nothing.

    A `painter` that is kept from one picture to the next paints the board only once.
    """
    surface, text = Surface(size, depth=32), max(6, min(size[0] // 96, size[1] // 40))
    panel = heat_legend(heat, text)
    room = max(1, size[0] - panel.get_width() - text) if legend else size[0]
    camera = replace(map_camera(heat.grid, (room, size[1]), deck), size=size)
    view = unlabelled(view)
    painter = painter or BoardPainter()
    painter.draw(surface, view, camera, names=names, under_walls=lambda: draw_heat(surface, camera, heat))
    draw_heat_numbers(surface, camera, heat)
    draw_tokens(surface, view, camera)
    if legend:
        surface.blit(panel, panel.get_rect(midleft=(room, size[1] // 2)))
    return surface
