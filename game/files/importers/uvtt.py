"""Universal VTT: a picture on a square grid, with its walls, portals, props and lights."""

import math
import re
from collections.abc import Iterator, Sequence

from game.files.formats.toml.values import Value
from game.files.importers.bounds import budget, checked_grid
from game.files.importers.foreign import Node, from_base64, points_of, points_of_each
from game.files.importers.result import ImportOptions, Report
from game.files.importers.walls.building import NEARLY, STEEL, mended, walls_on
from game.files.importers.walls.centres import POINTY, best_first_centre, to_point, to_spot
from game.files.importers.walls.crowding import check_crowding
from game.files.importers.walls.lines import Line, SegmentFinder, Spot, meet
from game.files.importers.walls.tidying import simplified
from game.files.pictures import picture_from, picture_size
from game.grid.hexes import Grid, Hex
from game.model import limits
from game.model.board import Backdrop, Board, Lamp, Light, Terrain, Wall
from game.model.message import HexfireError, msg
from game.model.picture import Picture

# A square is 200 hundredths along a row of hexes. Across the rows it is 350 rather than a true 346.4: seven rows then
# span exactly six squares, so that walls on the squares' lines keep clear of the centres however large the map.
_SQUARE = to_spot(POINTY, (200, 350))

_PROP = Line("barricade", (), barrier=False)
_CLOSED = Line("door", (), door=True)
_NOT_CLOSED = {"open": Line("door", (), door=True, open=True), "closed": _CLOSED, "window": Line("window", ())}


class _Frame:
    """From the file's squares to true lengths. Flat hexes are worked out as pointy ones, with x and y swapped."""

    def __init__(self, resolution: Node, options: ImportOptions) -> None:
        self.scale = options.hexes_per_square
        self.orientation = options.orientation
        self.origin = resolution.child("map_origin").point() if "map_origin" in resolution else (0.0, 0.0)
        self.squares = resolution.child("map_size").point()
        if min(self.squares) * self.scale < 1:
            resolution["map_size"].refuse(msg("import.no_size"))
        self.far_corner = self.origin[0] + self.squares[0], self.origin[1] + self.squares[1]
        self.size = self.spot(self.far_corner)
        self.first = (100, 300)
        self.grid()  # the smallest that it can be, so as to refuse a huge map before any work

    def swapped(self, spot: Spot) -> Spot:
        return spot if self.orientation == "pointy" else (spot[1], spot[0])

    def spot(self, square: Spot) -> Spot:
        along, across = self.swapped((square[0] - self.origin[0], square[1] - self.origin[1]))
        return along * self.scale * _SQUARE[0], across * self.scale * _SQUARE[1]

    def from_a1(self, spot: Spot) -> Spot:
        x, y = to_spot(POINTY, self.first)
        return self.swapped((spot[0] - x, spot[1] - y))

    def grid(self) -> Grid:
        width, height = to_point(POINTY, self.size)
        along, across = math.ceil((width - self.first[0]) / 200), math.ceil((height - self.first[1]) / 300)
        columns, rows = (along, across) if self.orientation == "pointy" else (across, along)
        return checked_grid(columns, rows, self.orientation)


def is_uvtt(root: Node) -> bool:
    return "resolution" in root or "line_of_sight" in root


def read_uvtt(root: Node, options: ImportOptions, report: Report) -> Board:
    frame = _Frame(root.child("resolution"), options)
    lights = root.children("lights", limits.LAMPS)
    picture = _picture(root)  # before the walls, which take far longer
    lines = mended(list(_lines(root, frame, options, report)), (0, 0, *frame.size), frame.scale, report)
    report.changed("import.props", sum(not line.barrier for line in lines))
    _report_picture(picture, frame, report)
    frame.first = best_first_centre(lines, frame.size)
    grid = frame.grid()
    walls, open_doors = walls_on(grid, [line.through(map(frame.from_a1, line.points)) for line in lines], report)
    top_left, bottom_right = to_point(grid, frame.from_a1((0, 0))), to_point(grid, frame.from_a1(frame.size))
    # Walls stop at the picture's edge, so a hex beyond it would be a way round them.
    edge = (cell for cell in grid.hexes() if cell.column == grid.columns - 1 or cell.row == grid.rows - 1)
    void = frozenset(c for c in edge if any(a >= b for a, b in zip(grid.centre(c), bottom_right, strict=True)))
    lamps = _lamps(lights, frame, walls, void, report)
    if frame.scale < 1:
        report.advice.append(msg("import.coarse"))
    return Board(
        grid,
        _ambient_light(root, bool(lamps), report) if options.light is None else options.light,
        walls,
        open_doors,
        terrain=(Terrain("void", void),) if void else (),
        lamps=lamps,
        backdrop=Backdrop(picture, top_left, bottom_right) if picture else None,
    )


def _lines(root: Node, frame: _Frame, options: ImportOptions, report: Report) -> Iterator[Line]:
    walls, props = (
        root[key].items(limits.SEGMENTS) if key in root else [] for key in ("line_of_sight", "objects_line_of_sight")
    )
    portals = root.children("portals", limits.SEGMENTS)
    ends = [portal["bounds"] for portal in portals]
    segments = sum(max(1, len(line.raw) - 1) for line in (*walls, *props, *ends) if isinstance(line.raw, list))
    budget(limits.SEGMENTS, "import.segments").spend(segments)

    def spots(line: Value) -> list[Spot]:
        return list(map(frame.spot, points_of(line, limits.SEGMENTS + 1)))

    runs = points_of_each(walls, limits.SEGMENTS + 1)
    check_crowding(runs, (*frame.origin, *frame.far_corner), frame.scale)
    yield from (STEEL.through(map(frame.spot, run)) for run in runs)
    for outline in filter(None, map(spots, props)):
        closing = outline[:1] if math.dist(outline[0], outline[-1]) < NEARLY * frame.scale else []
        yield simplified(_PROP.through(outline + closing), NEARLY * frame.scale / 2)
    closed = [portal.flag("closed", True) for portal in portals]
    for bounds, shut in zip(ends, closed, strict=True):
        if len(points := spots(bounds)) != 2:
            bounds.refuse(msg("import.two_ends"))
        yield (_CLOSED if shut else _NOT_CLOSED[options.open_portals]).through(points)
    if options.open_portals == "open" and not all(closed):
        report.advice.append(msg("import.open_portals", count=closed.count(False)))
    if not walls:
        report.advice.append(msg("import.no_walls"))


def _picture(root: Node) -> Picture | None:
    data = from_base64(root["image"]) if "image" in root else b""
    try:
        return Picture(picture_from(data, "image").data) if data else None
    except HexfireError as error:
        root.refuse(error.message)


def _report_picture(picture: Picture | None, frame: _Frame, report: Report) -> None:
    if picture is None:
        report.left_out.append(msg("import.no_picture"))
        return
    width, height = picture_size(picture)
    if not math.isclose(width / height, frame.squares[0] / frame.squares[1], rel_tol=0.02):
        report.advice.append(msg("import.odd_picture"))


def _lamps(
    lights: Sequence[Node], frame: _Frame, walls: Sequence[Wall], void: frozenset[Hex], report: Report
) -> tuple[Lamp, ...]:
    grid = frame.grid()
    lines = [[to_spot(grid, point) for point in wall.points] for wall in walls if wall.kind != _PROP.kind]
    index = SegmentFinder([Line("", tuple(points)) for points in lines] if lights else [])

    def remoteness(spot: Spot, cell: Hex) -> tuple[bool, float]:
        """A light on a wall's face belongs to its own room, even if a hex next door is nearer."""
        centre = to_spot(grid, grid.centre(cell))
        walled = any(meet(spot, centre, *lines[n][s : s + 2]) for n, s in index.near(spot, centre, 0))
        return walled, math.dist(spot, centre)

    lamps: list[Lamp] = []
    for light in lights:
        x, y = frame.spot(light.child("position").point())
        reach = light.number("range") * frame.scale
        spot = frame.from_a1((x, y))
        cells = [cell for cell in grid.within(grid.holding(*to_point(grid, spot))[0], 2) if cell not in void]
        if cells and reach > 0 and 0 <= x <= frame.size[0] and 0 <= y <= frame.size[1]:
            bright, dim = (limits.LAMP_RADIUS.clamp(math.floor(radius + 0.5)) for radius in (reach / 2, reach))
            lamps.append(Lamp(len(lamps) + 1, min((remoteness(spot, cell), cell) for cell in cells)[1], bright, dim))
    report.dropped("import.lights_outside", len(lights) - len(lamps))
    if lamps:
        report.left_out.append(msg("import.light_colours"))
    return tuple(lamps)


def _ambient_light(root: Node, has_lamps: bool, report: Report) -> Light:
    environment = root.child("environment") if "environment" in root else None
    colour = environment.text("ambient_light").strip().removeprefix("#") if environment else ""
    if environment and colour and not re.fullmatch(r"(?:[0-9a-fA-F]{2}){3,4}", colour):
        environment["ambient_light"].expected(msg("import.a_colour"))
    # The colour is AARRGGBB. Without a lamp, darkness would leave nothing to see.
    level = max(bytes.fromhex(colour[-6:] or "ff")) / 255
    light = Light.BRIGHT if level > 2 / 3 else Light.DIM if level > 1 / 3 or not has_lamps else Light.DARK
    if has_lamps and light is Light.BRIGHT:
        report.advice.append(msg("import.lamps_in_daylight"))
    return light
