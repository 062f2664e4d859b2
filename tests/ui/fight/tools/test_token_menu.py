import pytest
from msgspec.structs import replace

from game.engine.commands import EditTokens
from game.files.formats.casts import user_cast
from game.model.token import Condition
from tests.builders import H, terrain, wall, weapon
from tests.playing import CLAWS
from tests.ui.fight.scenes import who, words
from tests.ui.fight.tools.gestures import choose, click, one_ruling, order, settle, skirmish

EDITS = {
    "fv fv.-2": lambda drone: drone.force_vitale == 10,
    "prone": lambda drone: drone.prone,
    "out": lambda drone: drone.out,
    "jam": lambda drone: drone.weapon.jammed_rounds == 2,
    "hide": lambda drone: drone.hidden,
    "marks marks.leg": lambda drone: drone.marks == {"leg"},
    "side side.crew": lambda drone: drone.side == "crew",
    "belongings hold.0": lambda drone: drone.weapon is None,
    "belongings take.0": lambda drone: drone.weapons == (),
    "belongings give_gear give.Medikit": lambda drone: drone.gear[0].heals is not None,
    "belongings give_weapon give.Autocannon": lambda drone: [each.name for each in drone.weapons][1] == "Autocannon",
}


@pytest.mark.parametrize("path", EDITS)
def test_each_line_of_the_menu_is_one_ruling(driver, path):
    play = skirmish(driver)
    with one_ruling(driver):
        choose(driver, "F3", *path.split())
    assert EDITS[path](who(play, "Drone"))


def test_each_state_is_taken_off_as_it_was_put_on(driver):
    play = skirmish(driver)
    before = who(play, "Drone")
    for path in ["prone", "jam", "hide", "marks marks.arm"] * 2 + ["out", "back"]:
        driver.right_click("order.2")
        click(driver, *path.split())
    assert who(play, "Drone").force_vitale == 1
    choose(driver, "F3", "fv", "fv.full")
    assert who(play, "Drone") == before


def test_healing_stops_at_full_but_a_typed_value_may_pass_it(driver):
    play = skirmish(driver)
    choose(driver, "F3", "fv", "fv.+5")
    assert driver.shows("changes nothing")
    with one_ruling(driver):
        choose(driver, "F3", "fv", "fv.typed")
        driver.type("20")
        driver.key("enter")
    assert (who(play, "Drone").force_vitale, who(play, "Drone").full_force_vitale) == (20, 20)


@pytest.mark.parametrize("typed", ["-1", "10000", "abc", "2.5"])
def test_a_bad_force_vitale_is_refused_with_the_limits(driver, typed):
    play = skirmish(driver)
    choose(driver, "F3", "fv", "fv.typed")
    driver.fill("gm.form.value", typed)
    driver.key("enter")
    assert "9999" in words(driver)
    assert (play.session.position, driver.dialog is not None) == (0, True)


def test_a_condition_counts_in_the_sum_and_wears_off(driver):
    play = skirmish(driver)
    with one_ruling(driver):
        choose(driver, "B3", "conditions", "conditions.new")
        assert driver.control("dialog.ok").why_not
        driver.type("sonné")
        driver.fill("gm.form.value", "-2")
        driver.key("enter")
    driver.hover_hex("F3")
    assert "Tir 4 − 2 sonné = 2" in words(driver)
    for _ in play.fight.order:  # it was given on her own turn, and so lasts through her next
        driver.key("space")
    assert "Tir 4 − 2 sonné = 2" in words(driver)
    driver.key("space")
    assert who(play, "Ada").conditions == ()


def test_a_condition_is_given_again_in_one_click_and_cleared(driver):
    play = skirmish(driver)
    choose(driver, "B3", "conditions", "conditions.new")
    driver.type("<b>{x}%s")
    click(driver, "form.endless")
    driver.click("dialog.ok")
    choose(driver, "F3", "conditions", "conditions.again.0")
    with one_ruling(driver):
        choose(driver, "B3", "conditions", "conditions.clear.<b>{x}%s")
    assert [each.conditions for each in play.fight.tokens[:2]] == [(), (Condition("<b>{x}%s", -1, None),)]


def test_taking_a_stowed_weapon_away_leaves_the_same_one_in_hand(driver):
    play = skirmish(driver, weapons=(weapon("knife"), weapon("rifle", magazine=4, fired=3)), in_hand=1)
    choose(driver, "B3", "belongings", "take.0")
    choose(driver, "B3", "belongings", "refill")
    assert who(play, "Ada").weapon == weapon("rifle", magazine=4)


def test_a_token_founds_a_new_side(driver):
    play = skirmish(driver)
    choose(driver, "F3", "side", "new_side")
    driver.type("mutins")
    driver.key("enter")
    assert (who(play, "Drone").side, play.fight.sides[-1]) == ("mutins", "mutins")


def test_the_full_sheet_is_one_ruling(driver):
    play = skirmish(driver)
    with one_ruling(driver):
        choose(driver, "F3", "sheet")
        driver.fill("character.name", "Noëlle Bâton")
        driver.fill("character.tir", 6)
        driver.click("dialog.ok")
    assert who(play, "Noëlle Bâton").tir == 6


def test_a_copy_is_numbered_and_rolls_into_the_order_and_a_token_removed_leaves_it(driver):
    play = skirmish(driver)
    with one_ruling(driver):
        choose(driver, "F3", "copy")
    with one_ruling(driver):
        choose(driver, "B3", "remove")
    assert sorted(order(play)) == ["Bram", "Brute", "Drone", "Drone 2"]


def test_damage_throws_its_victim_away_from_the_hex_clicked(driver, tags):
    play = skirmish(driver, terrain("crate", "H3"))
    with one_ruling(driver):
        choose(driver, "F3", "damage")
        driver.type("10")
        driver.fill("gm.harm.knockback", 3)
        driver.hover_hex("D3")
        assert "loses 12 FV" in tags()
        driver.click_hex("D3")
    assert (who(play, "Drone").at, who(play, "Drone").out) == (H("G3"), True)


@pytest.mark.parametrize(("pierces", "left"), [(False, 3), (True, 1)])
def test_damage_from_nowhere_throws_nobody_and_may_ignore_armour(driver, pierces, left):
    play = skirmish(driver)
    choose(driver, "H5", "damage")
    driver.type("11")
    if pierces:
        click(driver, "harm.ignore_armour")
    driver.key("enter")
    assert (who(play, "Brute").at, who(play, "Brute").force_vitale) == (H("H5"), left)


@pytest.mark.parametrize("typed", ["lots", "99d6", "-3"])
def test_bad_damage_is_refused_and_the_tool_stays(driver, typed):
    play = skirmish(driver)
    choose(driver, "F3", "damage")
    driver.type(typed)
    driver.click_hex("D5")
    assert "9999" in words(driver)
    assert (play.session.position, driver.screen.desk.tool is not None) == (0, True)


TURNS = {
    ("H5", "reorder", "reorder.first"): ("Ada", ["Brute", "Ada", "Drone", "Bram"]),
    ("F3", "reorder", "reorder.3"): ("Ada", ["Ada", "Bram", "Drone", "Brute"]),
    ("B3", "delay", "delay.3"): ("Drone", ["Drone", "Bram", "Ada", "Brute"]),
    ("B3", "skip"): ("Drone", ["Ada", "Drone", "Bram", "Brute"]),
    ("H5", "play_now"): ("Brute", ["Ada", "Drone", "Bram", "Brute"]),
}


@pytest.mark.parametrize("path", TURNS, ids=" ".join)
def test_turns_are_reordered_delayed_skipped_and_given(driver, path):
    play = skirmish(driver)
    with one_ruling(driver):
        choose(driver, *path)
    assert (play.fight.active.name, order(play)) == TURNS[path]


def test_a_turn_that_has_begun_cannot_be_delayed_and_the_menu_says_why(driver):
    skirmish(driver)
    driver.click_hex("C3")
    settle(driver)
    choose(driver, "C3")
    assert "begun" in driver.control("gm.delay").why_not


@pytest.mark.parametrize("act", ["attack", "walk", "lie down"])
def test_a_token_takes_one_action_out_of_turn_and_the_turn_is_left_as_it_was(driver, act):
    play = skirmish(driver)
    turn = play.fight.turn
    with one_ruling(driver):
        choose(driver, "H5", "out_of_turn")
        assert driver.shows("Brute takes one action out of turn")
        if act == "lie down":
            driver.key("l")
        else:
            driver.click_hex("C5" if act == "attack" else "I5")
    assert play.session.steps[1].command.actor == who(play, "Brute").id
    assert (play.fight.turn, play.actor.name, play.overrides.force) == (turn, "Ada", False)


def test_an_action_out_of_turn_outlasts_revealing_its_target_and_breaks_no_rule(driver):
    play = skirmish(driver)
    choose(driver, "C5", "hide")
    choose(driver, "H5", "out_of_turn")
    choose(driver, "C5", "hide")
    driver.click_hex("C5")
    step = play.session.steps[3]
    assert step.command.actor == who(play, "Brute").id
    assert [event.message.key for event in step.events[:2]] == ["gm.out_of_turn", "event.shoots"]
    assert play.stand_in is None


def test_out_of_turn_one_click_walks_up_and_strikes(driver):
    play = skirmish(driver)
    play.submit(EditTokens((replace(who(play, "Brute"), weapons=(CLAWS,)),)))
    choose(driver, "H5", "out_of_turn")
    driver.click_hex("C5")
    assert [type(step.command).__name__ for step in play.session.steps[2:]] == ["Move", "Attack"]
    assert (play.stand_in, play.fight.active.name) == (None, "Ada")


def test_giving_up_an_action_out_of_turn_leaves_nothing_forced(driver):
    play = skirmish(driver, weapons=(weapon(range=2),))
    choose(driver, "H5", "out_of_turn")
    driver.key("escape")
    driver.click_hex("F3")
    assert play.session.position == 0
    with one_ruling(driver):
        driver.click("notice.force")


def test_an_attack_out_of_turn_shows_its_odds(driver):
    skirmish(driver)
    choose(driver, "H5", "out_of_turn")
    driver.hover_hex("C5")
    assert "Tir 4" in words(driver)


def test_ending_the_turn_of_a_token_acting_out_of_turn_costs_the_active_one_nothing(driver):
    play = skirmish(driver)
    choose(driver, "H5", "out_of_turn")
    driver.key("space")
    assert (play.fight.active.name, play.session.position) == ("Ada", 0)


def test_out_of_turn_the_other_rules_still_refuse_until_forced(driver):
    play = skirmish(driver, wall("steel", (8.5, -2), (8.5, 20)))
    choose(driver, "H5", "out_of_turn")
    driver.click_hex("C5")
    assert (play.session.position, play.notice.reason.key) == (0, "refusal.no_line")
    with one_ruling(driver):
        driver.click("notice.force")


def test_a_token_is_kept_in_the_cast_unhurt_and_replaces_a_sheet_only_once_confirmed(driver):
    play = skirmish(driver)
    for tir in (5, 6):
        play.submit(EditTokens((replace(play.fight.token(1), name="Noëlle", tir=tir, force_vitale=2, prone=True),)))
        choose(driver, "B3", "keep")
        kept = user_cast().characters[0]
        assert (kept.name, kept.tir, kept.force_vitale, kept.prone) == ("Noëlle", 5, 12, False)
    driver.click("dialog.ok")
    assert [each.tir for each in user_cast().characters] == [6]
