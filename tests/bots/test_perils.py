"""Bots among fire, vacuum and smoke."""

import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.engine.attack import preview
from game.model.token import Gear
from tests.bots.test_tactician import ADA, REX, one_turn, scene
from tests.builders import H, hazard, hexes, weapon
from tests.playing import CLAWS, SMOKE_GRENADE, SUIT, after, choose

BRAWLER = replace(ADA, weapons=(CLAWS,))
DUMMY = replace(REX, at=H("K3"), weapons=(), force_vitale=40, full_force_vitale=40, combat=0)


def rounds_later(state, count):
    for _ in range(count):
        state = after(one_turn(state)[1], c.EndTurn(actor=2))
    return state


def arrived(state):
    return state.board.grid.distance(state.token(1).at, state.token(2).at) == 1


@pytest.mark.parametrize("kind", ["fire", "vacuum"])
def test_it_goes_round_a_hazard_unhurt(kind):
    state = rounds_later(scene(hazard(kind, "D1:I5"), tokens=(BRAWLER, DUMMY)), 4)
    assert arrived(state) and state.token(1).force_vitale == 12


def test_a_sealed_suit_goes_straight_through_vacuum():
    state = rounds_later(scene(hazard("vacuum", "C1:L7"), tokens=(replace(BRAWLER, gear=(SUIT,)), DUMMY)), 1)
    assert arrived(state) and state.token(1).force_vitale == 12


@pytest.mark.parametrize("laid", [hazard("fire", "F1:F7"), hazard("vacuum", "C1:L7")])
def test_it_crosses_what_bars_its_only_way_for_good(laid):
    state = rounds_later(scene(laid, tokens=(BRAWLER, DUMMY)), 3)
    assert arrived(state) and 9 <= state.token(1).force_vitale < 12


def test_it_waits_for_a_fire_that_is_dying_down_and_never_walks_to_its_death():
    state = rounds_later(scene(hazard("fire", "F1:F7", rounds=3), tokens=(BRAWLER, DUMMY)), 5)
    assert arrived(state) and state.token(1).force_vitale == 12
    frail = replace(BRAWLER, force_vitale=2)
    assert rounds_later(scene(hazard("fire", "F1:F7"), tokens=(frail, DUMMY)), 4).token(1).force_vitale == 2


@pytest.mark.parametrize(
    "change", [{}, {"orders": "hold"}, {"prone": True}, {"weapons": (weapon(magazine=1, fired=1),)}, {"tir": 9}]
)
def test_it_steps_out_of_a_fire_whatever_else_it_has_to_do(change):
    ada = one_turn(scene(hazard("fire", "B3"), tokens=(replace(ADA, **change), REX)))[1].token(1)
    assert ada.at != H("B3") and ada.force_vitale == 12


def shot_of(state):
    while not isinstance(command := choose(state), c.Attack):
        state = after(state, command)
    return preview(state, command).plan


def test_it_moves_to_shoot_past_smoke_unless_it_has_thermal_gear():
    plan = shot_of(scene(hazard("smoke", "C3")))
    assert plan.origin != H("B3") and plan.roll.total == 4
    seer = replace(ADA, gear=(Gear("scope", frozenset({"thermal"})),))
    assert shot_of(scene(hazard("smoke", "C3"), tokens=(seer, REX))).origin == H("B3")


def test_it_takes_cover_in_smoke_laid_after_the_lines_were_worked_out():
    tokens = replace(ADA, orders="hold", area=hexes("A1:C7")), REX
    assert one_turn(scene(tokens=tokens))[1].token(1).at != H("B5")
    assert one_turn(scene(hazard("smoke", "B5"), tokens=tokens))[1].token(1).at in hexes("B5", "A5", "A6")


@pytest.mark.parametrize("weapons", [(SMOKE_GRENADE, weapon()), (weapon(), SMOKE_GRENADE), (SMOKE_GRENADE,)])
def test_it_never_throws_smoke_as_if_it_hurt(weapons):
    state = scene(tokens=(replace(ADA, weapons=weapons), replace(DUMMY, at=H("F3"))))
    state = rounds_later(state, 3)
    assert SMOKE_GRENADE in state.token(1).weapons and not state.board.hazards
    assert len(weapons) == 1 or state.token(1).weapon.name == "rifle"


LAUNCHER = weapon("launcher", 9, 9, (), blast=2)


def test_with_only_a_launcher_it_steps_out_of_its_own_blast_and_fires():
    commands, _ = one_turn(scene(tokens=(replace(ADA, at=H("J3"), weapons=(LAUNCHER,)), DUMMY)))
    assert [type(each) for each in commands[:2]] == [c.Move, c.Attack] and commands[1].bare is None


@pytest.mark.parametrize("held", [LAUNCHER, SMOKE_GRENADE])
def test_it_strikes_with_bare_hands_when_what_it_holds_is_of_no_use(held):
    assert choose(scene(tokens=(replace(ADA, at=H("J3"), weapons=(held,), move=0), DUMMY))).bare == "strike"
