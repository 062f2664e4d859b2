"""Attacks on the things under the pointer."""

from collections.abc import Iterator

from game.grid.hexes import Hex, Point
from game.model.message import msg
from game.model.token import Token
from game.session.deeds import Deed
from game.session.intent import Options
from game.session.pointing import props_under


def offers(options: Options, actor: Token, cell: Hex, point: Point | None) -> Iterator[Deed]:
    for prop in props_under(options.fight, cell, point):
        weapon, thing = options.weapon_of(actor), prop.thing
        if prop.small or (weapon and weapon.harmless):
            verb = "aim_at"
        else:
            verb = "strike" if weapon is None or weapon.melee else "blow_up" if weapon.explosive else "shoot"
        label = msg(f"things.{verb}", thing=prop.name)
        name = thing.sort if thing.item is None else f"item.{thing.item}"
        yield Deed(f"thing.{name}", label, options.aim_at(actor, prop), "target")
