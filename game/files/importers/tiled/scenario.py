"""A whole Tiled map into a scenario."""

from collections.abc import Sequence

from game.files.importers.foreign import FARTHEST, Node
from game.files.importers.result import ImportOptions, Report
from game.files.importers.tiled.convention import Convention, property_of
from game.files.importers.tiled.geometry import Fit, Stagger
from game.files.importers.tiled.layers import Layer, LayerReader
from game.files.importers.tiled.painting import paint
from game.files.importers.tiled.pieces import Pieces
from game.files.importers.tiled.reading import LayerSorter
from game.files.importers.tiled.tilesets import tag_of
from game.files.importers.walls.building import mended, walls_on
from game.files.importers.walls.centres import to_spot
from game.files.text import excerpt, fold
from game.model.board import Board, Light
from game.model.limits import Bounds
from game.model.message import msg
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.model.token import Cast

_MISSING_SHOWN = 10


def is_tiled(root: Node) -> bool:
    return fold(root.text("type")) in ("map", "tileset", "template") or "orientation" in root or "tilewidth" in root


def read_tiled(root: Node, rules: Ruleset, cast: Cast, options: ImportOptions, report: Report) -> Scenario:
    _check_hexagonal(root)
    stagger = Stagger.of(root)
    convention = Convention(rules, cast)
    fit = None
    if not root.flag("infinite"):
        columns, rows = (root.whole(key, Bounds(1, FARTHEST)) for key in ("width", "height"))
        fit = Fit(stagger, (0, 0), (columns - 1, rows - 1))
    reader = LayerReader(root)
    layers = list(reader.read(root, Layer()))
    fit = fit or _fit_to_content(root, stagger, layers, convention)
    reading = LayerSorter(fit, convention, Pieces(fit.grid, rules, cast))
    for layer in layers:
        reading.read(layer)
    pieces, grid = reading.pieces, fit.grid

    left, top, right, bottom = grid.bounds()
    box = (*to_spot(grid, (left - 200, top - 200)), *to_spot(grid, (right + 200, bottom + 200)))
    walls, open_doors = walls_on(grid, mended(pieces.lines, box, 1, report), report)
    own = [tag_of(root)]
    light, name = property_of(own, "light"), property_of(own, "name")
    board = Board(
        grid,
        Light[light.word([level.word for level in Light]).upper()] if light else Light.BRIGHT,
        walls,
        open_doors,
        reading.terrain(options.empty_is_floor, report),
        tuple(pieces.zones),
        tuple(pieces.lamps),
        tuple(pieces.labels),
        paint(layers, fit, reading.painted),
    )
    reading.account(layers, report)
    missing = list(reader.sources.missing.values())
    report.left_out += missing[:_MISSING_SHOWN]
    report.dropped("import.more_missing", len(missing[_MISSING_SHOWN:]))
    report.outside += reader.sources.pictures_outside(root.value.document.path.parent)
    return Scenario(name.name() if name else "", board, tuple(pieces.tokens))


def _check_hexagonal(root: Node) -> None:
    if fold(root.text("type")) in ("tileset", "template") or ("orientation" not in root and "layers" not in root):
        root.refuse(msg("import.not_a_map"))
    orientation = fold(root["orientation"].name())
    if orientation == "orthogonal":
        root.refuse(msg("import.square_grid"))
    if orientation != "hexagonal":
        root.refuse(msg("import.not_hexagonal", orientation=excerpt(orientation)))


def _fit_to_content(root: Node, stagger: Stagger, layers: Sequence[Layer], convention: Convention) -> Fit:
    """An infinite map's own width and height mean nothing."""
    cells: list[tuple[int, int]] = []
    pixels: list[tuple[float, float]] = []
    for layer in layers:
        if layer.cells and len(layer.cells.gids):
            columns, rows, _ = layer.cells
            cells += [(int(columns.min()), int(rows.min())), (int(columns.max()), int(rows.max()))]
        pixels += layer.picture_corners()
        for thing in layer.things:
            if thing.tile or thing.text or convention.meaning((*thing.tags, *layer.tags)):
                pixels += thing.points
    if not cells and not pixels:
        root.refuse(msg("import.nothing_drawn"))
    return Fit.around(stagger, cells, pixels)
