"""Objects: their shapes in the map's pixels, with templates applied."""

import math
from typing import Literal, NamedTuple

from game.files.importers.foreign import Node, points_of
from game.files.importers.tiled.cells import GID, TILE_BITS
from game.files.importers.tiled.geometry import PIXELS
from game.files.importers.tiled.tilesets import Tag, Tile, Tilesets, tag_of
from game.files.importers.walls.lines import Spot
from game.model import limits

_ROUND_STEPS = 24
_ANCHORS = {
    f"{vertical}{horizontal}" or "center": (x, y)
    for vertical, y in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
    for horizontal, x in (("left", 0.0), ("", 0.5), ("right", 1.0))
} | {"unspecified": (0.0, 1.0)}


class Thing(NamedTuple):
    """An object. A box is a rectangle, or the frame of a tile or a text: its corners run clockwise from top left."""

    tags: tuple[Tag, ...]  # its own, then its tile's
    shape: Literal["point", "line", "box", "area"]
    points: tuple[Spot, ...]
    tile: Tile | None
    text: str
    visible: bool
    rotation: float
    depth: float  # its own y, by which Tiled orders the drawing

    @property
    def middle(self) -> Spot:
        xs, ys = zip(*self.points, strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def read_thing(node: Node, tilesets: Tilesets, template: tuple[Node, Tilesets] | None, offset: Spot) -> Thing:
    def holder(key: str) -> Node:
        """What the object states overrides its template."""
        return template[0] if template and key not in node else node

    tag = tag_of(node, has_type=True)
    if template:
        base = tag_of(template[0], has_type=True)
        tag = Tag(tag.name or base.name, tag.class_name or base.class_name, base.properties | tag.properties)
    gid = holder("gid").whole("gid", GID, 0)
    owner = template[1] if template and "gid" not in node else tilesets
    tile = owner.tile(gid, holder("gid")) if gid & TILE_BITS else None
    width, height = holder("width").number("width", 0), holder("height").number("height", 0)

    shape: Literal["point", "line", "box", "area"]
    if tile:
        shape, points = "box", _tile_frame(tile, width, height)
    elif key := next((key for key in ("polygon", "polyline") if key in holder(key)), None):
        points = points_of(holder(key)[key], limits.SEGMENTS) or [(0, 0)]
        shape = "point" if len(points) == 1 else "area" if key == "polygon" else "line"
    elif holder("point").flag("point") or not (width or height):
        shape, points = "point", [(0, 0)]
    elif holder("ellipse").flag("ellipse"):
        shape, points = "area", _rounded(width, height, width / 2, height / 2)
    elif holder("capsule").flag("capsule"):
        shape, points = "area", _rounded(width, height, min(width, height) / 2, min(width, height) / 2)
    else:
        shape, points = "box", _box(0, 0, width, height)

    rotation = holder("rotation").number("rotation", 0)
    cos, sin = math.cos(math.radians(rotation)), math.sin(math.radians(rotation))
    x, y = node.number("x", 0) + offset[0], node.number("y", 0) + offset[1]
    return Thing(
        (tag, tile.tileset.tag(tile.number)) if tile else (tag,),
        shape,
        tuple((x + dx * cos - dy * sin, y + dx * sin + dy * cos) for dx, dy in points),
        tile,
        holder("text").child("text").text("text").strip() if "text" in holder("text") else "",
        holder("visible").flag("visible", True),
        rotation,
        y,
    )


def _box(left: float, top: float, width: float, height: float) -> list[Spot]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def _tile_frame(tile: Tile, width: float, height: float) -> list[Spot]:
    tileset = tile.tileset
    stated = (tileset.node.whole(key, PIXELS, 1) for key in ("tilewidth", "tileheight"))
    natural = tile.cutout.size if tile.cutout else tuple(stated)
    width, height = width or natural[0], height or natural[1]
    alignment = tileset.node["objectalignment"].word(_ANCHORS) if "objectalignment" in tileset.node else "unspecified"
    across, down = _ANCHORS[alignment]
    left = tileset.offset[0] * width / natural[0] - across * width
    return _box(left, tileset.offset[1] * height / natural[1] - down * height, width, height)


def _rounded(width: float, height: float, across: float, down: float) -> list[Spot]:
    """A box whose corners are quarters of an ellipse with these radii."""
    angles = (math.tau * (step + 0.5) / _ROUND_STEPS for step in range(_ROUND_STEPS))
    return [
        ((width - across if cos > 0 else across) + across * cos, (height - down if sin > 0 else down) + down * sin)
        for cos, sin in ((math.cos(angle), math.sin(angle)) for angle in angles)
    ]
