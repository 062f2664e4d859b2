import json

import pytest

from game.cli.main import main
from game.files.formats.map_writer import write_map
from tests.builders import board, fight, scenario_of, token
from tests.playing import GRENADE


@pytest.fixture
def attack(tmp_path, capsys):
    state = fight(board(), token("Ada", "crew", "C3", weapons=(GRENADE,)), token("Bo", "gang", "D3"))
    write_map(tmp_path / "map.toml", scenario_of(state))
    return lambda *flags: (main(["attack", str(tmp_path / "map.toml"), "Ada", "Bo", *flags]), capsys.readouterr().out)


@pytest.mark.parametrize(("flag", "dice", "at", "left"), [("--unarmed", "3,2", "D3", 10), ("--shove", "3", "E3", 11)])
def test_a_punch_and_a_shove_whatever_is_in_hand(attack, flag, dice, at, left):
    answer = json.loads(attack(flag, "--dice", dice, "--json")[1])
    assert (answer["target_number"], answer["odds"]["hit"]) == (3, "1/2")
    assert answer["tokens"]["Bo"] == {"at": at, "force_vitale": left, "prone": False, "jammed_rounds": 0}


def test_a_shove_tells_its_throw_and_goes_with_no_other_flag(attack):
    assert "pushed to E3: −1 FV" in attack("--shove")[1]
    assert attack("--shove", "--unarmed")[0] == attack("--shove", "--aim", "head")[0] == 2
