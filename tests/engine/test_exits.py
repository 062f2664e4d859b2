from game.engine import commands as c
from game.model.dice import Amount
from game.model.fight import Result
from game.model.scenario import Objective
from tests.builders import H, board, fight, hexes, token, wall
from tests.playing import after, rolled, under_way

CREW = [token(name, "crew", f"B{row}") for row, name in enumerate(("Ada", "Bo", "Cy"), 2)]
REX = token("Rex", "raiders", "K3")
WON = Result("crew", "objective")


def escape(count, on=None):
    return fight(on or board(), *CREW, REX, objective=Objective("reach", "crew", hexes("A3"), count=count))


def leave(*ids):
    return [c.Move(H("A3"), actor=each) for each in ids]


def fall(*ids):
    return [c.DealDamage(each, Amount(99)) for each in ids]


def test_those_who_reach_the_exit_leave_the_board_whole_and_make_room():
    state = after(under_way(escape(2)), *leave(1))
    assert (state.find(1), state.active.name, state.result) == (None, "Bo", None)
    assert [(each.name, each.out) for each in state.escaped] == [("Ada", False)]
    assert after(state, *leave(2)).result == WON


def test_one_token_wins_a_plain_objective_and_stays_on_the_board():
    state = after(under_way(escape(1)), *leave(1))
    assert (state.result, state.escaped, state.token(1).at) == (WON, (), H("A3"))


def test_all_means_all_who_are_still_standing_but_somebody_must_get_out():
    state = under_way(escape("all"))
    assert after(state, *leave(1, 2)).result is None
    assert after(state, *leave(1, 2, 3)).result == after(state, *leave(1), *fall(2, 3)).result == WON
    assert after(state, *fall(1, 2, 3)).result == Result("raiders", "last_side")


def test_a_side_that_can_no_longer_make_the_count_may_still_win_the_fight():
    state = after(under_way(escape(3)), *leave(1), *fall(2))
    assert after(state, *fall(4)).result == Result("crew", "last_side")
    assert after(state, *leave(3)).result == Result("raiders", "last_side")


def test_the_exit_stays_open_while_exploring():
    state = escape("all", board(12, 7, wall("steel", (9.5, -3), (9.5, 21))))
    assert after(state, *leave(1, 2, 3)).result == WON


def test_a_new_token_takes_neither_the_id_nor_the_name_of_one_that_got_out():
    state = fight(board(), REX, *CREW, objective=Objective("reach", "crew", hexes("A3"), count="all"))
    newcomer = after(state, *leave(4), c.AddTokens((CREW[2],))).tokens[-1]
    assert (newcomer.id, newcomer.name) == (5, "Cy 2")


def test_a_map_may_name_the_winner_at_the_round_limit():
    state = under_way(fight(board(), CREW[0], REX, round_limit=1, round_limit_winner="raiders"))
    end = rolled(after(state, c.EndTurn(actor=1)), c.EndTurn(actor=2))
    assert (end.fight.result, end.events[-1].message.key) == (Result("raiders", "round_limit"), "event.result_on_time")
