"""Where a knockback ends in a collision."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from game.grid.hexes import Hex
from game.lab.floor import floor_hexes
from game.lab.heat.bands import even_ranges, ranges
from game.lab.progress import Progress
from game.model.fight import Fight
from game.model.heat import BLANK, HeatMap
from game.model.message import msg
from game.model.token import Token
from game.rules.knockback import blow_of, throw_path
from game.space.layout import Layout, layout_of


def collisions(fight: Fight, attacker: Token | None, source: Hex | None, progress: Progress) -> HeatMap:
    """The heat map of where a thrown body hits something.

    The throw is the attacker's weapon's, or else the usual one. With no source, blows from all six sides are tried.
    """
    layout, bare = layout_of(fight.board, fight.rules), replace(fight, tokens=())
    grid, weapon = layout.grid, attacker.weapon if attacker else None
    hexes = blow_of(weapon, source, 0, fight.rules).knockback if weapon else fight.rules.knockback.hexes

    def damage(cell: Hex, origin: Hex) -> int:
        collision = throw_path(bare, Token(0, "", "", cell, 0, 0, 0, 1, 1), origin, hexes).collision
        return collision.damage if collision else 0

    values = np.full(grid.size, BLANK)
    in_view = layout.visible_from(source).mask() if source else layout.floor
    for cell in floor_hexes(layout):
        index = grid.index(cell)
        progress(index / grid.size)
        if source is None:
            values[index] = sum(damage(cell, origin) > 0 for origin in _worth_trying(layout, cell, hexes))
        elif cell != source and in_view[index]:
            values[index] = damage(cell, source)
    if source is None:
        return HeatMap(
            msg("heat.collisions"), (msg("heat.collisions_note", hexes=hexes),), grid, values, ranges(range(7))
        )
    note = msg("heat.collisions_from_note", hexes=hexes, hex=source.name)
    return HeatMap(msg("heat.collisions"), (note,), grid, values, even_ranges(values), source)


def _worth_trying(layout: Layout, cell: Hex, hexes: int) -> Iterator[Hex]:
    """The neighbours from which a blow might throw a body into something: most throws only cross bare floor."""
    rules, around = layout.rules, layout.grid.around
    walls_hinder = all(kind.blocks_walking or kind.step_cost for kind in rules.walls)

    def is_bare(way: int) -> bool:
        here = cell
        for _ in range(hexes):
            there = around(here)[way]
            if (there, rules.movement.step_cost) not in layout.steps(here):
                return False
            here = there
        return True

    return (origin for side, origin in enumerate(around(cell)) if not (walls_hinder and is_bare((side + 3) % 6)))
