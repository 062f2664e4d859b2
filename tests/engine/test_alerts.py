import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.model.dice import Amount
from game.model.ruleset import Alerts
from tests.builders import RULES, H, board, fight, token, wall
from tests.playing import CLAWS, GRENADE, after, rolled

# A wall between columns E and F, with a door at row 4.
WALLS = (
    wall("door", (9.5, 7.5), (9.5, 10.5)),
    wall("steel", (9.5, -3), (9.5, 7.5)),
    wall("steel", (9.5, 10.5), (9.5, 21)),
)
SHUT, OPEN = board(20, 7, *WALLS), board(20, 7, *WALLS, open_doors=[1])
ADA, DUMMY = token("Ada", "crew", "B4"), token("Dummy", "crew", "A4", 40)


def alerted(state):
    return {each.name for each in state.tokens if each.id in state.alerted and each.side != "crew"}


def foe(at, name="Foe", **more):
    return token(name, "foes", at, **more)


def test_an_enemy_that_comes_into_sight_alerts_a_token_and_its_group_on_that_side():
    others = foe("T1", "Mate", group="nest"), foe("T7", "Loner"), token("Rival", "rivals", "A1", group="nest")
    state = fight(SHUT, replace(ADA, at=H("E4")), foe("H4", group="nest"), *others)
    state = replace(state, tokens=(*state.tokens[:3], replace(state.tokens[3], at=H("F1")), state.tokens[4]))
    assert alerted(after(state, c.LieDown(actor=1))) == set()
    assert alerted(after(state, c.UseDoor(1, actor=1))) == {"Foe", "Mate"}


@pytest.mark.parametrize("hidden", [False, True])
def test_a_walker_is_noticed_in_passing_unless_it_is_hidden_and_notices_in_passing_too(hidden):
    state = fight(OPEN, token("Ada", "crew", "B1", hidden=hidden), foe("J4"))
    walk = rolled(state, c.Move(H("B7"), actor=1))
    assert walk.fight.alerted == ({1} if hidden else {1, 2})
    assert [event.kind for event in walk.events] == ["move"]
    assert after(state, c.Move(H("A1"), actor=1)).alerted == set()


@pytest.mark.parametrize(("at", "hears"), [("J4", True), ("K4", False), ("I1", True), ("J1", False)])
def test_a_shot_is_heard_eight_steps_away_through_a_shut_door(at, hears):
    state = rolled(fight(SHUT, ADA, DUMMY, foe(at)), c.Attack(2, actor=1), 5).fight
    assert bool(alerted(state)) == hears


def test_a_noise_does_not_cross_a_wall():
    walled = board(20, 7, wall("steel", (9.5, -3), (9.5, 21)))
    assert alerted(rolled(fight(walled, ADA, DUMMY, foe("F4")), c.Attack(2, actor=1), 5).fight) == set()


def test_the_ruleset_says_how_far_a_noise_carries():
    state = fight(SHUT, ADA, DUMMY, foe("K4"), rules=replace(RULES, alerts=Alerts(9)))
    assert alerted(rolled(state, c.Attack(2, actor=1), 5).fight) == {"Foe"}


def test_a_blow_is_silent_and_a_grenade_is_heard_from_where_it_bursts():
    state = fight(SHUT, replace(ADA, weapons=(CLAWS,)), DUMMY, foe("G4"))
    assert alerted(rolled(state, c.Attack(2, actor=1), 1).fight) == set()
    state = fight(SHUT, replace(ADA, weapons=(GRENADE,)), foe("M4"), foe("N4", "Deaf"))
    assert alerted(rolled(state, c.Attack(at=H("E4"), actor=1), 1, 1).fight) == {"Foe"}


def test_a_token_that_is_missed_or_killed_alerts_its_group():
    nest = foe("T4", group="nest"), foe("F1", "Mate", group="nest")
    state = fight(OPEN, ADA, *nest, rules=replace(RULES, alerts=Alerts(0)))
    assert alerted(rolled(state, c.Attack(2, actor=1), 5).fight) == {"Foe", "Mate"}
    assert "Mate" in alerted(after(fight(SHUT, ADA, *nest), c.DealDamage(2, Amount(99))))


def test_a_group_that_is_stood_down_stays_so_until_something_new_happens():
    state = after(
        fight(OPEN, ADA, foe("T4", group="nest"), foe("F1", "Mate", group="nest")), c.SetAlert(frozenset({3}))
    )
    assert alerted(state) == {"Foe", "Mate"}
    state = after(state, c.SetAlert(frozenset({2}), False), c.LieDown(actor=1), c.StandUp(actor=1))
    assert alerted(state) == set()
    assert alerted(after(state, c.Move(H("C4"), actor=1))) == {"Foe", "Mate"}


def test_a_token_added_to_an_alerted_group_is_alerted():
    state = after(fight(SHUT, ADA, foe("T4", group="nest")), c.SetAlert(frozenset({2})))
    assert alerted(after(state, c.AddTokens((foe("T1", "New", group="nest"), foe("T7", "Loner"))))) == {"Foe", "New"}
