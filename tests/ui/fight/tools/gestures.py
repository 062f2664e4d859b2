"""What the tests of the rulings share."""

from contextlib import contextmanager

import pygame

from tests.builders import board, token
from tests.ui.editor.gestures import at
from tests.ui.fight.scenes import show, under_way


def skirmish(driver, *things, light="bright", real_dice=(), **ada):
    """Ada plays, then the Drone, Bram and the Brute."""
    driver.always_paint = False
    tokens = (
        token("Ada", "crew", "B3", **ada),
        token("Drone", "aliens", "F3"),
        token("Bram", "crew", "C5"),
        token("Brute", "aliens", "H5", armour=2),
    )
    return show(driver, under_way(board(12, 7, *things, light=light), *tokens), real_dice)


def choose(driver, where, *ids):
    """Right-click a hex, or a point in grid units, and go down the menu."""
    pixel = driver.hex_pixel(where) if isinstance(where, str) else at(driver, *where)
    driver.click_at(pixel, pygame.BUTTON_RIGHT)
    click(driver, *ids)


def click(driver, *ids):
    for id in ids:
        driver.click(f"gm.{id}")


def order(play):
    return [play.fight.token(entry.token).name for entry in play.fight.order]


@contextmanager
def one_ruling(driver):
    """What is done within is one step, logged as the game master's, that one undo takes back and redo restores."""
    play = driver.screen.play
    before, position = play.fight, play.session.position
    yield
    after = play.fight
    assert play.session.position == position + 1
    assert after != before
    assert any(event.by_gm for event in play.session.steps[position + 1].events)
    driver.key("ctrl+z")
    assert play.fight == before
    driver.key("ctrl+y")
    assert play.fight == after
    settle(driver)


def settle(driver):
    """Let the animations run out."""
    for _ in range(2):
        driver.paint()
        driver.now += 30
