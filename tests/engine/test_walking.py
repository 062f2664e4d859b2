import pytest
from msgspec.structs import replace

from game.engine import commands as c
from game.knowledge.reach import reach
from game.rules.doorways import doors_in_reach
from tests.builders import H, board, fight, hexes, terrain, token, wall
from tests.playing import after, rolled, under_way, why

ADA = token("Ada", "crew", "A1")
FAR = token("Rex", "raiders", "L1")


def corridor(*things, ada=ADA, others=(FAR,), **more):
    return under_way(fight(board(12, 1, *things, **more), ada, *others))


def costs(state):
    return {cell.name: cost for cell, cost in reach(state, state.token(1)).costs.items()}


def across(kind, x, **more):
    return wall(kind, (x, -3), (x, 3), **more)


def test_rubble_and_low_walls_cost_one_more():
    assert costs(corridor()) == {"B1": 1, "C1": 2, "D1": 3, "E1": 4}
    assert costs(corridor(terrain("rubble", "B1"), across("railing", 3))) == {"B1": 2, "C1": 4}


@pytest.mark.parametrize("obstacle", [across("window", 3), across("door", 3), terrain("crate", "C1")])
def test_windows_closed_doors_and_crates_stop_a_walker(obstacle):
    assert costs(corridor(obstacle)) == {"B1": 1}
    assert why(corridor(obstacle), c.Move(H("D1"), actor=1)) == "no_way"


def test_a_walker_passes_allies_and_the_fallen_but_not_enemies_and_stops_on_nobody():
    others = token("Bo", "crew", "B1"), token("Dead", "raiders", "C1", 0), token("Rex", "raiders", "D1")
    assert costs(corridor(others=others)) == {"C1": 2}


def test_a_prone_token_crawls_one_hex_and_a_wounded_leg_halves_the_move():
    assert costs(corridor(ada=replace(ADA, prone=True))) == {"B1": 1}
    assert why(after(corridor(ada=replace(ADA, prone=True)), c.Move(H("B1"), actor=1)), c.Move(H("C1"), actor=1))
    assert max(costs(corridor(ada=replace(ADA, move=5, marks=frozenset({"leg"})))).values()) == 3


def test_a_walker_who_meets_a_hidden_token_stops_short_of_it_and_of_allies_and_reveals_it():
    state = corridor(others=(token("Bo", "crew", "C1"), token("Ghost", "raiders", "D1", hidden=True)))
    assert "E1" in costs(state)
    state = after(state, c.Move(H("E1"), actor=1))
    assert (state.token(1).at, state.token(3).hidden, state.turn.points) == (H("B1"), False, 1)


def test_a_door_within_a_step_opens_for_a_point():
    state = corridor(across("door", 3))
    assert why(state, c.UseDoor(1, actor=1)) == "door_too_far"
    state = after(state, c.Move(H("B1"), actor=1), c.UseDoor(1, actor=1))
    assert costs(state) == {"A1": 1, "C1": 1, "D1": 2}
    assert after(state, c.UseDoor(1, actor=1)).board.open_doors == frozenset()


def test_a_door_behind_a_window_is_out_of_reach():
    state = corridor(across("window", 0.5), across("door", 1.5))
    assert doors_in_reach(state, state.token(1)) == []


@pytest.mark.parametrize(("flag", "reason"), [("locked", "locked"), ("secret", "secret_door")])
def test_a_locked_or_secret_door_opens_only_for_the_game_master(flag, reason):
    state = corridor(across("door", 1, **{flag: True}))
    assert why(state, c.UseDoor(1, actor=1)) == reason
    assert after(state, c.SetDoor(1, open=True)).board.open_doors == {1}


def test_a_door_does_not_close_on_a_token():
    state = corridor(across("door", 2), others=(token("Bo", "crew", "B1"), FAR), open_doors=[1])
    assert why(state, c.UseDoor(1, actor=1)) == why(state, c.SetDoor(1, open=False)) == "doorway"


def test_a_large_token_needs_room_for_all_seven_hexes():
    tank = token("Tank", "crew", "B4", large=True, move=20)
    narrow = terrain("crate", "F1:F3", "F6:F7")
    wide = terrain("crate", "F1:F2", "F6:F7")
    for gap, passes in ((narrow, False), (wide, True)):
        state = under_way(fight(board(12, 7, gap), tank))
        assert (H("J4") in reach(state, state.token(1)).costs) == passes
    railed = under_way(fight(board(12, 7, wall("railing", (10.5, -3), (10.5, 22))), tank))
    assert not hexes("F1:L7") & set(reach(railed, railed.token(1)).costs)


def test_the_move_event_holds_the_path_that_was_shown():
    state = under_way(fight(board(12, 7, terrain("crate", "C3")), token("Ada", "crew", "B3")))
    path = reach(state, state.token(1)).path(H("D3"))
    assert len(path) == 4
    assert rolled(state, c.Move(H("D3"), actor=1)).events[0].hexes == path
