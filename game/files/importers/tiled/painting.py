"""Compose a Tiled map's tiles, tile objects and image layers into one picture."""

import io
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from game.files.importers.bounds import Budget, ContentError
from game.files.importers.tiled.geometry import Fit
from game.files.importers.tiled.layers import Layer
from game.files.importers.tiled.sprites import Sprites, TileLook
from game.files.importers.tiled.tilesets import Tag, Tile
from game.model.board import Backdrop
from game.model.message import msg
from game.model.picture import Picture

_SHARP_HEX = 96  # pixels: smaller tiles are enlarged by a whole factor, so that zooming does not blur them
_ENLARGED_PIXELS = 4_000_000
_MOST_PIXELS = 64_000_000  # a larger map is drawn smaller
_MOST_PAINT = 2_000_000_000
_LEAST_PAINT = 400  # what the smallest stamp costs, in pixels' worth of time
_SPILL = 4  # hexes by which tall tiles may stand out past the map's edge

Box = tuple[int, int, int, int]
Shown = Callable[[Sequence[Tag]], bool]


class _Stamps(NamedTuple):
    """Looks and the centres at which they go, in drawing order."""

    looks: list[TileLook]
    which: np.ndarray
    x: np.ndarray
    y: np.ndarray

    def extents(self) -> np.ndarray:
        return np.take(np.array([look.extent for look in self.looks]), self.which, axis=0)


def paint(layers: Sequence[Layer], fit: Fit, shown: Shown) -> Backdrop | None:
    grid_box = _grid_box(fit)
    batches = [batch for layer in layers if layer.visible and len((batch := _stamps(layer, fit, shown, grid_box)).x)]
    if not batches:
        return None
    left, top, right, bottom = _canvas_box(batches, fit, grid_box)
    area = (right - left) * (bottom - top)
    enlarged = min(_SHARP_HEX // max(fit.stagger.cell), math.isqrt(_ENLARGED_PIXELS // area))
    zoom = min(max(1, enlarged), math.sqrt(_MOST_PIXELS / area))
    paint_left = Budget(_MOST_PAINT, msg("import.too_much_paint"))
    for batch in batches:
        areas = batch.extents().prod(axis=1) * zoom**2
        if areas.max() > 2 * _MOST_PIXELS:
            raise ContentError(msg("import.too_much_paint"))
        paint_left.spend(np.maximum(areas, _LEAST_PAINT).sum())

    canvas = Image.new("RGBA", (max(1, round((right - left) * zoom)), max(1, round((bottom - top) * zoom))))
    sprites = Sprites(zoom)
    for batch in batches:
        for which, x, y in zip(batch.which.tolist(), batch.x.tolist(), batch.y.tolist(), strict=True):
            sprite = sprites.get(batch.looks[which])
            corner = (x - left) * zoom - sprite.width / 2, (y - top) * zoom - sprite.height / 2
            _stamp(canvas, sprite, math.floor(corner[0] + 0.5), math.floor(corner[1] + 0.5))
    file = io.BytesIO()
    canvas.save(file, "PNG", compress_level=3)
    return Backdrop(Picture(file.getvalue()), fit.point((left, top)), fit.point((right, bottom)))


def _stamp(canvas: Image.Image, sprite: Image.Image, x: int, y: int) -> None:
    part = max(0, -x), max(0, -y), min(sprite.width, canvas.width - x), min(sprite.height, canvas.height - y)
    if part[0] < part[2] and part[1] < part[3]:
        canvas.alpha_composite(sprite, (max(0, x), max(0, y)), part)


def _grid_box(fit: Fit) -> Box:
    left, top, right, bottom = fit.grid.bounds()
    (x1, y1), (x2, y2) = fit.pixel((left, top)), fit.pixel((right, bottom))
    return math.floor(x1), math.floor(y1), math.ceil(x2), math.ceil(y2)


def _canvas_box(batches: Sequence[_Stamps], fit: Fit, grid_box: Box) -> Box:
    """Round the hexes and what stands out past them."""
    low, high = np.array(grid_box[:2], float), np.array(grid_box[2:], float)
    spill = _SPILL * np.array(fit.stagger.cell)
    least, most = low - spill, high + spill
    for batch in batches:
        centres, halves = np.stack([batch.x, batch.y], axis=1), batch.extents() / 2
        low, high = np.minimum(low, (centres - halves).min(axis=0)), np.maximum(high, (centres + halves).max(axis=0))
    low, high = np.floor(np.maximum(low, least)), np.ceil(np.minimum(high, most))
    return int(low[0]), int(low[1]), int(high[0]), int(high[1])


def _stamps(layer: Layer, fit: Fit, shown: Shown, grid_box: Box) -> _Stamps:
    if layer.cells:
        return _cell_stamps(layer, fit, shown)
    if layer.picture:
        x, y = np.meshgrid(*(_repeats(layer, axis, layer.picture.size[axis], grid_box) for axis in (0, 1)))
        look = TileLook(layer.picture, layer.picture.size, 0, 0, layer.tint)
        return _Stamps([look], np.zeros(x.size, int), x.ravel(), y.ravel())
    placed = list(_tile_objects(layer, shown))
    centres = np.array([centre for _, centre in placed]).reshape(-1, 2)
    return _Stamps([look for look, _ in placed], np.arange(len(placed)), centres[:, 0], centres[:, 1])


def _repeats(layer: Layer, axis: int, size: int, grid_box: Box) -> np.ndarray:
    centre = layer.offset[axis] + size / 2
    if not layer.repeat[axis]:
        return np.array([centre])
    first, last = (math.floor((edge - layer.offset[axis]) / size) for edge in grid_box[axis::2])
    if last - first > 1_000:
        raise ContentError(msg("import.too_much_paint"))
    return centre + size * np.arange(first, last + 1)


def _tile_objects(layer: Layer, shown: Shown) -> Iterator[tuple[TileLook, tuple[float, float]]]:
    for thing in sorted(layer.things, key=lambda thing: thing.depth) if layer.top_down else layer.things:
        if thing.tile and thing.visible and shown((*thing.tags, *layer.tags)) and thing.tile.cutout:
            size = math.dist(*thing.points[:2]), math.dist(*thing.points[1:3])
            yield _look(thing.tile, size, thing.rotation, layer), thing.middle


def _look(tile: Tile, size: tuple[float, float], rotation: float, layer: Layer) -> TileLook:
    turned = 60 * bool(tile.flags & 2) + 120 * (tile.flags & 1)
    assert tile.cutout is not None
    return TileLook(tile.cutout, size, tile.flags & 12, (rotation + turned) % 360, layer.tint)


def _cell_stamps(layer: Layer, fit: Fit, shown: Shown) -> _Stamps:
    assert layer.cells is not None
    tiles = {gid: tile for gid, tile in layer.tiles.items() if shown((tile.tileset.tag(tile.number), *layer.tags))}
    tiles = {gid: tile for gid, tile in tiles.items() if tile.cutout}
    looks, shifts = [], []
    for tile in tiles.values():
        look, shift = _in_cell(tile, fit.stagger.cell, layer)
        looks.append(look)
        shifts.append(shift)
    columns, rows, gids = (part[np.isin(layer.cells.gids, list(tiles))] for part in layer.cells)
    x, y = fit.stagger.top_left(columns, rows)
    order = np.lexsort((x, y))
    which = np.searchsorted(list(tiles), gids[order])
    moves = np.array(shifts).reshape(-1, 2)[which] + layer.offset
    return _Stamps(looks, which, x[order] + moves[:, 0], y[order] + moves[:, 1])


def _in_cell(tile: Tile, cell: tuple[int, int], layer: Layer) -> tuple[TileLook, tuple[float, float]]:
    """A tile stands on its cell's bottom left corner. Gives its centre from the cell's top left."""
    tileset = tile.tileset
    assert tile.cutout is not None
    width, height = frame = tile.cutout.size
    scale = 1.0, 1.0
    if tileset.node.text("tilerendersize") == "grid":
        frame, scale = cell, (cell[0] / width, cell[1] / height)
        if tileset.node.text("fillmode") == "preserve-aspect-fit":
            scale = min(scale), min(scale)
    centre = frame[0] / 2 + tileset.offset[0] * scale[0], cell[1] - frame[1] / 2 + tileset.offset[1] * scale[1]
    return _look(tile, (width * scale[0], height * scale[1]), 0, layer), centre
