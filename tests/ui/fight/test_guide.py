import json
import random

import pygame
import pytest
from msgspec.structs import replace

from game.engine.commands import EditTokens, RemoveTokens
from game.files.catalogue import find_map, tutorial_map
from game.files.formats.settings import load_settings, settings_path, with_switches
from game.session.history import Seating, Session
from game.ui.fight.guide.plugin import Guide
from game.ui.fight.screen import FightScreen
from game.ui.plugins import FIGHT_PLUGINS
from game.words import set_language
from tests.ui.driver import Driver
from tests.ui.fight.scenes import who


def start(driver, seed=1):
    driver.app.routes.play_map(tutorial_map())
    fight = driver.screen.play.fight
    session = Session.of(replace(fight, dice=replace(fight.dice, seed=seed)))
    driver.app.replace(FightScreen(driver.app, session, plugins=FIGHT_PLUGINS))
    driver.paint()
    return driver.screen.play


def guide(driver):
    return driver.screen.desk.plugin(Guide)


def settle(driver):
    driver.paint()
    while driver.screen.play.timeline.playing:
        driver.now += 10
        driver.paint()
    driver.paint()


def obey(driver):
    """One gesture of a user who clicks whatever is ringed, and nothing else."""
    settle(driver)
    if driver.has("result.explore"):
        return driver.key("escape")
    if driver.dialog:
        return driver.key("enter")
    assert driver.cut_texts() == []
    cue = guide(driver)._cue
    if ringed := [id for id in driver.app.ui.notices.pointed_out if driver.has(id)]:
        assert not driver.control(ringed[0]).why_not
        driver.click(ringed[0])
    elif cue.spot:
        pixel = driver.point(cue.spot)
        assert [each.id for each in driver.app.ui.controls if each.rect.collidepoint(pixel)][-1] == "map"
        driver.click_at(pixel, pygame.BUTTON_RIGHT if cue.controls else pygame.BUTTON_LEFT)
    elif cue.text.key == "guide.use_the_tool":
        driver.key("escape")
    else:
        assert cue.text.key == "guide.wait"
        driver.now += 5


def follow(driver, until=None):
    """How many gestures it took."""
    for gestures in range(400):
        if guide(driver).lesson in (until, None):
            return gestures
        obey(driver)
    pytest.fail(f"stranded at {guide(driver)._cue}")


def events(play):
    return [event for step in play.session.steps for event in step.events]


@pytest.mark.parametrize(("seed", "language"), [(1, "en"), (2, "fr"), (3, "fr")])
def test_clicking_what_is_ringed_gives_a_shot_in_cover_a_throw_and_a_ruling(driver, seed, language):
    set_language(language)
    play = start(driver, seed)
    assert follow(driver) <= 20
    told = events(play)
    assert "barricade" in repr(next(event for event in told if event.kind == "attack").message)
    assert any(event.kind in ("thrown", "collision") for event in told)
    assert play.session.steps[-1].is_retry
    assert not driver.has("guide.skip")


@pytest.mark.parametrize("way", ["fight.solo", "fight.start", "fight.view"])
def test_it_leads_on_in_a_fight_alone_or_in_the_players_view(driver, way):
    start(driver)
    driver.click(way)
    follow(driver)
    assert load_settings().guide_lessons == 3


def test_no_die_and_no_stray_gesture_strands_the_user(driver, long):
    for seed in range(40 if long else 2):
        driver.app.change_settings(guide_lessons=0)
        start(driver, seed)
        chance = random.Random(seed)
        for _ in range(16):
            if guide(driver).lesson is None or driver.dialog:
                break
            chance.choice(
                [
                    lambda: obey(driver),
                    lambda: obey(driver),
                    lambda chance=chance: driver.key(chance.choice(["ctrl+z", "f", "m", "l", "u", "v", "enter"])),
                    lambda chance=chance: driver.click_hex(chance.choice(["J5", "N3", "C4", "G5", "B9", "L4"])),
                ]
            )()
        while driver.dialog or driver.app.ui.menus.popups:
            driver.key("escape")
        follow(driver)
        driver.app.home()


def test_a_shot_in_the_open_is_no_shot_in_cover_but_its_throw_counts_later(driver):
    play = start(driver)
    obey(driver)
    settle(driver)
    while not who(play, "Drone").out:
        driver.key("f")
        driver.click_hex("J5")
        settle(driver)
    assert guide(driver).lesson == "cover" and not driver.has("guide.next")
    follow(driver, until="knockback")
    assert driver.has("guide.next") and driver.shows("More than 75% throws")


def test_with_real_dice_the_shot_counts_once_they_are_entered(driver):
    play = start(driver)
    play.session.seat(Seating(real_dice=frozenset({"crew"})))
    while not play.session.pending:
        obey(driver)
    assert not guide(driver)._done
    driver.key("5")
    settle(driver)
    assert driver.has("guide.next")


def test_on_a_zoomed_map_the_ring_is_brought_into_sight(driver):
    start(driver)
    obey(driver)
    settle(driver)
    driver.hover_hex("C4")
    driver.wheel(5)
    assert not driver.pane.rect.collidepoint(driver.hex_pixel("N3"))
    driver.click("action.shoot")
    driver.wait(1)
    assert driver.pane.rect.collidepoint(driver.hex_pixel("N3"))


def test_after_an_undo_it_asks_for_the_door_again(driver):
    start(driver)
    obey(driver)
    settle(driver)
    assert not driver.shows("Click the door")
    driver.key("ctrl+z")
    assert driver.shows("Click the door")


def test_a_jammed_gun_hands_over_to_the_other_recruit(driver):
    play = start(driver)
    ada = who(play, "Ada")
    play.submit(EditTokens((replace(ada, weapons=(replace(ada.weapon, jammed_rounds=2),)),)))
    settle(driver)
    assert driver.shows("Click Bram")


def test_with_no_enemy_left_the_map_is_reset_and_the_guide_keeps_its_place(driver):
    driver.app.change_settings(guide_lessons=1)
    play = start(driver)
    play.submit(RemoveTokens(tuple(token.id for token in play.fight.tokens if token.side == "raiders")))
    obey(driver)
    driver.click("dialog.ok")
    assert len(driver.screen.play.fight.tokens) == 5 and driver.shows("Guide 2/3")


def test_where_guns_cannot_throw_the_knockback_is_only_told(driver):
    driver.app.change_settings(switches={"knockdown_only_devastating": True}, guide_lessons=1)
    driver.app.rules = with_switches(driver.app.rules, driver.app.settings)
    start(driver)
    assert driver.has("guide.next") and driver.shows("only explosives")


def test_a_double_click_on_next_does_not_skip_the_guide(driver):
    start(driver)
    while not driver.has("guide.next"):
        obey(driver)
        settle(driver)
    driver.double_click("guide.next")
    assert driver.shows("Guide 2/3")


def test_a_token_dragged_by_mistake_is_not_the_ruling(driver):
    start(driver)
    driver.drag_hexes("C4", "B3")
    follow(driver, until="ruling")
    assert not driver.has("guide.next")


def test_once_skipped_it_stays_away_until_the_menu_calls_it(driver):
    start(driver)
    driver.click("guide.skip")
    driver.close()
    later = Driver()
    start(later)
    assert not later.shows("Guide")
    later.app.home(lambda: later.app.routes.play_map(find_map("hangar")))
    for id in ("fight.menu", "menu.guide", "dialog.ok"):
        later.click(id)
    assert later.screen.play.fight.name == "Training deck" and later.shows("Guide 1/3")
    later.close()


def test_it_keeps_to_games_on_the_tutorial(driver):
    driver.app.routes.play_test(Session.of(start(driver).fight))
    assert not driver.has("guide.skip")
    driver.app.home(lambda: driver.app.routes.play_map(find_map("hangar")))
    assert not driver.has("guide.skip")


def test_settings_from_before_the_guide_keep_all_that_they_held(driver):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text('{"format": 1, "language": "fr", "switches": {"watching": true}}')
    start(driver)
    driver.click("guide.skip")
    stored = json.loads(settings_path().read_text())
    assert (stored["language"], stored["switches"], stored["guide_lessons"]) == ("fr", {"watching": True}, 3)
