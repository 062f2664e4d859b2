"""Where a knockback ends in a collision."""

import numpy as np
from msgspec.structs import replace

from game.grid.hexes import Hex
from game.lab.floor import floor_hexes
from game.lab.heat_bands import Progress, even_ranges, ranges
from game.model.fight import Fight
from game.model.heat import BLANK, HeatMap
from game.model.message import msg
from game.model.token import Token
from game.rules.knockback import blow_of, throw_path
from game.rules.layout import layout_of


def collisions(fight: Fight, attacker: Token | None, source: Hex | None, progress: Progress) -> HeatMap:
    """The throw is the attacker's weapon's, or else the usual one. With no source, all six sides are tried."""
    layout, bare = layout_of(fight.board, fight.rules), replace(fight, tokens=())
    grid, weapon = layout.grid, attacker.weapon if attacker else None
    hexes = blow_of(weapon, source, 0, fight.rules).knockback if weapon else fight.rules.knockback.hexes

    def damage(victim: Token, origin: Hex) -> int:
        collision = throw_path(bare, victim, origin, hexes).collision
        return collision.damage if collision else 0

    values = np.full(grid.size, BLANK)
    in_view = layout.visible_from(source) if source else layout.floor
    for cell in floor_hexes(layout):
        index, victim = grid.index(cell), Token(0, "", "", cell, 0, 0, 0, 1, 1)
        progress(index / grid.size)
        if source is None:
            values[index] = sum(damage(victim, origin) > 0 for origin in grid.around(cell))
        elif cell != source and in_view[index]:
            values[index] = damage(victim, source)
    if source is None:
        return HeatMap(
            msg("heat.collisions"), (msg("heat.collisions_note", hexes=hexes),), grid, values, ranges(range(7))
        )
    note = msg("heat.collisions_from_note", hexes=hexes, hex=source.name)
    return HeatMap(msg("heat.collisions"), (note,), grid, values, even_ranges(values), source)
