from msgspec.structs import replace

from game.engine.start import new_fight
from game.files.catalogue import find_map
from game.files.formats.maps import read_map
from game.knowledge.reach import reach
from game.ui.fight.result import ResultDialog
from game.ui.fight.screen import FightScreen
from game.words import set_language
from tests.builders import RULES, H, board, fight, token, weapon
from tests.ui.fight.scenes import duel, show, who, words


def take_a_turn(driver, play):
    """As a newcomer would: attack whoever can be hit, else mend the weapon, else walk toward the nearest enemy."""
    actor, before = play.actor, play.session.position
    enemies = [each for each in play.fight.tokens if each.side != actor.side and not each.out]
    for enemy in enemies:
        driver.hover_hex(enemy.at)
        intent = play.intent
        if intent and intent.preview and not intent.refusal and intent.preview.odds["hit"]:
            driver.click_hex(enemy.at)
            return
    for action, key in (("stand_up", "l"), ("repair", "j"), ("reload", "c")):
        if driver.has(f"action.{action}") and not driver.control(f"action.{action}").why_not:
            driver.key(key)
            return
    far = reach(replace(play.fight, phase="exploring"), enemies[0]).spent
    if lit := play.options().reach(actor, False).costs:
        driver.click_hex(min(lit, key=lambda cell: far.get(cell, 99)))
    if play.session.position == before:
        driver.key("space")


def test_the_tutorial_is_played_to_its_end_by_mouse_and_keys(driver):
    play = show(driver, new_fight(read_map(find_map("tutorial")), RULES, seed=4))
    door = next(wall for wall in play.fight.board.walls if wall.kind == "door")
    (ax, ay), (bx, by) = door.points
    driver.click_at(driver.point(((ax + bx) / 2, (ay + by) / 2)))
    assert door.id in play.fight.board.open_doors
    driver.click("fight.start")
    assert driver.shows("ROUND 1")
    for _ in range(300):
        driver.now += 5
        driver.paint()
        if play.fight.phase == "over":
            break
        take_a_turn(driver, play)
    driver.wait(3)
    assert isinstance(driver.dialog, ResultDialog)
    assert {each.side for each in play.fight.tokens if not each.out} == {play.fight.result.winner}
    assert f"Victory: {play.fight.result.winner}" in words(driver)


def won(driver):
    play = show(driver, duel(ada={"full_force_vitale": 15}, drone={"force_vitale": 3}), real_dice=["crew"])
    driver.click_hex("F3")
    driver.key("2")
    assert driver.dialog is None, "the blow is shown before the result"
    driver.wait(3)
    return play


def test_after_the_result_the_survivors_can_go_on_exploring(driver):
    play = won(driver)
    driver.click("result.explore")
    driver.click_hex("K6")
    assert (play.fight.phase, who(play, "Ada").at) == ("exploring", H("K6"))


def test_playing_again_brings_everyone_back_with_new_dice(driver):
    first = won(driver)
    driver.click("result.again")
    again = driver.screen.play
    assert who(again, "Drone").force_vitale == 3
    assert again.fight.dice.seed != first.fight.dice.seed
    assert again.session.seating.real_dice == {"crew"}
    assert len(driver.app.screens) == 2


def test_survivors_carry_their_wounds_to_the_next_map(driver):
    won(driver)
    driver.click("result.travel")
    driver.click("maps.tutorial")
    driver.click("dialog.ok")
    play = driver.screen.play
    crew = [(each.name, each.force_vitale) for each in play.fight.tokens if each.side == play.fight.players]
    assert (play.fight.name, crew) == (read_map(find_map("tutorial")).name, [("Ada", 12)])
    assert who(play, "Ada").full_force_vitale == 15


def test_leaving_from_the_result_returns_to_the_screen_before(driver):
    won(driver)
    driver.click("result.leave")
    assert not isinstance(driver.screen, FightScreen)


def test_the_killing_blow_can_be_undone_from_the_result(driver):
    play = won(driver)
    driver.key("ctrl+z")
    assert (driver.dialog, play.fight.phase) == (None, "fighting")


def test_before_initiative_a_click_picks_any_token_and_walks_it_anywhere(driver):
    play = show(driver, fight(board(), token("Ada", "crew", "B3"), token("Drone", "aliens", "F3")))
    driver.click_hex("F3")
    driver.click_hex("L7")
    assert (who(play, "Drone").at, who(play, "Drone").force_vitale) == (H("L7"), 12)
    driver.key("tab")
    assert play.actor.name == "Ada"
    driver.key("enter")
    assert play.fight.phase == "fighting"


def test_nothing_is_cut_short_in_french(driver):
    set_language("fr")
    arms = weapon(damage="1d6+2", magazine=8), weapon("knife", 2, 1, ["melee"])
    play = show(
        driver, fight(board(light="dim"), token("Ada", "crew", "B3", weapons=arms), token("Bo", "aliens", "F3", 4))
    )
    for key in ("", "s", "escape", "enter", "a", "escape", "k", "escape", "u", "escape", "j", "v", "v"):
        if key:
            driver.key(key)
        driver.wait(2)
        driver.hover_hex("F3" if play.actor and play.actor.name == "Ada" else "B3")
        assert driver.cut_texts() == [], key


def test_a_name_stays_text(driver):
    play = show(driver, fight(board(), token("<b>{x}%s", "crew", "B3"), token("Noëlle Bâton", "{side}", "F3")))
    driver.key("enter")
    assert play.fight.phase == "fighting"
    assert {"<b>{x}%s", "Noëlle Bâton"} <= set(driver.texts())
