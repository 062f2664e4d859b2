import numpy as np
import pytest

from game.grid.arrays import hexes_of, indices_of
from game.grid.hexes import Grid

GRIDS = Grid(7, 8), Grid(5, 6), Grid(7, 8, decks=((0, 2), (4, 8)))


@pytest.mark.parametrize("grid", GRIDS)
def test_a_set_made_from_a_mask_has_its_own_indices_on_every_grid(grid):
    mask = np.random.default_rng(0).random(grid.size) < 0.5
    hexes = hexes_of(grid, mask)
    assert hexes == {cell for cell in grid.hexes() if cell in grid and mask[grid.index(cell)]}
    for other in GRIDS:
        assert sorted(indices_of(other, hexes)) == sorted(other.index(cell) for cell in hexes if cell in other)
