"""Maps that start with riders aboard."""

import json

import pytest

from game.cli.main import main
from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.model.message import HexfireError
from game.words import say

MAP = """format = 1
columns = 9
rows = 5
players = "crew"
tokens = [
    { from = "Marine", name = "Ada", aboard = "rover" },
    { from = "Deck rover", name = "Rover", at = "B2" },
    { from = "Scout", name = "Bo", aboard = "Rover", seat = 1 },
    { from = "Deck rover", name = "Truck", side = "raiders", at = "H2" },
    { from = "Raider", name = "Rex", aboard = "Truck" },
]
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "convoy.toml"
    path.write_text(MAP)
    return path


def test_a_named_seat_is_taken_first_and_the_map_reads_back(path):
    scenario = read_map(path)
    seats = [(each.at.name, each.aboard, each.seat) for each in scenario.tokens[:3]]
    assert seats == [("B2", 2, 2), ("B2", None, 0), ("B2", 2, 1)]
    write_map(path, scenario)
    assert read_map(path) == scenario


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"rover"', '"Rovr"', "no intact vehicle with seats called “Rovr”"),
        ('"rover"', '"Truck"', "must be of the same side"),
        ('"rover"', '"rover", seat = 1', "not free"),
        ('"rover"', '"rover", seat = 3', "2"),
        ('"rover"', '"rover", at = "C3"', "leave out “at”"),
        ('"rover"', '"rover", large = true', "cannot board"),
        ('aboard = "rover"', 'at = "C3", seat = 1', "aboard"),
        ('aboard = "rover"', 'at = "C3", seats = 1', 'kind = "vehicle"'),
        ('at = "B2"', 'at = "B2", seats = 1', "no free seat"),
    ],
)
def test_a_rider_that_cannot_be_seated_is_refused_with_the_cause(path, old, new, cause):
    path.write_text(MAP.replace(old, new))
    with pytest.raises(HexfireError) as error:
        read_map(path)
    assert cause in say(error.value.message)


def test_attack_takes_a_gunner_or_the_vehicle_and_refuses_a_rider_as_its_target(path, capsys):
    for attacker in ("Ada", "Rover"):
        assert main(["attack", str(path), attacker, "Truck", "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["target_number"] == 4
    assert main(["attack", str(path), "Bo", "Truck"]) == 2
    assert main(["attack", str(path), "Ada", "Rex"]) == 2
    assert "cannot be attacked" in capsys.readouterr().err


def test_show_names_the_riders_of_its_own_side_alone(path, capsys):
    assert main(["show", str(path), "--view", "table", "--json"]) == 0
    tokens = json.loads(capsys.readouterr().out)["tokens"]
    assert (tokens["Rover"]["riders"], tokens["Ada"]["aboard"], tokens["Ada"]["seat"]) == (["Bo", "Ada"], "Rover", 2)
    assert tokens["Truck"]["empty"] is False and "riders" not in tokens["Truck"] and "Rex" not in tokens
