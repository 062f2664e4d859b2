"""Which pixels of a patch are bright, dim, dark or open to space."""

import numpy as np
import pygame
from pygame import Surface

from game.draw.camera import Pixel
from game.draw.offcuts import pieces_of
from game.draw.palette import WHITE, faded
from game.draw.scene import Numbers, Patch
from game.draw.shapes import hex_sprite, stamp
from game.grid.hexes import Hex
from game.model.board import Light

OPEN_SPACE = len(Light)  # a fourth code, after the three lights


class Areas:
    def __init__(self, patch: Patch) -> None:
        self._patch = patch
        self.codes: Numbers = np.where(patch.having("outside", "void"), OPEN_SPACE, patch.light)
        self.divided = np.zeros(self.codes.shape, bool)
        self.parts: dict[int, list[list[Pixel]]] = {}  # the polygons that the divided hexes fall into, by code
        grid, spacing = patch.camera.grid, patch.camera.spacing
        border = dict(patch.where(self._around(np.minimum) != self._around(np.maximum)))
        for cell, pieces in pieces_of(patch, list(border)).items():
            own, (x, y) = self.code(cell), border[cell]
            owners = [own if direction is None else self.code(grid.step(cell, direction)) for _, direction in pieces]
            if any(owner != own for owner in owners):
                self.divided[patch.place(cell)] = True
                for (polygon, _), owner in zip(pieces, owners, strict=True):
                    corners = [((x + dx * spacing) // 1, (y + dy * spacing) // 1) for dx, dy in polygon]
                    self.parts.setdefault(owner, []).append(corners)
        self.whole = {code: patch.centres((self.codes == code) & ~self.divided) for code in range(OPEN_SPACE + 1)}
        self.present = {code for code, centres in self.whole.items() if centres} | self.parts.keys()

    def code(self, cell: Hex) -> int:
        patch = self._patch
        known = cell.row in patch.rows and cell.column in patch.columns
        return int(self.codes[patch.place(cell)]) if known else OPEN_SPACE

    def _around(self, pick: np.ufunc) -> Numbers:
        """For each hex, the code picked among its own and those around it."""
        codes = self.codes.copy()
        for lines in (codes, codes.T):
            before = lines.copy()
            pick(lines[1:], before[:-1], out=lines[1:])
            pick(lines[:-1], before[1:], out=lines[:-1])
        return codes

    def blit(self, surface: Surface, picture: Surface, codes: set[int]) -> None:
        """Copy these areas of the picture, a little too large so that no hairline shows between them."""
        camera = self._patch.camera
        stencil = Surface(camera.size, pygame.SRCALPHA)
        stencil.fill(faded(WHITE, 0))
        sprite = hex_sprite(camera.grid.orientation, camera.spacing, WHITE, 1 + 2.4 / camera.spacing)
        for code in codes:
            stamp(stencil, sprite, self.whole[code], pygame.BLEND_RGBA_MAX)
            for polygon in self.parts.get(code, ()):
                pygame.draw.polygon(stencil, WHITE, polygon)
                pygame.draw.lines(stencil, WHITE, True, polygon, 2)
        pixels = pygame.surfarray.pixels2d(stencil)
        pixels &= pygame.surfarray.pixels2d(picture) | np.uint32(0xFF000000)
        del pixels  # it locks the stencil
        surface.blit(stencil, (0, 0))
