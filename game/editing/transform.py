"""Moving, mirroring, resizing and turning a whole map, or a piece copied from one."""

from collections.abc import Callable, Iterable
from typing import Literal

from msgspec.structs import replace

from game.editing.backdrop import turned_picture
from game.editing.lifts import with_landings
from game.editing.orders import with_ground_moved, with_ground_trimmed
from game.editing.things import things_of, with_only
from game.grid.hexes import Grid, Hex, Orientation, Point
from game.model.board import Backdrop, Wall
from game.model.scenario import Scenario
from game.model.token import Token
from game.rules.board_edits import with_terrain
from game.space.geometry import hex_at, lattice_step

Motion = Callable[[Point], Point]  # it must take hex centres to hex centres
Box = tuple[int, int, int, int]  # left, top, right, bottom
Anchor = Literal["start", "middle", "end"]

_MARGIN = 600  # a wall this near the hexes is still the map's hull


def shift(grid: Grid, start: Hex, end: Hex) -> Motion:
    """A move from one hex to another. It goes by centres: adding columns and rows would shear a shape on odd rows."""
    (ax, ay), (bx, by) = grid.centre(start), grid.centre(end)
    return lambda point: (point[0] + bx - ax, point[1] + by - ay)


def mirror(grid: Grid, box: Box, axis: int) -> Motion:
    """Swap left and right (axis 0) or top and bottom (1), staying as near the box as the stagger allows.

    Mirroring twice puts everything back.
    """
    staggered = lattice_step(grid)[axis] == 300
    step = 300 if staggered else 200
    total = round((box[axis] + box[axis + 2]) / step) * step
    # Shifted rows that land on unshifted ones must also slide half a hex along.
    slide = (100 if box[1 - axis] // 100 % 2 == 0 else -100) if staggered and total % 600 else 0
    if axis == 0:
        return lambda point: (total - point[0], point[1] + slide)
    return lambda point: (point[0] + slide, total - point[1])


def mapped(scenario: Scenario, motion: Motion, grid: Grid | None = None) -> Scenario:
    """Everything moved, onto another grid if one is given. Some of it may then be off the map."""
    board = scenario.board
    onto = grid or board.grid

    def cell(old: Hex) -> Hex:
        return hex_at(onto, motion(board.grid.centre(old)))

    def cells(old: frozenset[Hex]) -> frozenset[Hex]:
        return frozenset(map(cell, old))

    moved = replace(
        board,
        grid=onto,
        walls=tuple(replace(wall, points=tuple(map(motion, wall.points))) for wall in board.walls),
        terrain=tuple(replace(patch, hexes=cells(patch.hexes)) for patch in board.terrain),
        zones=tuple(replace(zone, hexes=cells(zone.hexes)) for zone in board.zones),
        hazards=tuple(replace(patch, hexes=cells(patch.hexes)) for patch in board.hazards),
        lifts=tuple(replace(lift, hexes=tuple(map(cell, lift.hexes))) for lift in board.lifts),
        backdrop=board.backdrop and moved_backdrop(board.backdrop, motion),
    )
    objective = replace(scenario.objective, hexes=cells(scenario.objective.hexes))
    things = [replace(thing, at=cell(thing.at)) for thing in things_of(scenario)]
    things = [with_ground_moved(thing, cell) if isinstance(thing, Token) else thing for thing in things]
    waivers = tuple(replace(waiver, hexes=cells(waiver.hexes)) for waiver in scenario.waivers)
    return with_only(
        replace(scenario, waivers=waivers, board=moved, objective=objective, pinned=cells(scenario.pinned)), things
    )


def cropped(scenario: Scenario, deck: int | None = None) -> Scenario:
    """The map without what lies off its grid, or off one deck. A wall that reaches the grid is kept whole."""
    board, grid = scenario.board, scenario.board.grid
    if grid.decks and deck is not None:
        board, grid = replace(board, walls=walls_on(grid, deck, board.walls)), replace(grid, decks=(grid.decks[deck],))

    def inside(hexes: frozenset[Hex]) -> frozenset[Hex]:
        return frozenset(cell for cell in hexes if cell in grid)

    walls = tuple(wall for wall in board.walls if _reaches(box_around(wall.points), grid.bounds()))
    board = replace(
        with_landings(board, lambda cell: cell if cell in grid else None),
        walls=walls,
        open_doors=board.open_doors & {wall.id for wall in walls},
        terrain=tuple(replace(patch, hexes=hexes) for patch in board.terrain if (hexes := inside(patch.hexes))),
        zones=tuple(replace(zone, hexes=hexes) for zone in board.zones if (hexes := inside(zone.hexes))),
        hazards=tuple(replace(patch, hexes=hexes) for patch in board.hazards if (hexes := inside(patch.hexes))),
    )
    objective = replace(scenario.objective, hexes=inside(scenario.objective.hexes))
    things = [thing for thing in things_of(scenario) if thing.at in grid]
    things = [with_ground_trimmed(thing, grid) if isinstance(thing, Token) else thing for thing in things]
    waivers = tuple(replace(w, hexes=inside(w.hexes)) for w in scenario.waivers if inside(w.hexes) or not w.hexes)
    return with_only(
        replace(scenario, waivers=waivers, board=board, objective=objective, pinned=inside(scenario.pinned)), things
    )


def walls_on(grid: Grid, deck: int, walls: Iterable[Wall]) -> tuple[Wall, ...]:
    """Those that reach a deck, stopped short of the others."""
    top, bottom = grid.heights(deck)
    near = (wall for wall in walls if _reaches(box_around(wall.points), grid.bounds(deck)))
    kept = (replace(wall, points=tuple((x, min(max(y, top), bottom)) for x, y in wall.points)) for wall in near)
    return tuple(wall for wall in kept if any(top < y < bottom for _, y in wall.points) or _spans(wall, top, bottom))


def _spans(wall: Wall, top: int, bottom: int) -> bool:
    return {top, bottom} <= {y for _, y in wall.points}


def resized(scenario: Scenario, columns: int, rows: int, anchor: Anchor = "start") -> Scenario:
    """The map at another size. What is drawn stays by the top left, middle or bottom right, as the stagger allows."""
    old = scenario.board.grid
    left, top = margins(old, columns - old.columns, rows - old.rows, anchor)
    return reframed(scenario, Hex(-left, -top), Grid(columns, rows, old.orientation))


def margins(grid: Grid, columns: int, rows: int, anchor: Anchor) -> tuple[int, int]:
    """How many of these new columns and rows go on the left and at the top."""
    halves = {"start": 0, "middle": 1, "end": 2}[anchor]
    left, top = int(columns * halves / 2), int(rows * halves / 2)
    return (left, top - top % 2) if grid.orientation == "pointy" else (left - left % 2, top)


def reframed(scenario: Scenario, first: Hex, grid: Grid) -> Scenario:
    """The map on another grid, whose A1 is the hex `first` of this one."""
    return cropped(mapped(scenario, shift(grid, first, Hex(0, 0)), grid))


def is_blank(scenario: Scenario) -> bool:
    """Whether nothing is drawn yet. A picture does not count."""
    board = scenario.board
    painted = board.terrain or board.zones or board.hazards or board.lifts or scenario.objective.hexes
    return not (board.walls or painted or things_of(scenario))


def reoriented(scenario: Scenario, orientation: Orientation) -> Scenario:
    """The map with its hexes the other way up. It makes a quarter turn, to keep every distance and line of fire."""
    board, old = scenario.board, scenario.board.grid
    if orientation == old.orientation:
        return scenario
    if is_blank(scenario):
        grid = replace(old, orientation=orientation)
        x_ratio, y_ratio = old.stretch[0] / grid.stretch[0], old.stretch[1] / grid.stretch[1]
        return mapped(scenario, lambda point: (round(point[0] * x_ratio), round(point[1] * y_ratio)), grid)
    padded = _odd_across(old)
    if padded != old:
        spare = frozenset(cell for cell in padded.hexes() if cell not in old)
        board = with_terrain(replace(board, grid=padded), spare, "void")
    if board.backdrop:
        picture = turned_picture(board.backdrop.picture, clockwise=orientation == "flat")
        board = replace(board, backdrop=replace(board.backdrop, picture=picture))
    return quarter_turned(replace(scenario, board=board))


def quarter_turned(scenario: Scenario) -> Scenario:
    """Pointy hexes turn clockwise into flat ones, and those turn back."""
    grid = _odd_across(scenario.board.grid)
    if grid.orientation == "pointy":
        return mapped(scenario, lambda p: (300 * (grid.rows - 1) - p[1], p[0]), Grid(grid.rows, grid.columns, "flat"))
    return mapped(scenario, lambda p: (p[1], 300 * (grid.columns - 1) - p[0]), Grid(grid.rows, grid.columns, "pointy"))


def box_around(points: tuple[Point, ...]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _odd_across(grid: Grid) -> Grid:
    """The last row becomes the first column, and a first column is never a shifted one."""
    if grid.orientation == "pointy":
        return replace(grid, rows=grid.rows | 1)
    return replace(grid, columns=grid.columns | 1)


def _reaches(box: Box, bounds: Box) -> bool:
    return all(box[k] <= bounds[k + 2] + _MARGIN and box[k + 2] >= bounds[k] - _MARGIN for k in (0, 1))


def moved_backdrop(backdrop: Backdrop, motion: Motion) -> Backdrop:
    left, top, right, bottom = box_around((motion(backdrop.top_left), motion(backdrop.bottom_right)))
    return Backdrop(backdrop.picture, (left, top), (right, bottom))
