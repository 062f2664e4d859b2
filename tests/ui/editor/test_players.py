from msgspec.structs import replace

from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.words import set_language
from tests.builders import RULES, board, fight, scenario_of, token
from tests.ui.lab.maps import duel_map, edit


def test_a_new_map_has_a_players_side_before_any_token(editor):
    assert editor.screen.bench.scenario.players == "crew" and editor.shows("Players: Crew")


def test_saving_a_map_that_names_no_side_asks_and_writes_the_answer(editor, tmp_path):
    state = fight(board(), token("Raider", "raiders", "K3", hidden=True), token("Ada", "crew", "B3"))
    write_map(path := tmp_path / "ambush.toml", replace(scenario_of(state), players=""), RULES)
    editor.drop(path)
    assert editor.shows("Players: choose")
    editor.key("ctrl+s")
    assert read_map(path, RULES).players == ""
    editor.click("players.crew")
    assert read_map(path, RULES).players == "crew"
    editor.click("editor.players")
    editor.click("players.raiders")
    assert editor.shows("Players: Raiders")


def test_a_crowded_top_bar_keeps_the_name_of_a_changed_map(driver):
    set_language("fr")
    bench = edit(driver, replace(duel_map(name="Soute nord"), players="crew"))
    bench.commit(replace(bench.scenario, round_limit=5))
    driver.paint()
    assert bench.document.modified and driver.shows("Soute nord") and "Soute nord" not in str(driver.cut_texts())
