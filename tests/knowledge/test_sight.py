import random

from msgspec.structs import replace

from game.bots.battle import play_out
from game.grid.hexset import bits_of
from game.knowledge.sight import knows, sight_of
from game.space.layout import layout_of
from tests.playing import random_fight


def test_a_sides_sight_holds_the_tokens_that_it_knows_and_the_hexes_that_they_fill():
    sorts = set()
    for seed in range(20):
        for _, result in play_out(replace(random_fight(random.Random(seed), walls=14), round_limit=2)):
            state, grid = result.fight, result.fight.board.grid
            for side in state.sides:
                sight = sight_of(state, side)
                seen = layout_of(state.board, state.rules).visible_to(
                    each for each in state.manned if each.side == side
                )
                others = [each for each in state.on_board if each.side != side]
                known = [each for each in others if knows(state, side, each, seen)]
                assert sight.hexes == seen
                assert sight.friends == [each for each in state.on_board if each.side == side]
                assert sight.enemies == [each for each in known if not state.looks_empty(each)]
                assert sight.parked == tuple(filter(state.looks_empty, known))
                for filled, tokens in (sight.friends_fill, sight.friends), (sight.strangers_fill, known):
                    assert filled == bits_of(grid, (cell for each in tokens for cell in each.hexes(grid)))
                sorts |= {(each in known, each.hidden, each.large) for each in others}
    assert sorts >= {(True, False, False), (False, False, False), (False, True, False), (True, False, True)}
