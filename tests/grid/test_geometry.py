from itertools import product
from random import Random

import numpy as np
import pytest

from game.grid.arrays import from_bits, hexes_within, to_bits
from game.grid.hexes import Grid, Hex
from game.grid.lines import BOTH, LEFT, RIGHT, crossing
from game.grid.memo import Memo
from game.grid.polygon import region_in_view
from game.grid.sweep import Fan, bearing, rays_to


@pytest.mark.parametrize(
    ("segment", "sides"),
    [
        (((5, -1), (5, 1)), BOTH),
        (((5, -1), (5, 0)), LEFT),
        (((5, 1), (5, 0)), RIGHT),
        (((2, 0), (8, 0)), 0),
        (((0, -1), (0, 1)), 0),
        (((10, -1), (10, 1)), 0),
        (((5, 0), (5, 0)), 0),
    ],
)
def test_a_line_going_east_is_crossed_on_the_sides_that_a_segment_reaches_into(segment, sides):
    assert crossing((0, 0), (10, 0), *segment) == sides


def test_the_sweep_agrees_with_single_lines_on_every_small_case():
    points = list(product(range(-2, 3), repeat=2))
    rays = rays_to(*np.array(points).T)
    for p, q in product(points, repeat=2):
        shadow = Fan((0, 0), np.array([[*p, *q]]).T).shadow(rays)
        assert shadow.tolist() == [crossing((0, 0), point, p, q) for point in points]


def test_bearings_tell_the_closest_directions_apart_at_the_largest_coordinates():
    far = 1_150_000
    for sx, sy in product((1, -1), repeat=2):
        one, other = bearing(sx * np.array([far, far - 1]), sy * np.array([far - 1, far - 2]))
        assert (one > other) == (sx * sy > 0)
        assert one != other
        assert len(set(bearing(sx * np.array([3, 300_003]), sy * np.array([7, 700_007])))) == 1


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_hexes_within_a_radius_are_the_same_as_an_array(orientation):
    grid = Grid(9, 8, orientation)
    for cell in Hex(0, 0), Hex(4, 3), Hex(7, 7):
        indices, steps = hexes_within(grid, cell, 3)
        assert indices.tolist() == [grid.index(other) for other in grid.within(cell, 3)]
        assert steps.tolist() == [grid.distance(cell, other) for other in grid.within(cell, 3)]


def test_a_mask_survives_being_bits():
    mask = np.array(Random(0).choices([False, True], k=61))
    assert to_bits(mask) == sum(1 << index for index in np.flatnonzero(mask).tolist())
    assert (from_bits(to_bits(mask), 61) == mask).all()


def test_a_memo_never_holds_more_than_its_budget():
    memo = Memo(10)
    for key in range(50):
        assert memo.keep(key, -key, 3) == memo[key] == -key
        assert len(memo) <= 3


@pytest.mark.parametrize("ends", [(-5, 0, 5, 0), (5, 0, -5, 0), (0, 0, 0, -5), (0, 5, 0, 0)])
def test_a_wall_through_the_eye_takes_nothing_from_the_region_in_view(ends):
    box, wall = (-9, -9, 9, 9), (-3, 4, 3, 4)
    alone = region_in_view((0, 0), np.array([wall]).T, box)
    assert np.array_equal(region_in_view((0, 0), np.array([wall, ends]).T, box), alone)
