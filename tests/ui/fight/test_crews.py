"""Vehicles with a crew, through the window."""

from msgspec.structs import replace

from game.engine.resolve import take_stock
from tests.builders import H, board, fight, token
from tests.crews import aboard, convoy, rover
from tests.ui.fight.scenes import show, who, words


def test_board_fire_drive_change_seats_and_get_out(driver, tags):
    play = show(driver, convoy(ada=0), real_dice=["crew"])
    driver.hover_hex("C3")
    assert "Right click: board" in tags()
    driver.click_hex("C3", button=3)
    assert [driver.control(id).text for id in driver.ids() if "give" in id] == ["Give “rifle” to Bo"]
    driver.click("deed.board.1")
    driver.wait(2)
    assert "Rover Ada drives Bo" in tags() and "Bo fires from Rover" in words(driver)
    assert driver.control("action.move").why_not == "Bo is not in the driver’s seat."
    driver.hover_hex("K3")
    assert "Tir 5" in tags()
    driver.click_hex("K3")
    driver.click("die.5")
    assert who(play, "Rex").force_vitale == 25
    driver.wait(3)
    driver.key("space")
    driver.click_hex("F3")
    assert [who(play, name).at for name in ("Rover", "Ada", "Bo")] == [H("F3")] * 3
    driver.wait(3)
    driver.key("space")
    driver.click_hex("F3", button=3)
    driver.click("deed.seat.1")
    assert (who(play, "Bo").seat, who(play, "Ada").seat) == (1, 2)
    driver.key("space")
    driver.click_hex("G3")
    driver.click("deed.bail_out")
    assert (who(play, "Ada").seat, who(play, "Ada").at) == (0, H("G3"))
    driver.key("ctrl+z")
    assert (who(play, "Ada").seat, who(play, "Ada").at) == (2, H("F3"))


def test_while_exploring_one_click_walks_up_and_boards_and_the_next_drives(driver):
    play = show(driver, fight(board(12, 7), token("Ada", "crew", "A1"), rover("E3", "raiders")))
    driver.click_hex("E3")
    driver.click("deed.board.1")
    driver.wait(3)
    driver.click_hex("J5")
    assert (who(play, "Rover").side, who(play, "Ada").at) == ("crew", H("J5"))


def test_the_players_are_shown_that_an_enemy_vehicle_is_held_and_not_by_whom(driver, tags):
    state = fight(board(12, 7), token("Ada", "crew", "B3"), token("Rex", "raiders", "A1"), rover("C3", "raiders"))
    show(driver, take_stock(replace(aboard(state, 3, {2: 1}), players="crew")))
    assert "Rex drives" in tags()
    driver.screen.desk.show_players_view(True)
    assert "occupied" in tags() and "Rex" not in tags() + words(driver)
    driver.click_hex("C3", button=3)
    assert driver.control("deed.board").why_not == "Another side has somebody inside Rover."


def test_the_game_master_gives_a_vehicle_more_seats_on_its_sheet(driver):
    play = show(driver, convoy())
    driver.click_hex("C3", button=3)
    driver.click("gm.sheet")
    driver.fill("character.seats", 4)
    driver.click("dialog.ok")
    assert who(play, "Rover").seats == 4 and who(play, "Bo").seat == 2


def test_while_exploring_clicks_on_a_vehicle_pick_its_riders_in_turn(driver):
    tokens = token("Cy", "crew", "A1"), token("Ada", "crew", "A2"), token("Bo", "crew", "A3"), rover("E3")
    play = show(driver, aboard(fight(board(12, 7), *tokens), 4, {2: 1, 3: 2}))
    for name in ("Ada", "Bo", "Ada"):
        driver.click_hex("E3")
        assert play.actor.name == name
