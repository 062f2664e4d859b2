"""Ignoring and fixing findings, and turning a selection."""

import json

import pytest
from msgspec.structs import replace

from game.cli.main import main
from game.editing.transform import resized
from game.files.formats.casts import bundled_cast
from game.files.formats.maps import read_map
from game.grid.hexes import Hex
from game.lab.checks.problems import check_map
from game.model.board import Lamp, Wall
from game.model.problem import Waiver
from game.space.geometry import segments_of
from tests.ui.editor.gestures import drag, place, save_as, scenario, settle

MARINE = replace(bundled_cast().characters[0], id=1, at=Hex(3, 3))
STUB = Wall(2, "steel", ((150, 1050), (1020, 1050)))
STRAIGHT, SLANTED = (Wall(1, "steel", ((1050, 450), (x, 1950))) for x in (1050, 1083))


def lay(editor, tokens=(), **board):
    bench = editor.screen.bench
    bench.commit(replace(bench.scenario, tokens=tokens, board=replace(bench.board, **board)))
    settle(editor)


def kinds(editor):
    return [problem.kind for problem in editor.screen.findings.problems]


def test_an_ignored_warning_stays_ignored_in_the_file_until_it_is_taken_back(editor, tmp_path, capsys):
    lay(editor, walls=(STRAIGHT, STUB))
    assert kinds(editor) == ["gap"]
    editor.click("findings.0.ignore")
    settle(editor)
    assert kinds(editor) == []
    save_as(editor, tmp_path / "slit.toml")
    saved, rules = read_map(tmp_path / "slit.toml"), editor.screen.bench.rules
    assert check_map(saved, rules) == check_map(resized(saved, 30, 25, "end"), rules) == []
    assert main(["check", str(tmp_path / "slit.toml"), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["problems"], [each["kind"] for each in printed["ignored"]]) == ([], ["gap"])
    editor.click("findings.ignored")
    editor.click("findings.ignored.0.heed")
    settle(editor)
    assert kinds(editor) == ["gap"] and scenario(editor).waivers == ()


def test_another_warning_of_an_ignored_kind_is_still_told(editor):
    lay(editor, walls=(STRAIGHT, STUB))
    editor.click("findings.0.ignore")
    lay(editor, walls=(STRAIGHT, STUB, Wall(3, "steel", ((150, 1650), (1020, 1650)))))
    assert kinds(editor) == ["gap"]


def test_an_error_cannot_be_ignored(editor):
    lay(editor, (MARINE, replace(MARINE, id=2, name="Twin")))
    assert editor.has("findings.0.fix") and not editor.has("findings.0.ignore")
    silenced = replace(scenario(editor), waivers=(Waiver("token-overlap"),))
    assert [problem.kind for problem in check_map(silenced, editor.screen.bench.rules)] == ["token-overlap"]


THROUGH_D4 = (Wall(1, "steel", ((700, 800), (700, 1000))),)
FAULTS = {
    "gap": ("gap", {"walls": (STRAIGHT, STUB)}),
    "slanted gap": ("gap", {"walls": (SLANTED, STUB)}),
    "overlap": ("token-overlap", {"tokens": (MARINE, replace(MARINE, id=2, name="Twin"))}),
    "token": ("token-in-wall", {"tokens": (MARINE,), "walls": THROUGH_D4}),
    "lamp": ("lamp-in-wall", {"lamps": (Lamp(1, Hex(3, 3), 1, 2),), "walls": THROUGH_D4}),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fix_mends_the_fault_in_one_step_of_undo(editor, fault):
    kind, content = FAULTS[fault]
    lay(editor, **content)
    before = scenario(editor)
    editor.click(f"findings.{kinds(editor).index(kind)}.fix")
    settle(editor)
    assert kind not in kinds(editor)
    editor.key("ctrl+z")
    assert scenario(editor) == before


def test_six_turns_of_a_room_bring_it_back_and_a_copy_in_hand_turns_too(editor):
    editor.key("r")
    drag(editor, (15.5, 16.5), (29.5, 28.5))
    place(editor, "Marine", "J8")
    before = scenario(editor)
    editor.key("s")
    drag(editor, (14.2, 14.5), (30.8, 30.5))
    editor.key("ctrl+r")
    turned = scenario(editor)
    assert turned.tokens[0].at != before.tokens[0].at and turned.board.walls != before.board.walls
    for _ in range(5):
        editor.click("edit.rotate_right")
    assert scenario(editor) == before
    editor.key("ctrl+c")
    editor.key("ctrl+v")
    editor.key("ctrl+shift+r")
    editor.click_hex("E13")
    new = set(segments_of(scenario(editor).board.walls)) - set(segments_of(before.board.walls))
    assert new and all(a[0] != b[0] and a[1] != b[1] for a, b in new)
