"""Splitting and joining walls exactly, so that no edit opens a crack."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import count, pairwise
from math import gcd

from msgspec.structs import replace

from game.grid.hexes import Point
from game.grid.lines import on_segment
from game.model.board import Board, Wall
from game.model.ids import next_id
from game.space.geometry import Segment, segments_near, segments_of, share_nearest

# In hexes: more than rounding to hundredths can move a point, and far less than the eye can see.
_ROUNDING = 0.004


def with_joints(board: Board, points: Collection[Point]) -> Board:
    """The walls, with a joint at each of these points that they miss only by rounding, as slanted walls do."""
    for point in points:
        board = _with_joint(board, point, points)
    return board


def _with_joint(board: Board, point: Point, others: Collection[Point]) -> Board:
    near = segments_near(board.grid, board.walls, point, _ROUNDING)
    missed = {segment for _, segment in near if not on_segment(point, *segment)}
    if not missed:
        return board
    ends = {*others, *(end for wall in board.walls for end in wall.points)}

    def bent(segment: Segment) -> list[Segment]:
        if segment not in missed:
            return [segment]
        # What ended exactly on the segment must still do so once it is bent.
        stops = {point, *(end for end in ends if on_segment(end, *segment))} - set(segment)
        inner = sorted(stops, key=lambda stop: share_nearest(board.grid, segment, stop))
        return list(pairwise([segment[0], *inner, segment[1]]))

    return reshaped(board, bent)


def divided(board: Board, stretches: Iterable[Segment]) -> Board:
    """The same walls, in which each of these stretches has become a segment of its own."""
    cuts: dict[tuple[int, int, int], set[Point]] = defaultdict(set)
    for stretch in set(stretches).difference(segments_of(board.walls)):
        cuts[_line(stretch)].update(stretch)

    def pieces(segment: Segment) -> list[Segment]:
        low, high = sorted(segment)
        inner = sorted((cut for cut in cuts.get(_line(segment), ()) if low < cut < high), reverse=segment[0] == high)
        return list(pairwise([segment[0], *inner, segment[1]]))

    return reshaped(board, pieces) if cuts else board


def without_stretches(board: Board, stretches: Iterable[Segment]) -> Board:
    """Take out of every wall what runs along one of these."""
    by_line = defaultdict(list)
    for stretch in stretches:
        by_line[_line(stretch)].append(stretch)
    return reshaped(board, lambda segment: _uncovered(segment, by_line.get(_line(segment), [])))


def reshaped(board: Board, pieces: Callable[[Segment], list[Segment]]) -> Board:
    """The walls, with each segment replaced by its pieces. If a wall falls apart, its first part keeps the id."""
    fresh_ids = count(next_id(board.walls))
    walls: list[Wall] = []
    open_doors = set(board.open_doors)
    for wall in board.walls:
        segments = list(pairwise(wall.points))
        left = [piece for segment in segments for piece in pieces(segment)]
        if left == segments:
            walls.append(wall)
            continue
        open_doors.discard(wall.id)
        for place, run in enumerate(chained(left)):
            walls.append(replace(wall, id=next(fresh_ids) if place else wall.id, points=run))
            if wall.id in board.open_doors:
                open_doors.add(walls[-1].id)
    return replace(board, walls=tuple(walls), open_doors=frozenset(open_doors))


def chained(segments: Iterable[Segment]) -> list[tuple[Point, ...]]:
    """Runs of points, from segments in order. A ring that was cut open is one run."""
    runs: list[list[Point]] = []
    for a, b in segments:
        if a == b:
            continue
        if runs and runs[-1][-1] == a:
            runs[-1].append(b)
        else:
            runs.append([a, b])
    if len(runs) > 1 and runs[-1][-1] == runs[0][0]:
        runs[0] = runs.pop()[:-1] + runs[0]
    return [tuple(run) for run in runs]


@lru_cache(maxsize=16_384)  # a preview asks again about every segment, at each move of the mouse
def _line(segment: Segment) -> tuple[int, int, int]:
    """A key for the endless line that a segment lies on, equal for all the segments of that line."""
    (ax, ay), (bx, by) = sorted(segment)
    divisor = gcd(bx - ax, by - ay) or 1
    dx, dy = (bx - ax) // divisor, (by - ay) // divisor
    return dx, dy, dx * ay - dy * ax


def _uncovered(segment: Segment, covers: list[Segment]) -> list[Segment]:
    if not covers:
        return [segment]
    # Points of one line sort in their order along it.
    reached, end = sorted(segment)
    left = []
    for low, high in sorted(sorted(cover) for cover in covers):
        if low >= end:
            break
        if low > reached:
            left.append((reached, low))
        reached = max(reached, high)
    if reached < end:
        left.append((reached, end))
    return left if segment[0] < segment[1] else [(b, a) for a, b in reversed(left)]
