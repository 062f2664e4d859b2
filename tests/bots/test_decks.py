"""Bots find each other across decks."""

import pytest

from game.bots.battle import play_out
from game.engine.resolve import take_stock
from game.grid.hexset import HexSet
from game.lab.battles.planning.routes import distinct_paths
from tests.builders import H, fight, hexes, lift, ship, token

LIFT, LADDER = lift("B2", "B12"), lift("H4", "H14")


@pytest.mark.parametrize(
    ("lifts", "ada", "rex", "orders"),
    [([LIFT], "G2", "G12", None), ([LIFT], "B2", "B12", "advance"), ([LIFT, LADDER], "C2", "B12", "wait")],
    ids=["far from the lift", "one on each landing", "a guard on the nearer landing"],
)
def test_a_fight_on_two_decks_is_fought_to_its_end(lifts, ada, rex, orders):
    tokens = token("Ada", "crew", ada), token("Rex", "foe", rex, orders=orders)
    for seed in range(3):
        *_, (_, last) = play_out(take_stock(fight(ship(*lifts), *tokens, seed=seed)))
        assert last.fight.result.reason == "last_side"


def test_each_lift_is_a_route_of_its_own():
    state = fight(ship(LIFT, LADDER))
    paths = distinct_paths(state, H("E2"), HexSet.of(state.board.grid, hexes("E12")))
    assert [(H("B12") in path, H("H14") in path) for path in paths] == [(True, False), (False, True)]
