"""Which pixels of a patch are bright, dim, dark or open to space."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.draw.camera import Pixel
from game.draw.offcuts import pieces_of
from game.draw.palette import WHITE, faded
from game.draw.scene import Numbers, Patch
from game.draw.shapes import hex_sprite, stamp
from game.grid.hexes import Hex
from game.model.board import Light

OPEN_SPACE = len(Light)  # a fourth code, after the three lights

_MARGIN = 0.72  # hexes: a corner, and the deck's thickness under it


class Areas:
    def __init__(self, patch: Patch) -> None:
        self._patch = patch
        self._codes: Numbers = np.where(patch.having("outside", "void"), OPEN_SPACE, patch.light)
        self.divided = pieces_of(patch, [cell for cell, _ in patch.where(self._on_a_border(), _MARGIN)])
        self.hexes = [(cell, at, self.code(cell)) for cell, at in patch.where(self._codes >= 0, _MARGIN)]
        self._whole: dict[int, list[Pixel]] = {}
        self._parts: dict[int, list[list[Pixel]]] = {}
        grid, spacing = patch.camera.grid, patch.camera.spacing
        for cell, (x, y), code in self.hexes:
            if cell not in self.divided:
                self._whole.setdefault(code, []).append((x, y))
            for polygon, direction in self.divided.get(cell, ()):
                corners = [((x + dx * spacing) // 1, (y + dy * spacing) // 1) for dx, dy in polygon]
                owner = code if direction is None else self.code(grid.step(cell, direction))
                self._parts.setdefault(owner, []).append(corners)
        self.present = self._whole.keys() | self._parts.keys()

    def code(self, cell: Hex) -> int:
        patch = self._patch
        known = cell.row in patch.rows and cell.column in patch.columns
        return int(self._codes[patch.place(cell)]) if known else OPEN_SPACE

    def _on_a_border(self) -> NDArray[np.bool_]:
        rows, columns = self._codes.shape
        border = np.zeros((rows, columns), bool)
        if self._codes.size and self._codes.min() != self._codes.max():
            padded = np.pad(self._codes, 1, mode="edge")
            for down, across in np.ndindex(3, 3):
                border |= padded[down : down + rows, across : across + columns] != self._codes
        return border

    def blit(self, surface: Surface, picture: Surface, codes: set[int]) -> None:
        """Copy these areas of the picture. They are taken a little too large, so that no hairline shows between them."""
        camera = self._patch.camera
        stencil = Surface(camera.size, pygame.SRCALPHA)
        stencil.fill(faded(WHITE, 0))
        sprite = hex_sprite(camera.grid.orientation, camera.spacing, WHITE, 1 + 2.4 / camera.spacing)
        for code in codes:
            stamp(stencil, sprite, self._whole.get(code, ()), pygame.BLEND_RGBA_MAX)
            for polygon in self._parts.get(code, ()):
                pygame.draw.polygon(stencil, WHITE, polygon)
                pygame.draw.lines(stencil, WHITE, True, polygon, 2)
        pixels = pygame.surfarray.pixels2d(stencil)
        pixels &= pygame.surfarray.pixels2d(picture) | np.uint32(0xFF000000)
        del pixels  # it locks the stencil
        surface.blit(stencil, (0, 0))
