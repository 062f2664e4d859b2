from tests.ui.fight.scenes import duel, show


def test_the_ruler_takes_waypoints_and_gives_each_leg_and_the_total(driver, tags):
    show(driver, duel())
    driver.key("u")
    driver.click_hex("A1")
    with driver.holding("shift"):
        driver.click_hex("D1")
        driver.click_hex("D5")
    driver.click_hex("F5")
    driver.hover_hex("K7")
    assert driver.shows("A1 to F5: 3 + 4 + 2 = 9 hexes") and "9 hexes in all 3 4 2" in tags()
    driver.key("backspace")
    assert driver.shows("A1 to F5: 3 + 4 = 7 hexes")
    driver.drag_hexes("A7", "C7")
    assert driver.shows("A7 to C7: 2 hexes, no cover")


def test_a_finished_measure_goes_on_with_shift_in_the_players_view_too(driver):
    show(driver, duel())
    driver.key("v")
    driver.key("u")
    driver.drag_hexes("A1", "D1")
    with driver.holding("shift"):
        driver.click_hex("D3")
    assert driver.shows("A1 to D3: 3 + 2 = 5 hexes")
