"""The map from very far away, where a hex is a few pixels of one colour and a wall is a line."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.draw import partitions, scene, terrain, textures
from game.draw.backdrop import draw_backdrop
from game.draw.bulkheads import STEEL
from game.draw.deck import DECK, LAMPLIGHT
from game.draw.hazards import PAINTS
from game.draw.looks import Look
from game.draw.palette import CLEAR, GOLD, GOOD, SECRET, WHITE, Colour, alpha_of, faded, mix
from game.draw.pen import packed_surface
from game.draw.scene import GOAL, HAZARD_BITS, LAMP_ON, Patch
from game.draw.walls import placed_segments
from game.model.board import Light


def _packed(colour: Colour) -> int:
    return alpha_of(colour) << 24 | colour[0] << 16 | colour[1] << 8 | colour[2]


def _hex_colour(look: Look, light: Light) -> Colour:
    """What lies over the floor."""
    if look.form == "solid":
        return look.paint(mix(STEEL, terrain.COLOURS["solid"], 0.4))
    shade, between, on = textures.SHADES.get(light, (CLEAR, 0.0, 0.0))
    share = (3 * between + on) / 4
    if look.form in terrain.COLOURS:
        return mix(look.paint(terrain.COLOURS[look.form]), shade, share * 0.6)
    return faded(shade, 255 * share)


def _places(patch: Patch) -> NDArray[np.intp]:
    """Each pixel's index in the patch's arrays, padded by one.

    Hexes are taken for rectangles, as a sketch is coarse.
    """
    camera = patch.camera
    (left, top), (fx, fy) = camera.pixel((0, 0)), camera.factors
    xs, ys = (np.arange(camera.size[0]) + 0.5 - left) / fx, (np.arange(camera.size[1]) + 0.5 - top) / fy

    def padded(values: NDArray[np.float64], among: range) -> NDArray[np.intp]:
        return np.asarray(np.clip(np.floor(values) - among.start + 1, 0, len(among) + 1), np.intp)

    width = len(patch.columns) + 2
    if camera.grid.orientation == "pointy":
        rows = (ys + 150) / 300
        columns = np.stack([padded((xs + 100 - shift) / 200, patch.columns) for shift in (0, 100)])
        return np.asarray(columns[np.floor(rows).astype(np.intp) & 1] + padded(rows, patch.rows)[:, None] * width)
    along = (xs + 150) / 300
    down = np.stack([padded((ys + 100 - shift) / 200, patch.rows) for shift in (0, 100)], axis=1)
    return np.asarray(down[:, np.floor(along).astype(np.intp) & 1] * width + padded(along, patch.columns)[None, :])


def sketch_ground(patch: Patch) -> Surface:
    camera, places = patch.camera, _places(patch)
    floor = Surface(camera.size, depth=32)
    floor.fill(DECK)
    for backdrop in patch.style.backdrops:
        draw_backdrop(floor, camera, backdrop)
    table = np.array(
        [[_packed(_hex_colour(look, light)) for light in Light] for look in patch.style.terrain], np.uint32
    )
    colours = table[patch.terrain, patch.light]
    colours[patch.fittings & GOAL > 0] = _packed(faded(GOLD, 170))
    for look, paint in PAINTS.items():
        colours[patch.fittings & HAZARD_BITS[look] > 0] = _packed(faded(paint.bright, 210))
    colours[patch.fittings & LAMP_ON > 0] = _packed(LAMPLIGHT)
    floor.blit(packed_surface(np.pad(colours, 1).take(places)), (0, 0))
    space = np.pad(patch.having("outside", "void"), 1, constant_values=True).take(places)
    if space.any():
        textures.paint_stars(sky := Surface(camera.size, depth=32), camera)
        stars = pygame.surfarray.pixels2d(sky)
        np.copyto(pygame.surfarray.pixels2d(floor), stars, where=space.T)
    return floor


def sketch_walls(surface: Surface, patch: Patch) -> None:
    width, clip = 2 if patch.camera.spacing >= 6 else 1, surface.get_rect().inflate(8, 8)
    colours = {
        look: look.paint(partitions.COLOURS.get(look.form, mix(STEEL, WHITE, 0.4))) for look in patch.style.walls
    }
    for a, b, look, state in placed_segments(patch):
        if ends := clip.clipline((a[0] // 1, a[1] // 1), (b[0] // 1, b[1] // 1)):
            colour = GOOD if state & scene.OPEN else SECRET if state & scene.SECRET else colours[look]
            pygame.draw.line(surface, colour, *ends, width)
