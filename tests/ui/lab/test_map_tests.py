import multiprocessing
import time
import webbrowser

import pytest
from msgspec.structs import replace

from game.files.formats.map_writer import write_map
from game.lab.advice.figures import interval
from game.lab.battles.batch import Batch
from game.ui.lab import tester
from game.ui.lab.replay import ReplayScreen
from game.ui.shell.browser import address_of
from game.words import say, set_language
from tests.builders import terrain, weapon
from tests.ui.fight.scenes import words
from tests.ui.lab.maps import duel_map, edit, settle

PAGES = ("results", "plans", "findings", "compare", "traces", "battles")
HOPELESS, DEADLY = {"tir": 0, "combat": 0, "force_vitale": 1}, {"tir": 9, "weapons": (weapon(damage=40),)}


def from_file(driver, path, scenario):
    write_map(path, scenario, driver.app.rules)
    driver.app.routes.examine_map(path)
    return driver.screen.tester


def save_as(driver, button, path):
    driver.click(button)
    driver.fill("chooser.path", str(path))
    driver.click("dialog.ok")


def wait_for_a_battle(run):
    while run.running and not run.done:
        time.sleep(0.01)
        assert run.refusal is None


@pytest.fixture
def endless(monkeypatch, few_battles):
    monkeypatch.setattr(tester, "usual_battles", lambda scenario: 20_000)


def test_a_card_of_the_menu_tests_its_map_and_every_page_fits_in_both_languages(driver):
    driver.click("maps.tutorial.test")
    settle(driver)
    results = driver.screen.tester.run.results
    assert len(results.battles) == 6
    assert all(driver.shows(text) for text in ("Sound", "Too few battles", "Jams", say(interval(results.wins("crew")))))
    for language in ("en", "fr"):
        set_language(language)
        for page in PAGES:
            driver.click(f"test.page.{page}")
            assert not driver.cut_texts()


def test_the_chosen_count_seed_and_swap_are_fought_and_any_battle_opens_as_it_was_fought(driver, tmp_path):
    test = from_file(driver, tmp_path / "duel.toml", duel_map())
    driver.click("test.stop")
    settle(driver)
    driver.fill("test.battles", "4")
    driver.fill("test.seed", "9")
    driver.click("test.swap")
    driver.click("test.start")
    settle(driver)
    results = test.run.results
    assert (results.trial.seed, [battle.shift for battle in results.battles]) == (9, [0, 1, 0, 1])
    assert driver.shows("WINS BY START")
    driver.click("test.page.battles")
    driver.fill("battles.number", "5")
    assert driver.control("battles.watch").why_not
    driver.fill("battles.number", "4")
    for id, battle in (("battles.watch", results.battles[3]), ("battle.1", results.battles[0])):
        driver.click(id)
        settle(driver)
        assert isinstance(driver.screen, ReplayScreen)
        end = driver.screen.play.session.steps[-1].fight
        assert (driver.screen.number, end.result.winner, end.round) == (battle.number, battle.winner, battle.rounds)
        driver.click("playback.leave")
    assert test.run.results is results


def test_the_editor_tests_the_unsaved_map_and_compares_it_with_the_previous_test(driver, tmp_path, browsed):
    bench = edit(driver, duel_map(name="<script>", ada=HOPELESS, drone=DEADLY))
    driver.click("editor.test")
    driver.key("escape")
    bench.commit(duel_map(terrain("crate", "A6"), name="<script>", ada=DEADLY, drone=HOPELESS))
    settle(driver)
    assert driver.control("editor.test").text == "Verdict"
    driver.key("f6")
    assert "The map has changed since" in words(driver)
    driver.key("enter")
    settle(driver)
    assert driver.shows("B is easier for the players")
    driver.click("test.page.compare")
    assert driver.shows("Terrain at A6")
    assert "The map has changed since" not in words(driver)
    save_as(driver, "test.report", tmp_path / "a report.html")
    settle(driver)
    page = (tmp_path / "a report.html").read_text("utf-8")
    assert "B is easier for the players" in page
    assert "<script>" not in page
    assert browsed == [address_of(tmp_path / "a report.html")]


def test_a_test_from_the_menu_is_the_previous_one_in_the_editor(driver, tmp_path):
    first = from_file(driver, tmp_path / "duel.toml", duel_map()).run
    settle(driver)
    driver.click("test.edit")
    bench = driver.screen.bench
    bench.commit(replace(bench.scenario, round_limit=9))
    driver.key("f6")
    settle(driver)
    assert driver.screen.tester.other is first
    assert driver.screen.tester.comparison


def test_another_map_or_ruleset_is_fought_with_the_same_dice(driver, tmp_path):
    test = from_file(driver, tmp_path / "duel.toml", duel_map())
    driver.click("test.page.compare")
    (tmp_path / "rules.toml").write_text("[switches]\nsecond_die_replaces = true\n")
    save_as(driver, "compare.rules", tmp_path / "rules.toml")
    settle(driver)
    assert "second_die_replaces" in words(driver)
    driver.click("compare.map")
    driver.click("maps.tutorial")
    settle(driver)
    assert (test.other.version.path.stem, test.other.setup) == ("tutorial", test.run.setup)
    assert driver.shows("Larger than chance?")
    save_as(driver, "test.csv", tmp_path / "battles.csv")
    assert len((tmp_path / "battles.csv").read_text().splitlines()) == 7
    assert (tmp_path / "battles.csv").read_text("utf-8-sig").startswith("battle,seed,")
    set_language("fr")
    save_as(driver, "test.csv", tmp_path / "batailles.csv")
    assert (tmp_path / "batailles.csv").read_text("utf-8-sig").startswith("battle;seed;")


def test_a_map_is_tested_with_a_party_from_the_cast_or_another_map_and_without_plans(driver, tmp_path):
    test = from_file(driver, tmp_path / "duel.toml", duel_map())
    driver.click("test.rehearse")
    driver.click("test.party")
    driver.click("party.from_map")
    driver.click("maps.tutorial")
    settle(driver)
    _, *others = driver.dialog.party
    added = driver.dialog.cast[0]
    driver.click("party.members.0")
    driver.click("party.cast.0")
    driver.click("dialog.ok")
    settle(driver)
    results = test.run.results
    assert {token.name for token in results.party} == {token.name for token in (*others, added)}
    assert (results.playbooks, test.run.version.scenario.tokens[0].name) == ((), "Ada")
    driver.click("test.page.battles")
    driver.click("battle.1")
    settle(driver)
    assert "Side aliens: as it sees fit, with no plan chosen" in words(driver)


def test_the_window_says_when_plans_are_being_chosen(driver, tmp_path, monkeypatch):
    monkeypatch.setattr(Batch, "planning", 0.5)
    monkeypatch.setattr(tester, "usual_battles", lambda scenario: 20_000)
    run = from_file(driver, tmp_path / "duel.toml", duel_map()).run
    while run.running and run.planning is None:
        time.sleep(0.01)
    driver.paint()
    assert driver.shows("Choosing plans") and driver.shows("The bots are choosing their plans")
    driver.click("test.stop")
    settle(driver)


def test_traces_are_shown_by_side(driver, tmp_path):
    from_file(driver, tmp_path / "duel.toml", duel_map(ada={"move": 0}, drone={"move": 0}))
    settle(driver)
    driver.click("test.page.traces")
    driver.click("test.trace.contact")
    driver.pick("test.trace_side", "aliens")
    driver.hover_hex("H3")
    assert driver.shows("H3: 100%")
    driver.hover_hex("B3")
    assert not driver.shows("B3: ")


def test_the_wanted_difficulty_is_set_in_the_properties(driver):
    bench = edit(driver, duel_map())
    driver.key("p")
    driver.pick("map.difficulty", "deadly")
    driver.click("dialog.ok")
    assert bench.scenario.difficulty == "deadly"


def test_stop_keeps_the_battles_fought_so_far(driver, tmp_path, endless):
    run = from_file(driver, tmp_path / "duel.toml", duel_map()).run
    wait_for_a_battle(run)
    assert driver.control("test.report").why_not
    driver.click("test.stop")
    settle(driver)
    assert f"Stopped after {len(run.results.battles)} of 20000" in words(driver).replace(",", "")
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("in_editor", [True, False])
def test_leaving_or_closing_the_window_leaves_no_worker(driver, tmp_path, endless, in_editor):
    if in_editor:
        edit(driver, duel_map())
        driver.key("f6")
    else:
        from_file(driver, tmp_path / "duel.toml", duel_map())
    run = driver.screen.tester.run
    wait_for_a_battle(run)
    assert multiprocessing.active_children()
    driver.close_window() if in_editor else driver.click("test.back")
    driver.finish_work()
    assert run.results is None
    assert not multiprocessing.active_children()


def test_a_faulty_map_gets_its_findings_and_a_report_but_no_battles(driver, tmp_path, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    run = from_file(driver, tmp_path / "duel.toml", duel_map(terrain("solid", "B3"))).run
    settle(driver)
    assert driver.shows("Needs mending")
    assert driver.shows("No battles")
    for page in (*PAGES, "findings"):
        driver.click(f"test.page.{page}")
    driver.click("finding.0")
    assert driver.control("finding.0").selected
    assert say(run.problems[0].message) in words(driver)
    save_as(driver, "test.report", tmp_path / "report.html")
    settle(driver)
    assert driver.shows("No browser could be started")
    assert "Needs mending" in (tmp_path / "report.html").read_text("utf-8")
