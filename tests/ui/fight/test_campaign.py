"""A campaign by mouse and keys."""

from msgspec.structs import replace

from game.engine import commands as c
from game.files.folders import maps_folder
from game.files.formats.map_writer import write_map
from game.files.saves.listing import list_saves
from game.files.saves.store import load_save
from game.model.campaign import Stock
from game.model.dice import Amount
from game.model.props import Drawing, Props
from game.ui.lab.party_picker import PartyPicker
from game.ui.table.window import table_of
from game.words import set_language
from tests.builders import RULES, board, fight, hexes, scenario_of, token
from tests.rooms import DOOR, rooms
from tests.ui.driver import Driver
from tests.ui.fight.scenes import show, who, words

ADA, BO = token("Ada", "crew", "B3", 5, full_force_vitale=12), token("Bo", "crew", "B4", 2, full_force_vitale=10)
DOCK = replace(fight(rooms(), ADA, BO, token("Raider", "raiders", "D3"), fog=True), name="Dock")


def from_the_menu(driver, item):
    driver.click("fight.menu")
    driver.click(f"menu.{item}")


def set_out(driver):
    hold = fight(board(20, 5), token("Stand-in", "crew", "R2"), token("Rat", "rats", "H4", hidden=True))
    write_map(maps_folder() / "hold.toml", replace(scenario_of(hold), name="Hold", players="crew"), RULES)
    from_the_menu(driver, "travel")
    driver.click("maps.hold")


def test_the_party_leaves_quits_resumes_comes_back_and_finds_all_as_left():
    driver = Driver()
    try:
        play = show(driver, DOCK, autosave=True)
        for ruling in (c.RemoveWall(DOOR), c.DealDamage(3, Amount(99)), c.SetHazard(hexes("D5"), "smoke", 3)):
            play.host(ruling)
        play.seat.set_props(drawn := Props(drawings=(Drawing("line", ((0, 0), (300, 300))),)))
        left = play.fight
        assert left.board != DOCK.board and who(play, "Raider").out
        set_out(driver)
        driver.click("travel.who.Bo")
        driver.click("dialog.ok")
        driver.click_hex("Q2")
        assert [(each.name, each.at.name) for each in play.fight.tokens] == [("Ada", "Q2"), ("Rat", "H4")]
        driver.close_window()
    finally:
        driver.close()
    (maps_folder() / "hold.toml").unlink()

    driver = Driver()
    try:
        driver.click("menu.saves")
        assert driver.shows("2 maps, now on Hold") and not driver.has("saves.1")
        driver.click("dialog.ok")
        play = driver.screen.play
        assert play.fight.name == "Hold" and "Raider is out" in words(driver)
        from_the_menu(driver, "travel")
        driver.click("travel.map.0")
        driver.click("dialog.ok")
        assert (play.fight, play.seat.props) == (left, drawn)
        for key, name in (("z", "Hold"), ("z", "Hold"), ("z", "Dock"), ("y", "Hold")):
            driver.hover_hex("B2")
            driver.key(f"ctrl+{key}")
            assert (play.fight.name, driver.pane.camera.grid) == (name, play.fight.board.grid)
    finally:
        driver.close()


def test_the_partys_page_keeps_what_is_typed_and_rests_everyone(driver):
    play = show(driver, DOCK, autosave=True)
    set_out(driver)
    driver.click("travel.who.Bo")
    driver.click("dialog.ok")
    driver.key("shift+p")
    assert driver.shows("Elsewhere: Dock") and driver.shows("2/10 FV")
    driver.fill("campaign.name", "Salvage")
    for _ in range(2):
        driver.fill("stores.new", "air")
        driver.key("enter")
    driver.click("campaign.rest")
    driver.click("dialog.ok")
    assert driver.shows("10/10 FV") and who(play, "Ada").force_vitale == 12
    driver.fill("campaign.notes", "40 XP")
    driver.close_window()
    driver.finish_work()
    campaign = load_save(list_saves()[0].path).campaign
    assert (campaign.name, campaign.stores, campaign.notes) == ("Salvage", (Stock("air", 2),), "40 XP")


def test_looking_at_the_partys_page_is_no_action(driver):
    play = show(driver, DOCK)
    driver.key("shift+p")
    driver.key("escape")
    assert (driver.dialog, play.session.position) == (None, 0)


def test_a_map_not_yet_entered_is_tested_with_the_wounded_party(driver, monkeypatch):
    monkeypatch.setattr("game.ui.lab.tester.usual_battles", lambda scenario: 2)
    show(driver, DOCK)
    set_out(driver)
    driver.key("escape")
    driver.key("shift+p")
    driver.click("campaign.test")
    driver.click("maps.hold")
    assert [(each.name, each.force_vitale) for each in driver.screen.tester.setup.party] == [("Ada", 5), ("Bo", 2)]


def test_the_players_see_nothing_of_a_map_until_it_is_entered(driver):
    play = show(driver, DOCK, autosave=True)
    driver.key("v")
    set_out(driver)
    assert not driver.has("arrival.map") and table_of(driver.app).feed.seat.view.fight.name == "Dock"
    driver.click("dialog.ok")
    seen = table_of(driver.app).feed.seat.view.fight
    assert (seen.name, [each.name for each in seen.tokens], play.seat) == ("Hold", ["Ada", "Bo"], play.players)


def test_playing_a_fight_again_keeps_the_campaign_and_its_journal(driver):
    play = show(driver, DOCK)
    set_out(driver)
    driver.click("dialog.ok")
    play.host(c.StartFight(everyone=True))
    from_the_menu(driver, "again")
    driver.click("dialog.ok")
    assert (driver.screen.play, play.fight.phase, len(play.session.campaign.sites)) == (play, "exploring", 2)
    from_the_menu(driver, "journal")
    assert "Against Rat" in words(driver)
    driver.click("journal.as_told")
    assert "Against Rat" not in words(driver)


def test_the_tests_party_can_be_taken_from_a_listed_campaign(driver):
    show(driver, DOCK, autosave=True)
    driver.screen.keeper.autosaver.flush()
    set_language("fr")
    driver.app.open(picker := PartyPicker(driver.app, (), lambda party: None))
    driver.click("party.from_campaign")
    driver.click("party.campaign.0")
    driver.finish_work()
    assert [(each.name, each.force_vitale) for each in picker.party] == [("Ada", 5), ("Bo", 2)]
    assert driver.control("party.clear").rect.right < driver.control("dialog.cancel").rect.left
    assert driver.cut_texts() == []


def test_a_frozen_table_goes_blank_rather_than_show_the_next_map(driver):
    show(driver, DOCK, autosave=True)
    table = table_of(driver.app)
    table.feed.freeze(table.projection)
    set_out(driver)
    assert not table.blanked
    driver.click("dialog.ok")
    assert table.blanked
