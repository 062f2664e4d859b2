import csv
from collections import Counter

import pytest
from msgspec.structs import replace

from game.bots.plans import OWN_JUDGEMENT, Plan
from game.lab.advice.plans import conduct_lines, plan_charts, plans_remark, route_lines
from game.lab.battles.planning.routes import path_by
from game.lab.battles.playbook import Pairing, Playbook
from game.lab.battles.results_json import results_json
from game.lab.battles.spreadsheet import write_csv
from game.lab.battles.tactics import tactics_of
from game.lab.battles.trial import Arena
from game.lab.battles.ways import landmarks
from game.model.board import Label
from game.model.scenario import Objective
from game.words import LANGUAGES, say, set_language
from tests.builders import H, board, fight, hexes, terrain, token, wall, zone
from tests.lab.trials import fought, made_up, skirmish, trial

NORTH, SOUTH = (H("H1"), H("O5")), (H("H9"), H("O5"))
STAND = Plan("stand")


def block(*things, labels=(), orientation="pointy"):
    return replace(board(15, 9, terrain("solid", "E3:K7"), *things, orientation=orientation), labels=labels)


def named_ways(on, *routes):
    state = fight(on)
    return landmarks(state, [path_by(state, H("A5"), route) for route in routes or (NORTH, SOUTH)])


@pytest.mark.parametrize("orientation", ["pointy", "flat"])
def test_bare_ways_are_named_by_their_side_of_the_map(orientation):
    assert [mark.kind for mark in named_ways(block(orientation=orientation))] == ["north", "south"]
    three = board(15, 9, terrain("solid", "E2:K4", "E6:K8"), orientation=orientation)
    marks = named_ways(three, NORTH, (H("O5"),), SOUTH)
    assert [mark.kind for mark in marks] == ["north", "middle", "south"]


def test_a_room_or_a_door_names_a_way_only_if_no_other_takes_it():
    door = wall("door", (14.5, 19), (14.5, 27))
    hall, galley = replace(zone("dim", "A1:C9"), name="Hall"), Label(1, H("H2"), "Galley")
    north, south = named_ways(block(door, hall, labels=(galley,)))
    assert (north, south.kind) == (("room", "Galley"), "door")
    twins = galley, Label(2, H("H8"), "Galley"), Label(3, H("G2"), "A trap", secret=True)
    assert [mark.kind for mark in named_ways(block(labels=twins))] == ["north", "south"]


def played():
    north, south = Plan("advance", NORTH), Plan("advance", SOUTH)
    tried = (
        Pairing(north, OWN_JUDGEMENT, 30, 30, 0),
        Pairing(south, OWN_JUDGEMENT, 10, 1, 9),
        Pairing(south, STAND, 10, 4, 5),
        Pairing(north, STAND, 40, 20, 20),
    )
    on = trial(block(), token("Ada", "crew", "A5"), token("Rex", "raiders", "O5"))
    return replace(made_up("cccr" * 25), trial=on, playbooks=(Playbook("crew", north, STAND, tried),))


def test_the_chosen_plans_have_the_batchs_figure_and_the_others_their_own_few_battles():
    results = played()
    tactics = tactics_of(results)
    text = say(plans_remark(tactics).text)
    assert "winning 75%. Also tried: by the south side (" in text
    assert "40% (4 of 10). Side raiders: standing still, winning 25%. Also tried: as it sees fit, 0% (0 of 30)" in text
    assert [(line.taken, line.path[-1]) for line in route_lines(results, tactics)] == [
        (False, H("O5")),
        (True, H("O5")),
    ]
    crew = results_json(results)["plans"]["crew"]
    assert (crew["chosen"]["battles"], crew["chosen"]["way"]["kind"], crew["others"][0]["wins"]) == (100, "north", 4)
    for language in LANGUAGES:
        set_language(language)
        assert all(say(bar.label) for chart in plan_charts(results, tactics) for bar in chart.bars)


def test_a_side_left_to_its_judgement_is_said_to_take_the_way_that_it_walked():
    results = played()
    walked = Counter({results.trial.scenario.board.grid.index(cell): 80 for cell in hexes("E8:K9")})
    playbook = replace(results.playbooks[0], attack=OWN_JUDGEMENT)
    tactics = tactics_of(replace(results, playbooks=(playbook,), traces={("walked", "crew"): walked}))
    assert "Side crew: as it sees fit, mostly by the south side" in say(plans_remark(tactics).text)


def ordered(**more):
    guard = token("Rex", "raiders", "O5", orders="hold", area=hexes("M4:O6"), group="post")
    return trial(block(), token("Ada", "crew", "A5"), guard, **more)


def test_a_side_under_orders_or_played_by_a_baseline_is_said_to_be():
    lines = conduct_lines(ordered(players={"crew": "charge"}), (), 1)
    assert list(map(say, lines)) == [
        "Side crew: no plan, it only charges the nearest enemy",
        "Side raiders: follows its orders (1 to hold)",
    ]


def test_orders_and_the_win_on_time_stay_with_the_start():
    swapped = ordered(swap=True, round_limit=9, round_limit_winner="raiders")
    state = Arena(swapped).start(1)
    ada, rex = state.tokens
    assert (ada.at, ada.orders, ada.area, rex.orders, rex.area) == (H("O5"), "hold", hexes("M4:O6"), None, frozenset())
    assert state.round_limit_winner == "crew"
    assert say(conduct_lines(swapped, (), 2)[0]).startswith("Side raiders")  # it is now the one that must come


@pytest.mark.parametrize(("winner", "wins"), [("raiders", 2), ("nobody", 0)])
def test_a_battle_won_on_time_is_no_draw(tmp_path, winner, wins):
    results = fought(replace(ordered(round_limit=1, round_limit_winner=winner), rehearse=False), 2)
    answer = results_json(results)
    assert (answer["wins"]["raiders"], answer["won_on_time"], answer["draws"]) == (wins, wins, 2 - wins)
    write_csv(tmp_path / "battles.csv", results)
    assert (tmp_path / "battles.csv").read_text().count("raiders,raiders,round_limit") == wins


def test_a_token_that_leaves_by_the_exit_is_not_out(tmp_path):
    tokens = token("Ada", "crew", "A5"), token("Bram", "crew", "A6"), token("Rex", "raiders", "O5", orders="wait")
    leaving = trial(block(), *tokens, objective=Objective("reach", "crew", hexes("B4:B7"), count="all"))
    results = fought(replace(leaving, rehearse=False), 2)
    answer = results_json(results)
    assert (answer["players_out"], answer["escaped"]) == ([2, 0, 0], {"Ada": 1, "Bram": 1})
    write_csv(tmp_path / "battles.csv", results)
    row = next(csv.DictReader((tmp_path / "battles.csv").read_text("utf-8-sig").splitlines()))
    assert (row["out: Ada"], row["escaped: Ada"]) == ("0", "1")


def test_traces_are_kept_by_side_and_each_battle_has_one_first_contact():
    results = fought(replace(skirmish(), rehearse=False), 4)
    assert set(results.trace("walked")) == {*results.trace("walked", "crew"), *results.trace("walked", "raiders")}
    assert results.trace("walked", "crew") != results.trace("walked", "raiders")
    assert 4 <= results.trace("contact", "crew").total() + results.trace("contact", "raiders").total() <= 8
