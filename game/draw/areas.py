"""Which pixels of a patch are bright, dim, dark or open to space."""

import numpy as np
import pygame
from pygame import Rect, Surface

from game.draw.camera import Pixel
from game.draw.offcuts import pieces_of
from game.draw.palette import WHITE
from game.draw.scene import Numbers, Patch
from game.draw.shapes import HEX_RADIUS, box_around, hex_sprite, stamp
from game.grid.hexes import Hex
from game.model.board import Light

OPEN_SPACE = len(Light)  # a fourth code, after the three lights


class Areas:
    def __init__(self, patch: Patch) -> None:
        self._patch = patch
        self.codes: Numbers = np.where(patch.having("outside", "void"), OPEN_SPACE, patch.light)
        self.divided = np.zeros(self.codes.shape, bool)
        self.parts: dict[int, list[list[Pixel]]] = {}  # the polygons that the divided hexes fall into, by code
        self._rows: list[list[int]] = self.codes.tolist()
        if self.codes.size and self.codes.min() != self.codes.max():
            self._divide()
        self.whole: dict[int, list[Pixel]] = {code: [] for code in range(OPEN_SPACE + 1)}
        undivided = patch.shown & ~self.divided
        for code, centre in zip(self.codes[undivided].tolist(), patch.centres(undivided), strict=True):
            self.whole[code].append(centre)
        self.present = {code for code, centres in self.whole.items() if centres} | self.parts.keys()

    def _divide(self) -> None:
        patch = self._patch
        grid, spacing = patch.camera.grid, patch.camera.spacing
        border = dict(patch.where(self._around(np.minimum) != self._around(np.maximum)))
        for cell, pieces in pieces_of(patch, list(border)).items():
            own, (x, y) = self.code(cell), border[cell]
            owners = [own if direction is None else self.code(grid.step(cell, direction)) for _, direction in pieces]
            if owners.count(own) < len(owners):
                self.divided[patch.place(cell)] = True
                for (polygon, _), owner in zip(pieces, owners, strict=True):
                    corners = [((x + dx * spacing) // 1, (y + dy * spacing) // 1) for dx, dy in polygon]
                    self.parts.setdefault(owner, []).append(corners)

    def code(self, cell: Hex) -> int:
        (column, row), rows, columns = cell, self._patch.rows, self._patch.columns
        return self._rows[row - rows.start][column - columns.start] if row in rows and column in columns else OPEN_SPACE

    def _around(self, pick: np.ufunc) -> Numbers:
        """For each hex, the code that `pick` chooses among its own and those of its neighbours."""
        codes = self.codes.copy()
        for lines in (codes, codes.T):
            before = lines.copy()
            pick(lines[1:], before[:-1], out=lines[1:])
            pick(lines[:-1], before[1:], out=lines[:-1])
        return codes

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
        stencil = Surface(camera.size, pygame.SRCALPHA)
        sprite = hex_sprite(camera.grid.orientation, camera.spacing, WHITE, 1 + 2.4 / camera.spacing)
        for code in codes:
            stamp(stencil, sprite, self.whole[code], pygame.BLEND_RGBA_MAX)
            for polygon in self.parts.get(code, ()):
                pygame.draw.polygon(stencil, WHITE, polygon)
                pygame.draw.lines(stencil, WHITE, True, polygon, 2)
        part = slice(box.top, box.bottom), slice(box.left, box.right)
        pixels = pygame.surfarray.pixels2d(stencil).T[part]
        pixels &= 0xFF000000
        pixels |= pygame.surfarray.pixels2d(picture).T[part] & 0x00FFFFFF
        del pixels  # it locks the stencil
        surface.blit(stencil, box, box)
