"""Decks and lifts, worked by hand."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine.resolve import take_stock
from game.knowledge.reach import reach
from game.knowledge.side_view import side_view
from game.model.board import Light
from game.model.dice import Amount
from game.model.ruleset import Cover
from game.rules.cover import trace
from game.rules.cover_sweep import cover_from
from game.rules.knockback import throw_path
from game.rules.light import light_at
from game.space.layout import Space, layout_of
from game.space.stepping import Stepper, Walk
from game.space.structure import Structure
from tests.builders import (
    RULES,
    WATCHING,
    H,
    board,
    fight,
    hazard,
    hexes,
    lamp,
    lift,
    random_board,
    ship,
    terrain,
    token,
    wall,
    with_random_decks,
)
from tests.playing import GRENADE, after, in_first_round, why

LIFT = lift("B2", "B12")
ADA = token("Ada", "crew", "A2")
FAR = token("Rex", "foe", "H14")


def costs(state):
    return {cell.name: cost for cell, cost in reach(state, state.token(1)).costs.items()}


def test_a_lift_is_a_step_of_two_points_and_the_only_way_to_another_deck():
    found = costs(in_first_round(fight(ship(LIFT), ADA, FAR)))
    assert (found["B2"], found["B12"], found["C12"]) == (1, 3, 4)
    assert "D12" not in found
    assert max(H(name).row for name in costs(fight(ship(), ADA, FAR))) == 3


def test_a_lift_needs_no_decks_and_its_cost_is_the_rulesets():
    dear = replace(RULES, movement=replace(RULES.movement, lift_cost=3))
    found = costs(in_first_round(fight(board(12, 14, lift("B2", "J7", "L1")), ADA, FAR, rules=dear)))
    assert (found["J7"], found["L1"]) == (4, 4)


def test_the_game_master_locks_and_unlocks_a_lift():
    locked = after(fight(ship(LIFT), ADA, FAR), c.LockLift(1, True))
    assert why(locked, c.Move(H("B12"), actor=1)) == "decks.locked"
    assert after(locked, c.LockLift(1, False), c.Move(H("B12"), actor=1)).token(1).at == H("B12")
    assert why(locked, c.LockLift(2, True)) == "decks.no_lift"


def test_a_friend_on_the_landing_is_passed_and_an_unseen_enemy_ends_the_walk():
    friend = in_first_round(fight(ship(LIFT), ADA, token("Bo", "crew", "B12"), FAR))
    assert ("B12" in costs(friend), costs(friend)["C12"]) == (False, 4)
    met = after(fight(ship(LIFT), ADA, token("Rex", "foe", "B12")), c.Move(H("C12"), actor=1))
    assert met.token(1).at == H("B2")
    assert "C12" not in costs(met)


def test_a_large_token_rides_only_where_it_has_room():
    tank, way = token("Tank", "crew", "C2", large=True), lift("C2", "C12")
    assert costs(fight(ship(way), tank))["C12"] == 2
    assert "C12" not in costs(fight(ship(way, terrain("crate", "D12")), tank))


def test_a_dragged_body_steps_out_of_the_lift_too():
    state = fight(ship(LIFT), replace(ADA, at=H("B2")), replace(token("Bo", "crew", "A2"), force_vitale=0))
    walker, body = after(state, c.Move(H("B12"), dragging=2, actor=1)).tokens
    assert (walker.at, state.board.grid.distance(walker.at, body.at)) == (H("B12"), 1)


def test_a_watcher_fires_at_whoever_steps_out_and_fire_on_the_landing_burns():
    sentry = replace(FAR, tir=20, watching=True)
    shot = after(in_first_round(fight(ship(LIFT), ADA, sentry, rules=WATCHING)), c.Move(H("B12"), actor=1))
    assert shot.token(1).force_vitale < 12
    burnt = after(in_first_round(fight(ship(LIFT, hazard("fire", "B12")), ADA, FAR)), c.Move(H("C12"), actor=1))
    assert burnt.token(1).force_vitale == 10


def test_noise_takes_the_lift_even_locked():
    def heard(*lifts):
        state = take_stock(fight(ship(*lifts), ADA, token("Rex", "foe", "C12")))
        return 2 in after(state, c.SetOffBlast(H("D2"), Amount(0, 1, 1), 0)).alerted

    assert (heard(), heard(LIFT), heard(replace(LIFT, locked=True))) == (False, True, True)


def test_nothing_else_passes_between_decks():
    near = ship(lamp("D8", 9, 9), rows=8, lights=("dim", "dark"))
    state = fight(near, token("Ada", "crew", "D8", weapons=(GRENADE,)), token("Rex", "foe", "D11"))
    layout, forced = layout_of(near, RULES), c.Overrides(force=True)
    assert set(layout.visible_from(H("D8"))) == hexes("A1:H8")
    assert trace(layout, H("D8"), H("D11"), piercing=True).cover is Cover.BLOCKED
    assert light_at(state, H("D11")) is Light.DARK
    assert why(state, c.Attack(2, overrides=forced, actor=1)) == "decks.out_of_reach"
    assert why(state, c.Attack(at=H("D11"), overrides=forced, actor=1)) == "decks.out_of_reach"
    assert after(state, c.SetOffBlast(H("D8"), Amount(0, 1, 3), 6)).token(2).force_vitale == 12
    thrown = throw_path(state, state.token(1), H("D6"), 5)
    assert (thrown.path, thrown.collision.what.key) == ((), "roll.edge")


def test_each_deck_has_its_own_light():
    state = after(fight(ship(), ADA), c.SetLight(Light.DIM, deck=1))
    assert (light_at(state, H("A1")), light_at(state, H("A11"))) == (Light.BRIGHT, Light.DIM)
    assert light_at(after(state, c.SetLight(Light.DARK)), H("A11")) is Light.DARK


def test_players_know_of_a_deck_only_by_a_lift_that_they_have_seen():
    hidden_lift = lift("H2", "H22")
    three = ship(LIFT, hidden_lift, wall("steel", (8.5, -3), (8.5, 12)), lights=("bright",) * 3)
    state = take_stock(fight(three, ADA, token("Rex", "foe", "D12"), fog=True))
    known = side_view(state).fight
    assert [deck.name for deck in known.board.decks] == ["Command", "Berths", ""]
    assert [each.hexes for each in known.board.lifts] == [LIFT.hexes]
    assert [each.name for each in known.tokens] == ["Ada"]
    assert {name for name in costs(known) if H(name).row > 4} == {"B12"}
    assert len(side_view(after(state, c.Move(H("B12"), actor=1))).fight.tokens) == 2


@pytest.mark.parametrize("seed", range(8))
def test_sweeps_and_inherited_walks_agree_with_the_plain_rules(seed):
    rng = Random(seed)
    on = with_random_decks(rng, random_board(rng))
    grid, layout = on.grid, layout_of(on, RULES)
    cells = [cell for cell in grid.hexes() if cell in grid]
    for source in filter(layout.standable, rng.sample(cells, 6)):
        seen = layout.visible_from(source)
        assert set(seen) == {cell for cell in cells if layout.sees(source, cell)}
        assert np.array_equal(layout.sweep(source), seen.mask())
        assert np.array_equal(cover_from(layout, source) != Cover.BLOCKED, seen.mask())
    walk = Walk(on.lifts[0].hexes[-1], 9, None, False)
    for change in (c.LockLift(1, False), c.SetTerrain(frozenset(on.lifts[0].hexes[:1]), "crate"), c.LockLift(2, True)):
        on = after(fight(on), change).board
        fresh = Space(Structure(grid, on.walls, on.terrain, RULES, on.lifts)).layout(on.open_doors)
        heir, anew = (each.space.part(Stepper).flood(each, walk, 0) for each in (layout_of(on, RULES), fresh))
        assert heir.rings == anew.rings
