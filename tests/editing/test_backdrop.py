import io
import random

import pytest
from PIL import Image

from game.editing.backdrop import Sizes, fitted, hexes_under, laid_under, next_pin, sized, sizes_of, turned_picture
from game.grid.hexes import Grid, Hex
from game.model.board import Backdrop
from game.model.message import HexfireError
from game.model.picture import Picture
from tests.builders import H, board

PICTURE, PIXELS = Picture(b"any"), (2000, 1500)


def test_a_picture_is_first_laid_undistorted_within_the_map():
    laid = laid_under(board(20, 20), PICTURE, PIXELS)
    (left, top), (right, bottom), (x_scale, y_scale) = (
        laid.backdrop.top_left,
        laid.backdrop.bottom_right,
        laid.grid.stretch,
    )
    assert (right - left) * x_scale / ((bottom - top) * y_scale) == pytest.approx(4 / 3, abs=0.001)
    assert right == laid.grid.bounds()[2] and bottom < laid.grid.bounds()[3]


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_shaky_clicks_on_a_squashed_picture_find_both_sizes_without_counting_hexes(orientation):
    drawn, rng = board(20, 20, orientation=orientation), random.Random(5)
    grid, backdrop, pins = drawn.grid, laid_under(drawn, PICTURE, PIXELS).backdrop, []
    truth = sized(grid, PICTURE, PIXELS, Sizes((71.0, 52.5), (40.0, 33.0)))
    second = grid.step(Hex(0, 0), 1 if orientation == "pointy" else 2)
    for cell in (Hex(0, 0), second, Hex(2, 2), Hex(5, 5), Hex(11, 12), Hex(25, 26)):
        spot = []
        for k in (0, 1):
            share = (grid.centre(cell)[k] - truth.top_left[k]) / (truth.bottom_right[k] - truth.top_left[k])
            share += rng.uniform(-1.5, 1.5) / PIXELS[k]
            spot.append(backdrop.top_left[k] + share * (backdrop.bottom_right[k] - backdrop.top_left[k]))
        pins.append(next_pin(grid, backdrop, pins, tuple(spot)))
        backdrop = fitted(grid, backdrop, pins)
    assert sizes_of(grid, backdrop, PIXELS).pitch == pytest.approx((71.0, 52.5), abs=0.15)


def test_a_second_click_on_the_wrong_side_of_the_first_is_refused():
    grid, backdrop = Grid(9, 9), Backdrop(PICTURE, (0, 0), (2000, 2000))
    pins = [next_pin(grid, backdrop, [], (800, 600))]
    with pytest.raises(HexfireError):
        fitted(grid, backdrop, [*pins, next_pin(grid, backdrop, pins, (700, 900))])


def test_typed_sizes_read_back():
    sizes = sizes_of(Grid(9, 9), sized(Grid(9, 9), PICTURE, PIXELS, Sizes((80, 60), (40, 30))), PIXELS)
    assert sizes == ((80, 60), (40, 30))


def test_the_hexes_under_a_picture_start_on_an_unshifted_row():
    assert hexes_under(Grid(9, 9), Backdrop(PICTURE, (350, 800), (1250, 1600))) == (H("C3"), H("G6"))


def test_a_turned_picture_keeps_its_format():
    image, data = Image.new("RGB", (4, 2)), io.BytesIO()
    image.putpixel((0, 0), (255, 0, 0))
    image.save(data, "PNG")
    turned = Image.open(io.BytesIO(turned_picture(Picture(data.getvalue()), clockwise=True).data))
    assert (turned.format, turned.size, turned.getpixel((1, 0))) == ("PNG", (2, 4), (255, 0, 0))
