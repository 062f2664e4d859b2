"""True scale and keystone, measured on rendered frames."""

import numpy as np
import pygame
import pytest
from PIL import Image

from game.draw.table.frame import TablePainter
from game.draw.table.keystone import Keystone
from game.draw.table.projection import Projection, corners_are_sound
from game.draw.table.projector import Projector, lift
from game.draw.table.scene import TableScene
from game.knowledge.side_view import side_view
from game.model.table import WHOLE_PICTURE, Calibration
from tests.builders import H, board, fight, token

SIZE = (1920, 1080)
CROOKED = ((0.08, 0.05), (0.93, 0.12), (0.99, 0.97), (0.02, 0.88))


def projected(calibration, orientation="pointy"):
    """The window's picture of a bare deck, as a grey image."""
    view = side_view(fight(board(70, 70, orientation=orientation), token("Ada", "crew", "A1")))
    projector = Projector(Projection(calibration, SIZE))
    TablePainter().draw(
        projector.canvas, TableScene(view, projector.projection.camera(view.fight.board.grid, H("AI35")))
    )
    projector.project()
    projector.smooth()
    return Image.frombytes("RGB", SIZE, pygame.image.tobytes(projector.picture, "RGB")).convert("L")


def ten_periods(image, axis, near, centre=(0.5, 0.5)):
    """The shift along an axis, within a third of a period of ten, at which the picture best matches itself."""
    grey = np.asarray(image, float) if axis == "x" else np.asarray(image, float).T
    across, along = (round(share * side) for share, side in zip(centre, grey.shape, strict=True))
    start = along - round(5 * near) - 60
    window = grey[across - 50 : across + 50]
    shifts = np.arange(round(9.67 * near), round(10.33 * near))
    errors = np.array(
        [((window[:, start : start + 120] - window[:, start + n : start + n + 120]) ** 2).mean() for n in shifts]
    )
    best = int(errors.argmin())
    before, at, after = errors[best - 1 : best + 2]
    return shifts[best] + (before - after) / (2 * (before - 2 * at + after))


@pytest.mark.parametrize(("orientation", "axis"), [("pointy", "x"), ("flat", "y")])
def test_one_inch_hexes_are_40_6_pixels_apart_in_a_picture_1200_mm_wide(orientation, axis):
    picture = projected(Calibration(width_mm=1200), orientation)
    assert ten_periods(picture, axis, 40.6) == pytest.approx(406.4, rel=0.005)


def test_a_quarter_turn_keeps_the_scale():
    picture = projected(Calibration(width_mm=1000, hex_mm=30, quarter_turns=1, mirrored=True))
    assert ten_periods(picture, "y", 57.6) == pytest.approx(576, rel=0.005)


def test_hexes_are_true_and_regular_all_over_a_table_lit_by_a_crooked_projector():
    width, height = 1100, 700
    # The projector: where each millimetre of the table gets its light from. Solved here, apart from the game's own.
    rows, sides = [], []
    for (x, y), (u, v) in zip(np.array(WHOLE_PICTURE) * (width, height), np.array(CROOKED) * SIZE, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
        sides += [u, v]
    optics = np.linalg.solve(rows, sides).tolist()
    picture = projected(Calibration(width, height, corners=CROOKED))
    table = picture.transform((width, height), Image.Transform.PERSPECTIVE, optics, Image.Resampling.BICUBIC)
    for centre in ((0.15, 0.2), (0.5, 0.5), (0.85, 0.8), (0.15, 0.8), (0.85, 0.2)):
        assert ten_periods(table, "x", 25.4, centre) == pytest.approx(254, rel=0.005)
    for centre in ((0.1, 0.5), (0.9, 0.5)):
        two_rows = 25.4 * 3**0.5
        assert ten_periods(table, "y", two_rows, centre) == pytest.approx(10 * two_rows, rel=0.005)
    assert picture.getpixel((20, 20)) == 0


def test_an_ordinary_window_keeps_the_displays_scale():
    assert Projection(Calibration(width_mm=1200), (1001, 533), SIZE).spacing == pytest.approx(40.64)
    assert Projection(Calibration(width_mm=1200), (1001, 533), SIZE).direct


@pytest.mark.parametrize("corners", [WHOLE_PICTURE, CROOKED])
@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_a_click_lands_on_what_the_window_shows_there(corners, mirrored, turns):
    projection = Projection(Calibration(400, corners=corners, quarter_turns=turns, mirrored=mirrored), (320, 200))
    keystone = Keystone(projection)
    xs, ys = np.indices(projection.canvas)
    pygame.surfarray.blit_array(keystone.canvas, (1 << 20 | xs << 10 | ys).astype(np.uint32))
    keystone.look_up()
    shown = pygame.surfarray.array2d(keystone.picture)
    for x, y in np.random.default_rng(0).integers(0, (320, 200), (200, 2)).tolist():
        clicked = projection.canvas_pixel((x + 0.5, y + 0.5))
        if clicked and shown[x, y]:
            assert clicked == pytest.approx(((shown[x, y] >> 10 & 1023) + 0.5, (shown[x, y] & 1023) + 0.5), abs=0.51)
        else:
            assert bool(clicked) == bool(shown[x, y])


def test_a_quarter_turn_is_clockwise_and_a_mirror_swaps_left_and_right():
    assert Projection(Calibration(quarter_turns=1), (320, 200)).canvas_pixel((319, 1)) == pytest.approx((1, 1))
    assert Projection(Calibration(mirrored=True), (320, 200)).canvas_pixel((319, 1)) == pytest.approx((1, 1))


def test_crossed_dented_and_flattened_corners_are_unsound_and_never_used():
    a, b, c, d = CROOKED
    assert corners_are_sound(CROOKED)
    for corners in ((b, a, c, d), (a, d, c, b), (a, b, (0.3, 0.3), d), (a, a, c, d), (a, b, c, (float("nan"), 1))):
        assert not corners_are_sound(corners)
        assert Projection(Calibration(corners=corners), SIZE).direct


def test_a_small_change_is_smoothed_in_place_and_a_large_one_at_rest():
    projection = Projection(Calibration(corners=CROOKED), (1280, 720))
    noise = np.random.default_rng(0).integers(0, 1 << 24, projection.canvas, np.uint32)
    stepwise, at_once = Keystone(projection), Keystone(projection)
    pygame.surfarray.blit_array(stepwise.canvas, noise)
    stepwise.warp()
    assert stepwise.rough
    while stepwise.rough:
        stepwise.smooth(100_000)
    stepwise.canvas.fill((255, 0, 0), (0, 300, 90, 70))
    stepwise.warp()
    assert not stepwise.rough
    at_once.canvas.blit(stepwise.canvas, (0, 0))
    at_once.warp()
    at_once.smooth()
    assert pygame.image.tobytes(stepwise.picture, "RGB") == pygame.image.tobytes(at_once.picture, "RGB")


def test_the_lift_brightens_dark_tones_and_leaves_black_and_white():
    ramp = pygame.surfarray.make_surface(np.arange(256).repeat(3).reshape(256, 1, 3))
    surface = pygame.Surface((256, 1), depth=32)
    surface.blit(ramp, (0, 0))
    lift(surface, 100, surface.copy())
    tones = pygame.surfarray.array3d(surface)[:, 0, 0].astype(int)
    assert (tones[0], tones[255]) == (0, 255) and tones[30] > 50 and (np.diff(tones) >= 0).all()
