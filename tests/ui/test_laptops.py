"""A laptop's small display, an AZERTY keyboard without a keypad, and a Mac's keys and trackpad."""

import os

import pygame
import pytest

from game.ui.kit.keys import chord_text
from game.ui.shell.display import first_size
from game.words import set_language, tr
from tests.ui.fight.scenes import duel, show


def press(driver, key, scancode=0, mod=0, unicode=""):
    kinds = pygame.KEYDOWN, pygame.KEYUP
    driver.send(*(driver.event(kind, key=key, scancode=scancode, mod=mod, unicode=unicode) for kind in kinds))


@pytest.mark.parametrize(
    ("desktop", "size", "maximised"),
    [((1366, 768), (1280, 656), True), ((1280, 800), (1280, 688), True), ((1920, 1080), (1600, 900), False)],
)
def test_the_first_window_leaves_room_for_its_title_bar_and_the_taskbar(on_windows, desktop, size, maximised):
    assert first_size(desktop) == (size, maximised)


@pytest.mark.parametrize(
    "key", [(pygame.K_6, pygame.KSCAN_6, 0, "-"), (pygame.K_RIGHTPAREN, pygame.KSCAN_MINUS, 0, ")")]
)
def test_azerty_zooms_out_by_its_minus_and_by_the_key_beside_the_plus(driver, key):
    show(driver, duel())
    driver.key("+")
    near = driver.pane.camera.spacing
    press(driver, pygame.K_6, pygame.KSCAN_6, unicode="6")
    assert driver.pane.camera.spacing == near
    press(driver, *key)
    assert driver.pane.camera.spacing == pytest.approx(near / 1.2)


def test_azerty_minus_is_still_a_six_when_a_die_is_asked_for(driver):
    play = show(driver, duel(), real_dice=["crew"])
    spacing = driver.pane.camera.spacing
    driver.click_hex("F3")
    press(driver, pygame.K_6, pygame.KSCAN_6, unicode="-")
    assert (play.asked.answers, driver.pane.camera.spacing) == ((6,), spacing)


def test_a_mac_is_told_its_own_keys(on_a_mac):
    set_language("fr")
    assert [chord_text(chord) for chord in ("ctrl+shift+z", "f11", "f1")] == ["Cmd+Maj+Z", "Cmd+F", "F1"]
    assert "Cmd+flèches" in tr("table.shift_tip") and "Cmd+F " in tr("table.full_screen")


def test_a_mac_fills_the_screen_by_cmd_f_and_asks_for_a_menu_by_ctrl_click(driver, on_a_mac, monkeypatch):
    asked = []
    monkeypatch.setattr(driver.app, "toggle_full_screen", lambda: asked.append(True))
    press(driver, pygame.K_f, mod=pygame.KMOD_LGUI)
    assert asked and os.environ["SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK"] == "1"


@pytest.mark.parametrize(("name", "left"), [("darwin", ["Ada"]), ("win32", ["Ada", "Drone"])])
def test_backspace_is_delete_on_a_mac_alone(driver, monkeypatch, name, left):
    monkeypatch.setattr("game.system.NAME", name)
    play = show(driver, duel())
    driver.hover_hex("F3")
    driver.key("backspace")
    assert [token.name for token in play.fight.tokens] == left


def test_backspace_on_a_mac_takes_a_die_back_and_deletes_nothing(driver, on_a_mac):
    play = show(driver, duel(), real_dice=["crew"])
    driver.click_hex("F3")
    driver.key("6")
    driver.key("backspace")
    assert (play.asked.answers, len(play.fight.tokens)) == ((), 2)


def slide(driver, x, y):
    driver.send(driver.event(pygame.MOUSEWHEEL, x=int(x), y=int(y), precise_x=x, precise_y=y))


def pinch(driver, amount):
    driver.send(pygame.Event(pygame.MULTIGESTURE, pinched=amount, num_fingers=2))


def test_on_a_mac_two_fingers_slide_the_map_while_a_pinch_or_a_wheel_zooms(driver, on_a_mac):
    show(driver, duel())
    driver.hover_hex("D4")
    (x, y), spacing = driver.hex_pixel("D4"), driver.pane.camera.spacing
    slide(driver, -1.5, 0.5)
    slide(driver, 0.0, 2.0)
    pinch(driver, 0.01)
    assert driver.hex_pixel("D4") == pytest.approx((x + 15, y + 25), abs=1) and driver.pane.camera.spacing == spacing
    driver.wait(1)
    pinch(driver, 0.05)
    assert driver.pane.camera.spacing == pytest.approx(spacing * 1.2)
    driver.wheel(-1)
    assert driver.pane.camera.spacing == pytest.approx(spacing)
    with driver.holding("ctrl"):
        slide(driver, 0.0, 1.5)
    assert driver.pane.camera.spacing == pytest.approx(spacing * 1.2)
