import threading

import pytest

from game.files.catalogue import find_map
from game.files.folders import autosaves_folder
from game.files.formats.maps import read_map
from game.lab.checks.problems import all_problems
from game.model.ruleset import Cover
from game.ui.editor import watchers
from game.ui.editor.screen import EditorScreen
from game.ui.editor.sight import SightOverlay, hexes_by_cover
from game.ui.fight.screen import FightScreen
from game.words import say, set_language
from tests.builders import RULES, H, renumbered
from tests.ui.editor.gestures import drag, picture_file, place, save_as, scenario, settle, two_rooms


def furnish(editor):
    two_rooms(editor)
    editor.key("t")
    editor.click_hex("M5")
    editor.key("z")
    editor.click_hex("P7")
    place(editor, "Marine", "G5")
    place(editor, "Raider", "N5")


def test_a_map_is_drawn_saved_reloaded_and_fought_on(editor, tmp_path):
    furnish(editor)
    save_as(editor, tmp_path / "deck.toml")
    assert read_map(tmp_path / "deck.toml") == renumbered(scenario(editor))
    editor.click("editor.menu")
    editor.click("editor.leave")
    editor.app.routes.play_map(tmp_path / "deck.toml")
    editor.always_paint = True
    session = editor.screen.play.session
    for gesture in (lambda: editor.click_hex("I5"), lambda: editor.click_at(editor.point((1750, 1200)))):
        gesture()
        editor.wait(2)
    assert session.fight.tokens[0].at == H("I5") and session.fight.board.open_doors
    editor.key("enter")
    editor.wait(3)
    if session.fight.active.name != "Marine":
        editor.key("space")
        editor.wait(2)
    editor.click_hex("N5")
    attack = next(event for event in session.steps[-1].events if event.kind == "attack")
    modifiers = RULES.modifiers
    assert attack.amount == session.fight.tokens[0].tir + modifiers.darkness + modifiers.partial_cover


def test_one_key_plays_the_map_and_comes_back_to_it_unchanged(editor):
    furnish(editor)
    before, screen = scenario(editor), editor.screen
    editor.key("f5")
    assert isinstance(editor.screen, FightScreen)
    editor.click_hex("E4")
    assert editor.screen.play.fight.tokens[0].at == H("E4")
    editor.key("f5")
    assert editor.screen is screen and scenario(editor) is before and not autosaves_folder().exists()


def test_a_faulty_map_opens_lists_its_faults_and_is_not_play_tested(editor, tmp_path):
    furnish(editor)
    editor.key("t")
    editor.click_hex("N5")
    save_as(editor, tmp_path / "faulty.toml")
    editor.app.back()
    editor.app.routes.edit_map(tmp_path / "faulty.toml")
    settle(editor)
    assert editor.shows("1 error") and editor.shows(say(all_problems(scenario(editor), RULES)[0].message))
    editor.key("f5")
    assert isinstance(editor.screen, EditorScreen) and editor.shows("cannot be played yet")


def test_a_click_on_a_finding_goes_to_its_place_and_mending_it_clears_it(editor):
    place(editor, "Marine", "B2")
    editor.key("r")
    drag(editor, (36.5, 37.5), (40.5, 43.5))
    settle(editor)
    (problem,) = editor.screen.findings.problems
    editor.click("findings.0")
    assert editor.pane.hex_under(editor.pane.rect.center) in problem.hexes
    editor.key("ctrl+z")
    settle(editor)
    assert editor.shows("No faults found")


def test_drawing_goes_on_while_a_check_is_under_way(editor, monkeypatch):
    release, checked = threading.Event(), []

    def slow_check(drawn, rules):
        checked.append(drawn)
        release.wait(20)
        return all_problems(drawn, rules)

    monkeypatch.setattr(watchers, "all_problems", slow_check)
    editor.wait(1)
    editor.paint()
    furnish(editor)
    assert editor.screen.findings.checker.busy and len(scenario(editor).tokens) == 2
    release.set()
    settle(editor)
    assert checked[1:] == [scenario(editor)]


def test_holding_the_key_shows_cover_from_the_hex_under_the_mouse_and_draws_nothing(editor):
    furnish(editor)
    before = scenario(editor)
    with editor.holding("v"):
        editor.click_hex("K5")
        assert editor.shows("partial cover −1")
        assert [each.source for each in editor.screen.bench.plugins if isinstance(each, SightOverlay)] == [H("K5")]
    covers = hexes_by_cover(before.board, RULES, H("K5"))
    assert H("N5") in covers[Cover.PARTIAL] and H("G5") in covers[Cover.BLOCKED]
    assert scenario(editor) is before and not editor.shows("partial cover")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_words_are_cut_in_any_tool_or_form(editor, language, tmp_path):
    set_language(language)
    furnish(editor)
    editor.drop(picture_file(tmp_path / "plan.png"))
    editor.click("picture.sizes")
    cut = editor.cut_texts()
    editor.click("dialog.cancel")
    editor.key("o")
    editor.pick("goal.kind", "hold")
    editor.click("goal.limited")
    for tool in editor.screen.toolbox.tools:
        editor.click(f"tool.{tool.id}")
        cut += editor.cut_texts()
    for keys in (["ctrl+a"], ["ctrl+c", "ctrl+v"], ["p"], ["ctrl+n"], ["f1"]):
        for key in keys:
            editor.key(key)
        cut += editor.cut_texts()
        if editor.dialog:
            editor.key("escape")
            editor.key("escape")
    assert cut == []


def test_the_bundled_map_of_flat_hexes_is_sound():
    relay = read_map(find_map("relay"))
    assert relay.board.grid.orientation == "flat" and all_problems(relay, RULES) == []
