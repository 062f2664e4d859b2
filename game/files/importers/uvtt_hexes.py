"""A Universal VTT file that Hexfire wrote. It says where its hexes lie, so nothing has to be guessed or mended."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.files.importers.foreign import Node
from game.files.importers.result import ImportOptions, Report
from game.files.importers.uvtt_fields import Fields
from game.files.importers.walls.centres import to_point
from game.files.importers.walls.crowding import check_crowding
from game.grid.hexes import Grid, Orientation, Point, parse_hex
from game.model import limits
from game.model.board import Backdrop, Board, Lamp, Light, Terrain, Wall
from game.model.ruleset import Ruleset

_Length = Annotated[float, Meta(ge=-1000, le=1000)]


class _Spot(Struct):
    x: _Length
    y: _Length


class _Size(Struct):
    x: Annotated[float, Meta(ge=1, le=1000)]
    y: Annotated[float, Meta(ge=1, le=1000)]


class _Resolution(Struct):
    map_origin: _Spot
    map_size: _Size


class _HexGrid(Struct):
    orientation: Orientation
    first_centre: _Spot
    columns: Annotated[int, Meta(ge=limits.COLUMNS.least, le=limits.COLUMNS.most)]
    rows: Annotated[int, Meta(ge=limits.ROWS.least, le=limits.ROWS.most)]
    terrain: dict[str, list[str]]


class _Portal(Struct):
    bounds: tuple[_Spot, _Spot]
    closed: bool
    window: bool = False
    continued: bool = False  # it is the next stretch of the portal before


class _Light(Struct):
    position: _Spot
    range: _Length
    bright: _Length


class _File(Struct):
    resolution: _Resolution
    hex_grid: _HexGrid
    line_of_sight: Annotated[list[tuple[_Spot, _Spot]], Meta(max_length=limits.SEGMENTS)]
    objects_line_of_sight: tuple[()]
    portals: Annotated[list[_Portal], Meta(max_length=limits.SEGMENTS)]
    lights: Annotated[list[_Light], Meta(max_length=limits.LAMPS)]


def read_own_uvtt(root: Node, rules: Ruleset, options: ImportOptions, report: Report) -> Board | None:
    """None for any other file, for one that another tool has reworked, or if other hexes are asked for."""
    try:
        file = msgspec.convert(root.value.raw, _File)
    except msgspec.ValidationError:
        return None
    hexes, usual = file.hex_grid, ImportOptions()
    asked = options.hexes_per_square, options.open_portals
    if asked != (usual.hexes_per_square, usual.open_portals) or options.orientation not in (
        usual.orientation,
        hexes.orientation,
    ):
        return None
    grid, origin, size = (
        Grid(hexes.columns, hexes.rows, hexes.orientation),
        file.resolution.map_origin,
        file.resolution.map_size,
    )

    def point(spot: _Spot) -> Point:
        return to_point(grid, (spot.x - hexes.first_centre.x, spot.y - hexes.first_centre.y))

    far = _Spot(origin.x + size.x, origin.y + size.y)
    runs = [*file.line_of_sight, *(portal.bounds for portal in file.portals)]
    check_crowding([[(spot.x, spot.y) for spot in run] for run in runs], (origin.x, origin.y, far.x, far.y))
    walls = [Wall(number, "steel", (point(a), point(b))) for number, (a, b) in enumerate(file.line_of_sight, 1)]
    open_doors = set()
    for portal in file.portals:
        start, end = map(point, portal.bounds)
        if portal.continued and walls and walls[-1].points[-1] == start:
            walls[-1] = replace(walls[-1], points=(*walls[-1].points, end))
        else:
            walls.append(Wall(len(walls) + 1, "window" if portal.window else "door", (start, end)))
            open_doors |= set() if portal.closed or portal.window else {len(walls)}
    lamps = [
        Lamp(number, cell, limits.LAMP_RADIUS.clamp(int(light.bright)), limits.LAMP_RADIUS.clamp(int(light.range)))
        for number, light in enumerate(file.lights, 1)
        if (cell := grid.holding(*point(light.position))[0]) in grid
    ]
    report.dropped("import.lights_outside", len(file.lights) - len(lamps))
    terrain = tuple(
        Terrain(
            kind.name, frozenset(cell for cell in map(parse_hex, hexes.terrain[kind.name]) if cell and cell in grid)
        )
        for kind in rules.terrain
        if kind.name in hexes.terrain
    )
    fields = Fields(root, report)
    picture, light = fields.picture(), Light(round(fields.ambient_level() * Light.BRIGHT))
    backdrop = Backdrop(picture, point(origin), point(far)) if picture else None
    return Board(grid, light, tuple(walls), frozenset(open_doors), terrain, lamps=tuple(lamps), backdrop=backdrop)
