import random

import pytest

from game.space.layout import layout_of
from game.space.plain_steps import BARRED
from game.space.room import fits_large, room_for_large
from tests.builders import RULES, random_board


def random_layout(seed):
    """Wider than a tile, with about half of its doors open."""
    rng = random.Random(seed)
    layout = layout_of(random_board(rng, rng.randint(14, 20), rng.randint(8, 18), rng.choice([4, 12, 40])), RULES)
    return layout.with_open(frozenset(door for door in sorted(layout.door_ids) if rng.random() < 0.5))


@pytest.mark.parametrize("seed", range(20))
def test_steps_floor_and_room_in_bulk_equal_those_asked_hex_by_hex(seed):
    layout = random_layout(seed)
    cells = list(layout.grid.hexes())
    costs = [[layout.step_cost(cell, other) for other in layout.grid.around(cell)] for cell in cells]
    assert [[None if cost == BARRED else cost for cost in row] for row in layout.step_costs().tolist()] == costs
    assert layout.floor.tolist() == [layout.standable(cell) for cell in cells]
    assert room_for_large(layout).tolist() == [fits_large(layout, cell) for cell in cells]
