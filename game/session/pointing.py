"""The things under the pointer."""

from game.grid.hexes import Hex, Point
from game.model.fight import Fight
from game.model.thing import Damage
from game.rules.things import Prop, props_in, props_on_walls
from game.space.geometry import gap, gap_to
from game.space.layout import layout_of

# How near a wall, or a hex's centre, a click must be, where neighbouring centres are 1 apart.
WALL_GRIP, HEX_GRIP = 0.22, 0.15


def is_central(fight: Fight, cell: Hex, point: Point) -> bool:
    """The middle of a hex that can be stood on always means that hex, however near a wall runs."""
    layout = layout_of(fight.board, fight.rules)
    return gap(layout.grid, layout.grid.centre(cell), point) <= HEX_GRIP and layout.standable(cell)


def props_under(fight: Fight, cell: Hex, point: Point | None) -> list[Prop]:
    """A wall, with its lock, and then what the hex holds. What nothing can break comes last."""
    walls = [] if point is None or is_central(fight, cell, point) else [*props_on_walls(fight, point, WALL_GRIP)]
    nearest = min(walls, key=lambda prop: not prop.full, default=None)
    props = [*(prop for prop in walls if nearest and prop.panel == nearest.panel), *props_in(fight, cell)]
    return sorted(props, key=lambda prop: not prop.yields)


def damage_under(fight: Fight, cell: Hex | None, point: Point) -> list[Damage]:
    grid = fight.board.grid

    def is_under(damage: Damage) -> bool:
        return gap_to(grid, damage.ends, point) <= WALL_GRIP if damage.ends else damage.point == centre

    centre = cell and grid.centre(cell)
    return [*{(each.sort, each.point): each for each in fight.damage if is_under(each)}.values()]
