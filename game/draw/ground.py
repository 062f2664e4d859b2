"""Everything under the walls: deck, backdrop, light, terrain, lamps, the objective and space."""

import numpy as np
import pygame
from pygame import Surface

from game.draw import deck, textures
from game.draw.backdrop import draw_backdrop
from game.draw.camera import Pixel
from game.draw.offcuts import pieces_of
from game.draw.palette import GOLD, INK, WHITE, Colour, faded
from game.draw.scene import GOAL, LAMP_OFF, LAMP_ON, OFF_MAP, Numbers, Patch
from game.draw.shapes import fill_hexes, hex_sprite, outline_hexes, stamp
from game.draw.terrain import terrain_at
from game.draw.text import draw_text
from game.model.board import Light

_SPACE = len(Light)  # a fourth kind of area, after the three lights
_SMALLEST_NAMED = 26  # pixels between centres
_DECK_EDGE: Colour = (44, 52, 68)
_SEAMS: dict[int, Colour] = {
    Light.BRIGHT: (26, 32, 44, 190),
    Light.DIM: (8, 10, 22, 210),
    Light.DARK: (122, 138, 176, 130),
    _SPACE: (110, 130, 180, 22),
}


class _Areas:
    """Which pixels are bright, dim, dark or open to space."""

    def __init__(self, patch: Patch) -> None:
        self.patch = patch
        self.codes: Numbers = np.where(patch.having("outside", "void"), _SPACE, patch.light)
        self.whole: dict[int, list[Pixel]] = {}
        self.parts: dict[int, list[list[Pixel]]] = {}
        grid, spacing = patch.camera.grid, patch.camera.spacing
        self.divided = pieces_of(patch, [cell for cell, _ in patch.where(self._on_a_border())])
        self.shown = patch.where(self.codes >= 0)
        for cell, (x, y) in self.shown:
            if cell not in self.divided:
                self.whole.setdefault(int(self.codes[patch.place(cell)]), []).append((x, y))
            for polygon, direction in self.divided.get(cell, ()):
                code = self.code_at(patch.place(cell if direction is None else grid.step(cell, direction)))
                self.parts.setdefault(code, []).append([(x + dx * spacing, y + dy * spacing) for dx, dy in polygon])
        self.present = self.whole.keys() | self.parts.keys()

    def code_at(self, place: tuple[int, int]) -> int:
        rows, columns = self.codes.shape
        return int(self.codes[place]) if 0 <= place[0] < rows and 0 <= place[1] < columns else _SPACE

    def _on_a_border(self) -> np.typing.NDArray[np.bool_]:
        rows, columns = self.codes.shape
        border = np.zeros((rows, columns), bool)
        if self.codes.size and self.codes.min() != self.codes.max():
            padded = np.pad(self.codes, 1, mode="edge")
            for down, across in np.ndindex(3, 3):
                border |= padded[down : down + rows, across : across + columns] != self.codes
        return border

    def stencil(self, codes: set[int]) -> Surface:
        """White, and opaque over these areas only."""
        camera = self.patch.camera
        stencil = Surface(camera.size, pygame.SRCALPHA)
        stencil.fill(faded(WHITE, 0))
        # A little too large, so that no hairline shows between two hexes.
        sprite = hex_sprite(camera.grid.orientation, camera.spacing, WHITE, 1 + 2.4 / camera.spacing)
        for code in codes:
            stamp(stencil, sprite, self.whole.get(code, ()), pygame.BLEND_RGBA_MAX)
            for polygon in self.parts.get(code, ()):
                pygame.draw.polygon(stencil, WHITE, [(x // 1, y // 1) for x, y in polygon])
        return stencil


def paint_ground(patch: Patch) -> Surface:
    camera, areas = patch.camera, _Areas(patch)
    surface = Surface(camera.size, depth=32)
    if areas.present <= {_SPACE}:
        surface.blit(textures.stars(camera), (0, 0))
    else:
        _paint_deck(surface, patch, areas)
        _paint_light(surface, patch, areas)
        _paint_seams(surface, patch, areas)
        if _SPACE in areas.present:
            surface = _over_space(surface, patch, areas)
    orientation, spacing = camera.grid.orientation, camera.spacing
    void = [centre for _, centre in patch.where(patch.having("void"))]
    stamp(surface, deck.seams(orientation, spacing, _SEAMS[_SPACE]), void)
    _paint_goal(surface, patch)
    _paint_things(surface, patch)
    if patch.style.names and spacing >= _SMALLEST_NAMED:
        for cell, (x, y) in patch.where(patch.terrain != OFF_MAP):
            at, colour = (x, y - spacing * 0.3), faded(WHITE, 110 if areas.codes[patch.place(cell)] == _SPACE else 215)
            draw_text(surface, cell.name, at, max(9, spacing * 0.19), colour, anchor="center", outline=(30, 36, 48))
    return surface


def _paint_deck(surface: Surface, patch: Patch, areas: _Areas) -> None:
    camera = patch.camera
    surface.fill(deck.DECK)
    for cell, centre in areas.shown:
        if cell in areas.divided or areas.codes[patch.place(cell)] != _SPACE:
            stamp(surface, deck.plate_at(cell, camera.grid.orientation, camera.spacing), [centre])
    if patch.style.backdrop is not None:
        draw_backdrop(surface, camera, patch.style.backdrop)


def _paint_light(surface: Surface, patch: Patch, areas: _Areas) -> None:
    unshaded = surface.copy() if areas.present >= {Light.DIM, Light.DARK} else surface
    for light in (Light.DIM, Light.DARK):
        if light not in areas.present:
            continue
        shade = textures.shade(patch.camera, light)
        if areas.present <= {light, _SPACE}:
            surface.blit(shade, (0, 0))
        else:
            # Shaded apart, so that the two shades do not add up where their stencils overlap.
            shaded = unshaded.copy()
            shaded.blit(shade, (0, 0))
            _blit_through(surface, shaded, areas.stencil({light}))


def _blit_through(surface: Surface, picture: Surface, stencil: Surface) -> None:
    """Spoils the stencil."""
    pixels = pygame.surfarray.pixels2d(stencil)
    pixels &= pygame.surfarray.pixels2d(picture) | np.uint32(0xFF000000)
    del pixels
    surface.blit(stencil, (0, 0))


def _paint_seams(surface: Surface, patch: Patch, areas: _Areas) -> None:
    camera = patch.camera
    lightest = min(areas.present - {_SPACE}, key=lambda code: -code)
    for cell, centre in areas.shown:
        code = int(areas.codes[patch.place(cell)])
        colour = _SEAMS[lightest if code == _SPACE else code]
        if patch.style.backdrop is not None:
            colour = faded(colour, 110)
        stamp(surface, deck.seams(camera.grid.orientation, camera.spacing, colour), [centre])


def _over_space(floor: Surface, patch: Patch, areas: _Areas) -> Surface:
    """The floor cut to shape, over the stars."""
    camera = patch.camera
    surface = Surface(camera.size, depth=32)
    surface.blit(textures.stars(camera), (0, 0))
    # The deck's thickness, seen under its lower edges.
    slab = hex_sprite(camera.grid.orientation, camera.spacing, _DECK_EDGE, 1.03)
    decked = patch.where(areas.codes != _SPACE, 0.8)
    walled = pieces_of(patch, [cell for cell, (_, y) in decked if y < 0]).keys() | areas.divided.keys()
    stamp(surface, slab, [(x, y + camera.spacing * 0.1) for cell, (x, y) in decked if cell not in walled])
    _blit_through(surface, floor, areas.stencil(areas.present - {_SPACE}))
    return surface


def _paint_goal(surface: Surface, patch: Patch) -> None:
    camera = patch.camera
    if goal := {cell for cell, _ in patch.where(patch.fittings & GOAL > 0, 2)}:
        fill_hexes(surface, camera, goal, faded(GOLD, 46))
        shown = [centre for _, centre in patch.where(patch.fittings & GOAL > 0)]
        stamp(surface, deck.goal_mark(camera.spacing), shown)
        outline_hexes(surface, camera, goal, INK, camera.spacing * 0.1 + 1)
        outline_hexes(surface, camera, goal, GOLD, camera.spacing * 0.06)


def _paint_things(surface: Surface, patch: Patch) -> None:
    camera = patch.camera
    for cell, centre in patch.where(~patch.having("outside", "floor", "void", "solid")):
        look, light = patch.style.terrain[patch.terrain[patch.place(cell)]], Light(patch.light[patch.place(cell)])
        stamp(surface, terrain_at(cell, look, camera.grid.orientation, camera.spacing, light), [centre])
    for bit in (LAMP_OFF, LAMP_ON):
        if lamps := patch.where(patch.fittings & bit > 0):
            stamp(surface, deck.lamp(camera.spacing, bit == LAMP_ON), [centre for _, centre in lamps])
