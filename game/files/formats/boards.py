"""Reading a map's board: walls, terrain, light, labels and picture."""

from collections.abc import Mapping

from game.files.formats.decks import deck_tables, read_bands, read_lifts
from game.files.formats.places import Block, HexReader, hexes_in, plain_points, read_point
from game.files.formats.references import Album
from game.files.formats.toml.values import Table, Value
from game.grid.hexes import Grid, Orientation
from game.model import limits
from game.model.board import Backdrop, Board, Deck, Hazard, Label, Lamp, Light, Terrain, Wall, Zone
from game.model.message import msg
from game.model.ruleset import Ruleset, WallKind

_LISTS = ("walls", "terrain", "hazards", "zones", "lamps", "labels", "decks", "lifts")
BOARD_KEYS = ("columns", "rows", "orientation", "light", "picture", *_LISTS)

_ORIENTATIONS: tuple[Orientation, ...] = ("pointy", "flat")
_LIGHTS = {light.word: light for light in reversed(Light)}
_DOOR_KEYS = ("open", "locked", "secret")


def read_grid(top: Table) -> Grid:
    orientation = top["orientation"].word(_ORIENTATIONS) if "orientation" in top else "pointy"
    columns, rows = top["columns"].whole(limits.COLUMNS), top["rows"].whole(limits.ROWS)
    return Grid(columns, rows, orientation, read_bands(top, rows))


def read_board(top: Table, grid: Grid, rules: Ruleset, hexes: HexReader, album: Album) -> Board:
    """Blocks become hexes last, once all have been counted."""
    terrain = [_terrain(value, rules, hexes) for value in top.items("terrain", limits.SEGMENTS)]
    zones = [_zone(value, hexes) for value in top.items("zones", limits.ZONES)]
    hazards = [_hazard(value, rules, hexes) for value in top.items("hazards", limits.HAZARDS)]
    walls, open_doors = _walls(top, rules)
    light = _light(top["light"]) if "light" in top else Light.BRIGHT
    if grid.decks and "picture" in top:
        top["picture"].refuse(msg("decks.picture_belongs_to_a_deck"))
    return Board(
        grid=grid,
        walls=walls,
        open_doors=open_doors,
        light=light,
        decks=tuple(_deck(n, table, grid, light, album) for n, table in enumerate(deck_tables(top))),
        lifts=read_lifts(top, hexes),
        lamps=tuple(_lamp(n, value, hexes) for n, value in enumerate(top.items("lamps", limits.LAMPS), 1)),
        labels=tuple(_label(n, value, hexes) for n, value in enumerate(top.items("labels", limits.LABELS), 1)),
        backdrop=_backdrop(top["picture"], grid, album) if "picture" in top else None,
        terrain=tuple(Terrain(kind, hexes_in(blocks)) for kind, blocks in terrain),
        hazards=tuple(Hazard(kind, hexes_in(blocks), rounds) for kind, blocks, rounds in hazards),
        zones=tuple(Zone(n, light, hexes_in(blocks), name) for n, (light, blocks, name) in enumerate(zones, 1)),
    )


def _light(value: Value) -> Light:
    return _LIGHTS[value.word(_LIGHTS)]


def _walls(top: Table, rules: Ruleset) -> tuple[tuple[Wall, ...], frozenset[int]]:
    """And the ids of the open doors."""
    if "walls" in top and isinstance(top["walls"].raw, list) and len(top["walls"].raw) > limits.SEGMENTS:
        top["walls"].refuse(msg("files.too_many_segments", most=limits.SEGMENTS))
    kinds = {kind.name: kind for kind in rules.walls}
    walls, open_doors = [], set()
    room = limits.SEGMENTS
    for number, value in enumerate(top.items("walls", limits.SEGMENTS), 1):
        wall, is_open = _plain_wall(number, value.raw, kinds, room) or _wall(number, value, kinds, room)
        room -= len(wall.points) - 1
        walls.append(wall)
        if is_open:
            open_doors.add(number)
    return tuple(walls), frozenset(open_doors)


def _plain_wall(number: int, raw: object, kinds: Mapping[str, WallKind], room: int) -> tuple[Wall, bool] | None:
    """Faultless walls, by the thousand, skip the work of knowing their place. None for any other."""
    if type(raw) is not dict or type(name := raw.get("kind")) is not str or (kind := kinds.get(name)) is None:
        return None
    points = plain_points(raw.get("points"))
    if not 1 < len(points) <= room + 1:
        return None
    if len(raw) == 2:
        return Wall(number, kind.name, points), False
    flags = {key: flag for key in _DOOR_KEYS if (flag := raw.get(key)) is False or (flag is True and kind.opens)}
    if len(raw) != 2 + len(flags):
        return None
    wall = Wall(number, kind.name, points, flags.get("locked", False), flags.get("secret", False))
    return wall, flags.get("open", False)


def _wall(number: int, value: Value, kinds: Mapping[str, WallKind], room: int) -> tuple[Wall, bool]:
    """And whether it stands open. `room` is how many more segments the map may have."""
    table = value.table(("kind", "points", *_DOOR_KEYS))
    kind = kinds[table["kind"].word(kinds)]
    listed = table["points"]
    if isinstance(listed.raw, list) and len(listed.raw) - 1 > room:
        listed.refuse(msg("files.too_many_segments", most=limits.SEGMENTS))
    points = plain_points(listed.raw) or tuple(map(read_point, listed.items(limits.SEGMENTS + 1)))
    if len(points) < 2:
        listed.refuse(msg("files.too_few_points"))
    for key in _DOOR_KEYS:
        if table.flag(key) and not kind.opens:
            table[key].refuse(msg("files.only_doors", kind=kind.name))
    return Wall(number, kind.name, points, table.flag("locked"), table.flag("secret")), table.flag("open")


def _terrain(value: Value, rules: Ruleset, hexes: HexReader) -> tuple[str, list[Block]]:
    table = value.table(("kind", "hexes"))
    return table["kind"].word([kind.name for kind in rules.terrain]), hexes.blocks(table["hexes"])


def _hazard(value: Value, rules: Ruleset, hexes: HexReader) -> tuple[str, list[Block], int | None]:
    table = value.table(("kind", "hexes", "rounds"))
    rounds = table["rounds"].whole(limits.ROUNDS) if "rounds" in table else None
    return table["kind"].word([kind.name for kind in rules.hazards]), hexes.blocks(table["hexes"]), rounds


def _zone(value: Value, hexes: HexReader) -> tuple[Light, list[Block], str]:
    table = value.table(("light", "hexes", "name"))
    name = table["name"].name(may_be_empty=True) if "name" in table else ""
    return _light(table["light"]), hexes.blocks(table["hexes"]), name


def _lamp(number: int, value: Value, hexes: HexReader) -> Lamp:
    table = value.table(("at", "bright", "dim", "on"))
    if "bright" not in table and "dim" not in table:
        value.refuse(msg("files.lamp_without_radius"))
    bright, dim = (table[key].whole(limits.LAMP_RADIUS) if key in table else 0 for key in ("bright", "dim"))
    return Lamp(number, hexes.one(table["at"]), bright, dim, table.flag("on", True))


def _label(number: int, value: Value, hexes: HexReader) -> Label:
    table = value.table(("at", "text", "secret"))
    return Label(number, hexes.one(table["at"]), table["text"].text(), table.flag("secret"))


def _deck(number: int, table: Table, grid: Grid, light: Light, album: Album) -> Deck:
    backdrop = _backdrop(table["picture"], grid, album, number) if "picture" in table else None
    return Deck(table["name"].name(), _light(table["light"]) if "light" in table else light, backdrop)


def _backdrop(value: Value, grid: Grid, album: Album, deck: int | None = None) -> Backdrop:
    table = value.table(("file", "top_left", "bottom_right"))
    left, top, right, bottom = grid.bounds(deck)
    if "top_left" in table:
        left, top = read_point(table["top_left"])
    if "bottom_right" in table:
        right, bottom = read_point(table["bottom_right"])
    if right <= left or bottom <= top:
        value.refuse(msg("files.flat_picture"))
    return Backdrop(album.picture(table["file"]), (left, top), (right, bottom))
