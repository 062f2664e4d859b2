"""The sweep and the single line agree about smoke."""

import random

import pytest

from game.rules.cover import trace
from game.rules.cover_sweep import cover_from
from game.rules.hazards import haze_of
from game.space.layout import layout_of
from tests.builders import RULES, random_board, with_random_hazards


@pytest.mark.parametrize("seed", range(12))
def test_the_sweep_gives_each_hex_the_cover_of_its_line(seed):
    rng = random.Random(seed)
    deck = with_random_hazards(rng, random_board(rng, walls=3))
    layout, haze = layout_of(deck, RULES), haze_of(deck, RULES)
    floor = [cell for cell in deck.grid.hexes() if layout.standable(cell)]
    hazed = 0
    for source in rng.sample(floor, 6):
        swept, bare = cover_from(layout, source, haze), cover_from(layout, source)
        lines = [trace(layout, source, cell, haze=haze).cover for cell in floor]
        assert [swept[deck.grid.index(cell)] for cell in floor] == lines
        hazed += (swept != bare).sum()
    assert hazed
