"""Saying which side the players play, and where they arrive on the next map."""

from msgspec.structs import replace

from game.files.folders import maps_folder
from game.files.formats.map_writer import write_map
from game.session.history import Seating
from game.ui.dialogs.players import PlayersDialog
from game.ui.table.window import table_of
from tests.builders import RULES, board, fight, scenario_of, token
from tests.playing import MEDIKIT
from tests.ui.fight.scenes import show, who

RAIDER, ADA = token("Raider", "raiders", "K3", hidden=True), token("Ada", "crew", "B3")
GUESSED = fight(board(), RAIDER, ADA, fog=True, players_guessed=True)


def test_the_table_stays_blank_until_the_game_master_says_which_side(driver):
    play, table = show(driver, GUESSED, autosave=True), table_of(driver.app)
    assert isinstance(driver.dialog, PlayersDialog) and table.feed is None
    driver.click("players.crew")
    assert [each.name for each in table.feed.seat.view.fight.tokens] == ["Ada"]
    driver.key("ctrl+z")
    assert table.feed is None
    driver.key("v")
    assert isinstance(driver.dialog, PlayersDialog) and play.seat.is_game_master


def test_solo_play_asks_first(driver):
    play = show(driver, GUESSED)
    driver.click("fight.solo")
    driver.click("players.crew")
    assert (play.seat.role.side, play.session.seating.bots) == ("crew", {"raiders"})


def test_the_menu_changes_the_side(driver):
    play = show(driver, fight(board(), ADA, RAIDER, fog=True))
    driver.click("fight.menu")
    driver.click("menu.players")
    driver.click("players.raiders")
    assert play.players.role.side == "raiders"


def go_to_monsters(driver):
    monsters = replace(scenario_of(fight(board(), replace(RAIDER, hidden=False))), players="")
    write_map(maps_folder() / "monsters.toml", monsters, RULES)
    fallen = replace(token("Bo", "crew", "B4", gear=(MEDIKIT,)), force_vitale=0)
    show(driver, fight(board(), ADA, fallen, token("Rex", "brood", "K1"), fog=True), bots=["brood"])
    driver.click("fight.menu")
    driver.click("menu.travel")
    driver.click("maps.monsters")


def test_on_a_map_of_monsters_the_game_master_says_where_the_party_arrives(driver):
    go_to_monsters(driver)
    driver.click("arrival.map")
    driver.click("dialog.ok")
    play = driver.screen.play
    assert [(each.name, each.side) for each in play.fight.tokens] == [
        ("Ada", "crew"),
        ("Bo", "crew"),
        ("Raider", "raiders"),
    ]
    assert who(play, "Bo").gear == (MEDIKIT,) and play.session.seating == Seating(bots=frozenset({"raiders"}))


def test_the_monsters_have_the_same_colour_before_and_after_the_arrival_is_chosen(driver):
    go_to_monsters(driver)
    before = driver.dialog._view().fight.colour_order
    driver.click("arrival.map")
    assert before == driver.dialog._view().fight.colour_order == ("crew", "raiders")
