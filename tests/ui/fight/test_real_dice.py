import pygame
import pytest

from game.engine.commands import EndTurn, SkipTurn
from tests.builders import board, fight, token, weapon
from tests.ui.fight.scenes import duel, show, under_way, who, words

AZERTY_ROW = dict(zip("1234567890", "&é\"'(-è_çà", strict=True))


def press(driver, key, scancode, mod=0):
    kinds = pygame.KEYDOWN, pygame.KEYUP
    driver.send(*(driver.event(kind, key=key, scancode=scancode, mod=mod, unicode="") for kind in kinds))


def azerty(driver, digit, mod=0):
    press(driver, ord(AZERTY_ROW[str(digit)]), getattr(pygame, f"KSCAN_{digit}"), mod)


def keypad(driver, digit):
    press(driver, getattr(pygame, f"K_KP_{digit}"), getattr(pygame, f"KSCAN_KP_{digit}"))


HANDS = {
    "azerty": azerty,
    "azerty with shift": lambda driver, digit: azerty(driver, digit, pygame.KMOD_LSHIFT),
    "keypad": keypad,
    "mouse": lambda driver, digit: driver.click(f"die.{digit}"),
}


def dice_of(play):
    return [face for event in play.session.steps[play.session.position].events for face in event.dice]


@pytest.mark.parametrize("hand", HANDS)
def test_every_face_is_entered_by_one_key_or_one_click(driver, hand):
    play = show(driver, duel(ada={"weapons": (weapon(damage="5d6"),)}, drone={"force_vitale": 99}), real_dice=["crew"])
    spacing = driver.pane.camera.spacing
    driver.click_hex("F3")
    for face in range(1, 7):
        HANDS[hand](driver, face)
    assert dice_of(play) == [1, 2, 3, 4, 5, 6]
    assert (driver.dialog, driver.pane.camera.spacing) == (None, spacing)


@pytest.mark.parametrize("face", [0, 7])
def test_a_face_that_no_die_has_is_refused(driver, face):
    play = show(driver, duel(), real_dice=["crew"])
    driver.click_hex("F3")
    azerty(driver, face)
    assert driver.shows(f"This die has no {face}")
    assert play.asked.answers == ()


def test_a_six_asks_for_the_second_die(driver):
    play = show(driver, duel(), real_dice=["crew"])
    driver.click_hex("F3")
    assert "Tir 4" in words(driver)
    driver.key("6")
    assert driver.shows("roll again")
    driver.key("6")
    assert who(play, "Ada").weapon.jammed_rounds == 2


@pytest.mark.parametrize("entered", range(3))
def test_cancelling_at_any_die_changes_nothing(driver, entered):
    play = show(driver, duel(ada={"weapons": (weapon(damage="2d6"),)}), real_dice=["crew"])
    before = play.fight
    driver.click_hex("F3")
    for _ in range(entered):
        driver.key("2")
    driver.key("escape")
    assert (driver.dialog, play.asked, len(play.session.steps)) == (None, None, 1)
    assert play.fight is before


def test_only_the_side_with_real_dice_is_asked_for_initiative(driver):
    play = show(driver, fight(board(), token("Ada", "crew", "B3", habilite=9), token("Drone", "aliens", "F3")))
    driver.key("s")
    driver.click("seat.crew.real")
    driver.click("dialog.ok")
    driver.key("enter")
    assert driver.shows("Ada: roll 1D6 for initiative")
    driver.key("5")
    assert (driver.dialog, play.fight.order[0].score) == (None, 14)


def test_a_die_of_many_sides_takes_two_digits(driver):
    play = show(driver, duel(ada={"weapons": (weapon(damage="3d20"),)}, drone={"force_vitale": 99}), real_dice=["crew"])
    driver.click_hex("F3")
    for digit in (1, 2, 5):
        azerty(driver, digit)
    assert driver.shows("This die has no 25")
    for digit in (1, 7, 9, 2):
        azerty(driver, digit)
    driver.key("enter")
    assert dice_of(play) == [1, 17, 9, 2]


def test_the_game_master_can_be_asked_which_ally_is_hit(driver):
    allies = token("Bram", "crew", "F4"), token("Cleo", "crew", "G3")
    state = under_way(board(light="dim"), token("Ada", "crew", "B3"), token("Drone", "aliens", "F3"), *allies)
    play = show(driver, state, real_dice=["crew"])
    driver.click("gm.rail.next")
    driver.click("gm.next.ask_ally")
    driver.click_hex("F3")
    driver.key("1")
    driver.click("ally.4")
    assert (who(play, "Bram").force_vitale, who(play, "Cleo").force_vitale) == (12, 8)


def shooting(driver, damage="3d6", force_vitale=99, **more):
    state = duel(ada={"weapons": (weapon(damage=damage),)}, drone={"force_vitale": force_vitale})
    play = show(driver, state, real_dice=["crew"], **more)
    driver.click_hex("F3")
    return play


def keys(driver, text):
    for key in text:
        driver.key("backspace" if key == "<" else key)


@pytest.mark.parametrize("typed", ["<1234", "6<1234", "355<<<1234", "1236<4", "1266<<34", "5<1234"])
def test_backspace_takes_back_any_die_of_the_action_and_the_one_that_completed_it(driver, typed):
    play = shooting(driver)
    keys(driver, typed)
    assert (dice_of(play), len(play.session.steps), driver.dialog) == ([1, 2, 3, 4], 2, None)
    assert who(play, "Drone").force_vitale == 90


def test_backspace_erases_a_digit_before_it_takes_back_a_die(driver):
    play = shooting(driver, "2d20")
    keys(driver, "191<")
    assert play.asked.answers == (1, 9)
    driver.click("die.back")
    keys(driver, "87")
    assert dice_of(play) == [1, 8, 7]


def test_backspace_takes_back_the_die_that_ended_the_fight(driver):
    play = shooting(driver, "1d6", 6)
    keys(driver, "16")
    driver.wait(10)
    assert driver.shows("Victory")
    keys(driver, "<1")
    assert (play.fight.phase, who(play, "Drone").force_vitale) == ("fighting", 5)


def test_backspace_goes_back_over_the_bots_but_over_nobody_else(driver):
    play = shooting(driver, bots=["aliens"])
    keys(driver, "5")
    play.game_master.submit(SkipTurn())
    assert not play.can_take_back
    play.undo()
    assert play.can_take_back
    driver.key("space")
    assert not play.can_take_back
    play.go_to(0)
    driver.click_hex("C3")
    driver.click_hex("F3")
    keys(driver, "5")
    play.game_master.submit(EndTurn(actor=2))  # as its bot would
    keys(driver, "<1234")
    assert (play.session.position, dice_of(play)) == (2, [1, 2, 3, 4])


def test_backspace_is_left_to_a_tool_in_hand(driver):
    play = shooting(driver)
    keys(driver, "5u<")
    assert (play.session.position, play.asked) == (1, None)
