import pytest

from game.files.formats.map_writer import write_map
from game.files.formats.maps import read_map
from game.model.message import HexfireError
from game.words import say
from tests.builders import H, hexes

MAP = """
columns = 10
rows = 7
round_limit_winner = "ALIENS"

[objective]
kind = "reach"
side = "crew"
hexes = ["J7"]
count = "All"

[[tokens]]
from = "Crawler"
side = "aliens"
at = "C3"
group = "Nest"
orders = "Ambush"
area = ["F1:G2"]

[[tokens]]
from = "Crawler"
side = "aliens"
at = "C4"
group = "nest "
orders = "patrol"
route = ["H2", "c2", "H2"]
"""


def read(tmp_path, text):
    (path := tmp_path / "nest.toml").write_text(text, encoding="utf-8")
    return read_map(path)


def test_groups_orders_and_endings_are_read_as_typed_and_written_back(tmp_path):
    scenario = read(tmp_path, MAP)
    lurker, sentry = scenario.tokens
    assert (lurker.group, lurker.orders, lurker.area) == ("Nest", "ambush", hexes("F1:G2"))
    assert (sentry.group, sentry.orders, sentry.route) == ("Nest", "patrol", (H("H2"), H("C2"), H("H2")))
    assert (scenario.round_limit_winner, scenario.objective.count) == ("aliens", "all")
    write_map(tmp_path / "copy.toml", scenario)
    assert read_map(tmp_path / "copy.toml") == scenario


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('"Ambush"', '"ambsuh"', "ambush"),
        ('"c2"', '"C2:D4"', "a hex such as B3"),
        ('"F1:G2"', '"F1:Z2"', "Z2"),
        ('"All"', "0", "from 1"),
        ('"All"', '"most"', "all"),
    ],
)
def test_a_wrong_order_is_refused_with_its_cause(tmp_path, right, wrong, cause):
    with pytest.raises(HexfireError) as refused:
        read(tmp_path, MAP.replace(right, wrong))
    assert cause in say(refused.value.message).rpartition(">")[2]
