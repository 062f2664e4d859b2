import math
import random

import numpy as np
import pygame
import pytest

from game.draw import shapes
from game.draw.cache import BoundedCache
from game.draw.camera import Camera
from game.draw.palette import WHITE, faded, side_style
from game.draw.pen import fill_box
from game.grid.hexes import Grid, Hex
from tests.draw.pictures import pixels


def drawn(draw, *args, size=(400, 400)):
    surface = pygame.Surface(size, depth=32)
    draw(surface, *args)
    return pixels(surface)[:, :, 0] / 255


def test_a_line_covers_its_own_area_once_at_any_angle():
    rng = random.Random(1)
    for _ in range(30):
        a, b = ((rng.uniform(10, 390), rng.uniform(10, 390)) for _ in range(2))
        paint = drawn(shapes.line, faded(WHITE, 128), a, b, 6)
        assert paint.sum() == pytest.approx((6 * math.dist(a, b) + math.pi * 9) / 2, rel=0.04)
        assert paint.max() < 0.52


def test_a_line_between_two_very_far_points_still_crosses_the_surface():
    assert drawn(shapes.line, WHITE, (-50_000, -50_000), (50_000, 50_000), 4).diagonal().min() > 0.95


def test_a_filled_box_has_its_own_pixels_within_the_clip_and_no_others():
    rng = random.Random(2)
    for _ in range(200):
        box, clip = (
            pygame.Rect([rng.randint(-50, 200) for _ in "xy"], [rng.randint(0, 300) for _ in "wh"]) for _ in "12"
        )
        surface, expected = pygame.Surface((300, 300), depth=32), np.zeros((300, 300), bool)
        surface.set_clip(clip)
        fill_box(surface, WHITE, box)
        inside = box.clip(clip).clip(surface.get_rect())
        expected[inside.left : inside.right, inside.top : inside.bottom] = True
        assert ((pygame.surfarray.array_red(surface) > 0) == expected).all()


def test_a_dashed_line_has_gaps():
    along = drawn(shapes.line, WHITE, (0, 50), (400, 50), 4, 10)[50] > 0.5
    assert np.count_nonzero(along[1:] & ~along[:-1]) == 20


@pytest.mark.parametrize("radius", [20, 290])
def test_rings_and_discs_have_their_true_areas(radius):
    ring = drawn(shapes.ring, WHITE, (300, 300), radius, 4, size=(600, 600))
    disc = drawn(shapes.disc, WHITE, (300, 300), radius, size=(600, 600))
    assert ring.sum() == pytest.approx(8 * math.pi * radius, rel=0.02)
    assert disc.sum() == pytest.approx(math.pi * radius**2, rel=0.02)


def test_an_arrow_is_wider_near_its_tip_and_ends_there():
    widths = drawn(shapes.arrow, WHITE, [(20, 50), (200, 50)], 4).sum(axis=0)
    assert widths[188] > 2 * widths[100] > 0 == widths[202]


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_an_outline_follows_the_outer_edges_only(orientation):
    camera = Camera.fit(Grid(7, 7, orientation), (400, 400))
    inside = camera.grid.within(Hex(3, 3), 1)
    outline = drawn(shapes.outline_hexes, camera, inside, WHITE, 4)
    for cell in inside:
        for other in camera.grid.around(cell):
            x, y = np.add(camera.centre(cell), camera.centre(other)) / 2
            assert (outline[int(y), int(x)] > 0.5) == (other not in inside)


def test_the_cache_forgets_the_least_recently_used_first():
    cache = BoundedCache(20)
    cache.put("a", 1, 10)
    cache.put("b", 2, 10)
    cache.get("a")
    cache.put("c", 3, 10)
    assert [cache.get(key) for key in "abc"] == [1, None, 3]


def test_many_sides_all_look_different():
    sides = [str(number) for number in range(64)]
    assert len({side_style(sides, side) for side in sides}) == 64
