"""Reading a map's board: walls, terrain, light, labels and picture."""

from game.files.places import HexReader, read_point
from game.files.references import Album
from game.files.toml.values import Table, Value
from game.grid.hexes import Grid, Orientation
from game.model import limits
from game.model.board import Backdrop, Board, Label, Lamp, Light, Terrain, Wall, Zone
from game.model.message import msg
from game.model.ruleset import Ruleset

BOARD_KEYS = ("columns", "rows", "orientation", "light", "picture", "walls", "terrain", "zones", "lamps", "labels")

_ORIENTATIONS: tuple[Orientation, ...] = ("pointy", "flat")
_LIGHTS = {light.word: light for light in reversed(Light)}
_DOOR_KEYS = ("open", "locked", "secret")


def read_grid(top: Table) -> Grid:
    orientation = top["orientation"].word(_ORIENTATIONS) if "orientation" in top else "pointy"
    return Grid(top["columns"].whole(limits.COLUMNS), top["rows"].whole(limits.ROWS), orientation)


def read_board(top: Table, grid: Grid, rules: Ruleset, hexes: HexReader, album: Album) -> Board:
    walls, open_doors = _walls(top, rules)
    return Board(
        grid=grid,
        light=_light(top["light"]) if "light" in top else Light.BRIGHT,
        walls=walls,
        open_doors=open_doors,
        terrain=tuple(_terrain(value, rules, hexes) for value in top.items("terrain", limits.SEGMENTS)),
        zones=tuple(_zone(n, value, hexes) for n, value in enumerate(top.items("zones", limits.ZONES), 1)),
        lamps=tuple(_lamp(n, value, hexes) for n, value in enumerate(top.items("lamps", limits.LAMPS), 1)),
        labels=tuple(_label(n, value, hexes) for n, value in enumerate(top.items("labels", limits.LABELS), 1)),
        backdrop=_backdrop(top["picture"], grid, album) if "picture" in top else None,
    )


def _light(value: Value) -> Light:
    return _LIGHTS[value.word(_LIGHTS)]


def _walls(top: Table, rules: Ruleset) -> tuple[tuple[Wall, ...], frozenset[int]]:
    kinds = {kind.name: kind for kind in rules.walls}
    walls, open_doors = [], set()
    segments = 0
    for number, value in enumerate(top.items("walls", limits.SEGMENTS), 1):
        table = value.table(("kind", "points", *_DOOR_KEYS))
        kind = kinds[table["kind"].word(kinds)]
        listed = table["points"].raw
        segments += len(listed) - 1 if isinstance(listed, list) else 0
        if segments > limits.SEGMENTS:
            table["points"].refuse(msg("files.too_many_segments", most=limits.SEGMENTS))
        points = tuple(map(read_point, table["points"].items(limits.SEGMENTS + 1)))
        if len(points) < 2:
            table["points"].refuse(msg("files.too_few_points"))
        for key in _DOOR_KEYS:
            if table.flag(key) and not kind.opens:
                table[key].refuse(msg("files.only_doors", kind=kind.name))
        walls.append(Wall(number, kind.name, points, table.flag("locked"), table.flag("secret")))
        if table.flag("open"):
            open_doors.add(number)
    return tuple(walls), frozenset(open_doors)


def _terrain(value: Value, rules: Ruleset, hexes: HexReader) -> Terrain:
    table = value.table(("kind", "hexes"))
    return Terrain(table["kind"].word([kind.name for kind in rules.terrain]), hexes.many(table["hexes"]))


def _zone(number: int, value: Value, hexes: HexReader) -> Zone:
    table = value.table(("light", "hexes", "name"))
    name = table["name"].name(may_be_empty=True) if "name" in table else ""
    return Zone(number, _light(table["light"]), hexes.many(table["hexes"]), name)


def _lamp(number: int, value: Value, hexes: HexReader) -> Lamp:
    table = value.table(("at", "bright", "dim", "on"))
    if "bright" not in table and "dim" not in table:
        value.refuse(msg("files.lamp_without_radius"))
    bright, dim = (table[key].whole(limits.LAMP_RADIUS) if key in table else 0 for key in ("bright", "dim"))
    return Lamp(number, hexes.one(table["at"]), bright, dim, table.flag("on", True))


def _label(number: int, value: Value, hexes: HexReader) -> Label:
    table = value.table(("at", "text", "secret"))
    return Label(number, hexes.one(table["at"]), table["text"].text(), table.flag("secret"))


def _backdrop(value: Value, grid: Grid, album: Album) -> Backdrop:
    table = value.table(("file", "top_left", "bottom_right"))
    left, top, right, bottom = grid.bounds()
    if "top_left" in table:
        left, top = read_point(table["top_left"])
    if "bottom_right" in table:
        right, bottom = read_point(table["bottom_right"])
    if right <= left or bottom <= top:
        value.refuse(msg("files.flat_picture"))
    return Backdrop(album.picture(table["file"]), (left, top), (right, bottom))
