"""Doors that nobody can go through, and hexes lost to a wall through their centre."""

from collections.abc import Iterator

from game.grid.hexes import Hex
from game.grid.lines import crossing, on_segment
from game.lab.floor import floor_hexes, nearest_on_map, with_every_door_open
from game.model.board import Board, Wall
from game.model.message import Name, msg
from game.model.problem import Problem
from game.model.ruleset import Ruleset
from game.rules.layout import Layout, layout_of


def doors_to_nowhere(board: Board, rules: Ruleset) -> Iterator[Problem]:
    layout = with_every_door_open(board, rules)
    unused = set(layout.door_ids)
    for cell in floor_hexes(layout) if unused else ():
        unused.difference_update(_doors_walked_through(layout, cell, unused))
    for door in board.walls:
        if door.id in unused:
            (ax, ay), (bx, by) = door.points[:2]
            cell = nearest_on_map(board.grid, ((ax + bx) // 2, (ay + by) // 2))
            yield Problem("door-to-nowhere", "warning", msg("check.door_to_nowhere", hex=cell.name), (cell,))


def _doors_walked_through(layout: Layout, cell: Hex, among: set[int]) -> list[int]:
    """Those that a step from this hex crosses, and those on its centre that it has a step to each side of."""
    found = []
    for p, q, number in layout.structure.index.near(cell):
        if (door := layout.structure.door_segments.get(number)) in among:
            centre, ends = layout.grid.centre(cell), [layout.grid.centre(other) for other, _ in layout.steps(cell)]
            sides = [(q[0] - p[0]) * (y - p[1]) - (q[1] - p[1]) * (x - p[0]) for x, y in ends]
            astride = on_segment(centre, p, q) and min(sides, default=0) < 0 < max(sides, default=0)
            if door is not None and (astride or any(crossing(centre, end, p, q) for end in ends)):
                found.append(door)
    return found


def lost_hexes(board: Board, rules: Ruleset) -> Iterator[Problem]:
    """One finding for each wall. An open door loses no hex."""
    layout = layout_of(board, rules)
    lost: dict[Wall, dict[Hex, None]] = {}
    for cell in map(board.grid.at_index, (~layout.floor).nonzero()[0].tolist()):
        if (terrain := layout.terrain_at(cell)) is None or terrain.standable:
            for kind, wall in layout.structure.on_centre(cell):
                if not (kind.opens and wall.id in board.open_doors):
                    lost.setdefault(wall, {})[cell] = None
    for wall, cells in lost.items():
        message = msg("check.lost_hexes", wall=Name(wall.kind), count=len(cells), hex=next(iter(cells)).name)
        yield Problem("wall-on-centre", "warning", message, tuple(cells))
