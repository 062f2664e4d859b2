"""The fog over a side's view: black where unexplored, ruled grey where only remembered."""

import math
from functools import cache
from itertools import product

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.draw.cache import MEGABYTE, BoundedCache, bytes_of
from game.draw.camera import Camera
from game.draw.palette import DANGER, GOOD, faded
from game.draw.shapes import fill_hexes, outline_hexes
from game.grid.arrays import Mask
from game.model.fog import Fog
from game.rules.fog_area import lattice_of, raster
from game.session.view import Veil, View

Shades = NDArray[np.uint16]

UNEXPLORED_COLOUR = (0, 0, 0)

_TILE = 128
# A shade runs from unexplored at 0, through remembered, to in sight.
_REMEMBERED, _IN_SIGHT = 128, 255
_HAZE, _HATCH = (30, 32, 38, 160), (104, 108, 120, 185)
# By how many of the nine samples round one are seen too. The edge fades inward only, and so never passes a wall.
_SOFT_EDGE = np.array([0, 0.2, 0.2, 0.25, 0.3, 0.35, 0.45, 0.65, 0.85, 1])


@cache
def _colours() -> NDArray[np.uint32]:
    """A pixel for each shade, then for each shade on a hatch line."""
    stops = (0, _REMEMBERED, _IN_SIGHT)
    ramps = [
        np.stack([np.interp(range(256), stops, channel) for channel in zip(*colours, strict=True)], axis=1)
        for colours in (((*UNEXPLORED_COLOUR, 255), veil, (*veil[:3], 0)) for veil in (_HAZE, _HATCH))
    ]
    red, green, blue, alpha = np.rint(np.concatenate(ramps)).astype(np.uint32).T
    pixels: NDArray[np.uint32] = alpha << 24 | red << 16 | green << 8 | blue
    return pixels


@cache
def _hatch(pitch: int) -> Shades:
    """`pitch` divides a tile's side, so the lines run on from tile to tile."""
    # Level lines, as slanted ones already stand for dim light.
    return np.where(np.arange(_TILE)[:, None] % pitch < max(1, pitch // 8), 256, 0).astype(np.uint16)


def _softened(mask: Mask) -> NDArray[np.float64]:
    """One sample smaller on every side."""
    seen = mask.view(np.uint8)
    across = seen[:, :-2] + seen[:, 1:-1] + seen[:, 2:]
    soft: NDArray[np.float64] = _SOFT_EDGE[(across[:-2] + across[1:-1] + across[2:]) * seen[1:-1, 1:-1]]
    return soft


class _Axis:
    """The samples that a tile's side needs, and where each of its pixels lies among them."""

    def __init__(self, tile: int, factor: float, first: float, step: int) -> None:
        skip = max(1, int(1 / (factor * step)))
        places = ((np.arange(_TILE) + tile * _TILE + 0.5) / factor - first) / (step * skip)
        before = np.floor(places).astype(np.int64)
        self.samples = np.arange(before[0] - 1, before[-1] + 3) * skip
        self.before = before - before[0]
        self.weight = ((places - before) * 256).astype(np.uint16)

    def stretched(self, shades: Shades) -> Shades:
        """Along the first axis."""
        weight = self.weight[:, None]
        blended: Shades = (shades[self.before] * (256 - weight) + shades[self.before + 1] * weight) >> 8
        return blended


class FogPainter:
    """Keep one for each window: it holds the fog's tiles, and redraws only those that change."""

    def __init__(self) -> None:
        self._drawn: BoundedCache[Surface] = BoundedCache(24 * MEGABYTE)
        self._subject: tuple[object, ...] = ()
        self._tiles: dict[tuple[int, int], Surface | int] = {}
        self._axes: dict[tuple[int, int], _Axis] = {}

    def paint(self, surface: Surface, view: View, camera: Camera) -> None:
        if view.veil is None:
            return
        subject = camera.grid, camera.spacing, view.veil
        if subject != self._subject or len(self._tiles) > 3 * math.prod(side // _TILE + 2 for side in camera.size):
            self._subject, self._tiles, self._axes = subject, {}, {}
        left, top = (round(each) for each in camera.pixel((0, 0)))
        clip = surface.get_clip()
        columns = range((clip.left - left) // _TILE, (clip.right - 1 - left) // _TILE + 1)
        rows = range((clip.top - top) // _TILE, (clip.bottom - 1 - top) // _TILE + 1)
        for place in product(columns, rows):
            if (tile := self._tiles.get(place)) is None:
                tile = self._tiles[place] = self._tile(view.veil, camera, place)
            box = Rect(left + place[0] * _TILE, top + place[1] * _TILE, _TILE, _TILE)
            if isinstance(tile, Surface):
                surface.blit(tile, box)
            elif tile == 0:
                surface.fill(UNEXPLORED_COLOUR, box.clip(clip))

    def _axis(self, camera: Camera, axis: int, tile: int) -> _Axis:
        if (axis, tile) not in self._axes:
            lattice = lattice_of(camera.grid)
            first, step = (lattice.top, lattice.step_y) if axis else (lattice.left, lattice.step_x)
            self._axes[axis, tile] = _Axis(tile, camera.factors[axis], first, step)
        return self._axes[axis, tile]

    def _tile(self, veil: Veil, camera: Camera, place: tuple[int, int]) -> Surface | int:
        """A tile that is all unexplored, or all in sight, is only its shade."""
        lattice, across, down = (
            lattice_of(camera.grid),
            self._axis(camera, 0, place[0]),
            self._axis(camera, 1, place[1]),
        )
        ever = raster(lattice, veil.ever, across.samples, down.samples)
        if not ever.any():
            return 0
        now = raster(lattice, veil.now, across.samples, down.samples)
        if now.all():
            return _IN_SIGHT
        plain = ever.all() and not now.any()
        key = camera.spacing, None if plain else (camera.grid, place, np.packbits((ever, now)).tobytes())
        if (tile := self._drawn.get(key)) is None:
            shades = (_softened(ever) * _REMEMBERED + _softened(now) * (_IN_SIGHT - _REMEMBERED)).astype(np.uint16)
            tile = _tinted(down.stretched(across.stretched(shades.T).T), camera.spacing)
            self._drawn.put(key, tile, bytes_of(tile))
        return tile


def _tinted(shades: Shades, spacing: float) -> Surface:
    pitch = min(_TILE, 2 ** max(2, round(math.log2(spacing / 6))))
    tile = Surface((_TILE, _TILE), pygame.SRCALPHA)
    pygame.surfarray.pixels2d(tile).T[:] = _colours().take(shades + _hatch(pitch))
    return tile


def paint_brush(surface: Surface, fog: Fog, camera: Camera) -> None:
    """For the game master: the hexes revealed and covered by hand."""
    if not fog.enabled:
        return
    width = max(1.5, camera.spacing / 24)
    for hexes, fill, edge in ((fog.revealed, faded(GOOD, 40), GOOD), (fog.covered, (0, 0, 0, 130), DANGER)):
        if hexes:
            fill_hexes(surface, camera, hexes, fill, shrink=1.0)
            outline_hexes(surface, camera, hexes, faded(edge, 200), width)
