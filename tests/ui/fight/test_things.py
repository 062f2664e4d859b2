"""Shooting, breaking and mending things, through the window."""

from game.model.fight import Dropped
from tests.builders import H, fight, lamp, terrain, token, wall, weapon
from tests.playing import CLAWS, GRENADE
from tests.rooms import DOOR, rooms
from tests.ui.fight.scenes import show, who, words

ON_THE_DOOR, ON_THE_WALL, ON_THE_WINDOW = (1050, 900), (1050, 300), (650, 0)


def deck(at="C4", **ada):
    things = lamp("D2"), terrain("crate", "C6"), wall("window", (6.5, -1.5), (6.5, 1.5))
    return fight(rooms(*things), token("Ada", "crew", at, tir=6, **ada), ground=(Dropped(1, H("A4"), GRENADE),))


def test_an_aimed_shot_at_an_object_breaks_the_lamp_that_is_clicked(driver):
    play = show(driver, deck(), real_dice=["crew"])
    play.choose("attack", "object")
    driver.hover_hex(H("D2"))
    assert "− 4 aimed shot (object) = 2" in words(driver) and "A hit breaks the lamp." in words(driver)
    driver.click_hex(H("D2"))
    driver.click("die.2")
    assert not play.fight.board.lamps and "The lamp at D2 shatters." in words(driver)
    driver.wait(5)
    driver.click_hex(H("D2"), button=3)
    driver.click("gm.mend.lamp.0")
    assert len(play.fight.board.lamps) == 1


def test_a_door_is_shot_from_its_menu_shows_its_damage_and_still_opens_at_a_click(driver, tags):
    play = show(driver, deck("E4"), real_dice=["crew"])
    driver.click_at(driver.point(ON_THE_DOOR), button=3)
    assert driver.has("deed.thing.lock")
    driver.hover("deed.thing.wall")
    assert "On the door (12/12 FV): 2 damage after 2 Armure" in words(driver)
    driver.click("deed.thing.wall")
    driver.click("die.1")
    driver.wait(5)
    assert "10/12" in tags()
    driver.click_at(driver.point(ON_THE_DOOR))
    assert DOOR in play.fight.board.open_doors


def test_the_players_shoot_out_a_window_and_destroy_an_item_from_their_own_view(driver):
    play = show(driver, deck("B1"), real_dice=["crew"])
    driver.screen.desk.show_players_view(True)
    driver.paint()
    for pixel, deed in (driver.point(ON_THE_WINDOW), "wall"), (driver.hex_pixel(H("A4")), "item.1"):
        driver.click_at(pixel, button=3)
        driver.click(f"deed.thing.{deed}")
        driver.click("die.1")
        driver.wait(5)
    assert "window" not in {each.kind for each in play.fight.board.walls} and not play.fight.ground


def test_a_blow_walks_up_to_the_door(driver):
    play = show(driver, deck(weapons=(CLAWS,)), real_dice=["crew"])
    driver.click_at(driver.point(ON_THE_DOOR), button=3)
    driver.click("deed.thing.wall")
    driver.click("die.1")
    assert who(play, "Ada").at == H("E4") and play.fight.damage[0].lost == 3


def test_what_cannot_be_attacked_says_why(driver):
    show(driver, deck(weapons=(weapon(traits=()),)))
    driver.screen.desk.show_players_view(True)
    driver.paint()
    driver.click_at(driver.point(ON_THE_WALL), button=3)
    assert driver.control("deed.thing.wall").why_not == "No attack breaks the steel wall: only the game master can."
    driver.key("escape")
    driver.click_hex(H("D2"), button=3)
    assert "single" in driver.control("deed.thing.lamp").why_not
