"""The fog over a side's view: black where unexplored, ruled grey where only remembered."""

import math
from collections.abc import Collection, Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, product
from operator import attrgetter

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

from game.draw.cache import MEGABYTE, BoundedCache, bytes_of
from game.draw.camera import Camera
from game.draw.palette import DANGER, GOLD, GOOD, faded
from game.draw.pen import fill_box, packed_surface
from game.draw.shapes import fill_hexes, outline_hexes
from game.grid.arrays import Mask
from game.grid.hexes import Grid
from game.knowledge.fog.area import Area, Lattice, difference, lattice_of, raster
from game.knowledge.view import ShownFloor, View
from game.model.fog import Fog

Shades = NDArray[np.uint16]
Place = tuple[int, int]

UNEXPLORED_COLOUR = (0, 0, 0)

_TILE = 128  # pixels
_BATCH = 32  # tiles, at most, whose samples are read at once
# A shade runs from unexplored at 0, through remembered, to in sight.
_HALF = 127
_REMEMBERED, _IN_SIGHT = _HALF, 2 * _HALF
_HAZE, _HATCH = (30, 32, 38, 160), (104, 108, 120, 185)
# By how many of the nine samples round one are seen too. The edge fades inward only, and so never passes a wall.
_SOFT_EDGE = bytes([0, 25, 25, 32, 38, 44, 57, 83, 108, _HALF]).ljust(256)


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
    count = (across[:-2] + across[1:-1] + across[2:]) * seen[1:-1, 1:-1]
    return np.frombuffer(count.tobytes().translate(_SOFT_EDGE), np.uint8).reshape(count.shape).astype(np.uint16)


class _Axis:
    """The samples that a tile's side needs, and where each of its pixels lies among them."""

    def __init__(self, lattice: Lattice, axis: int, factor: float, tile: int) -> None:
        first, step = (lattice.top, lattice.step_y) if axis else (lattice.left, lattice.step_x)
        skip = max(1, int(1 / (factor * step)))
        places = ((np.arange(_TILE) + tile * _TILE + 0.5) / factor - first) / (step * skip)
        before = np.floor(places).astype(np.int64)
        self.samples = range((int(before[0]) - 1) * skip, (int(before[-1]) + 3) * skip, skip)
        self._before = before - before[0]
        self._after = self._before + 1
        self._of_after = ((places - before) * 256).astype(np.uint16)[:, None]
        self._of_before = 256 - self._of_after

    def stretched(self, shades: Shades) -> Shades:
        """The samples stretched to a tile's pixels, along their first axis."""
        blended: Shades = shades.take(self._before, 0) * self._of_before
        blended += shades.take(self._after, 0) * self._of_after
        blended >>= 8
        return blended

    def among(self, samples: range) -> slice:
        """Where its samples lie among more, once all are `_softened`."""
        start = samples.index(self.samples.start)
        return slice(start, start + len(self.samples) - 2)


@lru_cache(maxsize=256)
def _axis(grid: Grid, axis: int, factor: float, tile: int) -> _Axis:
    return _Axis(lattice_of(grid), axis, factor, tile)


class FogPainter:
    """Paints the fog in tiles, and redraws only those that change. Keep one for each window."""

    def __init__(self) -> None:
        self._drawn: BoundedCache[Surface] = BoundedCache(2 * MEGABYTE)
        self._scale: tuple[Grid, float] | None = None
        self._floor: ShownFloor | None = None
        self._tiles: dict[Place, Surface | int] = {}

    def paint(self, surface: Surface, view: View, camera: Camera) -> None:
        clip = surface.get_clip()
        tiles = list(self.tiles(view, camera, clip))
        surface.fblits([(tile, box.topleft) for box, tile in tiles if isinstance(tile, Surface)])
        for box in _in_rows(box for box, tile in tiles if tile == 0):
            fill_box(surface, UNEXPLORED_COLOUR, box)
        # A side knows where its objective lies, even before it has seen the place.
        if view.floor is not None and view.fight.objective.kind != "eliminate":
            outline_hexes(surface, camera, view.fight.objective.hexes, GOLD, _edge_width(camera))

    def tiles(self, view: View, camera: Camera, clip: Rect) -> Iterator[tuple[Rect, Surface | int]]:
        """The fog's tiles that show. Each is drawn when first asked for."""
        if (floor := view.floor) is None:
            return
        self._follow(floor, camera)
        left, top = (round(each) for each in camera.pixel((0, 0)))
        columns = range((clip.left - left) // _TILE, (clip.right - 1 - left) // _TILE + 1)
        rows = range((clip.top - top) // _TILE, (clip.bottom - 1 - top) // _TILE + 1)
        places = list(product(columns, rows))
        missing = [place for place in places if place not in self._tiles]
        drawn = (each for batch in _batches(missing) for each in self._drawn_anew(floor, camera, batch))
        for (x, y), tile in chain([(place, self._tiles[place]) for place in places if place in self._tiles], drawn):
            self._tiles[x, y] = tile
            yield Rect(left + x * _TILE, top + y * _TILE, _TILE, _TILE), tile

    def _follow(self, floor: ShownFloor, camera: Camera) -> None:
        """Forget the tiles that no longer hold."""
        scale, before = (camera.grid, camera.spacing), self._floor
        crowded = len(self._tiles) > 2 * math.prod(side // _TILE + 2 for side in camera.size)
        if before is None or scale != self._scale or crowded:
            self._tiles = {}
        elif self._tiles and floor != before:
            marks = np.concatenate((difference(floor.now, before.now), difference(floor.ever, before.ever)))
            for place in _tiles_reading(camera, self._tiles.keys(), marks):
                self._tiles.pop(place, None)
        self._scale, self._floor = scale, floor

    def _drawn_anew(
        self, floor: ShownFloor, camera: Camera, places: list[Place]
    ) -> Iterator[tuple[Place, Surface | int]]:
        """Tiles of fog, or only their shade if they are all unexplored or all in sight."""
        xs, ys = (_axes(camera, axis, places) for axis in (0, 1))
        columns, rows = (
            range(first.start, last.stop, first.step)
            for first, last in ((axes[min(axes)].samples, axes[max(axes)].samples) for axes in (xs, ys))
        )
        ever, now = (raster(lattice_of(camera.grid), area, columns, rows) for area in (floor.ever, floor.now))
        every_shade = _softened(ever) + _softened(now)
        for place in places:
            across, down = xs[place[0]], ys[place[1]]
            shades = every_shade[down.among(rows), across.among(columns)]
            samples = shades.tobytes()
            plain = int(shades[0, 0]) if samples == samples[:2] * shades.size else None
            if plain in (0, _IN_SIGHT):
                yield place, plain
                continue
            key = camera.spacing, (camera.grid, place, samples) if plain is None else plain
            if (tile := self._drawn.get(key)) is None:
                tile = _tinted(down.stretched(across.stretched(shades.T).T), camera.spacing)
                self._drawn.put(key, tile, bytes_of(tile) + len(samples))
            yield place, tile


def _in_rows(boxes: Iterable[Rect]) -> list[Rect]:
    """Tiles that lie side by side become one box, as long lines fill faster."""
    rows: list[Rect] = []
    for box in sorted(boxes, key=attrgetter("top", "left")):
        if rows and rows[-1].topright == box.topleft:
            rows[-1].width += box.width
        else:
            rows.append(box)
    return rows


def _axes(camera: Camera, axis: int, places: Iterable[Place]) -> dict[int, _Axis]:
    factor = camera.factors[axis]
    return {tile: _axis(camera.grid, axis, factor, tile) for tile in sorted({place[axis] for place in places})}


def _batches(places: list[Place]) -> Iterator[list[Place]]:
    """The places in groups that each fill a good part of a small box."""
    if not places:
        return
    xs, ys = zip(*places, strict=True)
    width, height = max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    if width * height <= min(_BATCH, 3 * len(places)):
        yield places
        return
    axis, middle = (0, min(xs) + width // 2) if width > height else (1, min(ys) + height // 2)
    yield from _batches([place for place in places if place[axis] < middle])
    yield from _batches([place for place in places if place[axis] >= middle])


def _tiles_reading(camera: Camera, places: Collection[Place], area: Area) -> list[Place]:
    """Among the columns and rows of these tiles, those that read any sample of the runs."""
    rows, columns = np.divmod(area, lattice_of(camera.grid).stride)
    tiles, reading = [], []
    for axis, firsts, stops in (0, columns[::2], columns[1::2]), (1, rows[::2], rows[::2] + 1):
        axes = _axes(camera, axis, places)
        spans = np.array([(each.samples.start, each.samples.stop) for each in axes.values()])
        tiles.append(list(axes))
        reading.append((spans[:, :1] < stops) & (firsts < spans[:, 1:]))
    across, down = np.nonzero(reading[0] @ reading[1].T)
    return [(tiles[0][x], tiles[1][y]) for x, y in zip(across.tolist(), down.tolist(), strict=True)]


def _tinted(shades: Shades, spacing: float) -> Surface:
    pitch = min(_TILE, 2 ** max(2, round(math.log2(spacing / 6))))
    shades += _hatch(pitch)
    return packed_surface(_colours().take(shades))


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
