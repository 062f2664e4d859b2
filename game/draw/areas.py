"""Which pixels of a patch are bright, dim, dark or open to space."""

from functools import cached_property
from math import floor

import numpy as np
import pygame
from pygame import Rect, Surface

from game.draw.camera import Pixel
from game.draw.offcuts import Polygon, pieces_of
from game.draw.palette import WHITE
from game.draw.scene import Numbers, Patch
from game.draw.shapes import HEX_RADIUS, box_around, hex_sprite, stamp
from game.grid.arrays import Mask
from game.model.board import Light

OPEN_SPACE = len(Light)  # a fourth code, after the three lights


class Areas:
    def __init__(self, patch: Patch) -> None:
        self._patch = patch
        self.codes: Numbers = np.where(patch.having("outside", "void"), OPEN_SPACE, patch.light)
        self.divided = np.zeros(self.codes.shape, bool)
        self.divisions: list[tuple[Pixel, Polygon, int]] = []  # each part of such a hex: its centre, shape and code
        if len(patch.segments) and (border := self._border()).any():
            self._divide(border)

    @cached_property
    def parts(self) -> dict[int, list[list[Pixel]]]:
        """The polygons that the divided hexes fall into, by code."""
        parts: dict[int, list[list[Pixel]]] = {}
        spacing = self._patch.camera.spacing
        for (x, y), polygon, code in self.divisions:
            parts.setdefault(code, []).append(
                [(floor(x + dx * spacing), floor(y + dy * spacing)) for dx, dy in polygon]
            )
        return parts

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
        rows, columns, centres = patch.rows, patch.columns, dict(patch.where(border))

        def code(column: int, row: int) -> int:
            return codes[row - rows.start][column - columns.start] if row in rows and column in columns else OPEN_SPACE

        for cell, pieces in pieces_of(patch, list(centres)).items():
            own, step = code(*cell), patch.camera.grid.step
            parts = [(centres[cell], shape, own if way is None else code(*step(cell, way))) for shape, way in pieces]
            if any(part[2] != own for part in parts):
                self.divided[patch.place(cell)] = True
                self.divisions += parts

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
        stencil.blit(picture, box, box, pygame.BLEND_RGB_MIN)
        surface.blit(stencil, box, box)
