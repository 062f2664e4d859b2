"""Hazards, lamps, zones and notes, laid and met through the interface."""

import pytest

from game.model.board import Label, Light
from game.model.token import Condition
from game.words import set_language
from tests.builders import H, hazard, hexes, weapon
from tests.playing import SMOKE_GRENADE
from tests.ui.fight.scenes import who, words
from tests.ui.fight.tools.gestures import choose, click, one_ruling, settle, skirmish


def end_the_round(driver, play):
    number = play.fight.round
    while play.fight.round == number:
        driver.key("space")
        settle(driver)


def test_a_smoke_grenade_is_previewed_thrown_heeded_and_counted_down(driver, tags):
    play = skirmish(driver, real_dice=["crew"], weapons=(SMOKE_GRENADE, weapon()))
    driver.hover_hex("F3")
    assert "Leaves smoke for 3 rounds" in words(driver)
    driver.click_hex("F3")
    driver.key("2")
    settle(driver)
    assert "Smoke: 3 rounds" in tags() and who(play, "Drone").force_vitale == 12
    driver.key("space")
    driver.key("space")
    settle(driver)
    driver.hover_hex("F3")
    assert "− 2 smoke" in tags()
    end_the_round(driver, play)
    driver.hover_hex("A7")
    assert "Smoke: 2 rounds" in tags()


def test_fire_is_painted_in_one_stroke_warned_of_walked_through_and_cleared(driver, tags):
    play = skirmish(driver)
    click(driver, "rail.hazard", "hazard.fire")
    driver.fill("gm.hazard_rounds", 5)
    with one_ruling(driver):
        driver.drag_hexes("C1", "C7")
    (fire,) = play.fight.board.hazards
    assert (fire.kind, fire.rounds) == ("fire", 5) and hexes("C1", "C3", "C5", "C7") <= fire.hexes
    driver.key("escape")
    driver.hover_hex("E3")
    assert "Fire on the way: −2 FV" in tags()
    driver.click_hex("E3")
    settle(driver)
    assert "Ada loses 2 FV (fire)." in words(driver)
    click(driver, "rail.hazard", "hazard.none")
    with one_ruling(driver):
        click(driver, "hazard_clear_all")
    assert not play.fight.board.hazards


def test_a_move_warns_of_vacuum_only_where_it_ends(driver, tags):
    skirmish(driver, hazard("vacuum", "C1:C7"))
    driver.hover_hex("C3")
    assert "Vacuum: −1 FV if the turn ends here" in tags()
    driver.hover_hex("D3")
    assert "Vacuum" not in tags()


def test_a_hexs_menu_lays_and_takes_off_each_thing(driver):
    play = skirmish(driver, light="dark")
    before = play.fight.board
    for line in ("lay.vacuum", "lay.new_lamp"):
        with one_ruling(driver):
            choose(driver, "D6", "lay", line)
    with one_ruling(driver):
        choose(driver, "D6", "lay", "lay.new_note")
        driver.type("Loose plate")
        driver.click("dialog.ok")
    choose(driver, "D6", "lay", "lay.new_zone")
    with one_ruling(driver):
        driver.click_hex("D6")
    driver.key("escape")
    board = play.fight.board
    assert board.hazards == (hazard("vacuum", "D6"),) and board.labels == (Label(1, H("D6"), "Loose plate", True),)
    assert board.lamps[0].at == H("D6") and (board.zones[0].light, len(board.zones[0].hexes)) == (Light.BRIGHT, 7)
    for line in ("hazard", "lamp", "note.1", "zone"):
        with one_ruling(driver):
            choose(driver, "D6", "unlay", f"unlay.{line}")
    assert play.fight.board == before


def test_the_light_menu_adds_a_lamp_of_any_reach(driver):
    play = skirmish(driver, light="dark")
    click(driver, "rail.light", "new_lamp")
    driver.fill("gm.new_lamp.dim", 5)
    with one_ruling(driver):
        driver.click_hex("E6")
    assert [(lamp.at, lamp.dim) for lamp in play.fight.board.lamps] == [(H("E6"), 5)]


def test_a_condition_that_costs_fv_shows_its_name(driver, tags):
    play = skirmish(driver)
    choose(driver, "F3", "conditions", "conditions.new")
    driver.type("bleeding")
    driver.fill("gm.form.damage", 2)
    driver.click("dialog.ok")
    assert who(play, "Drone").conditions == (Condition("bleeding", -1, 1, 2),) and "bleeding (1)" in tags()
    end_the_round(driver, play)
    assert who(play, "Drone").force_vitale == 10 and "bleeding" not in tags()


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_brushs_bars_fit(driver, language):
    set_language(language)
    skirmish(driver, hazard("fire", "A1"))
    click(driver, "rail.hazard")
    for kind in ("fire", "vacuum", "none"):
        click(driver, f"hazard.{kind}")
        assert not driver.cut_texts()
