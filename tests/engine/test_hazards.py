"""Worked examples of smoke, fire and vacuum, and of conditions that cost FV."""

import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine.attack import preview
from game.knowledge.reach import reach
from game.model.board import Light
from game.model.dice import Amount
from game.model.token import Condition, Gear
from game.rules.light import light_at
from game.space.layout import layout_of
from game.words import say
from tests.builders import WATCHING, H, board, fight, hazard, hexes, terrain, token, wall, weapon
from tests.playing import FIREBOMB, NIGHT_SIGHT, SMOKE_GRENADE, SUIT, after, rolled, under_way, why

ADA, REX = token("Ada", "crew", "B3", armour=3), token("Rex", "raiders", "J3")
THERMAL = Gear("scope", frozenset({"thermal"}))
SHOOT = c.Attack(2, actor=1)
ROUND = c.EndTurn(actor=1), c.EndTurn(actor=2)


def duel(*things, ada=ADA, rex=REX, **more):
    return under_way(fight(board(12, 7, *things, **more), ada, rex))


def vitality(state, who=1):
    return state.token(who).force_vitale


def lines(result):
    return [say(event.message) for event in result.events]


@pytest.mark.parametrize(
    ("smoke", "number"), [("C3", 2), ("I3", 2), ("J3", 2), ("C3:J3", 2), ("B3", 4), ("K3", 4), ("F2", 4)]
)
def test_smoke_hinders_a_shot_anywhere_on_its_line_but_the_shooters_hex(smoke, number):
    assert preview(duel(hazard("smoke", smoke)), SHOOT).plan.roll.total == number


def test_smoke_is_named_is_not_steel_and_does_not_add_to_other_cover():
    plan = preview(duel(hazard("smoke", "C3"), terrain("crate", "I3")), SHOOT).plan
    assert say(plan.roll.sum) == "Tir 4 − 2 smoke = 2" and not plan.trace.steel


def test_a_shot_along_the_edge_of_smoke_takes_the_clear_side():
    rex = replace(REX, at=H("B5"))
    assert preview(duel(hazard("smoke", "B4"), rex=rex), SHOOT).plan.roll.total == 4
    assert preview(duel(hazard("smoke", "A4", "B4"), rex=rex), SHOOT).plan.roll.total == 2
    assert preview(duel(hazard("smoke", "B4"), terrain("crate", "A4"), rex=rex), SHOOT).plan.roll.total == 3


@pytest.mark.parametrize(("gear", "number"), [(THERMAL, 4), (NIGHT_SIGHT, 2), (SUIT, 2)])
def test_only_thermal_gear_sees_through_smoke(gear, number):
    assert preview(duel(hazard("smoke", "F3"), ada=replace(ADA, gear=(gear,))), SHOOT).plan.roll.total == number


def test_a_sealed_suit_does_not_see_in_the_dark():
    assert preview(duel(ada=replace(ADA, gear=(SUIT,)), light="dark"), SHOOT).plan.roll.total == 1


def test_smoke_does_not_hinder_a_blow():
    ada = replace(ADA, at=H("I3"), weapons=(weapon("axe", 3, 1, ("melee",)),))
    assert preview(duel(hazard("smoke", "J3"), ada=ada), SHOOT).plan.roll.total == 3


def test_a_smoke_grenade_hurts_nobody_stops_at_walls_and_lasts_three_rounds():
    ada, rex = replace(ADA, weapons=(SMOKE_GRENADE,)), replace(REX, at=H("F3"))
    state = duel(wall("steel", (11, -3), (11, 30)), ada=ada, rex=rex)
    lob = c.Attack(at=H("F3"), actor=1)
    assert not preview(state, lob).knocks
    thrown = rolled(state, lob, 2)
    assert "The blast leaves smoke around F3, for 3 rounds." in lines(thrown)
    assert not [event for event in thrown.events if event.kind in ("damage", "blast")]
    (cloud,) = thrown.fight.board.hazards
    assert cloud.hexes == set(preview(state, lob).reached) and H("E3") in cloud.hexes and H("G3") not in cloud.hexes
    assert layout_of(thrown.fight.board, state.rules) is layout_of(state.board, state.rules)
    state = after(thrown.fight, *ROUND, *ROUND, ROUND[0])
    assert state.board.hazards == (replace(cloud, rounds=1),)
    last = rolled(state, ROUND[1])
    assert not last.fight.board.hazards and "There is no more smoke at E2." in lines(last)


def test_a_grenade_never_shortens_what_lies_there():
    state = duel(hazard("smoke", "F3"), hazard("smoke", "E3", rounds=1), ada=replace(ADA, weapons=(SMOKE_GRENADE,)))
    laid = rolled(state, c.Attack(at=H("F3"), actor=1), 2).fight.board.hazards
    assert [(len(patch.hexes), patch.rounds) for patch in laid] == [(1, None), (6, 3)]


def test_a_weapon_that_leaves_what_the_rules_lack_says_so():
    state = duel(ada=replace(ADA, weapons=(replace(SMOKE_GRENADE, leaves="foam"),)))
    assert why(state, c.Attack(at=H("F3"), actor=1)) == "hazards.unknown"


def test_a_firebomb_burns_its_victim_as_the_victims_turn_ends():
    state = duel(ada=replace(ADA, weapons=(FIREBOMB,)), rex=replace(REX, at=H("F3")))
    state = rolled(state, c.Attack(at=H("F3"), actor=1), 2).fight
    assert vitality(state, 2) == 11
    assert vitality(after(state, *ROUND), 2) == 9


def test_fire_burns_once_a_turn_whatever_the_armour_and_floors_nobody():
    state = duel(hazard("fire", "C1:D7"), ada=replace(ADA, force_vitale=5))
    walked = rolled(state, c.Move(H("C3"), actor=1))
    assert lines(walked)[-1] == "Ada loses 2 FV (fire)."
    state = after(walked.fight, c.Move(H("D3"), actor=1), *ROUND)
    assert vitality(state) == 3
    state = after(state, *ROUND)
    assert vitality(state) == 1 and not state.token(1).prone


def test_walking_out_of_fire_is_free_and_walking_through_it_is_not():
    assert vitality(after(duel(hazard("fire", "B3")), c.Move(H("D3"), actor=1), *ROUND)) == 12
    assert vitality(after(duel(hazard("fire", "C1:C7")), c.Move(H("E3"), actor=1), *ROUND)) == 10


def test_a_walk_goes_round_fire_if_it_has_the_points():
    state = duel(hazard("fire", "C3"))
    ways = reach(state, state.token(1))
    assert ways.cost(H("D3")) == ways.costs[H("D3")] == 3 and H("C3") not in ways.path(H("D3"))
    walked = after(state, c.Move(H("D3"), actor=1))
    assert (vitality(walked), walked.turn.points) == (12, 3)
    assert vitality(after(state, c.Move(H("F3"), actor=1))) == 10
    assert vitality(after(state, c.Move(H("F3"), run=True, actor=1))) == 12


def test_a_walker_falls_in_the_fire_that_puts_it_out():
    state = after(duel(hazard("fire", "C1:C7"), ada=replace(ADA, force_vitale=2)), c.Move(H("F3"), actor=1))
    assert state.token(1).at == H("C3") and state.result.winner == "raiders"


def test_a_body_thrown_through_fire_burns_then_and_again_on_its_own_turn():
    state = after(
        duel(hazard("fire", "K3:L3"), rex=replace(REX, force_vitale=40)), c.DealDamage(2, Amount(31), H("B3"), 2)
    )
    assert state.token(2).at == H("L3") and vitality(state, 2) == 40 - 31 - 2 - 2
    assert vitality(after(state, *ROUND), 2) == 3


def test_the_game_masters_hand_burns_nobody():
    state = after(duel(hazard("fire", "F3")), c.PlaceTokens(((2, H("F3")),)), c.SetHazard(hexes("B3"), "fire"))
    assert (vitality(state), vitality(state, 2)) == (12, 12)


def test_a_large_token_burns_by_any_of_its_hexes():
    assert vitality(after(duel(hazard("fire", "C3"), ada=replace(ADA, large=True)), *ROUND)) == 10


@pytest.mark.parametrize("last", [c.EndTurn(actor=1), c.LieDown(actor=1), c.SkipTurn()])
def test_falling_as_a_turn_ends_decides_the_fight_at_once(last):
    result = rolled(duel(hazard("vacuum", "B3"), ada=replace(ADA, force_vitale=1)), last)
    assert result.fight.result.winner == "raiders" and "turn" not in [event.kind for event in result.events]


def test_fire_is_bright_and_its_neighbours_dim_but_not_through_a_wall():
    state = duel(hazard("fire", "F3"), wall("steel", (11, -3), (11, 30)), light="dark")
    levels = [light_at(state, H(name)) for name in ("F3", "E3", "D3", "G3")]
    assert levels == [Light.BRIGHT, Light.DIM, Light.DARK, Light.DARK]


@pytest.mark.parametrize(("change", "left"), [({}, 11), ({"gear": (SUIT,)}, 12), ({"kind": "vehicle"}, 12)])
def test_vacuum_hurts_an_unsealed_character_who_ends_a_turn_in_it(change, left):
    state = duel(hazard("vacuum", "C1:D7"), ada=replace(ADA, **change))
    assert vitality(after(state, c.Move(H("D3"), actor=1), *ROUND)) == left
    assert vitality(after(state, c.Move(H("E3"), actor=1), *ROUND)) == 12


def test_while_exploring_nothing_counts_down_and_each_move_counts_as_a_turn():
    laid = hazard("fire", "C1:D7", rounds=1), hazard("vacuum", "F1:F7")
    state = after(fight(board(12, 7, *laid), ADA), c.Move(H("C3"), actor=1), c.Move(H("H3"), actor=1))
    assert vitality(state) == 12 - 2 - 2 - 1 and state.board.hazards == laid


def given(state, who, condition):
    return after(state, c.EditTokens((replace(state.token(who), conditions=(condition,)),)))


def test_a_condition_costs_its_fv_on_each_of_its_turns():
    state = given(duel(), 2, Condition("bleeding", 0, 2, 3))
    ended = rolled(after(state, ROUND[0]), ROUND[1])
    assert lines(ended)[0] == "Rex loses 3 FV (bleeding)."
    state = after(ended.fight, *ROUND, *ROUND)
    assert vitality(state, 2) == 6 and not state.token(2).conditions


def test_a_condition_given_on_a_tokens_own_turn_lasts_through_its_next():
    state = after(given(duel(), 1, Condition("dazed", -1, 1, 1)), *ROUND)
    assert preview(state, SHOOT).plan.roll.total == 3 and vitality(state) == 12
    state = after(state, ROUND[0])
    assert not state.token(1).conditions and vitality(state) == 11


def test_the_brush_replaces_its_own_kind_and_clears_them_all():
    state = after(duel(hazard("smoke", "C3:D3"), hazard("fire", "D3")), c.SetHazard(hexes("D3"), "smoke", 2))
    assert set(state.board.hazards) == {hazard("fire", "D3"), hazard("smoke", "C3"), hazard("smoke", "D3", rounds=2)}
    assert after(state, c.SetHazard(hexes("D3"), None)).board.hazards == (hazard("smoke", "C3"),)


def test_a_lamp_a_zone_and_a_note_are_added_and_removed_whole():
    start = duel(light="dark")
    state = after(start, c.AddLamp(H("C3"), 0, 1), c.AddZone(hexes("J3"), Light.DIM), c.AddLabel(H("A1"), "Trap"))
    assert [light_at(state, H(name)) for name in ("C3", "B3", "J3")] == [Light.BRIGHT, Light.DIM, Light.DIM]
    assert why(state, c.AddLamp(H("C3"), 1, 1)) == "hazards.lamp_there"
    assert after(state, *(c.RemoveFitting(among, 1) for among in ("lamps", "zones", "labels"))).board == start.board


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (c.SetHazard(hexes("C3"), "foam"), "no_kind"),
        (c.SetHazard(hexes("Z3"), "fire"), "off_map"),
        (c.SetHazard(hexes("C3"), "fire", 0), "hazards.bad_rounds"),
        (c.AddLamp(H("A1"), 1, 1), "hazards.lamp_in_wall"),
        (c.AddLamp(H("C3"), -1, 1), "hazards.bad_radius"),
        (c.AddZone(frozenset(), Light.DIM), "off_map"),
        (c.AddLabel(H("C3"), " "), "hazards.no_text"),
        (c.RemoveFitting("lamps", 1), "hazards.not_there"),
    ],
)
def test_a_ruling_that_means_nothing_is_refused_with_its_cause(command, reason):
    assert why(duel(terrain("solid", "A1")), command) == reason


def test_a_vehicle_shelters_its_crew_until_it_burns_out_and_spills_them_into_the_fire():
    truck = token("Truck", "crew", "B3", 4, kind="vehicle", seats=2)
    state = fight(board(12, 7, hazard("fire", "C1:F7")), replace(ADA, aboard=3, seat=1), REX, truck)
    state = under_way(state)
    state = replace(state, order=state.order[:2], waiting=(2,))
    state = after(state, c.Move(H("D3"), actor=1), *ROUND)
    assert (vitality(state), vitality(state, 3)) == (12, 2)
    state = after(state, ROUND[0])
    assert state.token(3).out and not state.token(1).seat and vitality(state) == 10


def test_a_walker_burns_before_a_watcher_shoots_at_it():
    state = duel(hazard("fire", "C1:C7"), rex=replace(REX, watching=True))
    kinds = [event.kind for event in rolled(replace(state, rules=WATCHING), c.Move(H("E3"), actor=1)).events]
    assert kinds[:2] == ["move", "damage"] and "attack" in kinds


def test_a_walk_that_must_enter_vacuum_still_goes_round_the_fire():
    state = fight(board(12, 7, hazard("fire", "D1:D6"), hazard("vacuum", "H1:L7")), ADA)
    assert vitality(after(state, c.Move(H("J3"), actor=1))) == 11
