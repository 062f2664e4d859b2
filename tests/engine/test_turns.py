import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine.resolve import resolve
from game.model.fight import Dropped, Result
from game.model.scenario import Objective
from game.model.token import Condition
from tests.builders import RULES, H, board, fight, hexes, token, weapon
from tests.playing import TORCH, after, rolled, under_way, why

ADA, REX = token("Ada", "crew", "B3"), token("Rex", "raiders", "H3")


def duel(ada=ADA, rex=REX, **more):
    return under_way(fight(board(), ada, rex, **more))


def order(state):
    return [state.token(entry.token).name for entry in state.order]


def test_initiative_is_a_die_plus_habilite_and_the_highest_goes_first():
    state = rolled(fight(board(), ADA, replace(REX, habilite=5)), c.StartFight(), 4, 3).fight
    assert [(entry.token, entry.score) for entry in state.order] == [(2, 8), (1, 7)]
    assert (state.round, state.active.name) == (1, "Rex")


def test_a_tie_goes_to_the_higher_habilite_then_to_a_roll_off():
    assert order(rolled(fight(board(), ADA, replace(REX, habilite=4)), c.StartFight(), 4, 3).fight) == ["Rex", "Ada"]
    assert order(rolled(fight(board(), ADA, REX), c.StartFight(), 3, 3, 2, 2, 1, 5).fight) == ["Rex", "Ada"]


@pytest.mark.parametrize("every_round", [False, True])
def test_initiative_is_rolled_once_a_fight_unless_the_ruleset_says_every_round(every_round):
    state = duel(rules=replace(RULES, rolls=replace(RULES.rolls, initiative_every_round=every_round)))
    state = rolled(after(state, c.EndTurn(actor=1)), c.EndTurn(actor=2), 1, 6).fight
    assert (state.round, state.active.name) == (2, "Rex" if every_round else "Ada")


@pytest.mark.parametrize("seed", range(30))
def test_a_hidden_token_shifts_nobody_elses_dice(seed):
    others = ADA, REX, token("Bo", "crew", "B5")
    ghost = token("Ghost", "raiders", "K6", hidden=True)
    without, haunted = (after(fight(board(), *each, seed=seed), c.StartFight()) for each in (others, (ghost, *others)))
    assert [name for name in order(haunted) if name != "Ghost"] == order(without)
    assert without.dice.roll("Ada", 6)[0] == haunted.dice.roll("Ada", 6)[0]


def test_a_move_comes_before_or_after_the_action_but_not_both():
    moved_then_shot = rolled(after(duel(), c.Move(H("C3"), actor=1)), c.Attack(2, actor=1), 5).fight
    assert moved_then_shot.active.name == "Rex"
    shot = rolled(duel(), c.Attack(2, actor=1), 5).fight
    assert why(shot, c.Attack(2, actor=1)) == "acted"
    assert why(shot, c.Move(H("F3"), actor=1)) is None


@pytest.mark.parametrize("command", [c.Attack(2, aim="leg", actor=1), c.LieDown(actor=1), c.Draw(1, actor=1)])
def test_some_actions_allow_no_move(command):
    state = duel(replace(ADA, weapons=(weapon(), weapon("pistol"))))
    assert why(after(state, c.Move(H("C3"), actor=1)), command) == "moved"
    assert rolled(state, command, 5).fight.active.name == "Rex"


RIFLE, KNIFE = weapon(), weapon("knife", traits=("melee",))


@pytest.mark.parametrize("allowed", [False, True])
@pytest.mark.parametrize(
    ("key", "command", "state_of_ada"),
    [
        ("shot", c.Attack(2, actor=1), {}),
        ("melee", c.Attack(2, actor=1), {"weapons": (KNIFE,)}),
        ("skill", c.UseSkill("habilite", actor=1), {}),
        ("equipment", c.UseGear(0, actor=1), {"gear": (TORCH,)}),
        ("aimed_shot", c.Attack(2, aim="leg", actor=1), {}),
        ("lie_down", c.LieDown(actor=1), {}),
        ("stand_up", c.StandUp(actor=1), {"prone": True}),
        ("draw", c.Draw(1, actor=1), {"weapons": (RIFLE, KNIFE)}),
        ("reload", c.Reload(actor=1), {"weapons": (weapon(magazine=2, fired=1),)}),
        ("repair", c.Repair(actor=1), {"weapons": (weapon(jammed_rounds=1),)}),
        ("pick_up", c.PickUp(1, actor=1), {}),
    ],
)
def test_the_ruleset_says_which_actions_allow_a_move(key, command, state_of_ada, allowed):
    rules = replace(RULES, with_move=replace(RULES.with_move, **{key: allowed}))
    ground = (Dropped(1, H("B3"), KNIFE),)
    state = duel(replace(ADA, **state_of_ada), replace(REX, at=H("C3")), rules=rules, ground=ground)
    assert why(after(state, c.Move(H("B2"), actor=1)), command) == (None if allowed else "moved")
    assert rolled(state, command, 5).fight.active.name == ("Ada" if allowed else "Rex")


def test_running_doubles_the_move_and_is_the_action():
    assert why(duel(), c.Move(H("G3"), actor=1)) == "too_far"
    ran = after(duel(), c.Move(H("G3"), run=True, actor=1))
    assert why(ran, c.Attack(2, actor=1)) == "ran"
    assert why(ran, c.Move(H("G6"), actor=1)) is None
    assert why(ran, c.Move(H("G7"), actor=1)) == "too_far"


def test_only_the_active_token_acts_in_a_fight_and_anyone_outside_one():
    assert why(duel(), c.Attack(1, actor=2)) == "not_your_turn"
    free = after(fight(board(), ADA, REX), c.Move(H("L7"), actor=1), c.Move(H("A1"), actor=2), c.LieDown(actor=2))
    assert (free.token(1).at, free.token(2).prone, free.turn) == (H("L7"), True, None)


def test_a_token_that_is_out_is_passed_over():
    state = under_way(fight(board(), ADA, token("Bo", "crew", "B5", 0), REX))
    assert after(state, c.EndTurn(actor=1)).active.name == "Rex"


def test_a_condition_modifies_rolls_for_its_turns_then_wears_off():
    state = duel(replace(ADA, conditions=(Condition("dazed", -2, 2),)))
    numbers = []
    for _ in range(3):
        numbers.append(rolled(state, c.Attack(2, actor=1), 5).events[0].amount)
        state = after(state, c.EndTurn(actor=1), c.EndTurn(actor=2))
    assert numbers == [2, 2, 4]


def test_the_last_side_standing_wins():
    state = rolled(duel(rex=replace(REX, force_vitale=4)), c.Attack(2, actor=1), 2).fight
    assert (state.phase, state.result) == ("over", Result("crew", "last_side"))


def test_with_nobody_left_it_is_a_draw():
    bomber = token("Ada", "crew", "G3", weapons=(weapon("bomb", 30, 5, ("thrown",), blast=1),))
    assert rolled(duel(bomber), c.Attack(2, actor=1), 1).fight.result == Result(None, "nobody_left")


def test_the_round_limit_is_a_draw():
    state = after(duel(round_limit=2), *[c.EndTurn(actor=1), c.EndTurn(actor=2)] * 2)
    assert (state.round, state.result) == (2, Result(None, "round_limit"))


def test_reaching_the_zone_wins_for_the_side_whose_objective_it_is():
    state = duel(objective=Objective("reach", "raiders", hexes("E3")))
    state = after(state, c.Move(H("E3"), actor=1), c.Move(H("E4"), actor=1), c.EndTurn(actor=1))
    assert state.result is None
    assert after(state, c.Move(H("E3"), actor=2)).result == Result("raiders", "objective")


def test_a_zone_must_be_held_alone_for_rounds_in_a_row():
    a_round = c.EndTurn(actor=1), c.EndTurn(actor=2)
    state = after(duel(objective=Objective("hold", "crew", hexes("B3:E3"), 2)), *a_round)
    assert state.held_rounds == 1
    assert after(state, *a_round).result == Result("crew", "objective")
    assert after(state, c.EndTurn(actor=1), c.Move(H("E3"), actor=2), c.EndTurn(actor=2)).held_rounds == 0


def test_real_dice_are_asked_for_one_by_one_and_only_of_the_sides_that_have_them():
    state = duel(replace(ADA, tir=6, weapons=(weapon(damage="2d6"),)))
    asked = [resolve(state, c.Attack(2, actor=1), (6, 2, 3)[:given], {"crew"}).purpose for given in range(4)]
    assert asked == ["first", "second", "damage", "damage"]
    assert resolve(state, c.Attack(2, actor=1), (7,), {"crew"}).reason.key == "refusal.no_such_face"
    assert resolve(state, c.Attack(2, actor=1), (), {"raiders"}).events[1].dice
