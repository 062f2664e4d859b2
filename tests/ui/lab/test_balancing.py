import pytest

from game.files.formats.map_writer import write_map
from game.lab.balance import balancer
from game.lab.balance.budget import budget_for
from game.ui.editor.screen import EditorScreen
from game.ui.lab.balance.screen import BalanceScreen
from game.words import set_language
from tests.builders import H, hexes
from tests.lab.balance.outpost import hurry, outpost
from tests.ui.lab.maps import edit, settle


@pytest.mark.parametrize("language", ["en", "fr"])
def test_one_click_applies_a_proposal_and_one_undo_takes_it_back(driver, monkeypatch, language):
    hurry(monkeypatch)
    set_language(language)
    bench = edit(driver, outpost())
    driver.click("editor.balance")
    driver.pick("balance.wanted", "easy")
    settle(driver)
    run = driver.screen.run
    assert not driver.cut_texts()
    driver.click("balance.apply.0")
    assert isinstance(driver.screen, EditorScreen)
    assert bench.scenario == run.findings.proposals[0].scenario
    assert bench.scenario.difficulty == "easy"
    driver.key("ctrl+z")
    assert bench.scenario == outpost()
    driver.key("f7")
    assert driver.screen.run is run


def test_from_the_verdict_of_a_file_a_proposal_opens_in_the_editor_unsaved(driver, monkeypatch, tmp_path):
    hurry(monkeypatch)
    write_map(path := tmp_path / "post.toml", outpost(difficulty="easy"))
    before = path.read_bytes()
    driver.app.routes.examine_map(path)
    settle(driver)
    driver.click("test.balance")
    settle(driver)
    driver.click("balance.apply.0")
    document = driver.screen.bench.document
    assert (document.path, document.modified, len(driver.app.screens)) == (path, True, 2)
    driver.key("ctrl+z")
    assert not document.modified
    assert path.read_bytes() == before


def test_the_editor_balances_for_the_party_that_it_last_tested_with(driver, monkeypatch):
    hurry(monkeypatch)
    edit(driver, outpost())
    driver.key("f6")
    driver.click("test.party")
    driver.click("party.cast.0")
    party = driver.dialog.party
    driver.click("dialog.ok")
    driver.click("test.back")
    driver.key("f7")
    assert party and driver.screen.run.subject.party == party


def test_the_search_can_be_stopped(driver, monkeypatch):
    monkeypatch.setattr(balancer, "budget_for", budget_for)
    edit(driver, outpost())
    driver.click("editor.balance")
    driver.click("balance.stop")
    settle(driver)
    assert driver.shows("Stopped before")
    assert driver.has("balance.search")


def test_a_map_that_cannot_be_fought_says_why(driver):
    edit(driver, outpost(tokens=outpost().tokens[:2]))
    driver.click("editor.balance")
    settle(driver)
    assert isinstance(driver.screen, BalanceScreen)
    assert driver.shows("two sides")


def test_a_pin_is_set_from_the_menu_follows_its_token_and_is_lifted_by_the_key(driver):
    bench = edit(driver, outpost())
    driver.click_hex(H("K3"), button=3)
    driver.click("edit.pin")
    assert bench.scenario.pinned == hexes("K3")
    driver.drag_hexes(H("K3"), H("K1"))
    assert bench.scenario.pinned == hexes("K1")
    driver.key("shift+p")
    assert not bench.scenario.pinned
