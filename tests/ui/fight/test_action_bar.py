from msgspec.structs import replace

from game.model.dice import parse_amount
from game.model.fight import Dropped
from game.model.token import Gear, Skill
from tests.builders import H, board, token, wall, weapon
from tests.ui.fight.scenes import duel, show, under_way, who, words

KNIFE = weapon("knife", 2, 1, ["melee"])


def test_every_action_has_a_button(driver):
    show(driver, duel())
    names = "move run shoot aim lie_down draw reload watch pick_up skill gear door end_turn"
    assert [id for id in driver.ids() if id.startswith("action.")] == [f"action.{name}" for name in names.split()]


def test_an_action_that_is_not_allowed_says_why(driver):
    play = show(driver, duel())
    driver.click_hex("C3")
    reason = driver.control("action.lie_down").why_not
    assert "Ada" in reason
    driver.key("l")
    assert driver.shows(reason)
    assert not who(play, "Ada").prone
    driver.click("notice.force")
    assert who(play, "Ada").prone


def test_what_means_nothing_cannot_be_forced(driver):
    show(driver, duel())
    driver.click("action.pick_up")
    assert driver.shows("Nothing lies on the floor.")
    assert not driver.has("notice.force")


def test_a_jammed_weapon_can_be_forced_to_fire(driver):
    play = show(driver, duel(ada={"weapons": (weapon(jammed_rounds=2),)}))
    driver.key("f")
    driver.click("notice.force")
    driver.click_hex("F3")
    assert play.session.steps[1].command.overrides.force
    assert not play.options().stance.overrides.force


def test_lying_down_and_standing_up_share_a_key(driver):
    play = show(driver, duel())
    driver.key("l")
    assert who(play, "Ada").prone
    driver.key("space")
    driver.click("action.stand_up")
    assert not who(play, "Ada").prone


def test_move_never_runs_and_run_always_does(driver):
    play = show(driver, duel())
    driver.key("m")
    driver.click_hex("G6")
    assert play.session.position == 0
    driver.key("r")
    driver.click_hex("C3")
    assert play.fight.turn.running


def test_an_aimed_shot_asks_for_the_part_then_the_target(driver):
    play = show(driver, duel(ada={"tir": 6}), real_dice=["crew"])
    driver.key("a")
    assert "Head −4, +4 damage" in words(driver)
    driver.click("action.aim.leg")
    driver.click_hex("F3")
    driver.key("4")
    assert who(play, "Drone").marks == {"leg"}


def test_escape_and_the_right_button_drop_the_chosen_action(driver):
    play = show(driver, duel())
    driver.key("f")
    driver.key("escape")
    assert play.stance.mode == "auto"
    driver.key("r")
    driver.click_hex("D5", button=3)
    assert (play.stance.mode, driver.app.ui.menus.popups) == ("auto", [])


def test_drawing_a_knife_turns_the_shot_into_a_blow(driver):
    play = show(driver, duel(ada={"weapons": (weapon(), KNIFE)}))
    driver.key("d")
    driver.click("action.draw.1")
    driver.key("space")
    assert who(play, "Ada").weapon == KNIFE
    assert driver.has("action.strike")


def test_reloading_and_repairing(driver):
    play = show(driver, duel(ada={"weapons": (weapon(magazine=2, fired=2, jammed_rounds=1),)}))
    for key in ("c", "space", "j"):
        driver.key(key)
    assert who(play, "Ada").weapon == weapon(magazine=2)


def test_picking_up(driver):
    play = show(driver, replace(duel(), ground=(Dropped(1, H("B3"), KNIFE),)))
    driver.key("p")
    assert who(play, "Ada").weapon == KNIFE


def test_a_skill_roll_shows_its_odds_first(driver):
    play = show(driver, duel(ada={"skills": (Skill("Hacking", 6), Skill("Singing", 0))}))
    driver.key("k")
    assert "Hacking 6 · 97% (35/36)" in words(driver)
    assert "Singing 0 · cannot succeed" in words(driver)
    driver.click("action.skill.Hacking")
    assert play.session.steps[1].command.skill == "Hacking"


def test_a_medikit_heals_a_neighbour_and_a_lamp_is_switched(driver):
    gear = Gear("kit", heals=parse_amount("1d3")), Gear("torch", bright=1, dim=2)
    hurt = token("Bram", "crew", "C3", 5, full_force_vitale=12)
    state = under_way(board(), token("Ada", "crew", "B3", gear=gear), hurt, token("Drone", "aliens", "K6"))
    play = show(driver, state, real_dice=["crew"])
    driver.key("g")
    driver.click("action.gear.0.2")
    driver.key("3")
    assert who(play, "Bram").force_vitale == 8
    driver.key("ctrl+z")
    driver.key("g")
    driver.click("action.gear.1")
    assert not who(play, "Ada").gear[1].on


def test_enter_takes_the_first_choice_that_is_allowed(driver):
    ada = token("Ada", "crew", "B3", gear=(Gear("kit", heals=parse_amount("2")),))
    hurt = token("Bram", "crew", "C3", 5, full_force_vitale=12)
    play = show(driver, under_way(board(), ada, hurt, token("Drone", "aliens", "K6")))
    driver.key("g")
    driver.key("enter")
    assert who(play, "Bram").force_vitale == 7


def test_the_door_key_works_the_door_within_reach(driver):
    play = show(driver, duel(wall("door", (3, 4), (3, 8))))
    driver.key("o")
    assert play.fight.board.open_doors == {1}


def test_the_help_lists_the_keys(driver):
    show(driver, duel())
    assert {"m", "f", "space", "ctrl+z", "v", "u"} <= {key for key, _ in driver.screen.controls()}
    driver.key("f1")
    assert driver.shows("Aimed shot")
