import random

import pytest

from game.bots.navigation import Network, Slope
from game.grid.hexset import bits_of
from game.space.layout import layout_of
from tests.builders import RULES, random_board


@pytest.mark.parametrize("toll", [0, 2])
def test_a_search_that_is_taken_on_for_another_token_gives_what_a_new_one_would(toll):
    rng, lengths = random.Random(toll), set()
    for _ in range(5):
        layout = layout_of(random_board(rng, 30, 12, 25), RULES)
        cells = [cell for cell in layout.grid.hexes() if layout.standable(cell)]
        goal, costly = (bits_of(layout.grid, rng.sample(cells, count)) for count in (1, 60))
        shared = Network(layout, large=False)
        for start in rng.sample(cells, 12):
            resumed, new = (Slope(each, goal, start, costly, toll) for each in (shared, Network(layout, large=False)))
            floor, own = bits_of(layout.grid, cells), bits_of(layout.grid, (start,))
            assert (resumed.length, resumed.by_steps(floor)) == (new.length, new.by_steps(floor))
            if resumed.length:
                rings = list(enumerate(shared.rings(goal, costly, toll)))[: resumed.length]
                assert resumed.by_steps(resumed.nearer(floor)) == [(steps, ring) for steps, ring in rings if ring]
                assert resumed.by_steps(own) == [(resumed.length, own)]
            lengths.add(resumed.length)
    assert len(lengths) > 10
