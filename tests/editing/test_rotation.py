import pytest
from msgspec.structs import replace

from game.editing.rotation import rotated, sixth_turn
from game.editing.selection import Selection, painted_and_placed
from game.files.formats.casts import bundled_cast
from game.grid.hexes import Grid, Hex
from game.model.board import Board, Terrain, Wall
from game.model.scenario import Scenario

PIVOT = Hex(7, 7)
both_ways_up = pytest.mark.parametrize("grid", [Grid(15, 15, "pointy"), Grid(15, 15, "flat")])


def post(grid, facing):
    """A guard behind a door along a hex's edge, by a crate, all of it facing one way."""

    def out(turns, steps=1):
        cell = PIVOT
        for _ in range(steps):
            cell = grid.step(cell, (facing + turns) % 6)
        return cell

    corners = grid.corners(PIVOT)
    door = Wall(1, "door", (corners[facing % 6], corners[(facing + 1) % 6]), locked=True)
    area, route = frozenset({out(2), out(2, 2)}), (out(0, 3), out(4, 2))
    guard = replace(bundled_cast().characters[0], id=1, at=out(3), orders="patrol", area=area, route=route)
    return Scenario("", Board(grid, walls=(door,), terrain=(Terrain("crate", frozenset({out(1, 2)})),)), (guard,))


@both_ways_up
@pytest.mark.parametrize("way", [1, -1])
def test_walls_terrain_tokens_and_their_orders_turn_together(grid, way):
    scenario = post(grid, 0)
    selection = painted_and_placed(scenario)
    for turns in range(1, 7):
        scenario, selection = rotated(scenario, selection, PIVOT, way)
        assert scenario == post(grid, way * turns)


@both_ways_up
def test_points_of_the_snapping_grid_come_back_exactly(grid):
    turn = sixth_turn(grid, PIVOT, 1)
    for start in ((150, 450), (850, 1350), (25, 75), (-50, 300)):
        point = start
        for _ in range(6):
            point = turn(point)
        assert point == start


@both_ways_up
def test_a_turn_that_would_lose_a_crate_or_a_waypoint_is_refused(grid):
    crates = frozenset(Hex(column, 0) for column in range(9))
    scenario = Scenario("", Board(grid, terrain=(Terrain("crate", crates),)))
    assert rotated(scenario, Selection(hexes=crates), Hex(4, 0), 1) is None
    guard = replace(bundled_cast().characters[0], id=1, at=Hex(4, 0), orders="patrol", route=(Hex(0, 0),))
    scenario = Scenario("", Board(grid), (guard,))
    assert rotated(scenario, painted_and_placed(scenario), Hex(4, 0), 1) is None
