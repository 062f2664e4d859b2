"""Vehicles with a crew."""

from msgspec.structs import replace

from game.engine import commands as c
from game.engine.attack import preview
from game.engine.resolve import take_stock
from game.engine.start import new_fight, with_party
from game.knowledge.retelling import retold
from game.knowledge.side_view import side_view
from game.knowledge.sight import known_enemies, sight_of
from game.knowledge.witness import witnessed
from game.model.dice import Amount
from game.model.scenario import Objective
from game.words import say
from tests.builders import RULES, H, board, fight, hexes, scenario_of, token, wall
from tests.crews import CANNON, aboard, convoy, rover
from tests.playing import GRENADE, NIGHT_SIGHT, after, rolled, under_way, why

ADA, BO, REX, ROVER = 1, 2, 3, 4


def places(state):
    return {each.name: (each.at.name, each.seat) for each in state.tokens}


def turn_of(state, token_id):
    return after(state, c.GiveTurn(token_id))


def told(before, result):
    seen = witnessed(before, result.events, result.moments)
    return [say(event.message) for event in retold(seen, result.fight, before.players)]


def test_boarding_takes_the_whole_turn_and_the_next_hex():
    state = convoy(ada=0, bo=0)
    boarded = after(state, c.Embark(ROVER, actor=ADA))
    assert places(boarded)["Ada"] == ("C3", 1) and boarded.active.name == "Bo"
    assert why(boarded, c.Embark(ROVER, actor=BO)) == "crew.too_far"
    assert why(after(boarded, c.Move(H("C4"), actor=BO)), c.Embark(ROVER, actor=BO)) == "moved"
    assert why(convoy(wall("window", (3, -2), (3, 20)), ada=0), c.Embark(ROVER, actor=ADA)) == "crew.too_far"
    assert why(convoy(ada=0, bo=1, seats=1), c.Embark(ROVER, actor=ADA)) == "crew.full"


def test_the_driver_moves_it_on_their_own_turn_by_its_move_and_cannot_fire():
    state = convoy()
    assert why(state, c.Attack(REX, actor=ADA)) == "crew.not_gunner"
    assert why(state, c.LieDown(actor=ADA)) == "crew.inside"
    assert why(state, c.Move(H("J3"), actor=ADA)) == "too_far"
    driven = after(state, c.Move(H("I3"), actor=ADA))
    assert [places(driven)[name] for name in ("Ada", "Bo", "Rover")] == [("I3", 1), ("I3", 2), ("I3", 0)]
    assert why(after(driven, c.EndTurn(actor=ADA)), c.Move(H("H3"), actor=BO)) == "crew.not_driving"


def test_a_gunner_fires_its_weapon_with_their_own_tir_and_gear_and_is_then_done():
    state = turn_of(convoy(light="dark"), BO)
    shot = c.Attack(REX, actor=BO)
    assert say(preview(state, shot).plan.roll.sum) == "Tir 5 − 3 darkness = 2"
    state = after(state, c.EditTokens((replace(state.token(BO), gear=(NIGHT_SIGHT,)),)))
    assert say(preview(state, shot).plan.roll.sum) == "Tir 5"
    fired = rolled(state, shot, 5).fight
    assert (fired.token(REX).force_vitale, fired.token(ROVER).weapon.fired, fired.active.name) == (25, 1, "Ada")
    assert rolled(state, shot, 6, 6).fight.token(ROVER).weapon.jammed_rounds == 1


def test_one_seat_both_drives_and_fires():
    state = after(convoy(bo=0, seats=1), c.Move(H("E3"), actor=ADA))
    assert rolled(state, c.Attack(REX, actor=ADA), 1).fight.token(REX).force_vitale == 25


def test_changing_seats_swaps_with_whoever_sat_there():
    state = after(convoy(), c.ChangeSeat(2, actor=ADA))
    assert (state.token(ADA).seat, state.token(BO).seat, state.active.name) == (2, 1, "Bo")
    assert why(state, c.ChangeSeat(3, actor=BO)) == "crew.no_other_seat"


def test_one_gets_out_onto_a_free_hex_beside_it_unless_somebody_hides_there():
    state = convoy(rex={"at": "D3", "hidden": True})
    assert why(state, c.BailOut(H("E3"), actor=ADA)) == "crew.no_way_out"
    assert places(after(state, c.BailOut(H("B3"), actor=ADA)))["Ada"] == ("B3", 0)
    met = after(state, c.BailOut(H("D3"), actor=ADA))
    assert (met.token(ADA).seat, met.token(REX).hidden, met.turn.acted) == (1, False, False)


def test_riders_are_neither_attacked_nor_caught_in_a_blast():
    state = turn_of(convoy(rex={"at": "G3", "weapons": (GRENADE,)}), REX)
    assert why(state, c.Attack(ADA, actor=REX)) == "crew.sheltered"
    blown = rolled(state, c.Attack(at=H("C3"), actor=REX), 1, 6).fight
    assert [blown.token(each).force_vitale for each in (ADA, BO, ROVER)] == [12, 12, 3]


def test_a_wreck_leaves_its_riders_prone_and_unhurt_on_the_nearest_free_hexes():
    state = after(convoy(), c.SetOffBlast(H("C3"), Amount(30), 2))
    ada, bo = state.token(ADA), state.token(BO)
    assert [(each.seat, each.prone, each.force_vitale) for each in (ada, bo)] == [(0, True, 12)] * 2
    assert sorted(state.board.grid.distance(H("C3"), each.at) for each in (ada, bo)) == [0, 1]
    assert why(state, c.Embark(ROVER, actor=ADA)) == "out"


def test_an_empty_one_sees_nothing_takes_no_turn_and_keeps_no_side_standing():
    deck = board(12, 7, wall("steel", (7, -2), (7, 20)))
    tokens = token("Ada", "crew", "B3"), token("Rex", "raiders", "H3"), rover("F3")
    state = take_stock(fight(deck, *tokens))
    assert H("H3") not in sight_of(state, "crew").hexes and known_enemies(state, "raiders") == []
    assert why(state, c.Move(H("F4"), actor=3)) == "crew.empty"
    state = after(state, c.StartFight(everyone=True))
    assert sorted(entry.token for entry in state.order) == [1, 2]
    assert after(state, c.DealDamage(1, Amount(50))).result.winner == "raiders"


def test_an_empty_one_is_taken_by_whoever_boards_it_but_a_crewed_one_is_not():
    near = {"at": "D3"}
    assert why(turn_of(convoy(rex=near), REX), c.Embark(ROVER, actor=REX)) == "crew.held"
    taken = after(turn_of(convoy(ada=0, bo=0, rex=near), REX), c.Embark(ROVER, actor=REX))
    assert (taken.token(ROVER).side, taken.token(REX).aboard) == ("raiders", ROVER)


def test_a_rider_who_hides_makes_it_look_empty_until_somebody_tries_the_door():
    state = turn_of(convoy(bo=0, rex={"at": "D3"}), REX)
    state = after(state, c.EditTokens((replace(state.token(ADA), hidden=True),)))
    assert not side_view(state, "raiders").fight.token(ROVER).unseen_crew
    state = after(state, c.Embark(ROVER, actor=REX))
    assert (state.token(ROVER).side, state.token(REX).seat, state.turn.acted) == ("crew", 0, False)
    assert side_view(state, "raiders").fight.token(ROVER).unseen_crew


def test_the_other_side_sees_the_vehicle_act_and_never_who_is_inside():
    state = take_stock(replace(turn_of(convoy(), BO), players="raiders"))
    result = rolled(state, c.Attack(REX, actor=BO), 1)
    lines = told(state, result)
    assert any("Rover" in line for line in lines)
    assert not any(name in text for name in ("Ada", "Bo") for text in (*lines, repr(side_view(state).fight.tokens)))
    alone = take_stock(after(state, c.RemoveTokens((ADA,))))
    assert side_view(alone).fight.tokens == side_view(state).fight.tokens


def test_an_exit_counts_the_riders_and_an_empty_vehicle_holds_no_ground():
    way_out = Objective("reach", "crew", hexes("E3"), count=2)
    out = after(replace(convoy(), objective=way_out), c.Move(H("E3"), actor=ADA))
    assert out.result.reason == "objective" and [each.name for each in out.tokens] == ["Rex"]
    alone = after(replace(convoy(bo=0), objective=way_out), c.Move(H("E3"), actor=ADA))
    assert alone.result is None
    for seat, held in ((0, 0), (1, 1)):
        state = replace(convoy(ada=seat, bo=0), objective=Objective("hold", "crew", hexes("C3"), rounds=3))
        assert after(state, *(c.EndTurn(actor=each) for each in (ADA, BO, REX))).held_rounds == held


def test_the_party_drives_onto_the_next_map_and_finds_its_vehicles_still_there():
    tokens = token("Stand-in", "crew", "B6"), rover("D6", name="Loader"), token("Guard", "raiders", "K6")
    scenario = with_party(scenario_of(fight(board(12, 7), *tokens)), RULES, convoy(), "crew")
    state = new_fight(scenario, RULES)
    assert places(state) == {
        "Ada": ("B6", 1),
        "Bo": ("B6", 2),
        "Rover": ("B6", 0),
        "Loader": ("D6", 0),
        "Guard": ("K6", 0),
    }


def test_the_game_master_moves_seats_and_unseats_by_placing():
    state = after(convoy(bo=0), c.PlaceTokens(((ROVER, H("F5")),)), c.PlaceTokens(((BO, H("F5")),)))
    assert (places(state)["Ada"], places(state)["Bo"]) == (("F5", 1), ("F5", 2))
    assert places(after(state, c.PlaceTokens(((ADA, H("A1")),))))["Ada"] == ("A1", 0)
    together = after(state, c.PlaceTokens(((ADA, H("A1")), (ROVER, H("A1")))))
    assert (places(together)["Ada"], places(together)["Bo"]) == (("A1", 1), ("A1", 2))


def test_riders_that_a_ruling_leaves_without_a_seat_are_put_down():
    state = convoy()
    vehicle, bo = state.token(ROVER), state.token(BO)

    def seats(command):
        changed = after(state, command)
        assert len({each.at for each in changed.on_board}) == len(changed.on_board)
        return changed.token(ADA).seat, changed.token(BO).seat

    assert seats(c.RemoveTokens((ROVER,))) == (0, 0)
    assert seats(c.EditTokens((replace(vehicle, seats=1),))) == (1, 0)
    assert seats(c.EditTokens((replace(vehicle, side="raiders"),))) == (0, 0)
    assert seats(c.EditTokens((replace(bo, side="raiders"),))) == (1, 0)
    assert seats(c.DealDamage(BO, Amount(11), H("A3"))) == (1, 2)
    assert seats(c.DealDamage(BO, Amount(12), H("A3"))) == (1, 0)


def test_copying_a_vehicle_with_its_riders_seats_the_copies():
    state = convoy()
    copied = after(state, c.AddTokens(tuple(map(state.token, (BO, ADA, ROVER)))))
    assert [each.name for each in copied.riders(copied.tokens[4])] == ["Ada 2", "Bo 2"]


def test_a_gunner_may_watch_with_the_vehicles_weapon_and_a_driver_may_not():
    state = replace(convoy(), rules=replace(RULES, optional=replace(RULES.optional, watching=True)))
    assert why(state, c.Watch(actor=ADA)) == "crew.not_gunner"
    state = after(state, c.EndTurn(actor=ADA), c.Watch(actor=BO))
    walked = rolled(state, c.Move(H("I3"), actor=REX), 5).fight
    assert (walked.token(REX).force_vitale, walked.token(ROVER).weapon.fired, walked.token(BO).watching) == (
        25,
        1,
        False,
    )


def test_a_vehicle_without_seats_acts_by_itself():
    tank = token("Tank", "crew", "B3", kind="vehicle", weapons=(CANNON,))
    state = under_way(fight(board(12, 7), tank, token("Ada", "crew", "B4"), token("Rex", "raiders", "H3")))
    assert why(state, c.Attack(3, actor=1)) is None
    assert why(turn_of(state, 2), c.Embark(1, actor=2)) == "crew.no_seats"


def test_riders_are_alerted_with_their_vehicle_and_join_the_order():
    tokens = token("Ada", "crew", "B3"), token("Rex", "raiders", "A1", orders="wait"), rover("H3", "raiders")
    deck = board(12, 7, wall("door", (7, -2), (7, 20)))
    state = after(take_stock(aboard(fight(deck, *tokens), 3, {2: 1})), c.StartFight())
    assert state.standing_by == {2}
    assert [entry.token for entry in after(state, c.SetDoor(1, open=True)).order if entry.token != 1] == [2]
