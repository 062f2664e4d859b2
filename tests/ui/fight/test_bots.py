from threading import Event

from game.bots.tactician import Tactician
from game.session.bot_turns import PAUSE_SECONDS
from game.ui.fight import thinking
from tests.builders import board, fight, token
from tests.ui.fight.scenes import duel, show, who


def until_adas_turn(driver, play):
    for _ in range(40):
        driver.wait(0.4)
        if play.actor and play.actor.name == "Ada":
            return
    raise AssertionError("the bot never ended its turn")


def test_a_side_is_handed_to_a_bot_that_plays_at_a_watchable_pace(driver):
    play = show(driver, duel())
    driver.key("s")
    driver.click("seat.aliens.bot")
    driver.click("dialog.ok")
    driver.key("space")
    driver.wait(PAUSE_SECONDS / 2)
    driver.key("space")
    assert play.session.position == 1
    until_adas_turn(driver, play)
    assert any(event.kind == "attack" and event.token == 2 for _, event in play.seat.log_backwards())


def test_after_an_undo_the_bot_waits_to_be_told(driver):
    play = show(driver, duel(), bots=["aliens"])
    driver.key("space")
    until_adas_turn(driver, play)
    driver.key("ctrl+z")
    position = play.session.position
    driver.wait(5)
    assert (play.session.position, play.fight.active.name) == (position, "Drone")
    driver.click("bots.resume")
    until_adas_turn(driver, play)


def test_a_paused_bots_token_can_be_played_by_hand(driver):
    play = show(driver, duel(), bots=["aliens"])
    driver.key("space")
    driver.key("enter")
    driver.wait(3)
    driver.click_hex("G3")
    assert who(play, "Drone").at.name == "G3"


def test_in_solo_play_undo_returns_to_the_players_last_choice(driver):
    play = show(
        driver, fight(board(), token("Ada", "crew", "B3", habilite=9), token("Drone", "aliens", "F3"), fog=True)
    )
    driver.click("fight.solo")
    assert play.seat is play.players and play.session.seating.bots == {"aliens"}
    driver.key("space")
    until_adas_turn(driver, play)
    latest = play.session.position
    driver.key("ctrl+z")
    assert (play.session.position, play.actor.name) == (1, "Ada")
    driver.key("ctrl+y")
    assert play.session.position == latest


def test_two_bots_fight_to_the_result(driver):
    play = show(driver, duel(drone={"force_vitale": 4}, ada={"force_vitale": 4}), bots=["crew", "aliens"])
    for _ in range(200):
        driver.now += 3
        driver.paint()
        if driver.dialog:
            break
    assert play.fight.phase == "over" and driver.has("result.again")


def test_the_window_goes_on_while_a_bot_thinks(driver, monkeypatch):
    may_answer, think = Event(), Tactician.__call__
    monkeypatch.setattr(thinking, "PATIENCE", 0)
    monkeypatch.setattr(Tactician, "__call__", lambda bot, briefing: may_answer.wait(60) and think(bot, briefing))
    play = show(driver, duel(), bots=["aliens"])
    driver.key("space")
    driver.wait(2)
    assert (play.session.position, play.fight.active.name) == (1, "Drone")
    may_answer.set()
    monkeypatch.setattr(thinking, "PATIENCE", None)
    until_adas_turn(driver, play)
