"""Which pixels of a patch are bright, dim, dark or open to space."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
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
from game.grid.hexes import Hex
from game.model.board import Light

OPEN_SPACE = len(Light)  # a fourth code, after the three lights


Division = tuple[Pixel, Polygon, int]  # a part of a hex that walls divide: the hex's centre, the part's shape and code


@dataclass(frozen=True, eq=False)
class Areas:
    patch: Patch
    codes: Numbers
    divided: Mask
    divisions: list[Division]
    present: set[int]  # the codes that show

    @classmethod
    def of(cls, patch: Patch) -> "Areas":
        codes: Numbers = np.where(patch.having("outside", "void"), OPEN_SPACE, patch.light)
        divided, divisions = np.zeros(codes.shape, bool), []
        for cell, parts in _divided_hexes(patch, codes):
            divided[patch.place(cell)] = True
            divisions += parts
        present = {*codes[patch.shown & ~divided].tolist(), *[code for _, _, code in divisions]}
        return cls(patch, codes, divided, divisions, present)

    def narrowed(self, part: Rect) -> "Areas":
        """Less what does not touch a part of the picture. `present` stays, as the order of painting depends on it."""
        patch = self.patch.narrowed(part)
        centres = set(patch.centres(self.divided))
        return replace(self, patch=patch, divisions=[each for each in self.divisions if each[0] in centres])

    @property
    def base(self) -> tuple[int | None, bool]:
        """What the others are laid on, and so may show anywhere: the brightest light, and whether there is space."""
        return max(self.present - {OPEN_SPACE}, default=None), OPEN_SPACE in self.present

    @cached_property
    def whole(self) -> dict[int, list[Pixel]]:
        """The centres of the hexes that are not divided, by code."""
        whole: dict[int, list[Pixel]] = {code: [] for code in range(OPEN_SPACE + 1)}
        undivided = self.patch.shown & ~self.divided
        for code, centre in zip(self.codes[undivided].tolist(), self.patch.centres(undivided), strict=True):
            whole[code].append(centre)
        return whole

    def box(self, codes: set[int]) -> Rect:
        """The part of the picture that `blit` may change for these areas."""
        camera = self.patch.camera
        centres = [centre for code in codes for centre in self.whole[code]]
        centres += [centre for centre, _, code in self.divisions if code in codes]
        box = box_around(centres, camera.spacing * HEX_RADIUS + 5) if centres else Rect(0, 0, 0, 0)
        return box.clip((0, 0), camera.size)

    def blit(self, surface: Surface, picture: Surface, codes: set[int], box: Rect) -> None:
        """Copy these areas from a picture of their `box`, a little too large so that no hairline shows between them."""
        camera, (left, top) = self.patch.camera, box.topleft
        stencil = Surface(box.size, pygame.SRCALPHA)
        sprite = hex_sprite(camera.grid.orientation, camera.spacing, WHITE, 1 + 2.4 / camera.spacing)
        for code in codes:
            stamp(stencil, sprite, self.whole[code], pygame.BLEND_RGBA_MAX, box.topleft)
        spacing = camera.spacing
        for (x, y), polygon, code in self.divisions:
            if code in codes:
                corners = [(floor(x + dx * spacing) - left, floor(y + dy * spacing) - top) for dx, dy in polygon]
                pygame.draw.polygon(stencil, WHITE, corners)
                pygame.draw.lines(stencil, WHITE, True, corners, 2)
        stencil.blit(picture, (0, 0), None, pygame.BLEND_RGB_MIN)
        surface.blit(stencil, box)


def _divided_hexes(patch: Patch, codes: Numbers) -> Iterator[tuple[Hex, list[Division]]]:
    """The hexes of which some part takes another code than their own."""
    if not len(patch.segments):
        return
    around = patch.around(codes)
    border = np.logical_or.reduce(around != codes) & patch.shown
    if not np.count_nonzero(border):
        return
    cells, owns, others = patch.where(border), codes[border].tolist(), around[:, border].T.tolist()
    divided = pieces_of(patch, [cell for cell, _ in cells])
    for (cell, centre), own, beside, pieces in zip(cells, owns, others, divided, strict=True):
        if any(way is not None and beside[way] != own for _, way in pieces):
            yield cell, [(centre, shape, own if way is None else beside[way]) for shape, way in pieces]
