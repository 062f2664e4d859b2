"""The heat maps on offer, and how to ask for one."""

from typing import Literal, get_args

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.grid.hexes import Hex
from game.lab.heat.bands import named_bands
from game.lab.heat.chokes import chokes
from game.lab.heat.fire import cover_against, exposure, hit_chances, usual_cover
from game.lab.heat.throws import collisions
from game.lab.heat.walking import meeting, walking
from game.lab.progress import Progress
from game.model.board import Light
from game.model.fight import Fight
from game.model.heat import BLANK, HeatMap
from game.model.message import HexfireError, Message, Name, msg
from game.model.token import Token
from game.rules.doorways import with_usable_doors_open
from game.rules.hazards import haze_of
from game.rules.light import light_of
from game.space.layout import layout_of

HeatKind = Literal["exposure", "hit-from", "hit-at", "cover", "light", "walking", "meeting", "chokes", "collisions"]
HEAT_KINDS: tuple[HeatKind, ...] = get_args(HeatKind)

# Which of a request's choices each kind heeds.
TAKES_HEX: tuple[HeatKind, ...] = ("hit-from", "hit-at", "cover", "collisions")
TAKES_TOKEN: tuple[HeatKind, ...] = ("hit-from", "hit-at", "collisions")
TAKES_SIDE: tuple[HeatKind, ...] = ("walking",)


class HeatRequest(Struct, frozen=True):
    """Which heat map is wanted. Every choice has a default, so that any kind can be asked for by its name alone."""

    kind: HeatKind
    at: Hex | None = None
    token: int | None = None
    side: str | None = None
    rough: bool = False  # on a large map, an estimate will do


def heat_title(kind: HeatKind) -> Message:
    return msg(f"heat.{kind}")


def with_doors_open(fight: Fight) -> Fight:
    """The same fight once every door that tokens can open is open: to ask for a heat map of, and to draw it over."""
    doors = with_usable_doors_open(fight.board, fight.rules).open_doors
    return replace(fight, board=replace(fight.board, open_doors=doors))


def heat_map(fight: Fight, request: HeatRequest, progress: Progress = lambda share: None) -> HeatMap:
    """Work out a heat map.

    Raises HexfireError if the map lacks what it needs, such as an armed token or a second side.
    """
    layout, kind, at = layout_of(fight.board, fight.rules), request.kind, request.at
    if at is not None and kind in TAKES_HEX and at not in layout.grid:
        raise HexfireError(msg("heat.no_room", hex=at.name))
    match kind:
        case "exposure":
            return exposure(layout, request.rough, progress)
        case "hit-from" | "hit-at":
            token = fight.find(request.token) or _usual_attacker(fight, incoming=kind == "hit-at")
            usual = _usual_target(fight, token) if kind == "hit-at" else token
            return hit_chances(fight, token, at or usual.at, kind == "hit-at", progress)
        case "cover":
            haze = haze_of(fight.board, fight.rules)
            return usual_cover(layout, progress, haze) if at is None else cover_against(layout, at, haze)
        case "light":
            values = np.where(layout.floor, np.frombuffer(light_of(fight), np.uint8).astype(np.int64), BLANK)
            bands = named_bands([msg("heat.term", term=Name(light.word)) for light in Light])
            return HeatMap(heat_title(kind), (msg("heat.light_note"),), layout.grid, values, bands, numbered=False)
        case "walking":
            side = request.side or fight.players
            if not any(token.side == side and token.fights for token in fight.tokens):
                raise HexfireError(msg("heat.no_walker"))
            return walking(fight, side, progress)
        case "meeting":
            return meeting(fight, progress)
        case "chokes":
            return chokes(with_usable_doors_open(fight.board, fight.rules), progress)
        case "collisions":
            return collisions(fight, fight.find(request.token), at, progress)


def _usual_attacker(fight: Fight, incoming: bool) -> Token:
    """The token to use if none is chosen: a player or, for incoming fire, an enemy. One with a gun is preferred."""
    armed = [(token, token.weapon) for token in fight.manned if token.weapon]
    if not armed:
        raise HexfireError(msg("heat.nobody_armed"))
    return min(armed, key=lambda each: (each[1].melee, (each[0].side == fight.players) == incoming))[0]


def _usual_target(fight: Fight, attacker: Token) -> Token:
    return next((token for token in fight.manned if token.side != attacker.side), attacker)
