"""Whatever the fight's screen keeps from one frame to the next, it shows what it would with nothing kept."""

import numpy as np
import pygame
import pytest

from game.draw.fog import FogPainter
from game.draw.painter import BoardPainter
from game.engine.commands import SetDoor, StartFight
from game.ui.fight import overlays
from game.ui.fight.still import Still
from game.ui.table.window import table_of
from game.words import set_language
from tests.builders import token
from tests.rooms import DOOR, fogged, rooms
from tests.ui.fight.scenes import show


def next_frame(driver):
    driver.app.redraw()
    driver.app.turn()
    return pygame.surfarray.array3d(driver.app.window.get_surface())


def assert_as_if_fresh(driver):
    driver.wait(0.1)
    for _ in range(3):
        kept = next_frame(driver)
    screen, on_map = driver.screen, driver.screen.map
    with pytest.MonkeyPatch.context() as afresh:
        afresh.setattr(screen, "_stills", {name: Still() for name in screen._stills})
        for name, new in (("_painter", BoardPainter()), ("_fog", FogPainter()), ("_crowd", None)):
            afresh.setattr(on_map, name, new)
        afresh.setattr(on_map, "_reach", overlays.ReachPainter())
        driver.app.window.get_surface().fill("magenta")
        assert np.array_equal(kept, next_frame(driver))
    next_frame(driver)
    next_frame(driver)


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    draw = BoardPainter.draw
    monkeypatch.setattr(BoardPainter, "draw", lambda *given, **named: draw(*given, **named | {"hurry": False}))


@pytest.fixture
def play(driver):
    play = show(driver, fogged(rooms(), token("Ada", "crew", "D4"), token("Bo", "crew", "B2")))
    driver.hover_hex("A1")
    assert_as_if_fresh(driver)
    return play


@pytest.mark.parametrize("for_players", [False, True])
def test_after_moves_doors_undo_a_pan_a_resize_and_another_language(driver, play, for_players):
    driver.screen.desk.show_players_view(for_players)
    for change in (
        lambda: driver.click_hex("C3"),
        lambda: play.submit(SetDoor(DOOR, open=True)),
        lambda: play.submit(StartFight()),
        lambda: driver.wait(5),
        lambda: driver.drag((600, 300), (663, 341), button=pygame.BUTTON_MIDDLE),
        lambda: set_language("fr"),
        lambda: play.go_to(0),
        play.redo,
        lambda: driver.resize(1400, 720),
        lambda: driver.resize(960, 540),
    ):
        change()
        assert_as_if_fresh(driver)


def test_after_a_tooltip_a_menu_a_dialog_or_a_toast_has_come_and_gone(driver, play):
    for cover in (
        lambda: driver.hover("fight.view"),
        lambda: driver.hover("map.in"),
        lambda: driver.click("fight.menu"),
        lambda: driver.key("f1"),
        lambda: driver.app.toast("A long word. " * 60),
    ):
        cover()
        driver.wait(1)
        driver.key("escape")
        driver.hover_hex("A1")
        driver.wait(12)
        assert_as_if_fresh(driver)


def test_when_a_button_changes_without_being_touched(driver, play):
    table = table_of(driver.app)
    for change in (
        table.open,
        lambda: setattr(table, "blanked", True),
        table.close,
        lambda: driver.key("w"),
        lambda: driver.screen.desk.use(None),
        lambda: setattr(driver.screen, "shows_log", False),
        lambda: setattr(driver.screen, "shows_log", True),
        lambda: driver.app.banner("autosave", "Not saved"),
        lambda: driver.app.banner("autosave", None),
    ):
        change()
        assert_as_if_fresh(driver)


def test_the_logs_scroll_bar_comes_and_goes_with_the_need_for_it(driver, play):
    for turn in range(60):
        play.session.submit(SetDoor(DOOR, open=turn % 2 == 0))
    assert_as_if_fresh(driver)
    assert driver.has("log.bar")
    play.go_to(0)
    assert_as_if_fresh(driver)
    assert not driver.has("log.bar")
