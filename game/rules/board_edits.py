"""Changes to a board that both a fight and the editor make."""

from msgspec.structs import replace

from game.grid.hexes import Hex, Point
from game.model.board import Board, Terrain, Wall
from game.model.ids import next_id


def with_wall(board: Board, kind: str, points: tuple[Point, ...]) -> Board:
    return replace(board, walls=(*board.walls, Wall(next_id(board.walls), kind, points)))


def without_segment(board: Board, wall_id: int, segment: int | None = None) -> Board:
    """Take away one segment of a wall, which may leave it in two, or all of it."""
    walls: list[Wall] = []
    open_doors = board.open_doors - {wall_id}
    for wall in board.walls:
        if wall.id != wall_id:
            walls.append(wall)
        elif segment is not None:
            pieces = [points for points in (wall.points[: segment + 1], wall.points[segment + 1 :]) if len(points) > 1]
            for piece_id, points in zip((wall_id, next_id(board.walls)), pieces, strict=False):
                walls.append(replace(wall, id=piece_id, points=points))
                if wall_id in board.open_doors:
                    open_doors |= {piece_id}
    return replace(board, walls=tuple(walls), open_doors=open_doors)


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
