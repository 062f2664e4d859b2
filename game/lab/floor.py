"""The floor as a network of steps, for the questions that go over all of it."""

from collections.abc import Iterable, Iterator

from game.grid.hexes import Grid, Hex, Point
from game.model.board import Board
from game.model.ruleset import Ruleset
from game.rules.layout import Layout, layout_of


def with_every_door_open(board: Board, rules: Ruleset) -> Layout:
    layout = layout_of(board, rules)
    return layout.with_open(layout.door_ids)


def floor_hexes(layout: Layout) -> Iterator[Hex]:
    return map(layout.grid.at_index, layout.floor.nonzero()[0].tolist())


def regions_of(layout: Layout) -> dict[Hex, int]:
    """For each hex that can be stood on, a number that it shares with those that can be walked to from it."""
    regions: dict[Hex, int] = {}
    for number, start in enumerate(floor_hexes(layout)):
        if start not in regions:
            regions[start], waiting = number, [start]
            while waiting:
                cell = waiting.pop()
                for other in layout.grid.around(cell):
                    if other not in regions and layout.step_cost(cell, other) is not None:
                        regions[other] = number
                        waiting.append(other)
    return regions


def regions_holding(regions: dict[Hex, int], cells: Iterable[Hex]) -> set[int]:
    return {regions[cell] for cell in cells if cell in regions}


def nearest_on_map(grid: Grid, point: Point) -> Hex:
    return grid.clamped(grid.holding(*point)[0])
