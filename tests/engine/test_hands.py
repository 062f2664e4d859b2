"""Bare hands: a punch, a shove, giving, taking and dragging."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine.attack import preview
from game.knowledge.side_view import side_view
from game.model.dice import Amount
from game.session.history import Session
from game.session.seat import Played, PlayersSeat
from tests.builders import RULES, H, board, fight, hazard, terrain, token, wall, weapon
from tests.playing import CLAWS, GRENADE, MEDIKIT, after, choose, rolled, under_way, why

PUNCH, SHOVE = c.Attack(2, bare="strike", actor=1), c.Attack(2, bare="shove", actor=1)


def pair(*things, ada=None, other=None, side="gang", rules=RULES):
    """Ada on C3 with Bo on D3, and an enemy far off who keeps the fight going."""
    tokens = token("Ada", "crew", "C3", **ada or {}), token("Bo", side, "D3", **other or {}), token("Far", "gang", "L7")
    return under_way(fight(board(12, 7, *things), *tokens, rules=rules))


def test_a_punch_is_melee_for_1d3_whatever_is_in_hand():
    jammed = weapon(magazine=2, fired=1, jammed_rounds=3)
    state = pair(ada={"combat": 5, "weapons": (jammed,)}, other={"armour": 1})
    assert preview(state, PUNCH).odds["hit"] == Fraction(5, 6)
    ada, bo, _ = rolled(state, PUNCH, 5, 3).fight.tokens
    assert (bo.force_vitale, ada.weapon) == (10, jammed)
    assert why(state, replace(PUNCH, target=3)) == "not_adjacent"
    assert why(state, replace(PUNCH, aim="head")) == "not_single_shot"


@pytest.mark.parametrize(
    ("things", "at", "left"),
    [
        ((), "E3", 11),
        ((wall("steel", (7, 3), (7, 9)),), "D3", 10),
        ((terrain("crate", "E3"),), "D3", 11),
        ((terrain("void", "E3"),), "D3", 12),
    ],
)
def test_a_shove_throws_one_hex_at_its_cost_and_leaves_standing(things, at, left):
    state = pair(*things, other={"armour": 5})
    bo, (knock,) = rolled(state, SHOVE, 3).fight.token(2), preview(state, SHOVE).knocks
    assert (bo.at, bo.force_vitale, bo.prone) == (H(at), left, False)
    assert (H("D3"), *knock.throw.path)[-1] == bo.at
    assert rolled(state, SHOVE, 4).fight.token(2) == state.token(2)


def test_a_shove_can_put_out_and_moves_only_small_characters():
    state = pair(other={"force_vitale": 1})
    assert preview(state, SHOVE).knocks[0].out == 1
    assert "out" in [event.kind for event in rolled(state, SHOVE, 1).events]
    assert why(pair(other={"kind": "vehicle"}), SHOVE) == "hands.too_heavy"
    state = under_way(fight(board(), token("Ada", "crew", "C3"), token("Brute", "gang", "E3", large=True)))
    assert why(state, SHOVE) == "hands.too_heavy"


@pytest.mark.parametrize(("blow", "combat"), [*product((PUNCH, SHOVE), (0, 3, 6))])
def test_the_odds_are_a_count_of_the_outcomes(blow, combat):
    state, counted = pair(ada={"combat": combat}), Counter()
    for first, second in product(range(1, 7), repeat=2):
        dice = (first, second, 1) if first == combat == 6 else (first, 1)
        counted[next(each.outcome for each in rolled(state, blow, *dice).events if each.outcome)] += Fraction(1, 36)
    assert counted == {outcome: chance for outcome, chance in preview(state, blow).odds.items() if chance}


def test_the_numbers_are_the_rulesets():
    state = pair(rules=replace(RULES, hands=replace(RULES.hands, unarmed_damage=Amount(4), shove_hexes=3)))
    assert rolled(state, PUNCH, 1).fight.token(2).force_vitale == 8
    assert rolled(state, SHOVE, 1).fight.token(2).at == H("G3")


def test_a_gift_takes_the_turn_and_fills_only_empty_hands():
    kit = {"weapons": (GRENADE, weapon(), CLAWS), "in_hand": 1, "gear": (MEDIKIT,)}
    state = pair(ada=kit, side="crew")
    given = after(state, c.Give(2, 0, actor=1))
    assert (given.token(1).weapon, given.token(2).weapons, given.token(2).in_hand) == (weapon(), (weapon(), GRENADE), 0)
    assert given.turn.token == 2
    assert after(state, c.Give(2, 3, actor=1)).token(2).gear == (MEDIKIT,)
    ada, bo, _ = after(pair(ada=kit, other={"weapons": ()}, side="crew"), c.Give(2, 1, actor=1)).tokens
    assert (ada.weapon, bo.weapon) == (None, weapon())
    assert why(state, c.Give(2, 2, actor=1)) == why(state, c.Give(2, -1, actor=1)) == "hands.nothing_to_give"
    assert why(state, c.Give(3, 0, actor=1)) == "out_of_touch"
    assert why(after(state, c.Move(H("D2"), actor=1)), c.Give(2, 0, actor=1)) == "moved"


FALLEN = {"force_vitale": 0, "weapons": (CLAWS, GRENADE), "gear": (MEDIKIT,)}


def test_taking_from_someone_who_is_out():
    ada, bo, _ = after(pair(other=FALLEN), c.Take(2, "grenade", actor=1)).tokens
    assert (ada.weapon, bo.weapons) == (GRENADE, (CLAWS,))
    assert why(pair(other=FALLEN), c.Take(2, "claws", actor=1)) == "hands.nothing_to_take"
    assert why(pair(), c.Take(2, "rifle", actor=1)) == "hands.not_out"
    assert why(pair(wall("window", (5, 3), (5, 9)), other=FALLEN), c.Take(2, "grenade", actor=1)) == "out_of_touch"


def test_the_players_learn_what_a_body_carries_only_within_reach_and_its_figures_only_once_taken():
    near = pair(other=FALLEN)
    assert "medikit" not in repr(side_view(after(near, c.Move(H("A3"), actor=1))).fight)
    assert side_view(near).fight.token(2).gear == (replace(MEDIKIT, heals=None),)
    seat = PlayersSeat(Session.of(near))
    assert isinstance(seat.submit(c.Take(2, "medikit", actor=1)), Played)
    assert seat.view.fight.token(1).gear == (MEDIKIT,)


def drag_to(name, **more):
    return c.Move(H(name), dragging=2, actor=1, **more)


def test_dragging_goes_at_half_the_move_rounded_up_with_the_body_one_hex_behind():
    state = pair(ada={"move": 5}, other=FALLEN)
    moved = after(state, drag_to("F3"))
    assert [each.at.name for each in moved.tokens[:2]] == ["F3", "E3"] and not moved.turn.acted
    assert why(state, drag_to("G3")) == "too_far"
    assert after(state, drag_to("H3", run=True)).token(2).at == H("G3")
    in_steps = after(state, drag_to("B3"), drag_to("A3"), drag_to("A2"))
    assert in_steps.token(2).at == H("A3") and why(in_steps, drag_to("A1")) == "no_points"


def test_only_someone_who_is_out_or_prone_and_willing_is_dragged():
    assert after(pair(other={"prone": True}, side="crew"), drag_to("A3")).token(2).at == H("B3")
    assert why(pair(side="crew"), drag_to("A3")) == "hands.on_its_feet"
    assert why(pair(other={"prone": True}), drag_to("A3")) == "hands.unwilling"
    assert why(pair(other={"prone": True}), drag_to("A3", overrides=c.Overrides(force=True))) is None
    assert why(pair(other=FALLEN | {"kind": "vehicle"}), drag_to("A3")) == "hands.too_heavy"


def test_a_dragged_friend_is_not_left_on_another():
    crew = token("Ada", "crew", "C3"), token("Bo", "crew", "D3", prone=True), token("Cy", "crew", "B3")
    assert after(under_way(fight(board(), *crew)), drag_to("A3")).token(2).at == H("C3")


def test_a_bot_with_no_weapon_closes_in_and_punches():
    state = under_way(fight(board(), token("Ada", "crew", "B3", weapons=(), combat=5), token("Bo", "gang", "E3")))
    state = after(state, choose(state))
    assert choose(state).bare == "strike"


@pytest.mark.parametrize(("bare", "force_vitale", "out"), [("shove", 3, 1), ("shove", 4, 0), (None, 13, 1)])
def test_the_forecast_counts_the_fire_that_the_target_is_thrown_into(bare, force_vitale, out):
    tokens = token("Ada", "crew", "C3", weapons=(weapon(damage=10),)), token("Rex", "foe", "D3", force_vitale)
    state, blow = fight(board(12, 7, hazard("fire", "E3")), *tokens), c.Attack(2, bare=bare, actor=1)
    (knock,) = preview(state, blow).knocks
    assert knock.out == rolled(state, blow, 1).fight.token(2).out == out
    assert [kind.name for kind in knock.throw.hazards] == ["fire"]
