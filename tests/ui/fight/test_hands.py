"""Bare hands and watching, through the window."""

import pytest

from tests.builders import WATCHING, H, board, fight, hazard, terrain, token
from tests.playing import CLAWS, MEDIKIT
from tests.ui.fight.scenes import duel, show, under_way, who, words


def brawl(*things, ada=None, thug=None):
    tokens = token("Ada", "crew", "C3", **ada or {}), token("Thug", "gang", "D3", **thug or {})
    return under_way(board(12, 7, *things), *tokens)


def test_a_plain_click_strikes_with_empty_hands(driver):
    play = show(driver, brawl(ada={"weapons": (), "combat": 5}), real_dice=["crew"])
    driver.click_hex(H("D3"))
    driver.click("die.5")
    driver.click("die.3")
    assert who(play, "Thug").force_vitale == 9


def test_a_shove_is_named_on_the_token_and_previewed_in_the_players_view_too(driver, tags):
    play = show(driver, brawl(terrain("machinery", "E3")), real_dice=["crew"])
    driver.screen.desk.show_players_view(True)
    driver.paint()
    driver.hover_hex(H("D3"))
    assert "Right click: strike unarmed, shove" in tags()
    driver.click_hex(H("D3"), button=3)
    driver.hover("deed.shove")
    assert "machinery: −2 FV" in tags() and "collision (machinery): −2 FV" in words(driver)
    driver.click("deed.shove")
    driver.click("die.1")
    assert (who(play, "Thug").force_vitale, who(play, "Thug").prone) == (10, False)


def test_what_does_not_apply_says_why(driver):
    show(driver, brawl(thug={"kind": "vehicle"}))
    driver.click_hex(H("D3"), button=3)
    assert driver.control("deed.shove").why_not == "Nobody can shift Thug by hand."


def test_a_body_is_searched_and_dragged_from_the_players_view(driver):
    fallen = token("Thug", "gang", "D3", 0, gear=(MEDIKIT,))
    play = show(driver, fight(board(), token("Ada", "crew", "C3"), fallen))
    driver.screen.desk.show_players_view(True)
    driver.paint()
    driver.click_hex(H("D3"), button=3)
    driver.click("deeds.take.rifle")
    driver.click("deed.take.medikit")
    assert who(play, "Ada").gear == (MEDIKIT,)
    driver.click_hex(H("D3"), button=3)
    driver.click("deed.drag")
    assert driver.shows("Thug follows one hex behind")
    driver.click_hex(H("A3"))
    assert (who(play, "Ada").at, who(play, "Thug").at) == (H("A3"), H("B3"))


def test_a_click_on_a_neighbouring_friend_offers_to_give(driver):
    play = show(driver, under_way(board(), token("Ada", "crew", "C3"), token("Bo", "crew", "D3", weapons=())))
    driver.click_hex(H("D3"))
    driver.click("deed.give.0")
    assert (who(play, "Ada").weapon, who(play, "Bo").weapon.name) == (None, "rifle")


def test_the_greyed_button_turns_watching_on_and_the_watcher_is_asked_with_the_odds(driver):
    play = show(driver, duel(), real_dice=["crew"])
    assert "optional rule" in driver.control("action.watch").why_not
    driver.click("action.watch")
    driver.click("notice.force")
    driver.click("action.watch")
    driver.key("space")
    driver.wait(3)
    assert who(play, "Ada").watching
    driver.click_hex(H("I3"))
    assert "steps into G3" in words(driver) and "67% to hit" in words(driver)
    driver.key("space")
    assert play.view.fight.token(2).at == H("H3") and not driver.cut_texts()
    driver.key("enter")
    driver.click("die.2")
    assert (who(play, "Drone").at, who(play, "Drone").force_vitale, driver.dialog) == (H("I3"), 8, None)


def test_a_bots_walk_waits_for_the_player_and_escape_lets_it_pass(driver):
    tokens = token("Ada", "crew", "B3"), token("Drone", "aliens", "F3", weapons=(CLAWS,))
    play = show(driver, under_way(board(), *tokens, rules=WATCHING), bots=["aliens"])
    driver.screen.desk.show_players_view(True)
    driver.key("f3")
    driver.key("space")
    for _ in range(20):
        driver.wait(0.5)
    assert driver.has("watch.1") and who(play, "Drone").at == H("F3")
    driver.key("escape")
    assert who(play, "Drone").at != H("F3") and who(play, "Drone").force_vitale == 12


@pytest.mark.parametrize("large", [False, True])
def test_a_friend_aboard_is_given_an_item_through_the_vehicle(driver, large):
    rover = token("Rover", "crew", "E3" if large else "D3", kind="vehicle", seats=2, large=large)
    rider = token("Bo", "crew", rover.at, aboard=2, seat=1, weapons=())
    play = show(driver, fight(board(), token("Ada", "crew", "C3"), rover, rider))
    driver.click_hex(H("D3"), button=3)
    assert driver.shows("What Ada can do")
    driver.click("deed.give.0.3")
    assert (who(play, "Ada").weapon, who(play, "Bo").weapon.name) == (None, "rifle")


def test_a_drag_warns_of_the_fire_that_only_the_friend_will_cross(driver, tags):
    friend = token("Bo", "crew", "D3", prone=True)
    play = show(driver, fight(board(12, 7, hazard("fire", "C3")), token("Ada", "crew", "C3"), friend))
    driver.click_hex(H("D3"), button=3)
    driver.click("deed.drag")
    driver.hover_hex(H("A3"))
    cost = play.fight.rules.hazard_kind("fire").damage
    assert f"Bo is dragged through fire: −{cost} FV" in tags()
    driver.click_hex(H("A3"))
    assert (who(play, "Ada").force_vitale, who(play, "Bo").force_vitale) == (12, 12 - cost)
