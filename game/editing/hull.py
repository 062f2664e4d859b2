"""Space around a hull: laying it, and taking it back where a room grows into it."""

from collections.abc import Callable, Container, Iterable
from heapq import heappop, heappush

from msgspec.structs import replace

from game.editing.painting import centred_in, flood, stroke
from game.editing.transform import mapped, shift
from game.grid.hexes import Grid, Hex, Point, reading_order
from game.grid.lines import crossing
from game.model.board import Board
from game.model.ruleset import Ruleset
from game.model.scenario import Scenario
from game.rules.board_edits import with_terrain
from game.space.geometry import segments_of
from game.space.layout import layout_of

_AROUND = 4  # hexes of margin in which to go round a hull; even, to keep the stagger


def space_around(scenario: Scenario, rules: Ruleset) -> tuple[frozenset[Hex], Hex | None]:
    """The hexes to turn into void and, if some that no walls enclose are spared, the first place that is in use.

    An open hall has no edge to stop at, so it is taken to end where a string pulled tight round the walls would.
    """
    board, grid = scenario.board, scenario.board.grid
    unenclosed = outside(board, rules)
    placed = {cell for token in scenario.tokens for cell in token.hexes(grid)} | {lamp.at for lamp in board.lamps}
    placed = (placed | scenario.objective.hexes) & unenclosed
    furnished = {cell for patch in board.terrain if patch.kind != "void" for cell in patch.hexes} & unenclosed
    halls: set[Hex] = set()
    if placed or furnished:
        outline = _convex_outline(point for wall in board.walls for point in wall.points)
        sheltered = {cell for cell in unenclosed - void_of(board) if _is_within(outline, grid.centre(cell))}
        hull = _Hull(board, rules)
        for cell in (placed | furnished) & sheltered:
            if cell not in halls:
                halls |= hull.spread(cell, sheltered.__contains__, to_the_end=True)[0]
    return frozenset(unenclosed - halls - placed), min(placed or furnished & halls, key=reading_order, default=None)


def outside(board: Board, rules: Ruleset) -> set[Hex]:
    """The hexes that no walls enclose, even those that the hull cuts off from one another at the map's edge."""
    grid, first = board.grid, Hex(-_AROUND, -_AROUND)
    wider = Grid(grid.columns + 2 * _AROUND, grid.rows + 2 * _AROUND, grid.orientation)
    padded = mapped(Scenario("", board), shift(grid, first, Hex(0, 0)), wider).board
    reached = flood(padded, rules, Hex(0, 0), same_terrain=False)
    return {cell for column, row in reached if (cell := Hex(column - _AROUND, row - _AROUND)) in grid}


def with_floor(board: Board, corner: Point, opposite: Point) -> Board:
    """Give a floor to a room that is built out in space. Void that fills only part of a room is a pit, and stays."""
    inside = centred_in(board.grid, corner, opposite)
    void = void_of(board)
    return with_terrain(board, inside, None) if inside and inside <= void else board


def with_grown_floor(before: Scenario, after: Scenario, rules: Ruleset) -> Scenario:
    """The edited map, with a floor wherever its new walls shut in what was open space. A pit stays a pit."""
    old, board = before.board, after.board
    relaid = (board.grid, board.decks) != (old.grid, old.decks)
    if relaid or board.walls == old.walls or not (void := void_of(board) & void_of(old)):
        return after
    built = set(segments_of(board.walls)) - set(segments_of(old.walls))
    beside = {cell for segment in built for cell in stroke(board.grid, *segment, 1)} & void
    shut_in = _Hull(board, rules).enclosed(beside, board.grid.__contains__) & void
    pits = _Hull(old, rules).enclosed(shut_in, void_of(old).__contains__)
    floor = frozenset(shut_in - pits)
    return replace(after, board=with_terrain(board, floor, None)) if floor else after


def enclosed_among(board: Board, cells: frozenset[Hex], rules: Ruleset) -> frozenset[Hex]:
    return cells & _Hull(board, rules).enclosed(cells, board.grid.__contains__)


def open_space_among(board: Board, cells: frozenset[Hex], rules: Ruleset) -> frozenset[Hex]:
    """The void that is no pit."""
    void = void_of(board)
    return both - _Hull(board, rules).enclosed(both, void.__contains__) if (both := cells & void) else both


class _Hull:
    """The walls that would hold air in, with every door shut."""

    def __init__(self, board: Board, rules: Ruleset) -> None:
        tight = {kind.name for kind in rules.walls if kind.blocks_walking or kind.blocks_sight}
        self._grid, self._walls = board.grid, tuple(wall for wall in board.walls if wall.kind in tight)
        solid = {kind.name for kind in rules.terrain if kind.edges}
        terrain = tuple(patch for patch in board.terrain if patch.kind in solid)
        self._layout = layout_of(Board(board.grid, walls=self._walls, terrain=terrain), rules)

    def enclosed(self, starts: Iterable[Hex], passable: Callable[[Hex], bool]) -> set[Hex]:
        """The stretches of passable hexes, round these ones, that have no way off the map."""
        shut: set[Hex] = set()
        open_air: set[Hex] = set()
        for start in starts:
            if start not in shut and start not in open_air and not self._layout.walls_on_centre(start):
                reached, escapes = self.spread(start, passable, open_air)
                (open_air if escapes else shut).update(reached)
        return shut

    def spread(
        self, start: Hex, passable: Callable[[Hex], bool], open_air: Container[Hex] = (), to_the_end: bool = False
    ) -> tuple[set[Hex], bool]:
        """The hexes reached, and whether they lead off the map. It heads for the edge, so as to find that out early."""
        grid, reached, waiting = self._grid, {start}, [(0, start)]
        while waiting:
            cell = heappop(waiting)[1]
            if not to_the_end and (cell in open_air or self._leaves_map(cell)):
                return reached, True
            for other in grid.neighbours(cell):
                if other not in reached and passable(other) and self._passes(cell, other):
                    reached.add(other)
                    heappush(waiting, (min(*other, grid.columns - 1 - other.column, grid.rows - 1 - other.row), other))
        return reached, False

    def _passes(self, cell: Hex, other: Hex) -> bool:
        return not self._layout.walls_on_centre(other) and not all(self._layout.walls_crossed(cell, other))

    def _leaves_map(self, cell: Hex) -> bool:
        grid = self._grid
        ways = [(grid.centre(cell), grid.centre(other)) for other in grid.around(cell) if other not in grid]
        return any(not any(crossing(*way, *segment) for segment in segments_of(self._walls)) for way in ways)


def void_of(board: Board) -> frozenset[Hex]:
    return frozenset[Hex]().union(*(patch.hexes for patch in board.terrain if patch.kind == "void"))


def _turn(a: Point, b: Point, c: Point) -> int:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _convex_outline(points: Iterable[Point]) -> list[Point]:
    ordered, outline = sorted(set(points)), []
    for half in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for point in half:
            while len(chain) > 1 and _turn(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        outline += chain[:-1]
    return outline


def _is_within(outline: list[Point], point: Point) -> bool:
    return len(outline) > 2 and all(_turn(outline[k - 1], corner, point) >= 0 for k, corner in enumerate(outline))
