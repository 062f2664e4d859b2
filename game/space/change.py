"""How a board differs from one just like it, and so which of the answers about that one still hold."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from game.grid.arrays import Ints, Mask
from game.grid.hexes import Grid, Hex, Point
from game.grid.lines import hexes_on_line, on_segment
from game.grid.sweep import in_reach
from game.model.board import Wall
from game.model.ruleset import Ruleset, WallKind
from game.space.geometry import Segment
from game.space.structure import Structure

_MOST_SEGMENTS = 400  # past this, asking whether an answer holds would cost what it saves
_SCREENS = 150
_MARGIN = 3  # columns or rows: an answer about a hex depends on nothing farther from it


class _Shape(NamedTuple):
    """What can be seen of a segment: neither a lock nor, but for a door, its wall's id."""

    ends: Segment
    kind: WallKind
    door: int | None
    secret: bool

    def lies_on(self, other: "_Shape") -> bool:
        return (self.kind, self.secret) == (other.kind, other.secret) and all(
            on_segment(end, *other.ends) for end in self.ends
        )


class Region:
    """Some segments of a board that have come or gone."""

    def __init__(self, newer: Structure, segments: Collection[Segment]) -> None:
        self._grid: Grid = newer.grid
        self._fixed = newer.fixed_ends
        self._ends: Ints = np.array([(*p, *q) for p, q in segments], np.int64).reshape(-1, 4).T
        low, high = np.minimum(self._ends[:2], self._ends[2:]), np.maximum(self._ends[:2], self._ends[2:])
        pitch = np.array(newer.grid.pitch)[:, None]
        # In columns and rows.
        self._boxes = {*map(tuple, np.concatenate((low // pitch - _MARGIN, high // pitch + _MARGIN)).T.tolist())}
        self._hidden: dict[Hex, bool] = {}
        self._screened: list[tuple[list[int], list[int]]] = []  # each segment, and the wall last found to hide it

    def __len__(self) -> int:
        return len(self._boxes)

    def is_far_from(self, a: Hex, b: Hex | None = None, radius: int = 0) -> bool:
        """From a hex and those within a radius of it, or from all that lies between two hexes."""
        (left, top), (right, bottom) = a, b or a
        if b:
            left, right, top, bottom = *sorted((left, right)), *sorted((top, bottom))
        for x1, y1, x2, y2 in self._boxes:
            if x2 + radius >= left and x1 - radius <= right and y2 + radius >= top and y1 - radius <= bottom:
                return False
        return True

    @cached_property
    def near(self) -> Mask:
        """The hexes that it is not far from."""
        near = np.zeros((self._grid.rows, self._grid.columns), np.bool_)
        for left, top, right, bottom in self._boxes:
            near[max(0, top) : max(0, bottom + 1), max(0, left) : max(0, right + 1)] = True
        return near.ravel()

    def is_hidden_from(self, source: Hex) -> bool:
        """Whether each segment is wholly behind one fixed wall. If not, it may be out of sight all the same."""
        if (hidden := self._hidden.get(source)) is None:
            eye = self._grid.centre(source)
            hidden = (
                self._is_screened_as_before(eye)
                or self._is_screened(eye, self._nearest)
                or self._is_screened(eye, self._on_the_way(eye))
            )
            self._hidden[source] = hidden
        return hidden

    @cached_property
    def _nearest(self) -> Ints:
        """The fixed walls nearest to it, which hide it from most places."""
        x1, y1, x2, y2 = self._fixed - self._ends[[0, 1, 0, 1], :1]
        away = np.maximum(np.abs(x1 + x2) - np.abs(x1 - x2), np.abs(y1 + y2) - np.abs(y1 - y2))
        return self._fixed[:, away.argpartition(_SCREENS)[:_SCREENS]] if len(away) > _SCREENS else self._fixed

    def _on_the_way(self, eye: Point) -> Ints:
        return self._fixed[:, in_reach(self._fixed, eye, self._ends[0::2], self._ends[1::2])]

    def _is_screened_as_before(self, eye: Point) -> bool:
        """Tokens stand in groups, and the walls that hid it from one mostly hide it from the next."""
        return bool(self._screened) and all(
            _is_behind(eye, screen, x1, y1) and _is_behind(eye, screen, x2, y2)
            for (x1, y1, x2, y2), screen in self._screened
        )

    def _is_screened(self, eye: Point, screens: Ints) -> bool:
        # By end, segment and screen.
        behind = _is_behind(eye, screens, self._ends[0::2, :, None], self._ends[1::2, :, None])
        hiding = behind[0] & behind[1]
        if (is_screened := bool(hiding.any(axis=1).all())) and hiding.size:
            self._screened = [*zip(self._ends.T.tolist(), screens.T[hiding.argmax(axis=1)].tolist(), strict=True)]
        return is_screened


def _is_behind(eye: Point, screen: Any, x: Any, y: Any) -> Any:
    """Whether a wall squarely crosses the line from an eye to a point. For numbers or for arrays."""
    (ex, ey), (ax, ay, bx, by) = eye, screen
    ax, ay, bx, by, x, y = ax - ex, ay - ey, bx - ex, by - ey, x - ex, y - ey
    a_side, b_side, turn = x * ay - y * ax, x * by - y * bx, ax * by - ay * bx
    # As floats, the products keep their signs and cannot overflow.
    return (1.0 * a_side * b_side < 0) & (1.0 * turn * (turn + a_side - b_side) < 0)


class Change:
    """Each region is empty if nothing of its sort has changed."""

    def __init__(self, older: Structure, newer: Structure, gone: Sequence[Wall], come: Sequence[Wall]) -> None:
        grid, rules = newer.grid, newer.rules
        repainted = np.flatnonzero(older.terrain_codes != newer.terrain_codes).tolist()
        self._grid, self._repainted = grid, frozenset(map(grid.at_index, repainted[:_MOST_SEGMENTS]))
        outlines, edges = [], []
        for cell in self._repainted:
            outline = list(pairwise((*grid.corners(cell), grid.corners(cell)[0])))
            outlines += outline
            if any(kind and kind.edges for kind in (older.terrain_at(cell), newer.terrain_at(cell))):
                edges += outline
        drawn = [segment for wall in (*gone, *come) for segment in pairwise(wall.points)]
        self.is_small = len(drawn) + len(outlines) <= _MOST_SEGMENTS

        before, after = _shapes(gone, rules), _shapes(come, rules)
        lost, gained = before - after, after - before
        doors = [shape.door for shape in lost if shape.door is not None]
        shortened = self.is_small and all(any(map(shape.lies_on, lost)) for shape in gained)
        # If all that has changed is that these have gone, wholly or in part. Otherwise None.
        self.broken_doors = frozenset(doors) if shortened and len(doors) == len(lost) and not edges else None
        reshaped = [*_breaches(lost, gained)] if shortened else [(each.ends, each.kind) for each in lost | gained]
        region = cache(partial(Region, newer))  # some are often one, which then learns for all
        # The steps from a landing depend on what lies at the others, however far.
        landings = [(grid.centre(cell),) * 2 for cell in {*older.rides, *newer.rides}]
        self.anything, self.walls = region(frozenset([*drawn, *outlines, *landings])), region(frozenset(drawn + edges))
        self.in_looks = region(frozenset([ends for ends, _ in reshaped] + edges))
        self.opaque = region(frozenset([ends for ends, kind in reshaped if kind.blocks_sight] + edges))

    def spares_line(self, a: Hex, b: Hex) -> bool:
        """Whether a shot meets the same walls and terrain as before. Fights go on round the crate that they broke."""
        return self.walls.is_far_from(a, b) and self._repainted.isdisjoint(hexes_on_line(self._grid, a, b))


def _shapes(walls: Sequence[Wall], rules: Ruleset) -> set[_Shape]:
    kinds = ((wall, rules.wall_kind(wall.kind)) for wall in walls)
    return {
        _Shape(ends, kind, wall.id if kind.opens else None, wall.secret)
        for wall, kind in kinds
        for ends in pairwise(wall.points)
    }


def _breaches(lost: set[_Shape], left: set[_Shape]) -> Iterator[tuple[Segment, WallKind]]:
    """What has gone of some segments, given the parts that are left. Those of a door count too, as ids may change."""
    for shape in lost:
        start, end = sorted(shape.ends)
        for first, last in sorted(sorted(part.ends) for part in left if part.door is None and part.lies_on(shape)):
            if start < first:
                yield (start, first), shape.kind
            start = max(start, last)
        if start < end:
            yield (start, end), shape.kind
