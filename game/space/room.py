"""Where the walls and the terrain leave room for a body."""

from collections.abc import Iterator

import numpy as np

from game.grid.arrays import Mask, neighbour_table
from game.grid.hexes import Hex
from game.model.ruleset import WallKind
from game.model.token import Token
from game.space.layout import Layout
from game.space.plain_steps import TOUCHED, WALLED


def walls_between(layout: Layout, a: Hex, b: Hex) -> tuple[WallKind, ...]:
    """The walls met on the way, on the side of the hair rule where a body would suffer least."""
    sides = (tuple(crossing.kind for crossing in side) for side in layout.walls_crossed(a, b))
    return min(sides, key=lambda kinds: max((kind.collision for kind in kinds), default=-1))


def is_walled_off(layout: Layout, a: Hex, b: Hex) -> bool:
    """Whether a wall that blocks walking lies between two hexes, on both sides of the hair rule."""
    return all(any(crossing.kind.blocks_walking for crossing in side) for side in layout.walls_crossed(a, b))


def walls_within(layout: Layout, centre: Hex) -> Iterator[WallKind]:
    """The walls between the seven hexes of a large token."""
    ring = layout.grid.around(centre)
    for place, cell in enumerate(ring):
        yield from walls_between(layout, centre, cell)
        yield from walls_between(layout, ring[place - 1], cell)


def fits(layout: Layout, token: Token, at: Hex) -> bool:
    """Whether the board has room for it there, whoever else is about."""
    return fits_large(layout, at) if token.large else layout.standable(at)


def fits_large(layout: Layout, at: Hex) -> bool:
    kept, key = layout.space.room_for_large, (at, layout.open_doors)
    if (answer := kept.get(key)) is None and (answer := kept.inherit(key)) is None:
        standable = layout.standable(at) and all(map(layout.standable, layout.grid.around(at)))
        answer = kept.keep(key, standable and next(walls_within(layout, at), None) is None)
    return answer


def room_for_large(layout: Layout) -> Mask:
    """`fits_large` for every hex. Only those with a wall that grazes one of their twelve inner steps are asked."""
    cells = np.arange(layout.grid.size)
    ring, meets = neighbour_table(layout.grid), layout.space.plain_steps.meets(cells)
    # From the neighbour in one direction, the next one round lies two directions further.
    worst = np.maximum(meets, meets[ring, (np.arange(6) + 2) % 6]).max(axis=1)
    room: Mask = layout.floor & (layout.floor[ring] & (ring != cells[:, None])).all(axis=1) & (worst != WALLED)
    unsure = room & (worst == TOUCHED)
    room[unsure] = [fits_large(layout, layout.grid.at_index(index)) for index in cells[unsure].tolist()]
    return room
