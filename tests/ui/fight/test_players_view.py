import pygame
import pytest
from msgspec.structs import replace

from game.engine.commands import Move, PlaceTokens
from game.files.saves.store import load_save, write_save
from game.model.scenario import Objective
from game.session.history import Seating
from game.session.rights import Role
from game.ui.fight.screen import FightScreen
from game.ui.plugins import FIGHT_PLUGINS
from tests.builders import H, board, fight, hexes, token, wall, zone
from tests.ui.fight.scenes import show, under_way, who, words

BULKHEAD = wall("steel", (15, -3), (15, 21))
ADA, DRONE = token("Ada", "crew", "B3"), token("Drone", "aliens", "F3", 40)


def as_players(driver, *tokens, things=(BULKHEAD,), **seating):
    play = show(driver, under_way(board(12, 7, *things), *tokens, fog=True), **seating)
    driver.key("v")
    return play


def frames(driver, *tokens):
    """The whole window, as a player points at things, shoots and walks."""
    as_players(driver, *tokens)
    pictures = []
    for gesture, cell in [
        (driver.hover_hex, "D3"),
        (driver.hover_hex, "K3"),
        (driver.hover_hex, "F3"),
        (driver.click_hex, "F3"),
        (driver.click_hex, "B5"),
    ]:
        gesture(cell)
        driver.wait(4)
        pictures.append(pygame.image.tobytes(driver.app.window.get_surface(), "RGB"))
    driver.app.pop()
    return pictures


@pytest.mark.parametrize(
    ("tokens", "same"),
    [
        ((DRONE, token("Lurker", "aliens", "K3")), True),
        ((DRONE, token("Lurker", "aliens", "D3", hidden=True)), True),
        ((token("Drone", "aliens", "F3", 77),), True),
        ((DRONE, token("Lurker", "aliens", "E6")), False),
    ],
    ids=["behind a wall", "hidden", "an enemy's FV", "in plain sight"],
)
def test_a_secret_changes_no_pixel_of_the_window(driver, tokens, same):
    assert (frames(driver, ADA, DRONE) == frames(driver, ADA, *tokens)) == same


def test_the_players_play_their_own_side_only(driver):
    play = as_players(driver, ADA, DRONE)
    driver.click_hex("F3")
    assert play.session.steps[1].command.from_side_view
    driver.key("space")
    position = play.session.position
    driver.click_hex("F5")
    driver.key("space")
    assert play.session.position == position
    driver.click("notice.close")
    driver.click("fight.as_gm")
    assert play.actor.name == "Drone"


def test_the_players_cannot_force_anything(driver):
    as_players(driver, ADA, DRONE)
    driver.click_hex("C3")
    driver.key("l")
    assert driver.has("notice.close") and not driver.has("notice.force")


def test_a_refusal_never_names_the_unseen_token_whose_turn_it_is(driver):
    state = under_way(board(12, 7, BULKHEAD), ADA, token("Lurker", "aliens", "K3"), fog=True)
    play = show(driver, state)
    driver.key("space")
    driver.key("v")
    driver.click_hex("C3")
    assert who(play, "Ada").at == H("B3")
    assert "Lurker" not in words(driver)


def test_an_enemy_in_darkness_is_a_nameless_shape(driver, tags):
    as_players(driver, ADA, DRONE, things=[zone("dark", "F3")])
    driver.hover_hex("F3")
    assert "A shape" in words(driver)
    assert "Drone" not in words(driver) + tags()


def test_an_enemy_is_seen_walking_out_of_sight(driver):
    play = as_players(driver, ADA, DRONE, things=[wall("steel", (11.5, -3), (11.5, 7.5))])
    driver.key("space")
    play.host(Move(H("G1"), actor=2))
    driver.paint()
    assert play.view.fight.find(2) is None
    assert [each.name for each in play.timeline.leaving(play.view.fight)] == ["Drone"]
    driver.wait(1)
    assert play.timeline.leaving(play.view.fight) == []


def test_a_click_on_the_table_is_a_players_click_whatever_the_game_master_has_chosen(driver):
    play = show(driver, fight(board(), ADA, DRONE, fog=True))
    driver.click_hex("F3")
    driver.key("f")
    play.click(H("D5"), seat=play.players)
    assert (who(play, "Ada").at, who(play, "Drone").at) == (H("D5"), H("F3"))


def test_a_saved_solo_game_opens_on_the_players_view(driver, tmp_path):
    play = show(driver, under_way(board(), ADA, DRONE, fog=True), bots=["aliens"])
    write_save(path := tmp_path / "solo.hexfire", play.session)
    assert FightScreen(driver.app, load_save(path), path, plugins=FIGHT_PLUGINS, autosave=False).play.seat.role == Role(
        "crew"
    )


def test_an_unseen_bots_turn_looks_like_the_next_known_tokens(driver):
    state = under_way(board(12, 7, BULKHEAD), token("Lurker", "aliens", "K3"), ADA, fog=True)
    play = show(driver, replace(state, players="crew"))
    driver.key("v")
    before = words(driver)
    play.session.seating = Seating(bots=frozenset({"aliens"}))
    play.tick = lambda now, bots_wait: None  # the bot is still thinking
    driver.move_to((5, 5))
    assert play.bots.playing and words(driver) == before


def test_the_players_undo_their_own_choices_and_never_a_ruling(driver):
    play = as_players(driver, ADA, token("Lurker", "aliens", "K3"))
    play.submit(PlaceTokens(((2, H("K4")),)))
    driver.paint()
    assert "Only the game master" in words(driver) and not play.session.can_undo
    play.host(PlaceTokens(((2, H("K4")),)))
    driver.click_hex("C3")
    driver.key("ctrl+z")
    driver.key("ctrl+z")
    assert (who(play, "Ada").at, who(play, "Lurker").at) == (H("B3"), H("K4"))
    driver.key("ctrl+y")
    play.host(PlaceTokens(((2, H("K5")),)))
    driver.key("ctrl+z")
    assert (who(play, "Ada").at, who(play, "Lurker").at) == (H("C3"), H("K5"))


@pytest.mark.parametrize(("side", "shown"), [("crew", True), ("aliens", False)])
def test_the_players_own_objective_shows_through_the_fog(driver, side, shown):
    state = under_way(board(12, 7, BULKHEAD), ADA, DRONE, fog=True)
    show(driver, replace(state, objective=Objective("hold", side, hexes("K4"))))
    driver.key("v")
    driver.paint()
    around = pygame.Rect(driver.hex_pixel("K4"), (0, 0)).inflate([1.4 * driver.pane.camera.spacing] * 2)
    assert (pygame.surfarray.array3d(driver.app.window.get_surface().subsurface(around)).max() > 150) == shown


def test_a_walk_into_the_unexplored_is_refused_as_such(driver):
    as_players(driver, ADA, DRONE)
    driver.click_hex("K3")
    assert "That hex is unexplored" in words(driver)
