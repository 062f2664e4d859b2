import random

import pytest

from game.engine import commands as c
from game.engine.answers import Question, Refusal
from game.model import limits
from game.model.dice import Amount
from game.model.event import Modifier
from game.model.message import msg
from game.session.history import Seating, Session
from tests.builders import H, board, fight, token, wall, weapon
from tests.playing import random_fight, random_steps, under_way

SHOOT = c.Attack(2, actor=1)


def duel():
    ada = token("Ada", "crew", "B3", weapons=(weapon(damage="1d6+9", knockback=3),))
    others = token("Rex", "raiders", "F3"), token("Zed", "raiders", "A7")
    return Session.of(under_way(fight(board(12, 7, wall("steel", (13, -2), (13, 20))), ada, *others)))


def first_die(step):
    return next(event.dice[0] for event in step.events if event.kind == "roll")


def test_one_undo_takes_back_a_whole_shot_and_doing_it_again_gives_the_same_dice():
    session = duel()
    before = session.fight
    step = session.submit(c.Attack(2, overrides=c.Overrides(outcome="hit"), actor=1))
    assert {"damage", "thrown", "collision"} <= {event.kind for event in step.events}
    session.undo()
    assert session.fight == before
    session.redo()
    assert session.fight == step.fight
    session.undo()
    assert session.submit(step.command) == step


def test_a_new_action_after_an_undo_replaces_what_was_undone():
    session = duel()
    session.submit(SHOOT)
    session.undo()
    session.submit(c.Move(H("C3"), actor=1))
    assert (len(session.steps), session.can_redo) == (2, False)


def test_cancelling_at_a_real_die_leaves_nothing_changed():
    session = duel()
    session.seat(Seating(real_dice=frozenset({"crew"})))
    steps = list(session.steps)
    assert isinstance(session.submit(SHOOT, [2]), Question)
    assert session.steps == steps


def test_rolling_again_plays_the_last_action_over_with_new_dice():
    session = duel()
    faces = {first_die(session.submit(SHOOT))} | {first_die(session.roll_again()) for _ in range(40)}
    assert faces == {1, 2, 3, 4, 5, 6}
    assert session.steps[-1].events[0].by_gm


def test_an_outcome_can_be_overruled_after_the_roll():
    session = duel()
    session.submit(SHOOT)
    hit = session.roll_again(overrides=c.Overrides(outcome="hit"))
    session.roll_again(overrides=c.Overrides(outcome="jam"))
    assert (session.fight.token(1).weapon.jammed_rounds, session.fight.token(2).force_vitale) == (2, 12)
    session.undo()
    assert session.fight == hit.fight


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_commands_undone_gives_the_start_and_replayed_gives_the_same_end(seed):
    rng = random.Random(seed)
    session = Session.of(start := random_fight(rng, fog=True, decks=seed % 2 == 1))
    random_steps(rng, session, 40)
    steps = list(session.steps)
    while session.can_undo:
        session.undo()
    assert session.fight == start == random_fight(random.Random(seed), fog=True, decks=seed % 2 == 1)
    for step in steps[1:]:
        assert session.submit(step.command) == step


def real_duel():
    session = duel()
    session.seat(Seating(real_dice=frozenset({"crew"})))
    return session


def with_modifier(value):
    return c.Overrides(modifiers=(Modifier(msg("roll.text", text="smoke"), value),))


def test_a_forgotten_modifier_keeps_the_real_dice_and_asks_only_for_those_not_yet_thrown():
    session = real_duel()
    session.submit(SHOOT, [5])
    assert session.roll_again(overrides=with_modifier(2)).purpose == "damage"
    hit = session.roll_again([3], with_modifier(2))
    assert [event.dice for event in hit.events if event.dice] == [(5,), (3,)]
    session.roll_again(overrides=c.Overrides(outcome="miss"))
    assert session.roll_again(overrides=with_modifier(2)).fight == hit.fight
    assert [session.is_overruled(position) for position in range(5)] == [False, True, True, True, False]


def test_real_dice_from_before_a_new_roll_are_not_kept():
    session = real_duel()
    session.submit(SHOOT, [1, 6])
    assert session.roll_again().purpose == "first"
    session.roll_again([5])
    assert session.roll_again(overrides=with_modifier(2)).purpose == "damage"


@pytest.mark.parametrize(
    "command",
    [
        c.AddWall("steel", ((0, 0), (limits.COORDINATE + 1, 0))),
        c.SetOffBlast(H("C3"), Amount(limits.DAMAGE.most + 1)),
        c.DealDamage(2, Amount(1), H("B3"), limits.KNOCKBACK.most + 1),
        c.AddTokens((token("Flash", "crew", "C5", move=limits.MOVE.most + 1),)),
        c.AddTokens((token("No\0elle", "crew", "C5"),)),
        c.AddTokens((token("Ann", "\udce9quipage", "C5"),)),
        c.Attack(2, overrides=with_modifier(2**40), actor=1),
    ],
    ids=range(7),
)
def test_what_a_save_could_not_hold_is_refused_and_changes_nothing(command):
    session = duel()
    assert session.submit(command) == Refusal(msg("saves.past_a_limit"), forcible=False)
    assert len(session.steps) == 1
