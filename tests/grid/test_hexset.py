from random import Random

import pytest

from game.grid.hexes import Grid, Hex, reading_order
from game.grid.hexset import HexSet

GRID = Grid(7, 5)
AROUND_THE_MAP = [Hex(column, row) for column in range(-2, 9) for row in range(-2, 7)]


@pytest.mark.parametrize("seed", range(20))
def test_it_behaves_like_a_set_of_the_hexes_on_the_map(seed):
    rng = Random(seed)
    given = [rng.sample(AROUND_THE_MAP, rng.choice([0, 3, 60])) for _ in range(2)]
    a, b = (HexSet.of(GRID, cells) for cells in given)
    x, y = ({cell for cell in cells if cell in GRID} for cells in given)
    assert list(a) == sorted(x, key=reading_order)
    assert {cell for cell in AROUND_THE_MAP if cell in a} == x
    assert (set(a | b), set(a & b), set(a - b)) == (x | y, x & y, x - y)
    assert (len(a), bool(a), a <= b, a.isdisjoint(b)) == (len(x), bool(x), x <= y, x.isdisjoint(y))
    assert {a, HexSet.of_mask(GRID, a.mask()), HexSet.of_bytes(GRID, a.to_bytes())} == {a}
