"""Universal VTT: a picture on a square grid, with its walls, portals, props and lights."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from game.files.importers.bounds import ContentError, checked_grid
from game.files.importers.foreign import Node
from game.files.importers.result import ImportOptions, Report
from game.files.importers.uvtt_fields import Fields, Portal
from game.files.importers.walls.building import NEARLY, STEEL, mended, walls_on
from game.files.importers.walls.centres import POINTY, best_first_centre, to_point, to_spot
from game.files.importers.walls.crowding import check_crowding
from game.files.importers.walls.lines import Line, SegmentFinder, Spot, drawn, meet
from game.files.importers.walls.portals import in_the_hull, with_doorways_shut
from game.files.importers.walls.tidying import clipped, simplified
from game.files.pictures import picture_size
from game.grid.hexes import Grid, Hex
from game.model import limits
from game.model.board import Backdrop, Board, Lamp, Light, Terrain, Wall
from game.model.message import HexfireError, msg
from game.model.picture import Picture
from game.model.ruleset import Ruleset

# A square is 200 hundredths along a row of hexes. Across the rows it is 350 rather than a true 346.4: seven rows then
# span exactly six squares, so that walls on the squares' lines keep clear of the centres however large the map.
_SQUARE = to_spot(POINTY, (200, 350))

_PROP = Line("barricade", (), barrier=False)
_DOOR = Line("door", (), door=True)
_WINDOW = Line("window", ())

Runs = list[list[Spot]]


class _Frame:
    """From the file's squares to true lengths. Flat hexes are worked out as pointy ones, with x and y swapped."""

    def __init__(self, origin: Spot, squares: Spot, options: ImportOptions) -> None:
        self.scale = options.hexes_per_square
        self.orientation = options.orientation
        self.origin, self.squares = origin, squares
        if min(squares) * self.scale < 1:
            raise ContentError(msg("import.no_size"))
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


def read_uvtt(root: Node, rules: Ruleset, options: ImportOptions, report: Report) -> Board:
    fields = Fields(root, report)
    picture, portals, lights = fields.picture(), fields.portals(), fields.lights()
    runs, props = fields.runs("line_of_sight"), fields.runs("objects_line_of_sight")
    frame, picture = _framed(fields, picture, runs, options, report)
    check_crowding(runs, (*frame.origin, *frame.far_corner), frame.scale)
    lines = [STEEL.through(map(frame.spot, run)) for run in runs]
    with fields.sparing(place="objects_line_of_sight"):
        lines += _props(props, frame)
    lines = mended([*lines, *_portals(portals, frame, options)], (0, 0, *frame.size), frame.scale, report)
    ambient_level = fields.ambient_level()
    fields.finish()
    if not runs:
        report.advice.append(msg("import.no_walls"))
    report.changed("import.props", sum(not line.barrier for line in lines))
    _report_picture(picture, frame, report)
    frame.first = best_first_centre(lines, frame.size)
    grid = frame.grid()
    lines = [line.through(map(frame.from_a1, line.points)) for line in lines]
    if options.open_portals == "auto" and (windows := in_the_hull(grid, lines, rules)):
        lines = [_WINDOW.through(line.points) if line in windows else line for line in lines]
        report.advice.append(msg("import.hull_windows", count=len(windows)))
    walls, open_doors = walls_on(grid, lines, report)
    if open_doors:
        report.advice.append(msg("import.open_portals", count=len(open_doors)))
    top_left, bottom_right = to_point(grid, frame.from_a1((0, 0))), to_point(grid, frame.from_a1(frame.size))
    # Walls stop at the picture's edge, so a hex beyond it would be a way round them.
    edge = (cell for cell in grid.hexes() if cell.column == grid.columns - 1 or cell.row == grid.rows - 1)
    void = frozenset(c for c in edge if any(a >= b for a, b in zip(grid.centre(c), bottom_right, strict=True)))
    lamps = _lamps(lights, frame, walls, void, report)
    if frame.scale < 1:
        report.advice.append(msg("import.coarse"))
    return Board(
        grid,
        _ambient_light(ambient_level, bool(lamps), report) if options.light is None else options.light,
        walls,
        open_doors,
        terrain=(Terrain("void", void),) if void else (),
        lamps=lamps,
        backdrop=Backdrop(picture, top_left, bottom_right) if picture else None,
    )


def _framed(
    fields: Fields, picture: Picture | None, runs: Runs, options: ImportOptions, report: Report
) -> tuple[_Frame, Picture | None]:
    """Without a usable size, the map takes its picture's or, failing that, that of its walls."""
    root, origin = fields.root, fields.origin()

    def of_picture(picture: Picture) -> Spot:
        (width, height), pixels = picture_size(picture), root.child("resolution").number("pixels_per_grid")
        return width / pixels, height / pixels

    def of_walls() -> Spot:
        width, height = (max(spot[k] for run in runs for spot in run) - origin[k] + 1 for k in (0, 1))
        return width, height

    try:
        return _Frame(origin, root.child("resolution").child("map_size").point(), options), picture
    except HexfireError as error:
        for kept in dict.fromkeys((picture, None)):
            with suppress(HexfireError, ZeroDivisionError, OverflowError, ValueError):
                frame = _Frame(origin, of_picture(kept) if kept else of_walls(), options)
                fields.note(error, "import.size_inferred")
                if kept is not picture:
                    report.left_out.append(msg("import.unplaced_picture"))
                return frame, kept
        raise


def _props(outlines: Runs, frame: _Frame) -> list[Line]:
    props = []
    for outline in (list(map(frame.spot, outline)) for outline in outlines if outline):
        closing = outline[:1] if math.dist(outline[0], outline[-1]) < NEARLY * frame.scale else []
        props.append(simplified(_PROP.through(outline + closing), NEARLY * frame.scale / 2))
    check_crowding([prop.points for prop in props], (0, 0, *frame.size))
    return props


def _portals(portals: Sequence[Portal], frame: _Frame, options: ImportOptions) -> Iterator[Line]:
    doors = drawn(replace(_DOOR, open=not closed).through(map(frame.spot, ends)) for ends, closed in portals)
    inside = [part for door in doors for part in clipped(door, (0, 0, *frame.size))]
    yield from (door for door in doors if not clipped(door, (0, 0, *frame.size)))  # to be counted as left out
    instead = {"closed": _DOOR, "window": _WINDOW}.get(options.open_portals)
    for door in with_doorways_shut(inside, NEARLY * frame.scale):
        yield instead.through(door.points) if instead and door.open else door


def _report_picture(picture: Picture | None, frame: _Frame, report: Report) -> None:
    if picture is None:
        return
    width, height = picture_size(picture)
    if not math.isclose(width / height, frame.squares[0] / frame.squares[1], rel_tol=0.02):
        report.advice.append(msg("import.odd_picture"))


def _lamps(
    lights: Sequence[tuple[Spot, float]], frame: _Frame, walls: Sequence[Wall], void: frozenset[Hex], report: Report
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
    for position, squares in lights:
        x, y = frame.spot(position)
        reach = squares * frame.scale
        spot = frame.from_a1((x, y))
        cells = [cell for cell in grid.within(grid.holding(*to_point(grid, spot))[0], 2) if cell not in void]
        if cells and reach > 0 and 0 <= x <= frame.size[0] and 0 <= y <= frame.size[1]:
            bright, dim = (limits.LAMP_RADIUS.clamp(math.floor(radius + 0.5)) for radius in (reach / 2, reach))
            lamps.append(Lamp(len(lamps) + 1, min((remoteness(spot, cell), cell) for cell in cells)[1], bright, dim))
    report.dropped("import.lights_outside", len(lights) - len(lamps))
    if lamps:
        report.left_out.append(msg("import.light_colours"))
    return tuple(lamps)


def _ambient_light(level: float, has_lamps: bool, report: Report) -> Light:
    # Without a lamp, darkness would leave nothing to see.
    light = Light.BRIGHT if level > 2 / 3 else Light.DIM if level > 1 / 3 or not has_lamps else Light.DARK
    if has_lamps and light is Light.BRIGHT:
        report.advice.append(msg("import.lamps_in_daylight"))
    return light
