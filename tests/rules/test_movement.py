import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

from game.knowledge.reach import walk_from
from game.knowledge.sight import knows
from game.rules.placing import occupants
from game.space.layout import layout_of
from game.space.room import fits
from tests.playing import random_fight


def slow_costs(state, token, points):
    layout = layout_of(state.board, state.rules)
    others = (each for each in state.on_board if each.side != token.side and knows(state, token.side, each))
    enemies = occupants(layout.grid, others)
    costs = {token.at: 0}
    for _ in range(points):
        for cell, cost in list(costs.items()):
            for other, price in layout.steps(cell):
                free = fits(layout, token, other) and enemies.keys().isdisjoint(token.hexes(layout.grid, other))
                if free and cost + price < costs.get(other, points + 1):
                    costs[other] = cost + price
    return costs


@pytest.mark.parametrize("seed", range(15))
def test_the_cached_search_equals_a_slow_one_whichever_doors_are_open(seed):
    rng = random.Random(seed)
    state = random_fight(rng, walls=20, decks=seed % 3 == 0)
    state = replace(state, board=replace(state.board, hazards=()))  # a way round fire is not the cheapest
    doors = sorted(layout_of(state.board, state.rules).door_ids)
    for _ in range(5):
        state = replace(state, board=replace(state.board, open_doors=frozenset(d for d in doors if rng.random() < 0.5)))
        layout = layout_of(state.board, state.rules)
        for token in state.on_board:
            ways = walk_from(state, token, 5, None)
            assert ways.spent == slow_costs(state, token, 5)
            for cell, cost in ways.costs.items():
                path = ways.path(cell)
                assert (path[0], sum(dict(layout.steps(a))[b] for a, b in pairwise(path))) == (token.at, cost)
