import random

import pytest
from msgspec.structs import replace

from game.bots.battle import play_out
from game.engine import commands as c
from game.engine.attack import preview
from game.engine.resolve import take_stock
from game.knowledge.sight import knows
from game.model.fight import Dropped, Result
from game.model.scenario import Objective
from game.rules.crews import body_of
from tests.builders import H, board, fight, hexes, terrain, token, wall, weapon, zone
from tests.playing import CLAWS, GRENADE, MEDIKIT, after, choose, random_fight, under_way

ADA, REX = token("Ada", "crew", "B3"), token("Rex", "raiders", "H3", move=0)
BULKHEAD = (
    wall("steel", (9.5, -2), (9.5, 13.5)),
    wall("door", (9.5, 13.5), (9.5, 16.5)),
    wall("steel", (9.5, 16.5), (9.5, 21)),
)


def scene(*things, tokens=(ADA, REX), **more):
    return under_way(fight(board(12, 7, *things), *tokens, **more))


def one_turn(state):
    """The first token's commands, and the fight after them."""
    commands = []
    while state.turn and state.turn.token == 1:
        commands.append(choose(state))
        state = after(state, commands[-1])
    return commands, state


def first(state):
    return type(choose(state))


def test_it_finds_an_enemy_that_it_has_never_seen_through_a_door():
    dummy = replace(REX, weapons=())
    *_, (_, last) = play_out(scene(*BULKHEAD, tokens=(ADA, dummy)))
    assert (last.fight.result, last.fight.board.open_doors) == (Result("crew", "last_side"), {2})


def test_it_does_not_get_through_a_secret_door():
    walls = BULKHEAD[0], replace(BULKHEAD[1], secret=True), BULKHEAD[2]
    *_, (_, last) = play_out(scene(*walls, round_limit=8))
    assert last.fight.result == Result(None, "round_limit")


def test_it_shoots_then_takes_cover():
    commands, state = one_turn(scene(terrain("machinery", "C5")))
    assert [type(command) for command in commands[:2]] == [c.Attack, c.Move]
    assert preview(state, c.Attack(1, actor=2)).plan.roll.total == 2


def test_it_shoots_then_steps_into_the_dark():
    assert one_turn(scene(zone("dark", "A6")))[1].token(1).at == H("A6")


def test_it_moves_to_get_round_the_targets_cover():
    state = scene(terrain("machinery", "G3"), tokens=(replace(ADA, at=H("E3")), REX))
    state = after(state, choose(state))
    assert preview(state, choose(state)).plan.roll.total == 4


def test_it_aims_at_the_head_only_when_that_pays():
    assert choose(scene()).aim is None
    assert choose(scene(tokens=(replace(ADA, tir=6), replace(REX, armour=4)))).aim == "head"


def test_it_passes_over_the_likeliest_target_when_a_friend_is_in_the_way():
    rooted, other = replace(ADA, tir=2, move=0), token("Sid", "raiders", "H7", 30, move=0)
    dim, friend = zone("dim", "H3", "H7"), token("Bo", "crew", "I3")
    assert choose(scene(dim, tokens=(rooted, REX, other))).target == 2
    assert choose(scene(dim, tokens=(rooted, REX, other, friend))).target == 3


def test_it_holds_a_poor_shot_that_would_more_likely_hit_a_friend():
    rooted, friend = replace(ADA, tir=2, move=0), token("Bo", "crew", "I3")
    assert first(scene(zone("dim", "H3"), tokens=(rooted, REX))) is c.Attack
    assert first(scene(zone("dim", "H3"), tokens=(rooted, REX, friend))) is c.EndTurn


def test_it_throws_a_grenade_to_catch_two_enemies_but_not_a_friend():
    thrower = token("Ada", "crew", "C3", tir=5, move=0, weapons=(GRENADE,))
    state = scene(tokens=(thrower, replace(REX, at=H("H2")), token("Zed", "raiders", "H4")))
    assert {knock.token for knock in preview(state, choose(state)).knocks} == {2, 3}
    state = scene(tokens=(thrower, REX, token("Bo", "crew", "G3")))
    assert {knock.token for knock in preview(state, choose(state)).knocks} == {2}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"prone": True, "tir": 2}, c.StandUp),
        ({"weapons": (weapon(magazine=2, fired=2),)}, c.Reload),
        ({"weapons": (weapon(jammed_rounds=3),)}, c.Repair),
        ({"weapons": (weapon(jammed_rounds=3), weapon("pistol", 3))}, c.Draw),
        ({"weapons": (weapon(jammed_rounds=3), weapon("toy", 1))}, c.Repair),
    ],
)
def test_it_stands_up_reloads_repairs_or_draws_a_spare(changes, expected):
    assert first(scene(tokens=(replace(ADA, **changes), REX))) is expected


def test_it_picks_up_a_weapon_and_treats_its_wounds_in_a_lull():
    assert first(scene(tokens=(replace(ADA, weapons=()), REX), ground=(Dropped(1, ADA.at, weapon()),))) is c.PickUp
    assert first(scene(*BULKHEAD, tokens=(replace(ADA, force_vitale=4, gear=(MEDIKIT,)), REX))) is c.UseGear


def test_with_only_claws_it_runs_in_and_then_strikes():
    _, state = one_turn(scene(tokens=(replace(ADA, weapons=(CLAWS,)), REX)))
    assert state.board.grid.distance(state.token(1).at, REX.at) == 1
    assert first(after(state, c.EndTurn(actor=2))) is c.Attack


def test_it_goes_for_the_objective_rather_than_the_enemy():
    _, state = one_turn(scene(objective=Objective("reach", "crew", hexes("F7"))))
    assert state.result == Result("crew", "objective")


def test_what_its_side_does_not_know_changes_none_of_its_choices():
    compared = 0
    for seed in range(12):
        for _, result in play_out(replace(random_fight(random.Random(seed), walls=14), round_limit=3)):
            state = result.fight
            if state.active is None:
                continue
            known = tuple(each for each in state.tokens if knows(state, state.active.side, body_of(state, each)))
            if len(known) < len(state.tokens):
                assert choose(replace(state, tokens=known)) == choose(state)
                compared += 1
    assert compared > 50


def test_a_side_remembers_where_it_last_saw_an_enemy_until_it_sees_the_hex_empty():
    door_open = take_stock(
        fight(board(12, 7, *BULKHEAD, open_doors=[2]), replace(ADA, at=H("D6")), replace(REX, at=H("G6")))
    )
    gone = after(door_open, c.SetDoor(2, open=False), c.PlaceTokens(((2, H("L1")),)))
    assert gone.memories["crew"].last_seen == {2: H("G6")}
    assert after(gone, c.SetDoor(2, open=True)).memories["crew"].last_seen == {}


def test_it_stays_out_of_sight_after_shooting_then_looks_from_afar():
    screen = wall("steel", (3.5, 7.5), (3.5, 20))
    commands, state = one_turn(scene(screen, tokens=(ADA, replace(REX, force_vitale=40))))
    assert [type(command) for command in commands] == [c.Attack, c.Move, c.EndTurn]
    assert not knows(state, "crew", state.token(2))
    commands, state = one_turn(after(state, c.EndTurn(actor=2)))
    assert [type(command) for command in commands] == [c.Move, c.Attack]
    assert state.board.grid.distance(state.token(1).at, REX.at) > 4


def test_it_holds_its_zone_under_fire_and_contests_the_enemys():
    ours = scene(terrain("machinery", "C5"), objective=Objective("hold", "crew", hexes("B3")))
    assert one_turn(ours)[1].token(1).at == H("B3")
    theirs = scene(objective=Objective("hold", "raiders", hexes("E3:H3"), 3), held_rounds=1)
    assert one_turn(theirs)[1].token(1).at in hexes("E3:H3")


def test_with_a_weapon_that_cannot_hit_in_the_dark_it_goes_back_to_its_jammed_one():
    ada = replace(ADA, at=H("G3"), move=0, weapons=(CLAWS, weapon(jammed_rounds=2)))
    state = scene(zone("dark", "H3"), tokens=(ada, REX))
    assert first(state) is c.Draw
    assert first(after(state, choose(state), c.EndTurn(actor=2))) is c.Repair
