"""What a bot does with no orders and no plan, as it plays in the window."""

import pytest
from msgspec.structs import replace

from game.bots.battle import play_out
from game.engine import commands as c
from game.engine.resolve import take_stock
from game.engine.start import new_fight
from game.model.dice import Amount
from game.model.scenario import Objective
from game.model.token import Gear
from game.space.layout import layout_of
from tests.bots.choices import choice
from tests.bots.watching import attacks, battle, errands, walked
from tests.builders import RULES, H, board, fight, hexes, terrain, token, wall, weapon
from tests.playing import CLAWS, NIGHT_SIGHT, TORCH, after, choose, under_way

BOTH_WAYS = pytest.mark.parametrize("orientation", ["pointy", "flat"])


def steps_of(kind, orientation, seed=0, rounds=50):
    start = new_fight(choice(kind, orientation).free, RULES, seed, fog=False)
    return start, list(play_out(replace(start, round_limit=start.round_limit or rounds)))


def turn_of(state):
    commands, playing = [], state.turn.token
    while state.turn and state.turn.token == playing:
        commands.append(choose(state))
        state = after(state, commands[-1])
    return commands, state


@BOTH_WAYS
def test_defenders_stay_behind_their_barricade_and_let_the_attacker_come(orientation):
    start, steps = steps_of("barricade", orientation, rounds=2)
    for foe in (each for each in start.tokens if each.side == "foe"):
        assert all(cell.column >= foe.at.column for cell in walked(steps, foe.id))


@BOTH_WAYS
def test_hidden_tokens_keep_still_and_then_spring_within_a_round(orientation):
    start, steps = steps_of("ambush", orientation)
    foes = [each.id for each in start.tokens if each.side == "foe"]
    assert all(errands(steps, foe)[:2] == ["lurk", "spring"] for foe in foes)
    springs = [
        result.fight.round for _, result in steps for event in result.events if event.message.key == "errand.spring"
    ]
    assert max(springs) - min(springs) <= 1


@BOTH_WAYS
def test_guards_stay_in_the_only_exit_under_fire(orientation):
    start, steps = steps_of("plug", orientation)
    foes = [each for each in start.tokens if each.side == "foe"]
    assert any(attacks(steps, each.id) for each in start.tokens)
    assert all(
        cell.row == foe.at.row and cell.column >= foes[0].at.column - 1
        for foe in foes
        for cell in walked(steps, foe.id)
    )


def test_a_guard_goes_to_the_narrowest_place_before_the_exit():
    rock = terrain("solid", "N1:P3", "N5:P7", "E2:E7")
    way_out = Objective("reach", "crew", hexes("R1:R7"))
    steps = battle(
        board(18, 7, rock), token("Ada", "crew", "A7", move=0), token("Rex", "foes", "K7"), objective=way_out
    )
    assert steps[-1][1].fight.token(2).at in hexes("M4:P4")


def test_it_goes_round_a_marksman_whom_it_cannot_answer():
    marksman = token("Rex", "foes", "AD6", tir=6, move=0, weapons=(weapon(range=40),))
    rusher = token("Ada", "crew", "B5", 60, weapons=(weapon(range=4),))
    steps = battle(board(31, 7, terrain("solid", "D3:AA4")), rusher, marksman)
    assert hexes("H5:X7").isdisjoint(walked(steps, 1))
    assert attacks(steps, 1)


def test_one_who_is_ahead_waits_for_the_others_before_going_in():
    screen = terrain("solid", "O1:O6")
    crew = [token("Ada", "crew", "L2"), token("Bo", "crew", "A1"), token("Cy", "crew", "A2")]
    state = take_stock(fight(board(20, 8, screen), *crew, token("Rex", "foes", "R1", move=0)))
    state = replace(state, memories={**state.memories, "crew": replace(state.memories["crew"], last_seen={4: H("R1")})})
    commands, _ = turn_of(under_way(state))
    assert [(type(each), each.duty.errand) for each in commands] == [(c.EndTurn, "gather")]


def test_it_steps_out_of_a_lane_where_it_cannot_answer():
    marksman = token("Ada", "crew", "A4", move=0, weapons=(weapon(range=40),))
    on = board(24, 7, terrain("solid", "S1:S2"))
    state = under_way(fight(on, marksman, token("Rex", "foes", "V4", weapons=(weapon(range=4),))))
    _, state = turn_of(after(state, c.EndTurn(actor=1)))
    assert not layout_of(on, RULES).sees(state.token(1).at, state.token(2).at)


def test_with_nowhere_to_hide_it_closes_in():
    marksman = token("Ada", "crew", "A4", move=0, weapons=(weapon(range=40),))
    assert attacks(battle(board(24, 7), marksman, token("Rex", "foes", "V4", 60, weapons=(CLAWS,))), 2)


def test_it_lights_its_lamp_when_blind_and_puts_out_one_that_only_betrays_it():
    lurker = token("Rex", "foes", "E3", weapons=(CLAWS,), gear=(NIGHT_SIGHT,))
    blind = token("Ada", "crew", "B3", tir=3, gear=(replace(TORCH, on=False),))
    assert choose(under_way(fight(board(light="dark"), blind, lurker))).duty.errand == "light"
    beacon, marksman = replace(blind, gear=(TORCH,)), token("Rex", "foes", "L3")
    assert choose(under_way(fight(board(light="dark"), beacon, marksman))).duty.errand == "darken"
    assert not isinstance(choose(under_way(fight(board(light="dark"), beacon, lurker))), c.UseGear)


def test_it_finishes_off_the_wounded_and_else_shoots_the_more_dangerous():
    ada, rex, vex = token("Ada", "crew", "A4", move=0), token("Rex", "foes", "H1"), token("Vex", "foes", "H7")
    assert choose(under_way(fight(board(), ada, rex, replace(vex, force_vitale=3)))).target == 3
    assert choose(under_way(fight(board(), ada, replace(rex, weapons=(weapon(damage=9),)), vex))).target == 2


def test_it_puts_out_a_harmless_enemy_rather_than_disarm_it_for_ever():
    marksman, harmless = token("Ada", "crew", "A4", tir=9), token("Rex", "foes", "H4", 1, tir=0)
    assert choose(under_way(fight(board(), marksman, harmless))).aim != "weapon"


def test_a_medic_treats_a_friend_rather_than_fire_a_poor_weapon():
    medic = token("Bo", "crew", "A4", tir=2, gear=(Gear("kit", heals=Amount(1, 1)),))
    hurt = token("Ada", "crew", "C4", full_force_vitale=12, force_vitale=4)
    commands, _ = turn_of(under_way(fight(board(), medic, hurt, token("Rex", "foes", "L4"))))
    assert [type(each) for each in commands] == [c.Move, c.UseGear]


def test_no_count_of_rounds_sends_it_into_the_reach_of_a_monster_that_outmatches_it():
    monster = token("Queen", "foes", "P4", 500, large=True, move=0, weapons=(replace(CLAWS, damage=Amount(20)),))
    steps = battle(board(18, 7, terrain("solid", "D1:K3", "D5:K7")), token("Ada", "crew", "E4"), monster, rounds=45)
    end = steps[-1][1].fight
    assert (end.result.reason, end.token(1).force_vitale) == ("round_limit", 12)
    assert len(attacks(steps, 1)) > 30


def test_an_enemy_who_slips_away_is_looked_for_nearby():
    screen = wall("steel", (24.5, 4.5), (24.5, 16.5))
    shy = token("Rex", "foes", "L4", weapons=())
    state = under_way(fight(board(40, 7, screen), token("Ada", "crew", "E4", tir=1), shy, round_limit=4))
    bots = {
        "foes": lambda briefing: c.EndTurn(actor=2) if briefing.me.at == H("N4") else c.Move(H("N4"), True, actor=2)
    }
    assert max(attacks(list(play_out(state, bots)), 1)) >= 3
