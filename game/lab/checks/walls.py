"""Doors that nobody can go through, and hexes lost to a wall through their centre."""

from collections.abc import Iterator

import numpy as np

from game.grid.arrays import on_decks
from game.grid.hexes import Hex, Point
from game.grid.lines import crossing, on_segment
from game.lab.floor import nearest_on_map, with_every_door_open
from game.model.board import Board, Wall
from game.model.message import Name, msg
from game.model.problem import Problem
from game.model.ruleset import Ruleset
from game.rules.decks import is_ride
from game.space.layout import Layout, layout_of
from game.space.plain_steps import TOUCHED


def doors_to_nowhere(board: Board, rules: Ruleset) -> Iterator[Problem]:
    layout = with_every_door_open(board, rules)
    unused = set(layout.door_ids)
    if unused:
        touched = (layout.space.plain_steps.meets(np.arange(board.grid.size)) == TOUCHED).any(axis=1)
        for cell in map(board.grid.at_index, np.flatnonzero(layout.floor & touched).tolist()):
            unused.difference_update(_doors_walked_through(layout, cell, unused))
    for door in board.walls:
        if door.id in unused:
            (ax, ay), (bx, by) = door.points[:2]
            cell = nearest_on_map(board.grid, ((ax + bx) // 2, (ay + by) // 2))
            yield Problem("door-to-nowhere", "warning", msg("check.door_to_nowhere", hex=cell.name), (cell,))


def _doors_walked_through(layout: Layout, cell: Hex, among: set[int]) -> list[int]:
    doors = layout.structure.door_segments
    near = layout.structure.index.near(cell)
    return [doors[number] for p, q, number in near if doors.get(number) in among and _walks_through(layout, cell, p, q)]


def _walks_through(layout: Layout, cell: Hex, p: Point, q: Point) -> bool:
    """Whether a step from this hex crosses the segment or, if it lies on the centre, a step leads to each side."""
    grid = layout.grid
    centre = grid.centre(cell)
    if on_segment(centre, p, q):
        ends = [grid.centre(other) for other, _ in layout.steps(cell) if not is_ride(grid, cell, other)]
        sides = [(q[0] - p[0]) * (y - p[1]) - (q[1] - p[1]) * (x - p[0]) for x, y in ends]
        return min(sides, default=0) < 0 < max(sides, default=0)
    beyond = (other for other in grid.around(cell) if crossing(centre, grid.centre(other), p, q))
    return any(layout.step_cost(cell, other) is not None for other in beyond)


def lost_hexes(board: Board, rules: Ruleset) -> Iterator[Problem]:
    """Find the hexes lost to a wall through their centre, with one finding for each wall. An open door loses none."""
    layout = layout_of(board, rules)
    lost: dict[Wall, dict[Hex, None]] = {}
    for cell in map(board.grid.at_index, (~layout.floor & on_decks(board.grid)).nonzero()[0].tolist()):
        if (terrain := layout.terrain_at(cell)) is None or terrain.standable:
            for kind, wall in layout.structure.on_centre(cell):
                if not (kind.opens and wall.id in board.open_doors):
                    lost.setdefault(wall, {})[cell] = None
    for wall, cells in lost.items():
        message = msg("check.lost_hexes", wall=Name(wall.kind), count=len(cells), hex=next(iter(cells)).name)
        yield Problem("wall-on-centre", "warning", message, tuple(cells))
