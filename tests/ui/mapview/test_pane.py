import pygame
import pytest
from pygame import Rect

from game.grid.hexes import Grid
from game.ui.mapview.pane import MapPane
from tests.builders import H
from tests.ui.bench import Bench

GRID = Grid(20, 12)
PANEL = Rect(600, 300, 100, 100)


def draw(ui, bench):
    bench.seen.append(bench.pane.update(ui, ui.inset(ui.rect, 50), GRID, bench.left_pans))
    ui.panel(PANEL)


@pytest.fixture
def bench(driver):
    return Bench(driver, draw, pane=MapPane(), seen=[], left_pans=True)


def test_a_click_names_the_hex_under_it(driver, bench):
    driver.click_hex("C4")
    driver.click_hex("T12", pygame.BUTTON_RIGHT)
    assert [pointer.hex for pointer in bench.seen if pointer.clicked] == [H("C4")]
    assert [pointer.hex for pointer in bench.seen if pointer.right_clicked] == [H("T12")]


@pytest.mark.parametrize("button", [1, 2, 3])
def test_a_drag_pans_and_is_no_click(driver, bench, button):
    x, y = driver.hex_pixel("C4")
    driver.drag((x, y), (x + 20, y + 5), (x + 60, y + 30), button=button)
    assert driver.hex_pixel("C4") == pytest.approx((x + 60, y + 30), abs=1)
    assert not any(pointer.clicked or pointer.right_clicked for pointer in bench.seen)


def test_a_tool_sees_every_motion_of_a_stroke_made_within_one_frame(driver, bench):
    bench.left_pans = False
    first, *others = (driver.hex_pixel(name) for name in ("A1", "B1", "C2", "D3"))
    down, up = driver.button_event(pygame.MOUSEBUTTONDOWN, first), driver.button_event(pygame.MOUSEBUTTONUP, others[-1])
    driver.send(down, *map(driver.motion, others), up)
    assert {pointer.hex for pointer in bench.seen if pointer.dragging} == {H("B1"), H("C2"), H("D3")}
    assert [(pointer.start_hex, pointer.hex) for pointer in bench.seen if pointer.released] == [(H("A1"), H("D3"))]


def test_the_wheel_zooms_about_the_pointer_and_home_fits_again(driver, bench):
    fitted, pixel = bench.pane.camera, driver.hex_pixel("F5")
    driver.hover_hex("F5")
    driver.wheel(3)
    assert bench.pane.camera.spacing > 1.5 * fitted.spacing
    assert driver.hex_pixel("F5") == pytest.approx(pixel, abs=2)
    driver.key("left")
    assert driver.hex_pixel("F5")[0] > pixel[0] + 30
    driver.key("home")
    assert bench.pane.camera == fitted


def test_a_panel_keeps_the_mouse_from_the_map(driver, bench):
    camera = bench.pane.camera
    driver.click_at(PANEL.center)
    driver.wheel(2)
    assert bench.pane.camera == camera
    assert not any(pointer.hex or pointer.clicked for pointer in bench.seen)


def test_a_fitted_map_follows_the_window_and_a_zoomed_one_keeps_its_scale(driver, bench):
    small = bench.pane.camera.spacing
    driver.resize(1920, 1080)
    assert bench.pane.camera.spacing > 1.4 * small
    driver.key("+")
    zoomed = bench.pane.camera.spacing
    driver.resize(1280, 720)
    assert bench.pane.camera.spacing == zoomed
