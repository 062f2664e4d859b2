"""Walls that nearly meet. What counts as "nearly" is a matter of lengths on the screen, so floats will do."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress, pairwise

import numpy as np

from game.grid.arrays import Ints
from game.grid.hexes import UNIT, Grid, Hex, Point
from game.grid.index import Segment
from game.grid.lines import crossing, on_segment
from game.lab.floor import nearest_on_map
from game.model.board import Board
from game.model.message import Name, msg
from game.model.problem import Problem
from game.model.ruleset import Ruleset
from game.rules.decks import is_ride
from game.space.geometry import along, gap, rounded, share_nearest
from game.space.layout import Layout, layout_of

WIDEST_GAP = 3**0.5 / 6 + 1e-9  # half a hex's side, where neighbouring centres are 1 apart
# Where a hex has more segments about it than this, comparing each end with each of them would take too long.
_DENSEST = 500
_SQUARE = 48 * UNIT
_MOST_PAIRS = 1_000_000  # of an end and a segment, in one square


def gaps(board: Board, rules: Ruleset) -> Iterator[Problem]:
    """Find the loose ends of sight-blocking walls that come close to another such wall. Doors count as closed."""
    layout = layout_of(board, rules)
    opaque = {kind.name for kind in rules.walls if kind.blocks_sight}
    walls = [wall for wall in board.walls if wall.kind in opaque]
    joints = Counter(end for wall in walls for p, q in pairwise(wall.points) if p != q for end in (p, q))
    reported: set[Point] = set()
    loose = [(wall, end) for wall in walls for end in (wall.points[0], wall.points[-1]) if joints[end] == 1]
    for wall, end in compress(loose, _in_company(layout, [end for _, end in loose])):
        if end not in reported and (across := _across_gap(layout, end)):
            reported.add(across)
            cells = tuple(dict.fromkeys(_hexes_at(board.grid, end) + _hexes_at(board.grid, across)))
            message = msg(
                "check.gap", wall=Name(wall.kind), hex=cells[0].name, end=_written(end), across=_written(across)
            )
            if step := _step_through(layout, cells, end, across):
                message = msg("check.gap_walked", gap=message, start=step[0].name, end=step[1].name)
            yield Problem("gap", "warning", message, cells, (end, across))


def _in_company(layout: Layout, ends: list[Point]) -> list[bool]:
    """For each end, whether a second segment is close by. A quick first sieve, a square of the map at a time."""
    grid, structure = layout.grid, layout.structure
    points = np.array(ends, np.int64).reshape(-1, 2)
    accompanied = np.zeros(len(ends), np.bool_)
    left, top, right, bottom = grid.bounds()
    on_map = np.flatnonzero(((points >= (left, top)) & (points <= (right, bottom))).all(axis=1))
    squares = (points[on_map] - (left, top)) // _SQUARE @ (1, 1 + (right - left) // _SQUARE)
    order = np.argsort(squares)
    for group in np.split(on_map[order], np.flatnonzero(np.diff(squares[order])) + 1) if len(order) else ():
        low, high = points[group].min(axis=0) - 2 * UNIT, points[group].max(axis=0) + 2 * UNIT
        near = structure.ends[:, structure.index.in_box(*low.tolist(), *high.tolist())]
        crowded = len(group) * near.shape[1] > _MOST_PAIRS
        accompanied[group] = crowded or _close_counts(grid, points[group], near) > 1
    return list(accompanied.tolist())


def _close_counts(grid: Grid, points: Ints, segments: Ints) -> Ints:
    """For each point, how many of the segments come within the widest gap of it."""
    true_place = np.array(grid.stretch) * (1, 1j)  # a point times this is a complex number, in true lengths
    starts, ways = true_place @ segments[:2], true_place @ (segments[2:] - segments[:2])
    offsets = (points @ true_place)[:, None] - starts
    shares = np.clip((offsets * ways.conj()).real / np.maximum(np.abs(ways) ** 2, 1e-12), 0, 1)
    counts: Ints = (np.abs(offsets - shares * ways) <= WIDEST_GAP + 1e-6).sum(axis=1)
    return counts


def _step_through(layout: Layout, cells: tuple[Hex, ...], end: Point, across: Point) -> tuple[Hex, Hex] | None:
    """A step is a line with no width, so it may pass through a gap that is too narrow to be seen."""
    centre = layout.grid.centre
    shut = layout.with_open(frozenset())
    steps = ((cell, other) for cell in filter(shut.standable, cells) for other, _ in shut.steps(cell))
    return next(
        ((a, b) for a, b in steps if not is_ride(layout.grid, a, b) and crossing(centre(a), centre(b), end, across)),
        None,
    )


def _across_gap(layout: Layout, end: Point) -> Point | None:
    """The nearest point of a wall that this end comes close to, but is not joined to thereabouts."""
    grid, structure = layout.grid, layout.structure
    holders = [cell for cell in grid.holding(*end) if cell in grid]
    if not holders or any(map(layout.is_solid, holders)) or len(near := structure.index.near(holders[0])) > _DENSEST:
        return None
    close: dict[Segment, tuple[float, Point]] = {}
    for segment in near:
        kind = structure.describe(segment[2])[0]
        if (kind.blocks_sight or kind.blocks_walking) and (found := _nearest(grid, end, segment))[0] <= WIDEST_GAP:
            close[segment] = found
    opaque = [(p, q, number) for p, q, number in close if p != q and structure.opaque[number]]
    own = [segment for segment in opaque if on_segment(end, *segment[:2])]
    if len(own) != 1:
        return None
    apart = set(close) - set(own)
    while own:
        last = own.pop()
        own += (joined := [segment for segment in apart if _touch(last, segment)])
        apart.difference_update(joined)
    return min((close[segment] for segment in opaque if segment in apart), default=(0, None))[1]


def _nearest(grid: Grid, point: Point, segment: Segment) -> tuple[float, Point]:
    spot = along(segment[:2], share_nearest(grid, segment[:2], point))
    return gap(grid, spot, point), rounded(spot)


def _touch(one: Segment, other: Segment) -> bool:
    (a, b, _), (p, q, _) = one, other
    return bool(crossing(a, b, p, q)) or any(on_segment(*each) for each in ((a, p, q), (b, p, q), (p, a, b), (q, a, b)))


def _hexes_at(grid: Grid, point: Point) -> list[Hex]:
    return [cell for cell in grid.holding(*point) if cell in grid] or [nearest_on_map(grid, point)]


def _written(point: Point) -> str:
    """As a map file has it."""
    return f"[{point[0] / UNIT:g}, {point[1] / UNIT:g}]"
