"""Hazards in what the command line tells of a map."""

import json

import pytest

from game.cli.main import main
from game.files.formats.map_writer import write_map
from game.lab.heat.catalogue import HeatRequest, heat_map
from game.model.ruleset import Cover
from tests.builders import H, fight, hazard, scenario_of, token
from tests.rooms import rooms

SMOKY = fight(
    rooms(hazard("smoke", "C3", rounds=2), hazard("fire", "H4")), token("Ada", "crew", "B3"), token("Rex", "foe", "H4")
)


@pytest.fixture
def ask(tmp_path, capsys):
    write_map(tmp_path / "smoky.toml", scenario_of(SMOKY))

    def answer(command, *arguments):
        main([command, str(tmp_path / "smoky.toml"), *arguments])
        return capsys.readouterr().out

    return answer


def test_sight_and_the_heat_maps_count_smoke_as_cover(ask):
    seen = json.loads(ask("sight", "B3", "--json"))["hexes"]
    assert [seen[name]["cover"] for name in ("A3", "C3", "E3")] == ["none", "hindering", "hindering"]
    behind = SMOKY.board.grid.index(H("E3"))
    assert heat_map(SMOKY, HeatRequest("cover", H("B3"))).values[behind] == Cover.HINDERING
    assert heat_map(SMOKY, HeatRequest("hit-from", H("B3"), 1)).values[behind] == 33


def test_show_lists_the_hazards_that_its_view_knows_of(ask):
    smoke = {"kind": "smoke", "hexes": ["C3"], "rounds": 2}
    assert json.loads(ask("show", "--view", "table", "--json"))["hazards"] == [smoke]
    assert "Fire: H4\nSmoke, for 2 rounds: C3" in ask("show")


def test_check_warns_of_a_token_that_starts_in_a_hazard_that_hurts(ask):
    assert "Rex starts in fire" in " ".join(ask("check").split())
