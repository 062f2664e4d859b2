from game.draw.table.news import latest_action
from game.words import say
from tests.ui.fight.tools.gestures import choose, one_ruling, skirmish


def on_the_table(play):
    return latest_action(map(play.players.events_at, range(play.session.position, -1, -1)))


def test_one_key_rolls_named_dice_for_all_to_see(driver):
    play = skirmish(driver)
    with one_ruling(driver):
        driver.key("f2")
        driver.type("2d6 + 1")
        driver.key("tab")
        driver.type("Morale")
        driver.key("enter")
    (event,) = play.session.steps[1].events
    assert say(event.message).startswith("Morale (2D6+1): ") and event.amount == sum(event.dice) + 1
    assert (driver.dialog, on_the_table(play)) == (None, (event,))


def test_the_last_dice_are_offered_again_and_a_secret_roll_stays_off_the_table(driver):
    play = skirmish(driver)
    for id in ("gm.dice", "dice.D100", "dice.open"):
        driver.click(id)
    shown = on_the_table(play)
    driver.key("f2")
    driver.key("shift+enter")
    assert say(play.session.steps[2].events[0].message).startswith("In secret, 1D100: ")
    assert on_the_table(play) == shown != ()
    driver.key("v")
    assert not driver.shows("In secret")


def test_what_is_no_dice_is_refused_with_the_cause_and_stays_to_be_mended(driver):
    play = skirmish(driver)
    driver.key("f2")
    driver.type("2d6x3")
    driver.key("enter")
    assert driver.shows("“x3” cannot be read") and driver.dialog.typed == "2d6x3" and play.session.position == 0


def test_a_secret_skill_roll_from_a_tokens_menu_or_from_the_dialog(driver):
    play = skirmish(driver)
    driver.click("gm.rail.next")
    driver.click("gm.next.-2")
    choose(driver, "B3", "secret", "secret.tir")
    for id in ("gm.dice", "dice.skill", "dice.skill.1", "gm.secret.tir"):
        driver.click(id)
    assert [step.events[0].amount for step in play.session.steps[1:]] == [2, 4]
    assert (driver.dialog, play.fight.turn.acted, list(play.players.log_backwards())) == (None, False, [])
