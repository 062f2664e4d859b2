"""Bare hands and watching, through the window."""

from tests.builders import H, board, terrain, token
from tests.ui.fight.scenes import show, under_way, who, words


def brawl(*things, ada=None, thug=None):
    tokens = token("Ada", "crew", "C3", **ada or {}), token("Thug", "gang", "D3", **thug or {})
    return under_way(board(12, 7, *things), *tokens)


def test_a_plain_click_strikes_with_empty_hands(driver):
    play = show(driver, brawl(ada={"weapons": (), "combat": 5}), real_dice=["crew"])
    driver.click_hex(H("D3"))
    driver.click("die.5")
    driver.click("die.3")
    assert who(play, "Thug").force_vitale == 9


def test_a_shove_is_named_on_the_token_and_previewed_in_the_players_view_too(driver, tags):
    play = show(driver, brawl(terrain("machinery", "E3")), real_dice=["crew"])
    driver.screen.desk.show_players_view(True)
    driver.paint()
    driver.hover_hex(H("D3"))
    assert "Right click: strike unarmed, shove" in tags()
    driver.click_hex(H("D3"), button=3)
    driver.hover("deed.shove")
    assert "machinery: −2 FV" in tags() and "collision (machinery): −2 FV" in words(driver)
    driver.click("deed.shove")
    driver.click("die.1")
    assert (who(play, "Thug").force_vitale, who(play, "Thug").prone) == (10, False)


def test_what_does_not_apply_says_why(driver):
    show(driver, brawl(thug={"kind": "vehicle"}))
    driver.click_hex(H("D3"), button=3)
    assert driver.control("deed.shove").why_not == "Nobody can shift Thug by hand."
