"""A whole evening, by mouse and keys alone: from an empty cast to the next map, with a week's break in mid-round."""

import secrets

import pygame

from game.ui.fight.result import ResultDialog
from tests.builders import H
from tests.ui.driver import Driver
from tests.ui.fight.scenes import who, words
from tests.ui.fight.tools.gestures import choose, click, one_ruling, order, settle

NOELLE, ODD = "Noëlle Bâton", "<b>{x}%s"


def prepare_the_cast(driver):
    driver.click("menu.cast")
    for name, tir, force_vitale in ((NOELLE, 5, 14), (ODD, 2, 6)):
        driver.click("cast.new")
        driver.type(name)
        driver.fill("character.tir", tir)
        driver.fill("character.full_force_vitale", force_vitale)
        driver.click("character.weapons.add")
        driver.click("offer.Pulse rifle")
        driver.click("dialog.ok")
    driver.click("cast.back")


def open_the_tutorial(driver):
    driver.click(next(id for id in driver.ids() if id.endswith("tutorial.play")))
    return driver.screen.play


def explore(driver, play):
    driver.click_hex("D5")
    driver.click_hex("E5")
    settle(driver)
    driver.key("o")
    assert (who(play, "Ada").at, play.fight.phase) == (H("E5"), "exploring")
    assert len(play.fight.board.open_doors) == len(play.session.steps[0].fight.board.open_doors) + 1


def bring_everyone_in(driver, play):
    choose(driver, "G5", "add")
    driver.type("Noëlle")
    driver.pick("picker.side", "crew")
    driver.click("dialog.ok")
    driver.key("q")
    driver.type(ODD)
    driver.pick("picker.side", "raiders")
    driver.fill("picker.copies", 8)
    driver.click("dialog.ok")
    driver.click_hex("M3")
    assert [each.name for each in play.fight.tokens[-9:]] == [NOELLE, ODD, *(f"{ODD} {n}" for n in range(2, 9))]
    assert NOELLE in driver.texts()


def roll_initiative(driver, play):
    driver.click("fight.sides")
    driver.click("seat.crew.real")
    driver.click("dialog.ok")
    driver.click("fight.start")
    for face in "154" + "625341" * 3:
        if play.asked:
            driver.key(face)
    settle(driver)
    assert (play.fight.phase, len(order(play))) == ("fighting", 14)


def rule_on(driver, name, *path):
    choose(driver, who(driver.screen.play, name).at.name, *path)


def improvise(driver, play):
    if play.fight.active.name != NOELLE:
        rule_on(driver, NOELLE, "play_now")
    with one_ruling(driver):
        driver.drag_hexes(who(play, ODD).at, "I5")
    click(driver, "rail.next", "next.named")
    driver.type("fumée")
    driver.key("enter")
    driver.hover_hex("I5")
    assert "Tir 5 − 1 fumée = 4" in words(driver)
    driver.click_hex("I5")
    driver.key("5")
    assert who(play, ODD).force_vitale == 6
    driver.key("ctrl+r")
    while play.asked:
        driver.key("2")
    settle(driver)
    assert who(play, ODD).force_vitale < 6
    with one_ruling(driver):
        rule_on(driver, NOELLE, "fv", "fv.-5")
    with one_ruling(driver):
        rule_on(driver, NOELLE, "marks", "marks.leg")
    with one_ruling(driver):
        rule_on(driver, "Bram", "conditions", "conditions.new")
        driver.type("sonné")
        driver.fill("gm.form.rounds", 3)
        driver.key("enter")
    with one_ruling(driver):
        choose(driver, "G3", "fill", "fill.machinery")
    with one_ruling(driver):
        click(driver, "rail.light", "map_light", "map_light.dim")


def blunder_and_undo(driver, play):
    before = play.fight
    rule_on(driver, "Bram", "remove")
    driver.key("x")
    driver.type("30")
    driver.click_hex(who(play, NOELLE).at)
    assert who(play, NOELLE).out
    driver.click("fight.undo")
    driver.key("ctrl+z")
    assert play.fight == before


def finish(driver, play):
    with driver.holding("shift"):
        for monster in play.fight.tokens:
            if monster.side == "raiders" and monster.name != "Drone" and not monster.out:
                driver.click_hex(monster.at)
    click(driver, "group.menu", "out")
    driver.key("escape")
    assert play.fight.phase == "fighting"
    rule_on(driver, "Drone", "damage")
    driver.type("20")
    driver.click_hex("L5")
    settle(driver)
    assert isinstance(driver.dialog, ResultDialog)
    assert play.fight.result.winner == "crew"


def started(size=(1280, 720)):
    driver = Driver(size)
    driver.always_paint = False
    return driver


def test_an_evening_is_prepared_played_left_resumed_and_carried_to_the_next_map(monkeypatch):
    monkeypatch.setattr(secrets, "randbits", lambda bits: 7)
    driver = started()
    try:
        prepare_the_cast(driver)
        play = open_the_tutorial(driver)
        for part in (explore, bring_everyone_in, roll_initiative, improvise, blunder_and_undo):
            part(driver, play)
        driver.key("space")
        settle(driver)
        driver.key("ctrl+z")
        left, shown = play.session, words(driver)
        assert left.fight.round == 1 and left.fight.waiting and left.can_redo
        driver.send(driver.event(pygame.WINDOWCLOSE))
    finally:
        driver.close()

    driver = started()
    try:
        driver.click("menu.continue")
        play = driver.screen.play
        found = play.session
        assert (found.steps, found.position, found.seating) == (left.steps, left.position, left.seating)
        assert "fumée" in shown and "fumée" in words(driver)
        driver.key("ctrl+y")
        settle(driver)
        finish(driver, play)
        survivors = {each.name: each for each in play.fight.tokens if each.side == "crew"}
        first = play.fight.name
        driver.click("result.travel")
        driver.click("maps.derelict")
        driver.click("dialog.ok")
        onward = driver.screen.play
        noelle = who(onward, NOELLE)
        assert (onward.fight.name != first, onward.fight.phase) == (True, "exploring")
        assert {each.name for each in onward.fight.tokens if each.side == onward.fight.players} == set(survivors)
        assert (noelle.force_vitale, noelle.full_force_vitale, noelle.marks) == (9, 14, {"leg"})
    finally:
        driver.close()
