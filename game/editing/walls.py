"""Drawing, retyping and moving walls."""

from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from game.editing.joints import chained, divided, reshaped, with_joints, without_stretches
from game.editing.snapping import nearest_corner
from game.grid.hexes import Grid, Point
from game.grid.lines import on_segment
from game.model.board import Board, Wall
from game.rules.board_edits import with_wall
from game.space.geometry import Segment, Spot, gap, segments_of


class WallStyle(NamedTuple):
    """A wall's kind and state, without its place."""

    kind: str
    locked: bool = False
    secret: bool = False
    open: bool = False


def style_of(board: Board, wall: Wall) -> WallStyle:
    return WallStyle(wall.kind, wall.locked, wall.secret, wall.id in board.open_doors)


def with_run(board: Board, style: WallStyle, points: Sequence[Point]) -> Board:
    """A wall through these points, in the place of whatever ran there."""
    board = without_stretches(with_joints(board, points), pairwise(points))
    for run in chained(pairwise(points)):
        board = _with_styled(board, style, run)
    return board


def carried_on(board: Board) -> Board:
    """The last two walls as one, if the second goes on from the first and is of the same sort."""
    if len(board.walls) < 2:
        return board
    *others, first, second = board.walls
    if first.points[-1] != second.points[0] or style_of(board, first) != style_of(board, second):
        return board
    whole = replace(first, points=first.points + second.points[1:])
    return replace(board, walls=(*others, whole), open_doors=board.open_doors - {second.id})


def with_room(board: Board, style: WallStyle, corner: Point, opposite: Point) -> Board:
    """Four walls. Where one is there already it is shared, and keeps its doors and windows."""
    outline = room_outline(corner, opposite)
    if corner[0] == opposite[0] or corner[1] == opposite[1]:
        outline = (corner, opposite)
    board = with_joints(board, outline)
    alone = Board(board.grid, walls=(Wall(1, style.kind, outline),))
    for wall in without_stretches(alone, segments_of(board.walls)).walls:
        board = _with_styled(board, style, wall.points)
    return board


def room_outline(corner: Point, opposite: Point) -> tuple[Point, ...]:
    (left, right), (top, bottom) = sorted((corner[0], opposite[0])), sorted((corner[1], opposite[1]))
    return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)


def along_edges(grid: Grid, path: Sequence[Point], spot: Spot) -> tuple[Point, ...]:
    """A path of hex corners, carried on from edge to edge to the corner nearest the spot. Going back shortens it."""
    goal = nearest_corner(grid, spot)
    walked = list(path) or [goal]
    while walked[-1] != goal:
        step = min(_next_corners(grid, walked[-1]), key=lambda corner: gap(grid, corner, goal))
        if len(walked) > 1 and step == walked[-2]:
            walked.pop()
        else:
            walked.append(step)
    return tuple(walked)


def without_segments(board: Board, segments: Collection[Segment]) -> Board:
    return reshaped(divided(board, segments), lambda segment: [] if segment in segments else [segment])


def only_segments(board: Board, segments: Collection[Segment]) -> Board:
    return reshaped(divided(board, segments), lambda segment: [segment] if segment in segments else [])


def retyped(board: Board, segments: Collection[Segment], style: WallStyle) -> Board:
    """Give the chosen segments another style. A wall that is retyped whole keeps its place in the map's file."""
    board = divided(board, segments)
    whole = {wall.id for wall in board.walls if all(segment in segments for segment in pairwise(wall.points))}
    parts = [
        run
        for wall in board.walls
        if wall.id not in whole and style_of(board, wall) != style
        for run in chained(segment for segment in pairwise(wall.points) if segment in segments)
    ]
    walls = tuple(
        replace(wall, kind=style.kind, locked=style.locked, secret=style.secret) if wall.id in whole else wall
        for wall in board.walls
    )
    board = replace(board, walls=walls, open_doors=board.open_doors | whole if style.open else board.open_doors - whole)
    board = without_segments(board, {segment for run in parts for segment in pairwise(run)})
    for run in parts:
        board = _with_styled(board, style, run)
    return board


def with_points_moved(board: Board, moves: Mapping[Point, Point]) -> Board:
    """Move these points, and with them every wall that ends or turns there, so that joints stay closed."""
    board = reshaped(board, lambda ends: [(moves.get(ends[0], ends[0]), moves.get(ends[1], ends[1]))])
    return with_joints(board, moves.values())


def slid(board: Board, segments: Collection[Segment], by: Point) -> Board:
    """Move these segments, and stretch the walls that end on them."""
    board = divided(board, segments)
    points = {point for wall in board.walls for point in wall.points}
    held = (point for point in points if any(on_segment(point, *segment) for segment in segments))
    return with_points_moved(board, {(x, y): (x + by[0], y + by[1]) for x, y in held})


def _with_styled(board: Board, style: WallStyle, points: tuple[Point, ...]) -> Board:
    board = with_wall(board, style.kind, points)
    *others, wall = board.walls
    return replace(
        board,
        walls=(*others, replace(wall, locked=style.locked, secret=style.secret)),
        open_doors=board.open_doors | {wall.id} if style.open else board.open_doors,
    )


def _next_corners(grid: Grid, corner: Point) -> list[Point]:
    rings = (grid.corners(cell) for cell in grid.holding(*corner))
    return [ring[ring.index(corner) - 1] for ring in rings]
