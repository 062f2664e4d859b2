"""A campaign by mouse and keys."""

from contextlib import closing

from msgspec.structs import replace

from game.engine import commands as c
from game.files.folders import maps_folder
from game.files.formats.map_writer import write_map
from game.files.saves.listing import list_saves
from game.files.saves.store import load_save
from game.model.campaign import Stock
from game.model.dice import Amount
from game.model.props import Drawing
from game.model.table import TableSettings
from game.ui.lab.party_picker import PartyPicker
from game.ui.table.sheets import edges_of
from game.ui.table.window import table_of
from game.words import set_language
from tests.builders import RULES, board, fight, scenario_of, token
from tests.rooms import rooms
from tests.ui.driver import Driver
from tests.ui.fight.scenes import show, who, words

ADA, BO = token("Ada", "crew", "B3", 5, full_force_vitale=12), token("Bo", "crew", "B4", 2, full_force_vitale=10)
DOCK = replace(fight(rooms(), ADA, BO, token("Raider", "raiders", "D3"), fog=True), name="Dock")
BERTHS_DOOR, VAULT_DOOR = (1850, 13200), (3250, 13200)


def from_the_menu(driver, item):
    driver.click("fight.menu")
    driver.click(f"menu.{item}")


def set_out(driver):
    hold = fight(board(20, 5), token("Stand-in", "crew", "R2"), token("Rat", "rats", "H4", hidden=True))
    write_map(maps_folder() / "hold.toml", replace(scenario_of(hold), name="Hold", players="crew"), RULES)
    from_the_menu(driver, "travel")
    driver.click("maps.hold")


def walk(driver, name, cell):
    driver.click(f"order.{who(driver.screen.play, name).id}")
    driver.key("home")
    driver.click_hex(cell)
    driver.wait(5)


def a_first_evening_aboard_the_marigold(driver):
    """Sol blows the door, a cutthroat falls in the hold, and Wren takes the lift. The dice are typed."""
    driver.click("maps.marigold.play")
    play = driver.screen.play
    driver.click("fight.sides")
    driver.click("seat.crew.real")
    driver.click("dialog.ok")
    driver.click(f"order.{who(play, 'Sol').id}")
    for faces in ("166", "166"):
        driver.click_at(driver.point(BERTHS_DOOR), button=3)
        driver.click("deed.thing.wall")
        for face in faces:
            driver.key(face)
        driver.wait(5)
    play.host(c.DealDamage(who(play, "Cutthroat").id, Amount(99)))
    walk(driver, "Wren", "Q45")
    driver.click_at(driver.point(VAULT_DOOR))
    walk(driver, "Wren", "S45")
    driver.click("deck.ride")
    driver.click("deed.lift.S25")
    driver.wait(5)
    return play


def test_the_party_splits_blows_a_door_leaves_quits_resumes_and_finds_all_as_left():
    with closing(Driver()) as driver:
        driver.always_paint = False
        play = a_first_evening_aboard_the_marigold(driver)
        play.seat.set_props(drawn := replace(play.seat.props, drawings=(Drawing("line", ((0, 0), (300, 300))),)))
        left, body = play.fight, who(play, "Cutthroat").at
        assert [left.board.grid.deck_of(who(play, name).at) for name in ("Sol", "Wren")] == [2, 1]
        set_out(driver)
        driver.click("travel.who.Ada")
        driver.click("dialog.ok")
        assert [each.name for each in play.fight.tokens] == ["Okoro", "Wren", "Sol", "Rat"]
        driver.close_window()
    (maps_folder() / "hold.toml").unlink()

    with closing(Driver()) as driver:
        driver.always_paint = False
        driver.click("menu.saves")
        assert driver.shows("2 maps, now on Hold") and not driver.has("saves.1")
        driver.click("dialog.ok")
        play = driver.screen.play
        assert play.fight.name == "Hold" and "Cutthroat is out" in words(driver)
        from_the_menu(driver, "travel")
        driver.click("travel.map.0")
        assert driver.shows("Cargo deck (2)") and driver.shows("Living deck (1)")
        driver.click("dialog.ok")
        assert (play.fight, play.seat.props) == (left, drawn)
        assert (who(play, "Cutthroat").out, who(play, "Cutthroat").at) == (True, body)
        assert not any(wall.locked for wall in play.fight.board.walls)
        for key, name in (("z", "Hold"), ("z", "The Marigold"), ("y", "Hold")):
            driver.move_to(driver.control("map").rect.center)
            driver.key(f"ctrl+{key}")
            assert (play.fight.name, driver.pane.camera.grid) == (name, play.fight.board.grid)


def test_the_party_arrives_on_the_deck_whose_tab_is_chosen(driver):
    play = show(driver, DOCK)
    from_the_menu(driver, "travel")
    driver.click("maps.marigold")
    assert driver.shows("Cargo deck (2)")
    driver.click("arrival.deck.0")
    driver.click("arrival.map")
    assert driver.shows("Top deck (2)")
    driver.click("dialog.ok")
    assert {play.fight.board.grid.deck_of(who(play, name).at) for name in ("Ada", "Bo")} == {0}


def test_the_players_keep_their_seats_at_the_table_when_one_is_carried_along(driver):
    play = show(driver, DOCK)
    play.host(c.DealDamage(1, Amount(99)))
    set_out(driver)
    driver.click("dialog.ok")
    edges = edges_of(play.fight, TableSettings())
    assert (play.fight.name, edges[who(play, "Ada").id], edges[who(play, "Bo").id]) == ("Hold", "bottom", "top")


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
