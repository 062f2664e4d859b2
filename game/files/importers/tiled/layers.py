"""A map's layers in drawing order, each with what it inherits from its groups."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.files.importers.bounds import budget
from game.files.importers.foreign import Node
from game.files.importers.tiled.cells import MOST_CELLS, Block, Cells, blocks_of, read_cells
from game.files.importers.tiled.objects import Thing, read_thing
from game.files.importers.tiled.sources import Sources
from game.files.importers.tiled.tilesets import Cutout, Tag, Tile, Tileset, Tilesets, colour, tag_of, whole_picture
from game.files.importers.walls.lines import Spot
from game.model import limits
from game.model.message import msg

_MOST_LAYERS = 1_000
_MOST_OBJECTS = 20_000
_MOST_POINTS = 200_000
_MOST_TILES_USED = 50_000


class Layer(Struct, frozen=True):
    """It holds cells, things or a picture."""

    tags: tuple[Tag, ...] = ()  # its own, then its groups', the nearest first
    offset: Spot = (0, 0)
    visible: bool = True
    tint: tuple[float, ...] = (1, 1, 1, 1)  # what red, green, blue and alpha are multiplied by
    cells: Cells | None = None
    tiles: dict[int, Tile] = {}  # by GID, in rising order
    things: tuple[Thing, ...] = ()
    top_down: bool = True
    picture: Cutout | None = None
    repeat: tuple[bool, bool] = (False, False)

    def picture_corners(self) -> tuple[Spot, ...]:
        """Top left and bottom right, if it shows a picture."""
        if not (self.picture and self.visible):
            return ()
        return self.offset, (self.offset[0] + self.picture.size[0], self.offset[1] + self.picture.size[1])


class LayerReader:
    def __init__(self, root: Node) -> None:
        self._infinite = root.flag("infinite")
        self.sources = Sources()
        self._known: dict[Node, Tileset] = {}
        self._tilesets = Tilesets.of(root, self.sources, self._known)
        self._templates: dict[Node, tuple[Node, Tilesets]] = {}
        self._layers = budget(_MOST_LAYERS, "import.layers")
        self._cells = budget(MOST_CELLS, "import.cells")
        self._tiles = budget(_MOST_TILES_USED, "import.tiles")
        self._objects = budget(_MOST_OBJECTS, "import.objects")
        self._points = budget(_MOST_POINTS, "import.points")

    def read(self, group: Node, parent: Layer) -> Iterator[Layer]:
        if len(parent.tags) > limits.NESTING:
            group.refuse(msg("files.too_deep", most=limits.NESTING))
        nodes = group.children("layers", _MOST_LAYERS)
        types = {node: node["type"].word(("tilelayer", "objectgroup", "imagelayer", "group")) for node in nodes}
        blocks = {node: blocks_of(node, self._infinite, self._cells) for node in nodes if types[node] == "tilelayer"}
        for node in nodes:
            self._layers.spend(1)
            layer = _inheriting(node, parent)
            match types[node]:
                case "group":
                    yield from self.read(node, layer)
                case "tilelayer":
                    yield self._tile_layer(node, layer, blocks[node])
                case "objectgroup":
                    yield self._object_layer(node, layer)
                case "imagelayer" if node.text("image"):
                    picture = whole_picture(node, self.sources)
                    offset = layer.offset[0] + node.number("x", 0), layer.offset[1] + node.number("y", 0)
                    yield replace(
                        layer, picture=picture, offset=offset, repeat=(node.flag("repeatx"), node.flag("repeaty"))
                    )

    def _tile_layer(self, node: Node, layer: Layer, blocks: list[Block]) -> Layer:
        cells = read_cells(node, blocks)
        gids = np.unique(cells.gids).tolist()
        self._tiles.spend(len(gids))
        return replace(layer, cells=cells, tiles={gid: self._tilesets.tile(gid, node) for gid in gids})

    def _object_layer(self, node: Node, layer: Layer) -> Layer:
        objects = node.children("objects", _MOST_OBJECTS)
        self._objects.spend(len(objects))
        things = []
        for entry in objects:
            things.append(read_thing(entry, self._tilesets, self._template(entry), layer.offset))
            self._points.spend(len(things[-1].points))
        return replace(layer, things=tuple(things), top_down=node.text("draworder").strip().lower() != "index")

    def _template(self, entry: Node) -> tuple[Node, Tilesets] | None:
        if not entry.text("template"):
            return None
        root = self.sources.document(entry["template"], "template")
        if root not in self._templates:
            model = root.children("objects", 1)[:1] or [root.child("object")]
            self._templates[root] = model[0], Tilesets.of(root, self.sources, self._known)
        return self._templates[root]


def _inheriting(node: Node, parent: Layer) -> Layer:
    red, green, blue, alpha = (part / 255 for part in colour(node, "tintcolor") or (255,) * 4)
    own = red, green, blue, alpha * min(1, max(0, node.number("opacity", 1)))
    return Layer(
        (tag_of(node), *parent.tags),
        (parent.offset[0] + node.number("offsetx", 0), parent.offset[1] + node.number("offsety", 0)),
        parent.visible and node.flag("visible", True),
        tuple(a * b for a, b in zip(own, parent.tint, strict=True)),
    )
