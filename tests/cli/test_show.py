import json

import pytest
from msgspec.structs import replace

from game.cli.main import main
from game.engine.commands import Attack, Move, Overrides
from game.files.formats.map_writer import write_map
from game.files.saves.store import write_save
from tests.builders import RULES, H, scenario_of, token, weapon, zone
from tests.playing import under_way
from tests.rooms import fogged, played, rooms

FOE = token("Foe", "foe", "D2", 30, armour=1, weapons=(weapon(), weapon("spare blade")))
OTHERS = FOE, token("Dim", "foe", "A7"), token("Dimmer", "foe", "B7"), token("Lurker", "foe", "C5", hidden=True)
START = fogged(rooms(zone("dark", "A7:B7")), *OTHERS)


@pytest.fixture
def save(tmp_path):
    shot = Attack(2, actor=1, overrides=Overrides(outcome="hit"))
    creeps = Move(H("C6"), actor=5, overrides=Overrides(force=True))
    session = played(under_way(START), shot, creeps, Move(H("B3"), actor=1))
    session.undo()
    write_save(path := tmp_path / "game.hexfire", session)
    return path


def shown(capsys, *words):
    assert main(["show", *map(str, words)]) == 0
    return capsys.readouterr()


def test_the_game_master_is_given_everything_and_the_file_is_left_alone(save, capsys):
    before = save.read_bytes()
    state = json.loads(shown(capsys, save, "--json").out)
    assert [state[key] for key in ("phase", "round", "active", "actions", "undone")] == ["fighting", 1, "Ada", 2, 1]
    foe = state["tokens"]["Foe"]
    assert (foe["at"], foe["force_vitale"], foe["armour"], foe["weapons"][1]["name"]) == ("D2", 27, 1, "spare blade")
    assert state["tokens"]["Lurker"]["hidden"] and save.read_bytes() == before


def test_what_the_table_may_not_know_is_left_out(save, capsys):
    state = json.loads(shown(capsys, save, "--view", "table", "--json").out)
    tokens = state["tokens"]
    assert (list(tokens), state["actions"], tokens["Ada"]["force_vitale"]) == (["Ada", "Foe", "?", "? 2"], 1, 12)
    assert tokens["?"] == {"at": "A7", "large": False, "prone": False, "out": False, "shape": True}
    in_sight = {"side", "kind", "marks", "conditions", "icon", "weapon", "jammed", "watching"}
    assert set(tokens["Foe"]) - set(tokens["?"]) == in_sight


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_text_keeps_the_same_secrets(save, capsys, language):
    whole, table = (shown(capsys, save, "--view", view, "--lang", language).out for view in ("gm", "table"))
    assert all(secret in whole and secret not in table for secret in ("Lurker", "Dim", "27/30", "spare blade"))
    assert "12/12" in table


@pytest.mark.parametrize("players", ["", "crew"])
def test_the_table_of_a_guessed_side_comes_with_a_warning(tmp_path, capsys, players):
    write_map(path := tmp_path / "map.toml", replace(scenario_of(START), players=players), RULES)
    output = shown(capsys, path, "--view", "table", "--json")
    assert json.loads(output.out)["players_guessed"] == ("players" in output.err) == (not players)
    assert main(["render", str(path), "--view", "table", "--size", "64x64", "-o", str(tmp_path / "table.png")]) == 0
    assert ("players" in capsys.readouterr().err) == (not players)
    assert main(["simulate", str(path), "--battles", "1", "--jobs", "1", "--no-plans", "--json"]) == 0
    assert ("first token" in capsys.readouterr().err) == (not players)


@pytest.mark.parametrize("secret", [{"hidden": True}, {"orders": "ambush"}])
@pytest.mark.parametrize("words", [(), ("--json",)])
def test_the_table_is_blank_when_the_guess_falls_on_a_side_with_secrets(tmp_path, capsys, secret, words):
    tokens = replace(FOE, **secret), START.tokens[0]
    write_map(path := tmp_path / "map.toml", replace(scenario_of(START), tokens=tokens, players=""), RULES)
    output = shown(capsys, path, "--view", "table", *words)
    assert "foe" not in output.out.lower() and "No token is shown" in output.err
    assert "Foe" in shown(capsys, path, *words).out
