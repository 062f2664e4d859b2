import json

import pytest
from msgspec.structs import replace

from game.cli.main import main
from game.engine.start import new_fight
from game.files.formats.map_writer import write_map
from game.files.saves.store import write_save
from game.lab.party import read_party, with_own_party
from game.model.message import HexfireError
from game.session.history import Session
from tests.builders import RULES, H, token
from tests.lab.trials import skirmish

PARTY = (
    token("Cleo", "heroes", "K6", 5, full_force_vitale=12),
    token("Rex", "heroes", "K7"),
    token("Di", "heroes", "K5"),
)


def test_a_party_takes_the_drawn_hexes_and_orders_then_the_nearest_room_and_leaves_the_enemy_alone():
    drawn = skirmish().scenario
    drawn = replace(drawn, tokens=(replace(drawn.tokens[0], orders="advance", route=(H("E6"),)), *drawn.tokens[1:]))
    scenario = with_own_party(drawn, RULES, PARTY)
    cleo, rex, di, *enemies = scenario.tokens
    assert (cleo.at, cleo.force_vitale, cleo.side, cleo.route) == (H("A1"), 5, "crew", (H("E6"),))
    assert (rex.at, rex.name, scenario.board.grid.distance(di.at, cleo.at)) == (H("A3"), "Rex 2", 1)
    assert tuple(enemies) == drawn.tokens[2:]
    assert len({each.id for each in new_fight(scenario, RULES).tokens}) == 5


def test_a_party_needs_somebody_and_a_start():
    scenario = skirmish().scenario
    for on, party, key in (
        (scenario, (), "nobody"),
        (replace(scenario, tokens=scenario.tokens[2:]), PARTY, "no_start"),
    ):
        with pytest.raises(HexfireError) as refusal:
            with_own_party(on, RULES, party)
        assert refusal.value.message.key == f"party.{key}"


def test_a_party_is_read_from_a_map_a_save_or_a_cast_file(tmp_path):
    scenario = skirmish().scenario
    write_map(tmp_path / "map.toml", scenario)
    ada, bram, *others = scenario.tokens
    hurt = replace(scenario, tokens=(replace(ada, force_vitale=3), replace(bram, force_vitale=0), *others))
    write_save(tmp_path / "save", Session.of(new_fight(hurt, RULES)))
    (tmp_path / "cast.toml").write_text('format = 1\n[[characters]]\nfrom = "Marine"\nname = "Zoé"\n', "utf-8")
    assert [each.name for each in read_party(tmp_path / "map.toml", RULES)] == ["Ada", "Bram"]
    assert [(each.name, each.force_vitale) for each in read_party(tmp_path / "save", RULES)] == [("Ada", 3)]
    assert [each.name for each in read_party(tmp_path / "cast.toml", RULES)] == ["Zoé"]


def test_simulate_takes_a_party_and_may_skip_the_plans(tmp_path, capsys):
    write_map(tmp_path / "map.toml", skirmish().scenario)
    command = ["simulate", str(tmp_path / "map.toml"), "--battles", "2", "--no-plans", "--json"]
    assert main([*command, "--party", "marine, Marine", "--party", str(tmp_path / "map.toml")]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert list(answer["out"]) == ["Marine", "Marine 2", "Ada", "Bram", "Rex", "Vex"]
    assert (len(answer["players_out"]), answer["plans"]["crew"]) == (5, {"follows": "judgement"})
    assert main([*command, "--party", "Marnie"]) == 2
    assert "Marine" in capsys.readouterr().err
