import random

import pytest

from game.editing.snapping import snap, squared
from game.grid.hexes import Grid
from game.grid.lines import on_segment
from game.space.geometry import centres_on, hex_at
from tests.builders import board, wall

ORIENTATIONS = pytest.mark.parametrize("orientation", ["pointy", "flat"])


@ORIENTATIONS
def test_a_straight_wall_between_grid_points_misses_every_centre(orientation):
    empty, rng = board(14, 14, orientation=orientation), random.Random(1)
    for _ in range(300):
        start = snap(empty, (rng.uniform(0, 2600), rng.uniform(0, 2600)), 0.2).point
        end = snap(empty, (rng.uniform(0, 2600), rng.uniform(0, 2600)), 0.2, start=start).point
        assert not any(on_segment(empty.grid.centre(cell), start, end) for cell in empty.grid.hexes())


@ORIENTATIONS
def test_the_centres_on_a_segment_are_those_found_by_trying_every_hex(orientation):
    grid, rng, found = Grid(8, 8, orientation), random.Random(2), 0
    for _ in range(500):
        a, b = ((rng.randrange(-4, 44) * 50, rng.randrange(-4, 44) * 50) for _ in range(2))
        expected = {cell for cell in grid.hexes() if a != b and on_segment(grid.centre(cell), a, b)}
        assert set(centres_on(grid, (a, b))) == expected
        found += len(expected)
    assert found > 30


@pytest.mark.parametrize("reach", [0.02, 0.25, 2.0])
def test_an_end_that_is_off_the_grid_is_caught_at_any_zoom(reach):
    assert snap(board(12, 7, wall("steel", (3.17, 4.03), (13.2, 4.4))), (335, 420), reach) == ((317, 403), "end")


def test_a_point_on_a_wall_is_where_a_grid_line_meets_it():
    assert snap(board(12, 7, wall("steel", (8.5, -2), (8.5, 20))), (870, 910), 0.2) == ((850, 1050), "wall")


def test_a_wall_from_an_end_that_is_off_the_grid_can_still_be_level():
    assert snap(board(), (1240, 430), 0.2, start=(317, 403)).point == (1250, 403)


def test_the_other_modes_snap_to_a_hex_corner_or_not_at_all():
    grid = board().grid
    assert snap(board(), (480, 510), 0.2, "corners").point in grid.corners(hex_at(grid, (480, 510)))
    assert snap(board(), (480.4, 510), 0.2, "free") == ((480, 510), "nothing")


def test_an_end_that_is_being_dragged_does_not_catch_itself():
    walled = board(12, 7, wall("steel", (3.17, 4.03), (13.2, 4.4)))
    assert snap(walled, (335, 420), 0.2, ignoring=[(317, 403)]) == ((350, 450), "grid")


def test_squaring_goes_by_lengths_on_the_screen():
    assert squared(Grid(5, 5), (0, 0), (300, 400)) == (300, 0)
    assert squared(Grid(5, 5, "flat"), (0, 0), (400, 300)) == (0, 300)
