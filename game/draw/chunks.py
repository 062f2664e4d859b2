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

_WORTH_COPYING = CHUNK**2 * 2 // 3  # pixels: if more of a chunk changes, it is all painted again
_BAND = 16  # pixels

_Piece = tuple[Surface, int, int]  # and its corner in the chunk


class _Signatures(NamedTuple):
    patch: object
    ground: GroundSignature | None = None  # None if it is only sketched, or blank
    walls: object = None


class Chunk(NamedTuple):
    signatures: _Signatures
    ground: Surface
    walls: list[_Piece]  # apart, if something goes between them and the ground
    weight: int

    @property
    def is_under_fog(self) -> bool:
        return self.ground is _BLANK


def paint_patch(patch: Patch) -> Surface:
    """The ground, with the walls on it."""
    if patch.camera.spacing < SMALLEST_DETAILED:
        ground = sketch_ground(patch)
    else:
        ground = _BLANK.copy() if patch.is_under_fog else paint_ground(Areas.of(patch))
    _paint_walls(ground, patch)
    paint_names(ground, patch)
    return ground


def flat_chunk(patch: Patch, old: Chunk | None) -> Chunk:
    """A chunk with its walls painted on its ground. It is `old` itself if nothing there has changed."""
    signatures = _Signatures(patch.signature)
    return old if old and old.signatures == signatures else _chunk(patch, signatures, paint_patch(patch), [])


def layered_chunk(patch: Patch, old: Chunk | None) -> Chunk:
    """A chunk that keeps its walls apart from its ground, so that something can be painted between them."""
    signature = patch.signature
    if old and old.signatures.patch == signature:
        return old
    of_ground, ground = _ground(patch, old)
    signatures = _Signatures(signature, of_ground, walls_signature(patch))
    walls = old.walls if old and old.signatures.walls == signatures.walls else _wall_pieces(patch)
    return _chunk(patch, signatures, ground, walls)


def _chunk(patch: Patch, signatures: _Signatures, ground: Surface, walls: list[_Piece]) -> Chunk:
    # The blank is shared but counts too, which keeps the entries few.
    weight = bytes_of(ground) + sum(bytes_of(piece) for piece, _, _ in walls)
    return Chunk(signatures, ground, walls, weight + 7 * patch.terrain.nbytes + 2 * patch.segments.nbytes)


def _unexplored() -> Surface:
    blank = Surface((CHUNK, CHUNK), depth=32)
    blank.fill(UNEXPLORED_COLOUR)
    return blank


_BLANK = _unexplored()  # the ground of every chunk that the fog hides whole, known by its identity


def _ground(patch: Patch, old: Chunk | None) -> tuple[GroundSignature | None, Surface]:
    """A step mostly changes a few hexes of a chunk, and the rest is then copied."""
    if patch.camera.spacing < SMALLEST_DETAILED:
        return None, sketch_ground(patch)
    if patch.is_under_fog:
        return None, _BLANK
    signature = GroundSignature.of(areas := Areas.of(patch))
    if old and old.signatures.ground:
        if not (part := signature.changes_since(old.signatures.ground, patch)):
            return signature, old.ground
        if part.width * part.height < _WORTH_COPYING:
            paint_names(repainted := paint_ground(areas.narrowed(part)), patch)
            ground = old.ground.copy()
            ground.blit(repainted, part, part)
            return signature, ground
    paint_names(ground := paint_ground(areas), patch)
    return signature, ground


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
