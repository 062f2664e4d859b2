"""Which pixels of a patch are bright, dim, dark or open to space."""

from functools import cached_property

import numpy as np
import pygame
from pygame import Rect, Surface

from game.draw.cache import cached_surface
from game.draw.camera import Pixel, Size
from game.draw.offcuts import pieces_of
from game.draw.palette import WHITE, faded
from game.draw.scene import Numbers, Patch
from game.draw.shapes import HEX_RADIUS, box_around, hex_sprite, stamp
from game.grid.arrays import Mask
from game.grid.hexes import Hex
from game.model.board import Light

OPEN_SPACE = len(Light)  # a fourth code, after the three lights


@cached_surface
def _clear_white(size: Size) -> Surface:
    surface = Surface(size, pygame.SRCALPHA)
    surface.fill(faded(WHITE, 0))
    return surface


class Areas:
    def __init__(self, patch: Patch) -> None:
        self._patch = patch
        self.codes: Numbers = np.where(patch.having("outside", "void"), OPEN_SPACE, patch.light)
        self.divided = np.zeros(self.codes.shape, bool)
        self.parts: dict[int, list[list[Pixel]]] = {}  # the polygons that the divided hexes fall into, by code
        if (border := self._border()).any():
            self._divide(border)

    @cached_property
    def whole(self) -> dict[int, list[Pixel]]:
        """The centres of the hexes that are not divided, by code."""
        whole: dict[int, list[Pixel]] = {code: [] for code in range(OPEN_SPACE + 1)}
        undivided = self._patch.shown & ~self.divided
        for code, centre in zip(self.codes[undivided].tolist(), self._patch.centres(undivided), strict=True):
            whole[code].append(centre)
        return whole

    @cached_property
    def present(self) -> set[int]:
        return {code for code, centres in self.whole.items() if centres} | self.parts.keys()

    def _border(self) -> Mask:
        """The hexes that may have a neighbour of another code."""
        own = 1 << self.codes
        around = own.copy()
        for lines in (around, around.T):
            before = lines.copy()
            lines[1:] |= before[:-1]
            lines[:-1] |= before[1:]
        border: Mask = around != own
        return border

    def _divide(self, border: Mask) -> None:
        patch, codes = self._patch, self.codes.tolist()
        grid, spacing, rows, columns = patch.camera.grid, patch.camera.spacing, patch.rows, patch.columns

        def code(cell: Hex) -> int:
            column, row = cell
            return codes[row - rows.start][column - columns.start] if row in rows and column in columns else OPEN_SPACE

        centres = dict(patch.where(border))
        for cell, pieces in pieces_of(patch, list(centres)).items():
            own, (x, y) = code(cell), centres[cell]
            owners = [own if direction is None else code(grid.step(cell, direction)) for _, direction in pieces]
            if owners.count(own) < len(owners):
                self.divided[patch.place(cell)] = True
                for (polygon, _), owner in zip(pieces, owners, strict=True):
                    corners = [((x + dx * spacing) // 1, (y + dy * spacing) // 1) for dx, dy in polygon]
                    self.parts.setdefault(owner, []).append(corners)

    def box(self, codes: set[int]) -> Rect:
        """The part of the picture that `blit` may change for these areas."""
        camera = self._patch.camera
        centres = [centre for code in codes for centre in self.whole[code]]
        corners = [corner for code in codes for polygon in self.parts.get(code, ()) for corner in polygon]
        margins = (centres, camera.spacing * HEX_RADIUS + 4), (corners, 4)
        first, *others = (box_around(points, margin) for points, margin in margins if points)
        return first.unionall(others).clip((0, 0), camera.size)

    def blit(self, surface: Surface, picture: Surface, codes: set[int]) -> None:
        """Copy these areas of the picture, a little too large so that no hairline shows between them."""
        camera, box = self._patch.camera, self.box(codes)
        stencil = _clear_white(camera.size).copy()
        sprite = hex_sprite(camera.grid.orientation, camera.spacing, WHITE, 1 + 2.4 / camera.spacing)
        for code in codes:
            stamp(stencil, sprite, self.whole[code], pygame.BLEND_RGBA_MAX)
            for polygon in self.parts.get(code, ()):
                pygame.draw.polygon(stencil, WHITE, polygon)
                pygame.draw.lines(stencil, WHITE, True, polygon, 2)
        stencil.blit(picture, box, box, pygame.BLEND_RGB_MIN)
        surface.blit(stencil, box, box)
