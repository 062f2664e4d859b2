"""A board's terrain, hex by hex. Boards that differ only in their walls share it."""

from functools import cached_property

import numpy as np

from game.grid.arrays import Ints, Mask, centres, indices_of, read_only
from game.grid.hexes import CORNERS, Grid, Hex
from game.model.board import Terrain
from game.model.ruleset import Ruleset, TerrainKind


class Ground:
    def __init__(self, grid: Grid, terrain: tuple[Terrain, ...], rules: Ruleset) -> None:
        self._grid = grid
        self.kinds: tuple[TerrainKind | None, ...] = (None, *rules.terrain)
        by_name = {kind.name: code for code, kind in enumerate(rules.terrain, 1)}
        painted = np.zeros(grid.size, np.int64)
        for patch in terrain:
            painted[indices_of(grid, patch.hexes)] = by_name[patch.kind]
        self.codes: Ints = read_only(painted)  # for each hex, a place in `kinds`
        self._listed: list[int] = painted.tolist()

        walls = {kind.name: code for code, kind in enumerate(rules.walls)}
        self._edge_kinds = [rules.wall_kind(kind.edges) if kind and kind.edges else None for kind in self.kinds]
        edge_codes = np.array([walls[kind.name] if kind else -1 for kind in self._edge_kinds])[painted]
        self.edged: Ints = np.flatnonzero(edge_codes >= 0)  # the hexes whose terrain is walled
        self.edge_codes: Ints = edge_codes[self.edged].repeat(6)  # for each of their edges, a place in `rules.walls`
        xs, ys = (values[self.edged, None] for values in centres(grid))
        here, following = (np.array(CORNERS[grid.orientation] * 2)[first : first + 6].T for first in (0, 1))
        self.edges: Ints = np.array((xs + here[0], ys + here[1], xs + following[0], ys + following[1])).reshape(4, -1)

    def kind_at(self, cell: tuple[int, int]) -> TerrainKind | None:
        column, row = cell
        grid = self._grid
        if 0 <= column < grid.columns and 0 <= row < grid.rows:
            return self.kinds[self._listed[row * grid.columns + column]]
        return None

    @cached_property
    def sealed(self) -> Mask:
        """The hexes whose own edges block sight."""
        opaque = np.array([bool(kind and kind.blocks_sight) for kind in self._edge_kinds])
        return read_only(opaque[self.codes])

    @cached_property
    def buried(self) -> Mask:
        """The edges that face a sealed hex, which no line from outside meets."""
        grid = self._grid
        rows, columns = np.divmod(self.edged, grid.columns)
        shifted = (rows if grid.orientation == "pointy" else columns) & 1
        moves = np.array([grid.around(Hex(0, 0)), np.subtract(grid.around(Hex(1, 1)), 1)])[shifted]
        columns, rows = columns[:, None] + moves[..., 0], rows[:, None] + moves[..., 1]
        inside = (columns >= 0) & (columns < grid.columns) & (rows >= 0) & (rows < grid.rows)
        return read_only((inside & self.sealed[(rows * grid.columns + columns) * inside]).ravel())
