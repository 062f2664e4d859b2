"""The lab's versions of a map that has riders."""

from game.engine.start import new_fight
from game.lab.balance.enemies import EnemyEdits, remove_enemy
from game.lab.balance.site import Site
from game.lab.battles.swap import swapped_tokens
from game.lab.party import with_own_party
from tests.builders import RULES, H, board, fight, scenario_of, token
from tests.crews import aboard, rover

TOKENS = (
    token("Ada", "crew", "B2"),
    rover("B5"),
    token("Rex", "raiders", "A1"),
    rover("M3", "raiders", "Truck"),
    token("Max", "raiders", "M6"),
)
MAP = scenario_of(aboard(fight(board(16, 8), *TOKENS), 4, {3: 1}))


def crews(tokens):
    names = {each.id: each.name for each in tokens}
    assert all(each.at == other.at for each in tokens for other in tokens if each.aboard == other.id)
    return {each.name: names.get(each.aboard) for each in tokens}


def test_balancing_adds_and_removes_a_vehicle_with_its_crew():
    site, truck = Site(MAP, RULES, {}), MAP.tokens[3]
    assert [each.name for each in site.enemies] == ["Truck", "Max"]
    assert list(crews(remove_enemy(truck, MAP)[0].tokens)) == ["Ada", "Rover", "Max"]
    assert crews(EnemyEdits(site).add_like(truck, MAP)[0].tokens)["Rex 2"] == "Truck 2"


def test_swapping_starts_carries_riders_along_and_leaves_an_empty_vehicle():
    tokens = swapped_tokens(new_fight(MAP, RULES), 1)
    assert crews(tokens)["Rex"] == "Truck" and (tokens[1].at, tokens[3].at) == (H("B5"), H("B2"))


def test_an_own_party_keeps_the_maps_vehicles_and_the_enemys_crews():
    tokens = with_own_party(MAP, RULES, [token("Inès", "", "A1"), token("Luc", "", "A1")]).tokens
    assert crews(tokens) == {"Inès": None, "Luc": None, "Rover": None, "Rex": "Truck", "Truck": None, "Max": None}
