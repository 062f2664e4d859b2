"""Steps between neighbours, in bulk. Most meet nothing or run square into a wall; `Layout` is asked about the rest."""

from collections.abc import Iterator
from threading import Lock

import numpy as np

from game.grid.arrays import Bytes, Ints, centres, neighbour_table, on_decks
from game.grid.hexes import Hex
from game.grid.index import TILE
from game.space.change import Region
from game.space.structure import Structure

CLEAR, TOUCHED, WALLED = 0, 1, 2  # what a step meets, its two ends included
BARRED, UNSURE = -1, -2  # in place of a cost

_PAIRS_AT_ONCE = 20_000  # of a hex and a segment: bounds the size of the arrays


class PlainSteps:
    """What each step of a board meets, worked out a tile at a time as walkers come near."""

    def __init__(self, structure: Structure) -> None:
        self._structure = structure
        grid, rules = structure.grid, structure.rules
        self._meets = np.zeros((grid.size, 6), np.uint8)
        self._surveyed: set[tuple[int, int]] = set()
        self._surveying = Lock()
        self._bars = np.array([kind.blocks_walking and not kind.opens for kind in rules.walls], np.bool_)
        self._ways = np.array([grid.centre(cell) for cell in grid.around(Hex(0, 0))], np.int64).T
        dearer = [kind.step_cost if kind else 0 for kind in structure.terrain_kinds]
        standable = [kind is None or kind.standable for kind in structure.terrain_kinds]
        self._entries = np.where(standable, np.add(dearer, rules.movement.step_cost), BARRED)
        self.standable = np.array(standable)[structure.terrain_codes] & on_decks(grid)  # as far as terrain goes

    def take_over(self, older: "PlainSteps", changed: Region) -> None:
        """Keep what an older board's knows of the tiles where no wall has changed."""
        spoilt = np.flatnonzero(changed.near)
        with older._surveying:
            self._meets, self._surveyed = older._meets.copy(), older._surveyed - set(self._corners(spoilt))
        self._meets[self.tiles_of(spoilt)] = CLEAR

    def meets(self, cells: Ints) -> Bytes:
        """For each of these hexes and each direction: CLEAR, TOUCHED or WALLED."""
        for corner in self._corners(cells):
            with self._surveying:
                if corner not in self._surveyed:
                    self._survey(corner)
                    self._surveyed.add(corner)
        return self._meets[cells]

    def costs(self, cells: Ints) -> Ints:
        """For each of these hexes and each direction: the step's cost, BARRED or UNSURE."""
        meets, others = self.meets(cells), neighbour_table(self._structure.grid)[cells]
        costs: Ints = self._entries[self._structure.terrain_codes[others]]
        costs[(meets == WALLED) | (others == cells[:, None])] = BARRED
        costs[(meets == TOUCHED) & (costs != BARRED)] = UNSURE
        return costs

    def tiles_of(self, cells: Ints) -> Ints:
        """These hexes, and all that share a tile with one."""
        grid = self._structure.grid
        within = np.zeros((grid.rows, grid.columns), np.bool_)
        for column, row in self._corners(cells):
            within[row : row + TILE, column : column + TILE] = True
        return np.flatnonzero(within)

    def _corners(self, cells: Ints) -> Iterator[tuple[int, int]]:
        width = self._structure.grid.columns
        rows, columns = np.divmod(cells, width)
        for corner in np.unique((rows - rows % TILE) * width + columns - columns % TILE).tolist():
            yield corner % width, corner // width

    def _survey(self, corner: tuple[int, int]) -> None:
        structure, grid = self._structure, self._structure.grid
        places, numbers = structure.index.near_tile(corner)
        columns, rows = corner[0] + places % TILE, corner[1] + places // TILE
        on_map = (columns < grid.columns) & (rows < grid.rows)
        cells, numbers = (rows * grid.columns + columns)[on_map], numbers[on_map]
        for start in range(0, len(cells), _PAIRS_AT_ONCE):
            self._try(cells[start : start + _PAIRS_AT_ONCE], numbers[start : start + _PAIRS_AT_ONCE])

    def _try(self, cells: Ints, numbers: Ints) -> None:
        """Test each hex's six steps against the segment paired with it, and note the worst that each meets."""
        structure, (dx, dy) = self._structure, self._ways
        xs, ys = (values[cells, None] for values in centres(structure.grid))
        x1, y1, x2, y2 = structure.ends[:, numbers, None]
        px, py, qx, qy = x1 - xs, y1 - ys, x2 - xs, y2 - ys
        p_side, q_side, start_side = dx * py - dy * px, dx * qy - dy * qx, px * qy - py * qx
        # Below 0 where each of the two lines has the other's ends on either side of it, and 0 where an end is on it.
        apart = np.maximum(
            np.sign(p_side) * np.sign(q_side), np.sign(start_side) * np.sign(start_side + p_side - q_side)
        )
        pairs, directions = (apart <= 0).nonzero()
        walled = (apart[pairs, directions] < 0) & self._bars[structure.kind_codes[numbers[pairs]]]
        np.maximum.at(self._meets, (cells[pairs], directions), np.where(walled, WALLED, TOUCHED).astype(np.uint8))
