"""Bots in, and around, a vehicle with seats."""

from itertools import islice

from msgspec.structs import replace

from game.bots.battle import play_out
from game.engine import commands as c
from game.engine.resolve import take_stock
from game.model.scenario import Objective
from tests.builders import board, fight, hexes, token, wall, weapon
from tests.crews import aboard, convoy, rover
from tests.playing import after, choose

POPGUN = weapon("popgun", 1)
DUMMY = token("Rex", "raiders", "K3", 30, weapons=(), orders="hold", area=hexes("K3"))


def played(state, *actors):
    """The kinds of action that these tokens took, each once and in order, and the winner."""
    steps = list(islice(play_out(take_stock(state)), 400))
    kinds = [type(command) for command, _ in steps if getattr(command, "actor", 0) in actors]
    return [kind for kind in dict.fromkeys(kinds) if kind is not c.EndTurn], steps[-1][1].fight.result.winner


def test_the_driver_leaves_the_shot_to_the_gunner():
    state = after(convoy(rex={"weapons": ()}), c.SkipTurn())
    shot = choose(state)
    assert isinstance(shot, c.Attack) and after(state, shot).token(4).weapon.fired == 1
    assert isinstance(choose(convoy(rex={"weapons": ()})), c.EndTurn)


def test_a_lone_rider_drives_into_range_and_then_takes_the_gun():
    short = weapon("flamer", 9, 2, ())
    state = aboard(fight(board(12, 7), token("Ada", "crew", "A1"), DUMMY, rover("A3", weapons=(short,))), 3, {1: 1})
    assert played(state, 1, 3) == ([c.Move, c.ChangeSeat, c.Attack], "crew")


def test_it_boards_only_for_a_better_weapon():
    def kinds(own):
        return played(
            fight(board(12, 7), token("Ada", "crew", "A3", weapons=(own,)), DUMMY, rover("C3", seats=1)), 1, 3
        )

    assert c.Embark in kinds(POPGUN)[0]
    assert c.Embark not in kinds(weapon("rifle", 5))[0]


def test_it_leaves_a_vehicle_that_cannot_reach_the_objective():
    narrow = wall("steel", (11, -2), (11, 7.5)), wall("steel", (11, 10.5), (11, 22))
    state = fight(board(12, 7, *narrow), token("Ada", "crew", "A1"), rover("C4", large=True))
    state = replace(aboard(state, 2, {1: 1}), objective=Objective("reach", "crew", hexes("K4")))
    kinds, winner = played(state, 1, 2)
    assert c.BailOut in kinds and winner == "crew"


def test_it_wastes_no_shot_on_an_empty_vehicle_and_walks_round_it():
    tokens = token("Ada", "crew", "A3", weapons=(weapon("axe", 9, 1, ("melee",)),)), DUMMY, rover("C3", "raiders")
    steps = list(play_out(take_stock(fight(board(12, 7), *tokens))))
    assert steps[-1][1].fight.result.winner == "crew" and steps[-1][1].fight.token(3).force_vitale == 11
