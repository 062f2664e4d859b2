"""Which doors a token can work or pass, and whether one can close."""

from functools import lru_cache
from itertools import pairwise

from game.grid.hexes import Grid, Hex, reading_order
from game.grid.lines import SIDES, crossing, on_segment
from game.model.board import Board, Wall
from game.model.fight import Fight
from game.model.ruleset import Ruleset, full_force_vitale
from game.model.token import Token
from game.space.layout import Layout, Space, layout_of
from game.space.room import fits


def doors_in_reach(fight: Fight, token: Token) -> list[Wall]:
    """The doors within a step's reach that are no secret."""
    return [door for door in doors_near(fight, token) if not door.secret]


def doors_near(fight: Fight, token: Token) -> list[Wall]:
    layout = layout_of(fight.board, fight.rules)
    doors = {door.id: door for cell in token.hexes(layout.grid) for door in doors_from(layout, cell)}
    return [doors[door_id] for door_id in sorted(doors)]


def doors_from(layout: Layout, cell: Hex) -> list[Wall]:
    """The doors, open or closed, that a step from this hex would meet before anything stops it."""
    kept, key = layout.space.doors_at_hand, (cell, layout.open_doors)
    return kept.keep(key, _doors_from(layout, cell)) if (doors := kept.get(key)) is None else doors


def _doors_from(layout: Layout, cell: Hex) -> list[Wall]:
    structure = layout.structure
    doors = [wall for kind, wall in structure.on_centre(cell) if kind.opens]
    for other in layout.grid.around(cell):
        crossings = structure.line(cell, other)
        for side in SIDES:
            for met in (each for each in crossings if each.sides & side):
                if met.kind.opens and met.wall is not None:
                    doors.append(met.wall)
                if met.kind.blocks_walking and met.door not in layout.open_doors:
                    break
            else:
                doors += [wall for kind, wall in structure.on_centre(other) if kind.opens]
    return doors


def token_in_doorway(fight: Fight, door: Wall) -> bool:
    now = layout_of(fight.board, fight.rules)
    closed = now.with_open(now.open_doors - {door.id})
    return any(fits(now, token, token.at) and not fits(closed, token, token.at) for token in fight.tokens)


@lru_cache(maxsize=1024)
def hexes_by(grid: Grid, door: Wall) -> tuple[Hex, ...]:
    """The hexes on either side of a door's middle."""
    p, q = list(pairwise(door.points))[(len(door.points) - 2) // 2]
    middle = grid.holding(p[0] + q[0], p[1] + q[1], 2)[0]
    beside = [
        cell
        for cell in (middle, *grid.around(middle))
        if cell in grid
        and any(
            crossing(grid.centre(cell), grid.centre(other), p, q) or on_segment(grid.centre(other), p, q)
            for other in grid.around(cell)
        )
    ]
    return tuple(sorted(beside, key=reading_order))


def with_usable_doors_open(board: Board, rules: Ruleset) -> Layout:
    """The layout with every door open that a token could open: not those that are locked or secret."""
    layout = layout_of(board, rules)
    barred = layout.space.part(_barred_doors)
    return layout.with_open(layout.door_ids - (barred - layout.open_doors) if barred else layout.door_ids)


def _barred_doors(space: Space) -> frozenset[int]:
    return frozenset(wall.id for wall in space.structure.walls if wall.locked or wall.secret)


def with_doors_broken(board: Board, rules: Ruleset) -> Layout:
    """The layout with every door out of the way that a token could open or break."""
    usable = with_usable_doors_open(board, rules)
    return usable.with_open(usable.open_doors | breakable_doors(usable))


def breakable_doors(layout: Layout) -> frozenset[int]:
    """The locked doors that are shut, and that attacks can break."""
    return layout.space.part(_locked_and_breakable) - layout.open_doors


def _locked_and_breakable(space: Space) -> frozenset[int]:
    kinds = {kind.name for kind in space.structure.rules.walls if kind.opens and full_force_vitale(kind)}
    return frozenset(
        wall.id for wall in space.structure.walls if wall.locked and wall.kind in kinds and not wall.secret
    )
