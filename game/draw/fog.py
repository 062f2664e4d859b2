"""The fog over a side's view: black where unexplored, ruled grey where only remembered."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.draw.cache import MEGABYTE, BoundedCache, bytes_of
from game.draw.camera import Camera
from game.draw.palette import DANGER, GOLD, GOOD, faded
from game.draw.shapes import fill_hexes, outline_hexes
from game.grid.arrays import Ints, Mask
from game.grid.hexes import Grid
from game.knowledge.fog.area import Lattice, difference, lattice_of, raster
from game.knowledge.view import ShownFloor, View
from game.model.fog import Fog

Shades = NDArray[np.uint16]

UNEXPLORED_COLOUR = (0, 0, 0)

_TILE = 128  # pixels
_STRIP = 16  # tiles side by side, whose samples are read at once
# A shade runs from unexplored at 0, through remembered, to in sight.
_HALF = 127
_REMEMBERED, _IN_SIGHT = _HALF, 2 * _HALF
_HAZE, _HATCH = (30, 32, 38, 160), (104, 108, 120, 185)
# By how many of the nine samples round one are seen too. The edge fades inward only, and so never passes a wall.
_SOFT_EDGE = np.array([0, 25, 25, 32, 38, 44, 57, 83, 108, _HALF], np.uint16)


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
    """The hatch lines of one tile. `pitch` divides a tile's side, so the lines run on from tile to tile."""
    # Level lines, as slanted ones already stand for dim light.
    return np.where(np.arange(_TILE)[:, None] % pitch < max(1, pitch // 8), 256, 0).astype(np.uint16)


def _softened(mask: Mask) -> Shades:
    """The samples blurred with their neighbours, which loses one sample on every side."""
    seen = mask.view(np.uint8)
    across = seen[:, :-2] + seen[:, 1:-1] + seen[:, 2:]
    soft: Shades = _SOFT_EDGE.take((across[:-2] + across[1:-1] + across[2:]) * seen[1:-1, 1:-1])
    return soft


class _Axis:
    """The samples that a tile's side needs, and where each of its pixels lies among them."""

    def __init__(self, lattice: Lattice, axis: int, factor: float, tile: int) -> None:
        first, step = (lattice.top, lattice.step_y) if axis else (lattice.left, lattice.step_x)
        skip = max(1, int(1 / (factor * step)))
        places = ((np.arange(_TILE) + tile * _TILE + 0.5) / factor - first) / (step * skip)
        before = np.floor(places).astype(np.int64)
        self.samples = range((int(before[0]) - 1) * skip, (int(before[-1]) + 3) * skip, skip)
        self.before = before - before[0]
        self.weight = ((places - before) * 256).astype(np.uint16)

    def stretched(self, shades: Shades) -> Shades:
        """The samples stretched to a tile's pixels, along their first axis."""
        weight = self.weight[:, None]
        blended: Shades = (shades[self.before] * (256 - weight) + shades[self.before + 1] * weight) >> 8
        return blended


@lru_cache(maxsize=256)
def _axis(grid: Grid, axis: int, factor: float, tile: int) -> _Axis:
    return _Axis(lattice_of(grid), axis, factor, tile)


class FogPainter:
    """Paints the fog in tiles, and redraws only those that change. Keep one for each window."""

    def __init__(self) -> None:
        self._drawn: BoundedCache[Surface] = BoundedCache(4 * MEGABYTE)
        self._scale: tuple[Grid, float] | None = None
        self._floor: ShownFloor | None = None
        self._tiles: dict[tuple[int, int], Surface | int] = {}
        self._strips: dict[tuple[int, int], tuple[range, Mask]] = {}

    def paint(self, surface: Surface, view: View, camera: Camera) -> None:
        clip = surface.get_clip()
        for box, tile in self.tiles(view, camera, clip):
            if isinstance(tile, Surface):
                surface.blit(tile, box)
            elif tile == 0:
                surface.fill(UNEXPLORED_COLOUR, box.clip(clip))
        # A side knows where its objective lies, even before it has seen the place.
        if view.floor is not None and view.fight.objective.kind != "eliminate":
            outline_hexes(surface, camera, view.fight.objective.hexes, GOLD, _edge_width(camera))

    def tiles(self, view: View, camera: Camera, clip: Rect) -> Iterator[tuple[Rect, Surface | int]]:
        """The fog's tiles that show. Each is drawn when first asked for."""
        if view.floor is None:
            return
        self._follow(view.floor, camera)
        left, top = (round(each) for each in camera.pixel((0, 0)))
        columns = range((clip.left - left) // _TILE, (clip.right - 1 - left) // _TILE + 1)
        rows = range((clip.top - top) // _TILE, (clip.bottom - 1 - top) // _TILE + 1)
        for place in product(columns, rows):
            if (tile := self._tiles.get(place)) is None:
                tile = self._tiles[place] = self._tile(view.floor, camera, place)
            yield Rect(left + place[0] * _TILE, top + place[1] * _TILE, _TILE, _TILE), tile

    def _follow(self, floor: ShownFloor, camera: Camera) -> None:
        """Forget the tiles that no longer hold."""
        scale, before = (camera.grid, camera.spacing), self._floor
        crowded = len(self._tiles) > 3 * math.prod(side // _TILE + 2 for side in camera.size)
        if before is None or scale != self._scale or crowded:
            self._tiles, self._strips = {}, {}
        elif floor != before:
            marks = np.concatenate((difference(floor.now, before.now), difference(floor.ever, before.ever)))
            rows, columns = np.divmod(marks, lattice_of(camera.grid).stride)
            across = _tiles_reading(camera, 0, {place[0] for place in self._tiles}, columns)
            down = _tiles_reading(camera, 1, {place[1] for place in self._tiles}, rows)
            self._tiles = {(x, y): tile for (x, y), tile in self._tiles.items() if x not in across or y not in down}
            self._strips = {}
        self._scale, self._floor = scale, floor

    def _samples(self, floor: ShownFloor, camera: Camera, place: tuple[int, int], across: range, down: range) -> Mask:
        """A tile's samples: those ever seen, then those in sight."""
        strip = place[0] // _STRIP
        if (strip, place[1]) not in self._strips:
            ends = (strip * _STRIP, (strip + 1) * _STRIP - 1)
            first, last = (_axis(camera.grid, 0, camera.factors[0], tile).samples for tile in ends)
            columns, lattice = range(first.start, last.stop, first.step), lattice_of(camera.grid)
            masks = np.stack([raster(lattice, area, columns, down) for area in (floor.ever, floor.now)])
            self._strips[strip, place[1]] = columns, masks
        columns, masks = self._strips[strip, place[1]]
        start = columns.index(across.start)
        return masks[:, :, start : start + len(across)]

    def _tile(self, floor: ShownFloor, camera: Camera, place: tuple[int, int]) -> Surface | int:
        """One tile of fog, or only its shade if it is all unexplored or all in sight."""
        across, down = (_axis(camera.grid, axis, camera.factors[axis], place[axis]) for axis in (0, 1))
        ever, now = both = self._samples(floor, camera, place, across.samples, down.samples)
        if not ever.any():
            return 0
        if now.all():
            return _IN_SIGHT
        plain = ever.all() and not now.any()
        key = camera.spacing, None if plain else (camera.grid, place, np.packbits(both).tobytes())
        if (tile := self._drawn.get(key)) is None:
            shades = _softened(ever) + _softened(now)
            tile = _tinted(down.stretched(across.stretched(shades.T).T), camera.spacing)
            self._drawn.put(key, tile, bytes_of(tile))
        return tile


def _tiles_reading(camera: Camera, axis: int, tiles: set[int], samples: Ints) -> set[int]:
    """Along one axis, the tiles that read any sample between the least and the greatest of these."""
    least, most = int(samples.min()), int(samples.max())
    read = {tile: _axis(camera.grid, axis, camera.factors[axis], tile).samples for tile in tiles}
    return {tile for tile, span in read.items() if span.start <= most and least < span.stop}


def _tinted(shades: Shades, spacing: float) -> Surface:
    pitch = min(_TILE, 2 ** max(2, round(math.log2(spacing / 6))))
    tile = Surface((_TILE, _TILE), pygame.SRCALPHA)
    pygame.surfarray.pixels2d(tile).T[:] = _colours().take(shades + _hatch(pitch))
    return tile


def paint_brush(surface: Surface, fog: Fog, camera: Camera) -> None:
    """For the game master: the hexes revealed and covered by hand."""
    if not fog.enabled:
        return
    for hexes, fill, edge in ((fog.revealed, faded(GOOD, 40), GOOD), (fog.covered, (0, 0, 0, 130), DANGER)):
        if hexes:
            fill_hexes(surface, camera, hexes, fill, shrink=1.0)
            outline_hexes(surface, camera, hexes, faded(edge, 200), _edge_width(camera))


def _edge_width(camera: Camera) -> float:
    return max(1.5, camera.spacing / 24)
