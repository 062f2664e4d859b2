"""Which hexes a brush, a block or a fill takes, and painting light on them."""

from collections.abc import Collection

from msgspec.structs import replace

from game.grid.hexes import Grid, Hex
from game.model.board import Board, Light, Zone
from game.model.ids import next_id
from game.model.ruleset import Ruleset
from game.space.geometry import Spot, along, gap, hex_at, rounded
from game.space.layout import layout_of


def stroke(grid: Grid, start: Spot, end: Spot, radius: int = 0) -> set[Hex]:
    """What a brush passes over between two places of the mouse, however far apart they are."""
    count = int(gap(grid, start, end) * 2) + 1
    passed = {hex_at(grid, along((rounded(start), rounded(end)), k / count)) for k in range(count + 1)}
    return {cell for centre in passed for cell in grid.within(centre, radius)}


def block(grid: Grid, corner: Hex, opposite: Hex) -> set[Hex]:
    """The rectangle of hexes that a map file writes as `C3:F6`, without those that are off the map."""
    (left, right), (top, bottom) = sorted((corner.column, opposite.column)), sorted((corner.row, opposite.row))
    columns = range(max(0, left), min(grid.columns, right + 1))
    rows = (row for row in range(max(0, top), min(grid.rows, bottom + 1)) if Hex(0, row) in grid)
    return {Hex(column, row) for row in rows for column in columns}


def centred_in(grid: Grid, corner: Spot, opposite: Spot) -> frozenset[Hex]:
    (left, right), (top, bottom) = sorted((corner[0], opposite[0])), sorted((corner[1], opposite[1]))
    around = block(grid, hex_at(grid, (left - 300, top - 300)), hex_at(grid, (right + 300, bottom + 300)))
    return frozenset(
        cell for cell in around if left <= (at := grid.centre(cell))[0] <= right and top <= at[1] <= bottom
    )


def flood(board: Board, rules: Ruleset, start: Hex, *, same_terrain: bool) -> set[Hex]:
    """The hexes around the start as far as the walls, of any kind; a door holds it back even when open.

    With `same_terrain` it also stops where the terrain changes, as a paint pot does.
    """
    grid = board.grid
    if start not in grid:
        return set()
    layout = layout_of(replace(board, open_doors=frozenset()), rules)
    ground = layout.terrain_at(start)
    in_solid = bool(ground and ground.edges)

    def passes(a: Hex, b: Hex) -> bool:
        if (same_terrain or in_solid) and layout.terrain_at(b) != ground:
            return False
        sides = layout.walls_crossed(a, b)
        return any(all(in_solid and crossing.wall is None for crossing in side) for side in sides)

    reached, waiting = {start}, [start]
    while waiting:
        cell = waiting.pop()
        # A hex with a wall through its centre touches both sides of that wall.
        if layout.walls_on_centre(cell):
            continue
        for other in grid.neighbours(cell):
            if other not in reached and passes(cell, other):
                reached.add(other)
                waiting.append(other)
    return reached


def with_light(board: Board, hexes: Collection[Hex], light: Light | None, *, apart: bool = False) -> Board:
    """Give these hexes that light or, with None, the map's own.

    They join a zone of the same light that they touch, unless they are to stay `apart`: a room that is a zone of
    its own can have its lights cut by itself.
    """
    painted = frozenset(hexes)
    alike = [zone for zone in reversed(board.zones) if zone.light == light]
    kept = next((zone for zone in alike if painted <= zone.hexes), None)
    if kept is None and alike and not apart:
        fringe = {other for cell in painted for other in board.grid.around(cell)}
        kept = next((zone for zone in alike if not zone.hexes.isdisjoint(fringe)), None)
    zones = [replace(z, hexes=z.hexes | painted if z is kept else z.hexes - painted) for z in board.zones]
    if kept is None and light is not None:
        zones.append(Zone(next_id(board.zones), light, painted))
    return replace(board, zones=tuple(zone for zone in zones if zone.hexes))
