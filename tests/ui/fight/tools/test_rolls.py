import pytest

from game.engine.commands import NO_OVERRIDES
from tests.builders import board, token
from tests.ui.fight.scenes import show, under_way, who, words
from tests.ui.fight.tools.gestures import click, one_ruling, settle, skirmish


def last_roll(play):
    return next(event for event in play.session.steps[play.session.position].events if event.kind == "roll")


def crowd(driver):
    """In dim light, with two allies next to the target."""
    crew = token("Ada", "crew", "B3"), token("Bram", "crew", "F2"), token("Cleo", "crew", "G3")
    return show(driver, under_way(board(light="dim"), *crew, token("Drone", "aliens", "F3")), real_dice=["crew"])


def test_a_named_modifier_waits_through_a_move_shows_in_the_sum_and_counts_once(driver):
    play = skirmish(driver)
    click(driver, "rail.next", "next.named")
    driver.type("fumée")
    driver.fill("gm.form.value", "-3")
    driver.key("enter")
    driver.key("y")
    click(driver, "next.+1")
    driver.click_hex("C3")
    settle(driver)
    driver.hover_hex("F3")
    assert "Tir 4 − 3 fumée + 1 GM’s call = 2" in words(driver)
    with one_ruling(driver):
        driver.click_hex("F3")
    assert (last_roll(play).amount, play.overrides) == (2, NO_OVERRIDES)
    click(driver, "rail.next", "next.again.0")
    assert driver.shows("Next roll: −3 fumée")
    click(driver, "next.cancel")
    assert play.overrides == NO_OVERRIDES


def test_a_modifier_out_of_bounds_is_refused(driver):
    play = skirmish(driver)
    click(driver, "rail.next", "next.named")
    driver.type("luck")
    driver.fill("gm.form.value", 100)
    driver.key("enter")
    assert "99" in words(driver)
    assert play.overrides == NO_OVERRIDES


@pytest.mark.parametrize("outcome", ["hit", "miss", "jam", "explode"])
def test_an_outcome_forced_beforehand_asks_for_no_die(driver, outcome):
    play = skirmish(driver, real_dice=["crew"])
    click(driver, "rail.next", f"next.{outcome}")
    with one_ruling(driver):
        driver.click_hex("F3")
    assert (last_roll(play).outcome, last_roll(play).dice) == (outcome, ())


def test_a_miss_is_turned_into_a_hit_afterwards(driver):
    play = skirmish(driver, real_dice=["crew"])
    driver.click_hex("F3")
    driver.key("5")
    with one_ruling(driver):
        click(driver, "rail.last", "last.hit")
    assert who(play, "Drone").force_vitale == 8
    assert "overruled" in words(driver)


def test_a_forgotten_modifier_is_added_with_the_same_die(driver):
    play = skirmish(driver)
    driver.click_hex("F3")
    die = last_roll(play).dice[0]
    click(driver, "rail.last", "last.modify", "last.-2")
    assert (last_roll(play).dice[0], last_roll(play).amount) == (die, 2)


def test_rolling_again_gives_new_dice_and_never_wounds_twice(driver):
    play = skirmish(driver)
    click(driver, "rail.last")
    assert driver.control("gm.last.again").why_not
    driver.key("escape")
    driver.click_hex("F3")
    click(driver, "rail.last", "last.again")
    faces = set()
    for _ in range(10):
        driver.key("ctrl+r")
        faces.add(last_roll(play).dice[0])
        assert who(play, "Drone").force_vitale == (8 if last_roll(play).outcome == "hit" else 12)
    assert len(faces) > 2
    assert "rolled again" in words(driver)


def test_rolling_real_dice_again_asks_for_them_and_can_be_cancelled(driver):
    play = skirmish(driver, real_dice=["crew"])
    driver.click_hex("F3")
    driver.key("2")
    driver.key("ctrl+r")
    driver.key("escape")
    assert last_roll(play).dice == (2,)
    with one_ruling(driver):
        driver.key("ctrl+r")
        driver.key("5")
    assert who(play, "Drone").force_vitale == 12


def test_a_skill_roll_can_only_be_made_a_success_or_a_failure(driver):
    play = skirmish(driver, real_dice=["crew"])
    driver.key("k")
    driver.click("action.skill.habilite")
    driver.key("5")
    click(driver, "rail.last")
    assert not driver.has("gm.last.jam")
    click(driver, "last.hit")
    assert last_roll(play).outcome == "hit"


def test_the_game_master_is_asked_which_ally_on_every_such_shot(driver):
    play = crowd(driver)
    click(driver, "rail.next", "next.ask_ally")
    for name in ("Cleo", "Bram"):
        driver.click_hex("F3")
        driver.key("1")
        driver.click(f"ally.{who(play, name).id}")
        assert [each.name for each in play.fight.tokens if each.force_vitale < 12] == [name]
        driver.key("ctrl+z")


def test_another_ally_is_hit_after_the_roll(driver):
    play = crowd(driver)
    driver.click_hex("F3")
    driver.key("1")
    assert who(play, "Bram").force_vitale == 8
    click(driver, "rail.last", "last.miss")
    with one_ruling(driver):
        click(driver, "rail.last", "last.ally", "last.ally.3")
    assert (who(play, "Bram").force_vitale, who(play, "Cleo").force_vitale) == (12, 8)


def test_forcing_an_ally_hit_asks_which(driver):
    play = crowd(driver)
    click(driver, "rail.next", "next.ally_hit")
    with one_ruling(driver):
        driver.click_hex("F3")
        driver.click("ally.3")
    assert who(play, "Cleo").force_vitale == 8
