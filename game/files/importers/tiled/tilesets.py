"""Tilesets: what each tile is called, and where its picture is."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from game.files.formats.toml.values import Value, spelling
from game.files.importers.foreign import FARTHEST, Node
from game.files.importers.tiled.cells import TILE_BITS
from game.files.importers.tiled.geometry import PIXELS
from game.files.importers.tiled.sources import Sources
from game.files.pictures import picture_size
from game.model.limits import Bounds
from game.model.message import msg
from game.model.picture import Picture

_MOST_TILESETS = 1_000
_MOST_TILES = 100_000
_MOST_PROPERTIES = 1_000
_ID = Bounds(0, TILE_BITS)
_GAP = Bounds(0, FARTHEST)


class Tag(NamedTuple):
    """What a layer, tile or object says about itself."""

    name: str
    class_name: str
    properties: dict[str, Value]


def tag_of(node: Node, has_type: bool = False) -> Tag:
    """On tiles and objects, `type` is the class, except in files from Tiled 1.9."""
    properties: dict[str, Value] = {}
    if "properties" in node and isinstance(node["properties"].raw, dict):  # JSON before Tiled 1.2
        properties = {spelling(key): value for key, value in node["properties"].pairs(_MOST_PROPERTIES)}
    else:
        entries = node.children("properties", _MOST_PROPERTIES)
        properties = {spelling(entry.text("name")): entry["value"] for entry in entries if "value" in entry}
    return Tag(node.text("name"), node.text("class") or (node.text("type") if has_type else ""), properties)


class Cutout(NamedTuple):
    picture: Picture
    box: tuple[int, int, int, int]
    colour_key: tuple[int, ...] | None

    @property
    def size(self) -> tuple[int, int]:
        return self.box[2] - self.box[0], self.box[3] - self.box[1]


def colour(node: Node, key: str) -> tuple[int, ...] | None:
    """Red, green, blue and alpha, from RRGGBB or AARRGGBB."""
    text = node.text(key).strip().removeprefix("#")
    if not text:
        return None
    if len(text) not in (6, 8) or text.strip("0123456789abcdefABCDEF"):
        node[key].expected(msg("import.a_colour"))
    alpha, *rest = bytes.fromhex(text.rjust(8, "f"))
    return *rest, alpha


def whole_picture(node: Node, sources: Sources) -> Cutout | None:
    picture = sources.picture(node["image"])
    return Cutout(picture, (0, 0, *picture_size(picture)), colour(node, "transparentcolor")) if picture else None


class Tileset:
    def __init__(self, node: Node, sources: Sources) -> None:
        self.node = node
        self._sources = sources
        self._tiles: dict[int, Node]
        if "tiles" in node and isinstance(node["tiles"].raw, dict):  # JSON before Tiled 1.2
            pairs = node["tiles"].pairs(_MOST_TILES)
            self._tiles = {Value(key, tile.place, tile.document).whole(_ID): Node(tile) for key, tile in pairs}
        else:
            self._tiles = {tile.whole("id", _ID): tile for tile in node.children("tiles", _MOST_TILES)}
        self._cutouts: dict[int, Cutout | None] = {}
        self._sheet: Cutout | None = None
        offset = node.child("tileoffset") if "tileoffset" in node else None
        self.offset = (offset.number("x", 0), offset.number("y", 0)) if offset else (0.0, 0.0)

    def tag(self, number: int) -> Tag:
        return tag_of(self._tiles[number], has_type=True) if number in self._tiles else Tag("", "", {})

    def has_shapes(self, number: int) -> bool:
        return number in self._tiles and any(key in self._tiles[number] for key in ("objectgroup", "layers"))

    def cutout(self, number: int) -> Cutout | None:
        """None if its picture is missing."""
        if number not in self._cutouts:
            self._cutouts[number] = self._from_sheet(number) if self.node.text("image") else self._by_itself(number)
        return self._cutouts[number]

    def _from_sheet(self, number: int) -> Cutout | None:
        node = self.node
        sheet = self._sheet = self._sheet or whole_picture(node, self._sources)
        if sheet is None:
            return None
        width, height = node.whole("tilewidth", PIXELS), node.whole("tileheight", PIXELS)
        margin, spacing = node.whole("margin", _GAP, 0), node.whole("spacing", _GAP, 0)
        # As Tiled does, count on the picture itself: `columns` is absent from old files, and stale if it was resized.
        columns = (sheet.size[0] - margin + spacing) // (width + spacing)
        row, column = divmod(number, max(columns, 1))
        left, top = margin + column * (width + spacing), margin + row * (height + spacing)
        if columns < 1 or top + height > sheet.size[1]:
            node.refuse(msg("import.no_such_tile", number=number))
        return sheet._replace(box=(left, top, left + width, top + height))

    def _by_itself(self, number: int) -> Cutout | None:
        if number not in self._tiles:
            self.node.refuse(msg("import.no_such_tile", number=number))
        tile = self._tiles[number]
        whole = whole_picture(tile, self._sources)
        if whole is None:
            return None
        left, top = (tile.whole(key, Bounds(0, most - 1), 0) for key, most in zip("xy", whole.size, strict=True))
        right = min(whole.size[0], left + tile.whole("width", PIXELS, whole.size[0]))
        bottom = min(whole.size[1], top + tile.whole("height", PIXELS, whole.size[1]))
        return whole._replace(box=(left, top, right, bottom))


class Tile(NamedTuple):
    tileset: Tileset
    number: int
    flags: int  # the four top bits of its GID

    @property
    def cutout(self) -> Cutout | None:
        return self.tileset.cutout(self.number)


class Tilesets:
    """Those of a map, or of a template."""

    def __init__(self, references: Sequence[Node], sources: Sources, known: dict[Node, Tileset]) -> None:
        self._firsts: list[int] = []
        self._tilesets: list[Tileset] = []
        for reference in sorted(references, key=lambda node: node.whole("firstgid", _ID)):
            node = sources.document(reference["source"], "tileset") if "source" in reference else reference
            if node not in known:
                known[node] = Tileset(node, sources)
            self._firsts.append(reference.whole("firstgid", _ID))
            self._tilesets.append(known[node])

    @classmethod
    def of(cls, root: Node, sources: Sources, known: dict[Node, Tileset]) -> "Tilesets":
        return cls([*root.children("tilesets", _MOST_TILESETS), *root.children("tileset", 1)], sources, known)

    def tile(self, gid: int, user: Node) -> Tile:
        place = bisect_right(self._firsts, gid & TILE_BITS) - 1
        if place < 0:
            user.refuse(msg("import.no_tileset_for", number=gid & TILE_BITS))
        return Tile(self._tilesets[place], (gid & TILE_BITS) - self._firsts[place], gid >> 28)
