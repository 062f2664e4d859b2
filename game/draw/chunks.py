"""One square of the board's picture. When its patch changes, only the layer that would look different is redrawn."""

from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.draw.areas import Areas
from game.draw.cache import bytes_of
from game.draw.fog import UNEXPLORED_COLOUR
from game.draw.ground import GroundSignature, paint_ground, paint_names
from game.draw.scene import Patch
from game.draw.sketch import sketch_ground, sketch_walls
from game.draw.walls import paint_walls, walls_signature

CHUNK = 256  # pixels
SMALLEST_DETAILED = 12.0  # pixels between centres

_BAND = 16  # pixels

_Piece = tuple[Surface, int, int]  # and its corner in the chunk


class _Signatures(NamedTuple):
    patch: object
    ground: GroundSignature | None = None  # None if it is only sketched, or blank
    walls: object = None


class Chunk(NamedTuple):
    signatures: _Signatures
    ground: Surface
    uncovered: Rect  # the fog hides the rest of the ground, which may be unpainted
    walls: list[_Piece]  # apart, if something goes between them and the ground
    weight: int


def paint_patch(patch: Patch) -> Surface:
    """The ground, with the walls on it."""
    if patch.camera.spacing < SMALLEST_DETAILED:
        ground = sketch_ground(patch)
    else:
        ground = Surface(patch.camera.size, depth=32)
        if not patch.is_under_fog:
            paint_ground(Areas.of(patch), ground)
    _paint_walls(ground, patch)
    paint_names(ground, patch)
    return ground


class Repaint:
    """What a chunk needs to match its patch, in three stages: this plan, `paint_ground`, and `finish`.

    A `layered` chunk keeps its walls apart from its ground, so that something can be painted between them.
    """

    def __init__(self, patch: Patch, old: Chunk | None, layered: bool) -> None:
        self._patch, self._old, self._layered = patch, old, layered
        self._signatures = _Signatures(patch.signature)
        self._ground: Surface | None = None  # if there is one to keep, in whole or but for `_part`
        self._areas: Areas | None = None  # to paint
        self._uncovered = self._part = Rect(0, 0, CHUNK, CHUNK)
        self.is_needed = old is None or old.signatures.patch != self._signatures.patch
        if self.is_needed and layered:
            self._signatures = _Signatures(self._signatures.patch, self._plan_ground(), walls_signature(patch))

    def _plan_ground(self) -> GroundSignature | None:
        """A step mostly changes a few hexes of a chunk."""
        patch, old = self._patch, self._old
        if patch.camera.spacing < SMALLEST_DETAILED:
            return None
        if patch.is_under_fog:
            self._ground, self._uncovered = _BLANK, Rect(0, 0, 0, 0)
            return None
        signature = GroundSignature.of(areas := Areas.of(patch))
        part = self._uncovered
        if old and old.signatures.ground:
            self._ground, self._uncovered = old.ground, old.uncovered
            part = signature.changes_since(old.signatures.ground, patch)
        if part:
            self._uncovered = patch.uncovered()
            self._part = part.clip(self._uncovered)
            self._areas = areas if self._part == self._uncovered else areas.narrowed(self._part)
        return signature

    def paint_ground(self) -> None:
        """This may paint on the old chunk, which must then give way to the new."""
        if self._areas:
            ground = self._ground = self._ground or Surface((CHUNK, CHUNK), depth=32)
            ground.set_clip(self._part)
            paint_ground(self._areas, ground)
            paint_names(ground, self._patch)
            ground.set_clip(None)
        elif self.is_needed and not self._ground:
            self._ground = (sketch_ground if self._layered else paint_patch)(self._patch)

    def finish(self) -> Chunk:
        """The old chunk itself, if nothing there has changed."""
        patch, old, signatures = self._patch, self._old, self._signatures
        if old and not self.is_needed:
            return old
        assert self._ground
        if old and old.signatures.walls == signatures.walls:
            walls = old.walls
        else:
            walls = _wall_pieces(patch) if self._layered else []
        # The blank is shared but counts too, which keeps the entries few.
        weight = bytes_of(self._ground) + sum(bytes_of(piece) for piece, _, _ in walls)
        weight += 7 * patch.terrain.nbytes + 2 * patch.segments.nbytes
        return Chunk(signatures, self._ground, self._uncovered, walls, weight)


def _unexplored() -> Surface:
    blank = Surface((CHUNK, CHUNK), depth=32)
    blank.fill(UNEXPLORED_COLOUR)
    return blank


_BLANK = _unexplored()  # the ground of every chunk that the fog hides whole


def _paint_walls(surface: Surface, patch: Patch) -> None:
    (paint_walls if patch.camera.spacing >= SMALLEST_DETAILED else sketch_walls)(surface, patch)


def _wall_pieces(patch: Patch) -> list[_Piece]:
    """A chunk's walls on their own, less the clear space between them, which costs as much to blend as the rest."""
    if not patch.shown_segments and not patch.having("solid").any():
        return []
    layer = Surface((CHUNK, CHUNK), pygame.SRCALPHA)
    _paint_walls(layer, patch)
    used = np.zeros((CHUNK // _BAND, CHUNK + 2), bool)
    used[:, 1:-1] = np.bitwise_or.reduce(pygame.surfarray.pixels2d(layer).T.reshape(-1, _BAND, CHUNK), 1) >= 1 << 24
    bands, ends = (axis.tolist() for axis in np.divmod(np.flatnonzero(used[:, 1:] != used[:, :-1]), CHUNK + 1))
    boxes: list[Rect] = []
    latest: dict[tuple[int, int], Rect] = {}
    for band, left, right in zip(bands[::2], ends[::2], ends[1::2], strict=True):
        if (box := latest.get((left, right))) and box.bottom == band * _BAND:
            box.height += _BAND
        else:
            boxes.append(box := Rect(left, band * _BAND, right - left, _BAND))
            latest[left, right] = box
    return [(layer.subsurface(box).copy(), box.left, box.top) for box in boxes]
