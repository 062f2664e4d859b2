"""A locked door that bars a bot's only way."""

import pytest
from msgspec.structs import replace

from game.bots.battle import play_out
from game.engine import commands as c
from game.model.scenario import Objective
from tests.builders import board, fight, hexes, token, wall, weapon
from tests.playing import CLAWS, GRENADE, under_way

REX = token("Rex", "raiders", "K1", 3, move=0, weapons=())
PEA_SHOOTER = weapon("pistol", 2)


def bulkhead(x=9.5, foot=21):
    door = wall("door", (x, 4.5), (x, 7.5), locked=True)
    return wall("steel", (x, -2), (x, 4.5)), door, wall("steel", (x, 7.5), (x, foot))


def battle(walls, *crew, **more):
    steps = list(play_out(under_way(fight(board(12, 7, *walls), *crew, REX, **more))))
    attacks = [command for command, _ in steps if isinstance(command, c.Attack) and command.thing]
    return steps[-1][1].fight.result.winner, {attack.thing.sort for attack in attacks}


@pytest.mark.parametrize(
    ("weapons", "tir", "sorts"),
    [
        ((weapon(),), 4, {"wall"}),
        ((CLAWS,), 4, {"wall"}),
        ((PEA_SHOOTER,), 6, {"lock"}),
        ((PEA_SHOOTER, weapon("cannon", 9)), 4, {"wall"}),
        ((replace(GRENADE, traits=frozenset()), PEA_SHOOTER), 4, {"wall"}),
    ],
)
def test_it_gets_through_with_what_it_has(weapons, tir, sorts):
    assert battle(bulkhead(), token("Ada", "crew", "B6", weapons=weapons, tir=tir)) == ("crew", sorts)


def test_a_squad_breaks_one_door_after_another_to_reach_its_objective():
    crew = [token(name, "crew", cell) for name, cell in (("Ada", "A1"), ("Bo", "A7"), ("Cy", "B4"))]
    goal = Objective("reach", "crew", hexes("H7"))
    walls = *bulkhead(6.5), *bulkhead(12.5), wall("steel", (17.5, -2), (17.5, 21))
    assert battle(walls, *crew, objective=goal) == ("crew", {"wall"})


def test_it_leaves_the_door_alone_when_there_is_a_way_round():
    assert battle(bulkhead(foot=16.5), token("Ada", "crew", "B3")) == ("crew", set())
