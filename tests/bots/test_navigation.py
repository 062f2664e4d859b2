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
            assert (resumed.length, resumed.rings) == (new.length, new.rings)
            assert not resumed.length or resumed.rings[resumed.length] & bits_of(layout.grid, (start,))
            lengths.add(resumed.length)
    assert len(lengths) > 10
