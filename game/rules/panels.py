"""Walls break one hex wide: the panels that a segment is made of, and the hexes before each."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from game.grid.hexes import Grid, Hex, Point, reading_order
from game.grid.lines import BOTH, crossing, on_segment
from game.model.board import Wall
from game.space.geometry import Segment, along, gap, gap_to, hex_at, hexes_long, rounded, share_nearest
from game.space.layout import Layout, blocks_sight

# Where neighbouring centres are 1 apart.
ON_IT = 0.03  # points on a slanted wall are rounded
BEFORE = 1.05  # the farthest that a hex before a panel is from the point aimed at


class Panel(NamedTuple):
    wall: Wall
    segment: int  # in the wall
    place: int  # in the segment
    ends: Segment

    @property
    def middle(self) -> Point:
        return rounded(along(self.ends, 0.5))


def panels_near(layout: Layout, cell: Hex) -> Iterator[Panel]:
    """Those of the walls in a step's reach of a hex, and perhaps a few more. An open door is as if absent."""
    grid, structure = layout.grid, layout.structure
    for p, q, number in structure.index.near(cell):
        _, wall, _ = structure.describe(number)
        if wall is None or p == q or wall.id in layout.open_doors:
            continue
        segment, count = list(pairwise(wall.points)).index((p, q)), max(1, round(hexes_long(grid, (p, q))))
        nearest = int(count * share_nearest(grid, (p, q), grid.centre(cell)))
        for place in range(max(0, nearest - 2), min(count, nearest + 3)):
            ends = rounded(along((p, q), place / count)), rounded(along((p, q), (place + 1) / count))
            yield Panel(wall, segment, place, ends)


def panels_at(layout: Layout, point: Point, reach: float = ON_IT) -> list[Panel]:
    """The nearest first."""
    grid = layout.grid
    gaps = {panel: gap_to(grid, panel.ends, point) for panel in panels_near(layout, hex_at(grid, point))}
    return sorted((panel for panel in gaps if gaps[panel] <= reach), key=gaps.__getitem__)


def is_before(layout: Layout, cell: Hex, point: Point) -> bool:
    """Whether a hex is next to a point of a wall, with nothing that blocks sight in between."""
    grid, structure = layout.grid, layout.structure
    if gap(grid, grid.centre(cell), point) > BEFORE or not layout.holds_blast(cell):
        return False
    met = layout.closed(structure.crossings(grid.centre(cell), point, structure.index.near(cell)))
    return not blocks_sight(tuple(each for each in met if gap(grid, each.point, point) > ON_IT))


def hexes_around(layout: Layout, point: Point) -> list[Hex]:
    """All that are before a point of a wall, on either side and however aslant."""
    middle = hex_at(layout.grid, point)
    cells = sorted((middle, *layout.grid.around(middle)), key=reading_order)
    return [cell for cell in cells if is_before(layout, cell, point)]


def hexes_before(layout: Layout, panel: Panel) -> tuple[Hex, ...]:
    """Those from which a step runs square into it. A panel too short to have any takes all that are around."""
    around = hexes_around(layout, panel.middle)
    return tuple([cell for cell in around if _steps_into(layout.grid, cell, panel.ends)] or around)


@lru_cache(maxsize=1024)
def _steps_into(grid: Grid, cell: Hex, ends: Segment) -> bool:
    centre, others = grid.centre(cell), map(grid.centre, grid.around(cell))
    return any(crossing(centre, other, *ends) == BOTH or on_segment(other, *ends) for other in others)
