from random import Random

import pytest
from msgspec.structs import replace

from game.bots.battle import play_out
from game.engine import commands as c
from game.engine.answers import Resolution
from game.engine.enrolment import enrolled
from game.engine.resolve import resolve, take_stock
from game.model.dice import Amount
from game.model.fight import Result
from tests.builders import RULES, board, fight, token, wall
from tests.playing import after, random_command, random_fight, rolled, why

# Two rooms with no way between them.
ROOMS = board(20, 7, wall("steel", (19.5, -3), (19.5, 21)))
ADA, GUARD = token("Ada", "crew", "B4"), token("Guard", "foes", "F4")
SLEEPER = token("Sleeper", "foes", "R4")
NEST = [token(f"N{n}", "foes", f"R{n}", group="nest", habilite=n) for n in (1, 2, 3)]
KILL_GUARD = c.DealDamage(2, Amount(99))


def order(state):
    return [state.token(entry.token).name for entry in state.order]


def turns(state, count):
    names = []
    for _ in range(count):
        names.append((state.round, state.active.name))
        state = after(state, c.EndTurn(actor=state.active.id))
    return names


def test_initiative_is_for_the_players_and_the_groups_that_they_see_or_that_see_them():
    lurker, mate = token("Lurker", "foes", "D1", hidden=True), token("Mate", "foes", "T7", group="watch")
    state = fight(ROOMS, ADA, replace(GUARD, group="watch"), lurker, mate, SLEEPER)
    assert enrolled(state, c.StartFight()) == {1, 2, 3, 4}
    started = after(state, c.StartFight())
    assert (sorted(order(started)), started.standing_by) == (["Ada", "Guard", "Lurker", "Mate"], {5})


def test_a_group_that_hidden_players_see_is_enrolled_without_being_alerted():
    state = after(fight(ROOMS, replace(ADA, hidden=True), GUARD), c.StartFight())
    assert (len(state.order), state.alerted) == (2, {1})


def test_the_game_master_adds_and_leaves_out():
    start = c.StartFight(add=frozenset({3}), leave_out=frozenset({2}))
    state = after(fight(ROOMS, ADA, GUARD, SLEEPER), start)
    assert {name for _, name in turns(state, 4)} == {"Ada", "Sleeper"}
    assert why(fight(ROOMS, ADA), c.StartFight(leave_out=frozenset({1}))) == "nobody_enrolled"
    assert why(fight(ROOMS, ADA), c.StartFight(add=frozenset({9}))) == "no_token"


@pytest.mark.parametrize(("die", "plays_in"), [(1, 1), (6, 2)])
def test_an_alerted_token_rolls_in_and_plays_this_round_if_its_place_is_to_come(die, plays_in):
    state = rolled(fight(ROOMS, ADA, GUARD, SLEEPER), c.StartFight(), 4, 3).fight
    state = rolled(state, c.SetAlert(frozenset({3})), die).fight
    assert turns(state, 3)[2] == (plays_in, "Sleeper")


def test_a_shot_brings_in_those_who_hear_it():
    door = board(20, 7, wall("door", (7.5, -3), (7.5, 21)))
    state = rolled(fight(door, ADA, token("Guard", "foes", "A4"), replace(GUARD, name="Near")), c.StartFight(), 6, 1)
    assert order(rolled(state.fight, c.Attack(2, actor=1), 5, 3).fight) == ["Ada", "Near", "Guard"]


def test_those_who_stand_by_do_not_roll_when_initiative_is_rolled_every_round():
    rules = replace(RULES, rolls=replace(RULES.rolls, initiative_every_round=True))
    state = after(fight(ROOMS, ADA, GUARD, SLEEPER, rules=rules), c.StartFight())
    assert {name for _, name in turns(state, 6)} == {"Ada", "Guard"}


@pytest.mark.parametrize("ruling", [KILL_GUARD, c.SetAlert(frozenset({2}), False), c.RemoveTokens((2,))])
def test_play_goes_back_to_exploring_when_no_enemy_is_left_in_the_order(ruling):
    state = after(fight(ROOMS, ADA, GUARD, SLEEPER), c.StartFight(), ruling)
    assert (state.phase, state.result, state.order, state.standing_by) == ("exploring", None, (), set())


def test_rounds_that_began_with_no_enemy_go_on():
    assert turns(after(fight(ROOMS, ADA, SLEEPER), c.StartFight()), 2) == [(1, "Ada"), (2, "Ada")]


def test_among_bots_only_those_who_wait_stand_by_and_the_fight_goes_on_for_them():
    state = fight(ROOMS, ADA, GUARD, NEST[0], replace(SLEEPER, orders="wait"))
    state = after(state, c.StartFight(everyone=True))
    assert state.standing_by == {4}
    assert after(state, KILL_GUARD, c.DealDamage(3, Amount(99))).phase == "fighting"


@pytest.mark.parametrize("orders", [None, "wait"])
def test_a_battle_ends_although_nobody_can_be_alerted(orders):
    state = take_stock(fight(ROOMS, replace(ADA, orders=orders), replace(SLEEPER, orders="wait"), round_limit=3))
    *_, (_, last) = play_out(state)
    assert (last.fight.round, last.fight.result) == (3, Result(None, "round_limit"))


def test_a_token_added_in_mid_fight_joins_it_unless_it_waits():
    added = c.AddTokens((SLEEPER, replace(NEST[0], orders="wait")))
    state = after(fight(ROOMS, ADA, GUARD), c.StartFight(), added)
    assert (sorted(order(state)), state.standing_by) == (["Ada", "Guard", "Sleeper"], {4})


def test_a_side_with_surprise_has_the_first_round_to_itself():
    state = fight(ROOMS, ADA, GUARD, token("Bo", "crew", "S4"), SLEEPER)
    start = c.StartFight(surprise="foes", leave_out=frozenset({3, 4}))
    state = rolled(rolled(state, start, 6, 3).fight, c.SetAlert(frozenset({3})), 1).fight
    assert turns(state, 4) == [(1, "Guard"), (2, "Ada"), (2, "Guard"), (2, "Bo")]
    assert why(fight(ROOMS, ADA, SLEEPER), c.StartFight(surprise="foes")) == "no_surprise"


def test_a_group_rolls_once_with_its_best_habilite_and_nobody_comes_between_its_members():
    start = c.StartFight(add=frozenset({3, 4}), together=frozenset({"nest"}))
    state = rolled(fight(ROOMS, ADA, GUARD, *NEST, SLEEPER), start, 6, 1, 3).fight
    assert [(entry.token, entry.score) for entry in state.order] == [(1, 9), (4, 5), (3, 5), (2, 4)]
    state = after(state, c.SetAlert(frozenset({5})))
    assert order(state) == ["Ada", "N2", "N1", "N3", "Guard"]
    assert order(rolled(state, c.SetAlert(frozenset({6})), 2).fight) == ["Ada", "Sleeper", "N2", "N1", "N3", "Guard"]


def test_after_any_command_every_fighter_is_either_in_the_order_or_standing_by(long):
    for seed in range(300 if long else 25):
        rng = Random(seed)
        state = random_fight(rng)
        for _ in range(40):
            if isinstance(result := resolve(state, random_command(rng, state)), Resolution):
                state = result.fight
            ids, ordered = {each.id for each in state.tokens}, {entry.token for entry in state.order}
            assert state.alerted <= ids and ids.isdisjoint(each.id for each in state.escaped)
            assert state.standing_by <= ids - ordered - state.alerted
            if state.phase == "fighting":
                assert {each.id for each in state.fighters} <= ordered | state.standing_by
                assert state.active.id in ordered
