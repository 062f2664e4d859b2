"""The commands on a ship."""

import json

import pytest

from game.cli.main import main
from game.files.formats.map_writer import write_map
from game.lab.checks.problems import check_map
from tests.builders import RULES, fight, lift, scenario_of, ship, terrain, token

LIFT = lift("B2", "B12")


def apart(*things):
    on = ship(*things, lights=("bright",) * 2)
    return scenario_of(fight(on, token("Ada", "crew", "G2"), token("Rex", "foe", "G13")))


@pytest.fixture
def path(tmp_path):
    write_map(path := tmp_path / "ship.toml", apart(LIFT, lift("H4", "H14", kind="ladder")))
    return str(path)


@pytest.mark.parametrize(
    ("things", "kinds"),
    [
        ([LIFT], set()),
        ([lift("B2", "G13")], {"blocked-landing"}),
        ([], {"cut-off"}),
        ([lift("B2", "B12", locked=True)], {"locked-out"}),
        ([LIFT, terrain("crate", "B12")], {"cut-off", "blocked-landing"}),
    ],
)
def test_check_goes_through_lifts(things, kinds):
    assert {problem.kind for problem in check_map(apart(*things), RULES)} == kinds


def test_show_tells_the_decks_and_the_lifts(path, capsys):
    assert main(["show", path, "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["tokens"]["Rex"]["deck"], shown["lifts"][0]["hexes"]) == ("Berths", ["B2", "B12"])


def test_render_takes_a_deck_by_name_or_number(path, tmp_path, capsys):
    def picture(*more):
        png = tmp_path / "a.png"
        assert main(["render", path, "-o", str(png), "--size", "200x150", *more]) == 0
        return png.read_bytes()

    assert picture("--deck", "berths") == picture("--deck", "2") != picture("--deck", "1") != picture()
    assert main(["render", path, "-o", str(tmp_path / "b.png"), "--deck", "Attic"]) != 0
    assert "Command, Berths" in capsys.readouterr().err
