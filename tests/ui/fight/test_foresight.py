"""The sights of a previewed walk or door are worked out ahead, and nothing of them is kept in the game."""

import pytest

from game.knowledge.fog import board_sight
from tests.builders import H, board, token, wall
from tests.ui.fight.scenes import show, under_way

DOOR = wall("door", (3, 4.5), (3, 7.5))


@pytest.fixture
def swept(monkeypatch):
    """The hexes from which a sight is worked out."""
    cells, sweep = [], board_sight.visibility_polygon
    monkeypatch.setattr(board_sight, "visibility_polygon", lambda layout, at: cells.append(at) or sweep(layout, at))
    return cells


def on_screen(driver, columns, *things):
    """Each test has a board of its own size, as sights are kept by board."""
    tokens = token("Ada", "crew", "B3"), token("Drone", "aliens", "K3")
    return show(driver, under_way(board(columns, 9, *things), *tokens, fog=True))


def test_a_walk_finds_the_sights_of_its_hexes_ready(driver, swept):
    play = on_screen(driver, 17)
    before = play.fight
    swept.clear()
    driver.hover_hex("E3")
    driver.paint()
    assert swept == [H("C3"), H("D3"), H("E3")] and play.fight is before
    driver.click_hex("E3")
    assert play.fight.token(1).at == H("E3") and len(swept) == 3


def test_a_door_finds_the_sight_through_it_ready(driver, swept):
    play = on_screen(driver, 19, DOOR)
    before = play.fight
    swept.clear()
    driver.move_to(driver.point((300, 600)))
    driver.paint()
    assert swept == [H("B3")] and play.fight is before
    driver.click_at(driver.point((300, 600)))
    assert play.fight.board.open_doors == {1} and len(swept) == 1
