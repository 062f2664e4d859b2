"""How a board differs from one just like it, and so which of the answers about that one still hold."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from game.grid.arrays import Ints, Mask, centres
from game.grid.hexes import Grid, Hex, Point
from game.grid.sweep import in_reach
from game.model.board import Wall
from game.space.geometry import Segment
from game.space.structure import Structure

_MOST_SEGMENTS = 400  # past this, asking whether an answer holds would cost what it saves
_MARGIN = 700  # an answer about a hex depends on nothing farther from its centre, along either axis


class Region:
    """Some segments of a board that have come or gone."""

    def __init__(self, newer: Structure, segments: Sequence[Segment]) -> None:
        self._grid: Grid = newer.grid
        self._all, self._screening = newer.ends, newer.fixed_and_opaque
        self._ends: Ints = np.array([(*p, *q) for p, q in segments], np.int64).reshape(-1, 4).T
        low, high = np.minimum(self._ends[:2], self._ends[2:]), np.maximum(self._ends[:2], self._ends[2:])
        self._boxes: list[list[int]] = np.concatenate((low - _MARGIN, high + _MARGIN)).T.tolist()
        self._hidden: dict[Hex, bool] = {}

    def __len__(self) -> int:
        return len(self._boxes)

    def is_far_from(self, a: Hex, b: Hex | None = None, radius: int = 0) -> bool:
        """From a hex and those within a radius of it, or from all that lies between two hexes."""
        (ax, ay), (bx, by) = self._grid.centre(a), self._grid.centre(b or a)
        reach = radius * max(self._grid.pitch)
        left, top, right, bottom = min(ax, bx) - reach, min(ay, by) - reach, max(ax, bx) + reach, max(ay, by) + reach
        return all(x2 < left or x1 > right or y2 < top or y1 > bottom for x1, y1, x2, y2 in self._boxes)

    @cached_property
    def near(self) -> Mask:
        """The hexes that it is not far from."""
        xs, ys = centres(self._grid)
        near = np.zeros(self._grid.size, np.bool_)
        for left, top, right, bottom in self._boxes:
            near |= (xs >= left) & (xs <= right) & (ys >= top) & (ys <= bottom)
        return near

    def is_hidden_from(self, source: Hex) -> bool:
        """Whether each segment is wholly behind one fixed wall. If not, it may be out of sight all the same."""
        if (hidden := self._hidden.get(source)) is None:
            hidden = self._hidden[source] = self._is_screened(self._grid.centre(source))
        return hidden

    def _is_screened(self, eye: Point) -> bool:
        xs, ys = self._ends[0::2], self._ends[1::2]
        near = in_reach(self._all, eye, xs, ys)
        screens = self._all[:, near[self._screening[near]]] - np.array([*eye, *eye])[:, None]
        # By screen, end and segment.
        (ax, ay, bx, by), px, py = screens[:, :, None, None], xs - eye[0], ys - eye[1]
        a_side, b_side, turn = px * ay - py * ax, px * by - py * bx, ax * by - ay * bx
        behind = (np.sign(a_side) * np.sign(b_side) < 0) & (np.sign(turn) * np.sign(turn + a_side - b_side) < 0)
        return bool(behind.all(axis=1).any(axis=0).all())


class Change:
    """Each region is empty if nothing of its sort has changed."""

    def __init__(self, older: Structure, newer: Structure, gone: Sequence[Wall], come: Sequence[Wall]) -> None:
        grid, rules = newer.grid, newer.rules
        repainted = np.flatnonzero(older.terrain_codes != newer.terrain_codes).tolist()
        outlines, edges = [], []
        for cell in map(grid.at_index, repainted[:_MOST_SEGMENTS]):
            outline = list(pairwise((*grid.corners(cell), grid.corners(cell)[0])))
            outlines += outline
            if any(kind and kind.edges for kind in (older.terrain_at(cell), newer.terrain_at(cell))):
                edges += outline
        drawn = [segment for wall in (*gone, *come) for segment in pairwise(wall.points)]
        self.is_small = len(drawn) + len(outlines) <= _MOST_SEGMENTS

        def shapes(walls: Sequence[Wall]) -> set[tuple[Segment, str, int | None]]:
            """A lock changes no shape, and neither does a new id, but for a door."""
            return {
                (segment, wall.kind, wall.id if rules.wall_kind(wall.kind).opens else None)
                for wall in walls
                for segment in pairwise(wall.points)
            }

        reshaped = shapes(gone) ^ shapes(come)
        self.anything = Region(newer, drawn + outlines)
        self.walls = Region(newer, drawn + edges)
        self.opaque = Region(newer, [each for each, kind, _ in reshaped if rules.wall_kind(kind).blocks_sight] + edges)
