import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.draw.camera import MAX_SPACING, Camera
from game.grid.hexes import Grid, Hex

grids = st.builds(Grid, st.integers(1, 500), st.integers(1, 500), st.sampled_from(["pointy", "flat"]))
offsets = st.floats(-5000, 5000)
cameras = st.builds(Camera, grids, st.just((640, 480)), st.floats(4, 300), st.tuples(offsets, offsets))
cells = st.builds(Hex, st.integers(-5, 500), st.integers(-5, 500))


@given(cameras, cells)
def test_every_pixel_well_inside_a_hex_leads_back_to_it(camera, cell):
    assert {camera.hex_at(pixel) for pixel in [camera.centre(cell), *camera.corners(cell, 0.95)]} == {cell}


@given(cameras, st.tuples(st.integers(-(10**6), 10**6), st.integers(-(10**6), 10**6)))
def test_a_point_comes_back_from_its_pixel(camera, point):
    assert camera.point_at(camera.pixel(point)) == point


@given(cameras, cells)
def test_all_six_neighbours_are_exactly_the_spacing_away(camera, cell):
    gaps = [math.dist(camera.centre(cell), camera.centre(other)) for other in camera.grid.around(cell)]
    assert gaps == pytest.approx([camera.spacing] * 6)


@given(grids)
def test_a_fitted_map_shows_whole(grid):
    camera = Camera.fit(grid, (800, 600), margin=10)
    (left, top), (right, bottom) = camera.pixel(grid.bounds()[:2]), camera.pixel(grid.bounds()[2:])
    assert min(left, top, 800 - right, 600 - bottom) >= 9.5
    assert min(left, top) <= 10.5 or camera.spacing == MAX_SPACING


@given(cameras, st.floats(0.01, 100))
def test_zooming_keeps_in_place_what_is_under_the_pointer(camera, factor):
    zoomed = camera.zoomed(factor, (123, 456))
    slack = 1.5 * (1 + zoomed.spacing / camera.spacing)
    assert math.dist(zoomed.pixel(camera.point_at((123, 456))), (123, 456)) < slack + zoomed.spacing / 100
    assert 0 < zoomed.spacing <= MAX_SPACING


@given(cameras)
def test_the_span_holds_every_hex_that_touches_the_surface(camera):
    columns, rows = camera.span()
    touching = [camera.hex_at((x, y)) for x in (0, 200, 640) for y in (0, 200, 480)]
    assert all(cell.column in columns and cell.row in rows for cell in touching)


def test_a_map_panned_far_away_is_brought_back():
    camera = Camera(Grid(10, 10), (640, 480), 40.0).panned(-9000, 9000).kept_in_sight()
    assert any(camera.shows(cell) for cell in camera.grid.hexes())


def test_resizing_keeps_the_same_hex_in_the_middle():
    camera = Camera(Grid(30, 30), (640, 480), 40.0).centred_on(Hex(17, 9))
    assert camera.resized((1920, 1080)).hex_at((960, 540)) == Hex(17, 9)
