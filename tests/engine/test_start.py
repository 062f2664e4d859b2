import pytest
from msgspec.structs import replace

from game.engine.commands import SetPlayers
from game.engine.start import new_fight, stand_in_side, with_party
from game.lab.checks.problems import check_map
from game.model.scenario import Objective
from tests.builders import RULES, H, board, fight, hexes, scenario_of, token
from tests.playing import MEDIKIT, after, why

ENDED = fight(
    board(),
    replace(token("Bo", "crew", "A2", gear=(MEDIKIT,)), force_vitale=0),
    replace(token("Ada", "crew", "A1"), force_vitale=5, marks=frozenset({"arm"}), prone=True),
    token("Rex", "brood", "K1"),
)


def next_map(*sides, players=""):
    tokens = (token(f"{side} {number}", side, f"K{number}") for number, side in enumerate(sides, 1))
    return replace(scenario_of(fight(board(), *tokens)), players=players)


def test_the_whole_party_goes_on_with_its_wounds_and_the_gear_of_the_fallen():
    onward = scenario_of(fight(board(), token("Stand-in", "crew", "A7"), token("Ada", "brood", "K1")))
    ada, bo, monster = new_fight(with_party(onward, RULES, ENDED, "crew"), RULES).tokens
    assert (ada.name, ada.at.name, ada.force_vitale, ada.marks, ada.prone) == ("Ada 2", "A7", 5, {"arm"}, False)
    assert (bo.name, bo.out, bo.gear, bo.weapons) == ("Bo", True, (MEDIKIT,), ENDED.tokens[0].weapons)
    assert onward.board.grid.distance(ada.at, bo.at) == 1
    assert monster == onward.tokens[1]


@pytest.mark.parametrize(
    ("sides", "players", "replaced"),
    [
        (["raiders"], "", None),
        (["raiders"], "crew", None),
        (["raiders"], "raiders", None),
        (["raiders", "brood"], "", None),
        ([], "", None),
        (["raiders", "crew"], "", "crew"),
        (["crew"], "", "crew"),
        (["raiders", "marines"], "marines", "marines"),
    ],
)
def test_only_tokens_that_are_surely_stand_ins_make_way(sides, players, replaced):
    assert stand_in_side(next_map(*sides, players=players), "crew") == replaced


@pytest.mark.parametrize(("players", "side"), [("", "crew"), ("raiders", "crew"), ("marines", "marines")])
def test_on_a_map_of_monsters_they_stay_and_the_party_arrives_where_it_is_told(players, side):
    onward = next_map("raiders", "raiders", players=players)
    start = new_fight(with_party(onward, RULES, ENDED, H("C4")), RULES)
    assert start.tokens[2:] == onward.tokens
    assert (start.players, start.players_guessed, start.tokens[0].at) == (side, False, H("C4"))
    assert [each.side for each in start.tokens[:2]] == [side, side]


@pytest.mark.parametrize(("players", "guessed"), [("", True), ("crew", False)])
def test_a_side_that_the_map_does_not_name_is_a_guess_and_check_says_so(players, guessed):
    scenario = next_map("raiders", "crew", players=players)
    assert new_fight(scenario, RULES).players_guessed == guessed
    warnings = [each.kind for each in check_map(scenario, RULES) if each.severity == "warning"]
    assert ("players-side" in warnings) == guessed


@pytest.mark.parametrize(("players", "owner"), [("", ""), ("raiders", "raiders")])
def test_the_objective_follows_a_corrected_guess_but_not_a_change_of_side(players, owner):
    scenario = replace(next_map("raiders", "crew", players=players), objective=Objective("reach", hexes=hexes("A1")))
    changed = after(new_fight(scenario, RULES), SetPlayers("crew"))
    assert (changed.players, changed.players_guessed, changed.objective.side) == ("crew", False, owner)
    assert changed.colour_order == ("crew", "raiders")
    assert why(changed, SetPlayers(" ")) == "nameless"
