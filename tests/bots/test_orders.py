import pytest
from msgspec.structs import replace

from game.bots.battle import play_out
from game.engine import commands as c
from game.engine.resolve import take_stock
from game.model.scenario import Objective
from tests.bots.watching import attacks, battle, errands, walked
from tests.builders import H, board, fight, hexes, terrain, token, wall, weapon
from tests.playing import CLAWS, after, choose, under_way

SCREEN = terrain("solid", "E3:N6")
DUMMY = token("Dummy", "crew", "A8", 60, move=0, weapons=())


def test_it_advances_by_its_route_although_another_way_is_shorter():
    raider = token("Rex", "foes", "R8", weapons=(CLAWS,), orders="advance")
    north = hexes("E1:N2")
    assert north.isdisjoint(walked(battle(board(18, 8, SCREEN), DUMMY, raider), 2))
    steps = battle(board(18, 8, SCREEN), DUMMY, replace(raider, route=(H("P1"), H("C1"))))
    assert not north.isdisjoint(walked(steps, 2))
    assert attacks(steps, 2)
    assert errands(steps, 2)[0] == "route"


@pytest.mark.parametrize("area", [hexes("P6:R8"), hexes("O5:R5", "R6", "O7:R7")])
def test_it_fights_from_its_area_and_never_leaves_it(area):
    holder = token("Rex", "foes", "R7", 60, orders="hold", area=area, weapons=(weapon(range=8),))
    steps = battle(board(18, 8, terrain("crate", "N6")), token("Ada", "crew", "A8", weapons=(weapon(range=7),)), holder)
    assert attacks(steps, 2)
    assert set(walked(steps, 2)) <= area


def test_with_no_area_it_keeps_within_a_move_of_its_start():
    holder = token("Rex", "foes", "R8", 60, orders="hold", weapons=(CLAWS,))
    steps = battle(board(18, 8, terrain("machinery", "P7")), token("Ada", "crew", "A8", move=0), holder)
    assert walked(steps, 2)
    assert all(steps[0][1].fight.board.grid.distance(cell, H("R8")) <= 4 for cell in walked(steps, 2))


def test_it_goes_to_an_area_that_it_does_not_stand_in():
    steps = battle(board(18, 8, SCREEN), DUMMY, token("Rex", "foes", "R1", orders="hold", area=hexes("G1:H2")))
    assert steps[-1][1].fight.token(2).at in hexes("G1:H2")


def test_an_ambush_waits_for_a_step_into_its_area_and_then_the_whole_group_springs():
    lurker = token("Rex", "foes", "L1", orders="ambush", area=hexes("J4:K8"), group="nest", hidden=True)
    mate = replace(lurker, name="Vex", at=H("M1"), area=hexes("R8"))
    loner = replace(mate, name="Zed", at=H("N1"), group="")
    state = under_way(fight(board(18, 8), token("Ada", "crew", "E6", 60), lurker, mate, loner))
    state = after(state, c.Move(H("I6"), actor=1), c.EndTurn(actor=1))
    for _ in range(3):
        command = choose(state)
        assert isinstance(command, c.EndTurn)
        state = after(state, command)
    state = after(state, c.Move(H("M6"), actor=1), c.EndTurn(actor=1))  # right through it
    steps = list(play_out(replace(state, round_limit=2)))
    assert [bool(attacks(steps, who)) for who in (2, 3, 4)] == [True, True, False]
    assert errands(steps, 2) == ["spring"]


def test_a_step_into_the_area_springs_an_ambush_that_cannot_see_it():
    lurker = token("Rex", "foes", "H1", weapons=(CLAWS,), orders="ambush", area=hexes("B7:C8"))
    state = under_way(fight(board(18, 8, SCREEN), token("Ada", "crew", "A8", weapons=()), lurker))
    state = after(state, c.Move(H("C8"), actor=1), c.EndTurn(actor=1))
    assert isinstance(choose(state), c.Move)


def test_with_no_area_an_ambush_waits_for_a_good_attack():
    lurker = token("Rex", "foes", "R4", orders="ambush", hidden=True)
    low_wall = wall("barricade", (4.5, -3), (4.5, 30))
    state = under_way(fight(board(18, 8, low_wall), token("Ada", "crew", "B4"), lurker))
    assert isinstance(choose(after(state, c.EndTurn(actor=1))), c.EndTurn)
    assert isinstance(choose(after(state, c.Move(H("E4"), actor=1), c.EndTurn(actor=1))), c.Attack)


def test_an_ambush_springs_in_its_sides_round_of_surprise():
    lurker = token("Rex", "foes", "R4", orders="ambush", area=hexes("R8"), hidden=True)
    state = take_stock(fight(board(18, 8), token("Ada", "crew", "B4"), lurker))
    assert isinstance(choose(after(state, c.StartFight(everyone=True, surprise="foes"))), c.Attack)


def test_an_ambush_that_is_found_springs():
    lurker = token("Rex", "foes", "R4", 60, orders="ambush", area=hexes("R8"))
    assert attacks(battle(board(18, 8), token("Ada", "crew", "B4", move=0), lurker), 2)[0] == 1


def test_a_patrol_walks_its_route_and_back_until_it_is_alerted():
    sentry = token("Rex", "foes", "G1", orders="patrol", route=(H("G1"), H("J1"), H("M1")))
    cells = walked(battle(board(18, 8, SCREEN), replace(DUMMY, at=H("I8")), sentry), 2)
    turns = [cell.name for cell in dict.fromkeys(cells) if cell in sentry.route]
    assert turns == ["G1", "J1", "M1"]
    assert cells.count(H("M1")) >= 2
    assert set(cells) <= hexes("G1:M2")
    steps = battle(board(18, 8, SCREEN), DUMMY, replace(sentry, route=(H("M1"), H("A1"))))
    assert errands(steps, 2)[0] == "patrol"
    assert attacks(steps, 2)


def test_one_who_waits_does_nothing_until_the_alert_and_then_comes():
    sleeper = token("Rex", "foes", "H1", weapons=(CLAWS,), orders="wait")
    state = take_stock(fight(board(18, 8, SCREEN), replace(DUMMY, at=H("I8")), sleeper, round_limit=12))
    assert not walked(list(play_out(state)), 2)
    assert attacks(list(play_out(after(state, c.SetAlert(frozenset({2}))))), 2)


def test_new_orders_or_a_new_place_start_a_route_afresh():
    raider = token("Rex", "foes", "R1", weapons=(CLAWS,), orders="advance", route=(H("O1"), H("C1")))
    state = under_way(fight(board(18, 8, SCREEN), raider, DUMMY))
    while state.turn.token == 1:
        state = after(state, choose(state))
    assert state.duties[1].leg == 1
    assert 1 not in after(state, c.PlaceTokens(((1, H("R8")),))).duties
    rerouted = replace(state.token(1), route=(H("R4"), H("C8")))
    assert choose(after(state, c.EditTokens((rerouted,)), c.EndTurn(actor=2))).duty.leg == 0


def test_all_get_out_when_all_must():
    crew = [token(f"Crew {row}", "crew", f"A{row}") for row in (1, 4, 8)]
    way_out = Objective("reach", "crew", hexes("R8"), count="all")
    end = battle(board(18, 8, SCREEN), *crew, objective=way_out)[-1][1].fight
    assert (end.result.winner, len(end.escaped)) == ("crew", 3)


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("orders", ["patrol", "advance"])
def test_a_large_friend_parked_on_a_waypoint_does_not_stop_the_route(orders, large):
    walker = token("Rex", "foes", "C3", orders=orders, route=(H("I3"), H("P3")), large=large)
    tank = token("Tank", "foes", "I3", large=True, move=0, orders="hold")
    deck = board(18, 12, terrain("solid", "A10:R11"))
    cells = walked(battle(deck, replace(DUMMY, at=H("A12")), walker, tank), 2)
    assert not hexes("O2:Q4").isdisjoint(cells)
