"""Changes to a board that both a fight and the editor make."""

from msgspec.structs import replace

from game.grid.hexes import Hex, Point
from game.grid.lines import on_segment
from game.model.board import Board, Terrain, Wall
from game.model.ids import next_id


def with_wall(board: Board, kind: str, points: tuple[Point, ...]) -> Board:
    return replace(board, walls=(*board.walls, Wall(next_id(board.walls), kind, points)))


def without_segment(
    board: Board, wall_id: int, segment: int | None = None, breach: tuple[Point, Point] | None = None
) -> Board:
    """Take away one segment of a wall or a breach in it, which may leave the wall in two, or all of it."""
    ids = [wall.id for wall in board.walls]
    if wall_id not in ids:
        return board
    place, lines = ids.index(wall_id), []
    wall = board.walls[place]
    if segment is not None:
        head, tail = wall.points[: segment + 1], wall.points[segment + 1 :]
        if breach:
            ends = head[-1], tail[0]
            head, tail = head + _stub(board, *ends, breach[0]), _stub(board, *ends[::-1], breach[1])[::-1] + tail
        lines = [points for points in (head, tail) if len(points) > 1]
    pieces = [replace(wall, id=id, points=points) for id, points in zip((wall_id, max(ids) + 1), lines, strict=False)]
    open_doors = board.open_doors - {wall_id} | {piece.id for piece in pieces if wall_id in board.open_doors}
    return replace(board, walls=(*board.walls[:place], *pieces, *board.walls[place + 1 :]), open_doors=open_doors)


def _stub(board: Board, start: Point, end: Point, cut: Point) -> tuple[Point, ...]:
    """The points after `start` of what is left of a segment, up to the cut.

    A cut in a slanted wall is rounded. Passing through the ends of the walls that met it keeps those joints shut.
    """

    def progress(point: Point) -> int:
        return (point[0] - start[0]) * (end[0] - start[0]) + (point[1] - start[1]) * (end[1] - start[1])

    if on_segment(cut, start, end):
        return () if cut == start else (cut,)
    joints = {point for wall in board.walls for point in wall.points if on_segment(point, start, end)}
    return *sorted((joint for joint in joints if 0 < progress(joint) < progress(cut)), key=progress), cut


def with_terrain(board: Board, hexes: frozenset[Hex], kind: str | None) -> Board:
    """Fill hexes with a kind of terrain, or with bare floor if None."""
    kept = [Terrain(patch.kind, rest) for patch in board.terrain if (rest := patch.hexes - hexes)]
    if kind is not None and hexes:
        last = max((place for place, patch in enumerate(kept) if patch.kind == kind), default=None)
        if last is None:
            kept.append(Terrain(kind, hexes))
        else:
            kept[last] = Terrain(kind, kept[last].hexes | hexes)
    return replace(board, terrain=tuple(kept))


def with_door(board: Board, wall_id: int, is_open: bool) -> Board:
    return replace(board, open_doors=board.open_doors | {wall_id} if is_open else board.open_doors - {wall_id})


def with_changed_wall(board: Board, changed: Wall) -> Board:
    return replace(board, walls=tuple(changed if wall.id == changed.id else wall for wall in board.walls))
