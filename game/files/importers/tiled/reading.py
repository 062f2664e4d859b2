"""What each layer of a Tiled map stands for, and what has no meaning for us."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from game.files.importers.result import Report
from game.files.importers.tiled.convention import Convention, Meaning
from game.files.importers.tiled.geometry import Fit
from game.files.importers.tiled.layers import Layer
from game.files.importers.tiled.objects import Thing
from game.files.importers.tiled.pieces import Pieces
from game.files.importers.tiled.shapes import Shapes
from game.files.importers.tiled.tilesets import Tag
from game.files.text import excerpt, tidy
from game.grid.arrays import centres
from game.grid.hexes import Hex
from game.model import limits
from game.model.board import Terrain
from game.model.message import msg

_NAMES_SHOWN = 8


def _tile_groups(layer: Layer) -> Iterator[tuple[tuple[Tag, ...], np.ndarray, np.ndarray]]:
    """Tags, columns and rows. Tiles that say the same go together, so that a painted area is one zone or outline."""
    if layer.cells is None:
        return
    tags = [tile.tileset.tag(tile.number) for tile in layer.tiles.values()]
    keys = [(tag.class_name, *((key, repr(value.raw)) for key, value in tag.properties.items())) for tag in tags]
    first: dict[object, int] = {}
    group_of_tile = np.array([first.setdefault(key, number) for number, key in enumerate(keys)], int)
    groups = group_of_tile[np.searchsorted(list(layer.tiles), layer.cells.gids)]
    order = np.argsort(groups, kind="stable")
    for members in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1) if tags else ():
        yield (tags[groups[members[0]]], *layer.tags), layer.cells.columns[members], layer.cells.rows[members]


class LayerSorter:
    """Goes through the layers, handing what has a meaning to `pieces` and keeping count of the rest."""

    def __init__(self, fit: Fit, convention: Convention, pieces: Pieces) -> None:
        self.pieces = pieces
        self._fit = fit
        self._convention = convention
        self._shapes = Shapes(fit)
        self._floor = np.zeros(fit.grid.size, bool)
        self._has_ground = False
        self._tiles = 0
        self._off_the_map = 0
        self._meaningless: list[str] = []

    def painted(self, tags: Sequence[Tag]) -> bool:
        """A token moves, and a note is secret: neither belongs in the picture."""
        meaning = self._convention.meaning(tags)
        return meaning is None or (meaning.role != "token" and meaning.kind != "note")

    def read(self, layer: Layer) -> None:
        for tags, columns, rows in _tile_groups(layer):
            meaning = self._convention.meaning(tags)
            indexes = self._fit.indexes(columns, rows, layer.offset)
            self._tiles += len(rows)
            if meaning:
                self._off_the_map += len(rows) - len(indexes)
                if len(indexes):
                    self.pieces.add(meaning, tags, list(map(self._fit.grid.at_index, indexes.tolist())))
            self._floor[indexes] |= layer.visible or meaning is not None
            self._has_ground |= layer.visible and meaning is None
        for thing in layer.things:
            self._object(thing, (*thing.tags, *layer.tags))
        if corners := layer.picture_corners():
            (left, top), (right, bottom) = map(self._fit.point, corners)
            x, y = centres(self._fit.grid)
            across, down = (left <= x) & (x <= right), (top <= y) & (y <= bottom)
            self._floor |= (across | layer.repeat[0]) & (down | layer.repeat[1])

    def _object(self, thing: Thing, tags: Sequence[Tag]) -> None:
        meaning = self._convention.meaning(tags)
        if thing.text and (meaning is None or meaning.role != "label"):
            meaning = Meaning("label", "label" if thing.visible else "note")
        name = tidy(tags[0].name)[: limits.NAME_LENGTH - 10].strip()
        if meaning is None:
            self._meaningless += [] if thing.tile else [name]
        elif meaning.role == "wall" and thing.shape != "point" and not thing.tile:
            self.pieces.add_wall(meaning.kind, tags, self._shapes.wall_line(thing))
        else:
            fills = meaning.role in ("wall", "terrain", "zone")
            cells = self._shapes.covered(thing) if fills else [self._fit.hex_at(thing.middle)]
            if cells := [cell for cell in cells if cell in self._fit.grid]:
                own_name = "" if self._convention.word(name) == meaning and meaning.role != "token" else name
                self.pieces.add(meaning, tags, cells, own_name, thing.text)
                self._floor[list(map(self._fit.grid.index, cells))] |= meaning.role not in ("zone", "label")
            else:
                self._off_the_map += 1

    def terrain(self, empty_is_floor: bool, report: Report) -> tuple[Terrain, ...]:
        padding = self._fit.padding()
        empty: set[Hex] = set()
        if self._has_ground and not empty_is_floor:
            empty = set(map(self._fit.grid.at_index, np.flatnonzero(~self._floor).tolist())) - padding
        if padding:
            flat = self._fit.grid.orientation == "flat"
            report.changes.append(msg("import.padded_column" if flat else "import.padded_row"))
        if empty:
            report.advice.append(msg("import.empty_cells", count=len(empty)))
        by_kind: dict[str, set[Hex]] = defaultdict(set)
        for cell, kind in (self.pieces.terrain | dict.fromkeys(padding | empty, "void")).items():
            by_kind[kind].add(cell)
        return tuple(Terrain(kind, frozenset(cells)) for kind, cells in by_kind.items())

    def account(self, layers: Sequence[Layer], report: Report) -> None:
        report.changed("import.tiles_read", self._tiles)
        report.dropped("import.off_the_map", self._off_the_map)
        if self._meaningless:
            names = tuple(excerpt(name) for name in dict.fromkeys(self._meaningless) if name)[:_NAMES_SHOWN]
            key = "import.unnamed_objects" if not names else "import.other_objects"
            report.left_out.append(msg(key, count=len(self._meaningless), names=names))
        if kinds := tuple(excerpt(kind) for kind in self._convention.unknown_kinds)[:_NAMES_SHOWN]:
            report.left_out.append(msg("import.unknown_kinds", kinds=kinds))
        report.dropped("import.hidden_layers", sum(not layer.visible and not layer.things for layer in layers))
        used = {(tile.tileset, tile.number) for layer in layers for tile in layer.tiles.values()}
        report.dropped("import.collision_shapes", sum(tileset.has_shapes(number) for tileset, number in used))
        if stand_ins := self.pieces.stand_ins:
            names = tuple(token.name for token in stand_ins[:_NAMES_SHOWN])
            report.advice.append(msg("import.stand_ins", count=len(stand_ins), names=names))
        if not (self.pieces.lines or self.pieces.terrain):
            report.advice.append(msg("import.no_convention"))
