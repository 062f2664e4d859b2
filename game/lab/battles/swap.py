"""Putting each side on another's starting hexes."""

from itertools import cycle

from msgspec.structs import replace

from game.engine.rounds import objective_side
from game.model.fight import Fight
from game.model.message import HexfireError, msg
from game.model.scenario import Objective
from game.model.token import Token, standing_sides, with_orders_of
from game.rules.crews import with_crews_settled
from game.rules.placing import nearest_free


def start_of(sides: tuple[str, ...], side: str, shift: int) -> str:
    """Whose start a side takes."""
    return sides[(sides.index(side) + shift) % len(sides)]


def heir_of(fight: Fight, side: str, shift: int) -> str:
    """Who takes a side's start, and what goes with it."""
    sides = standing_sides(fight.tokens)
    return start_of(sides, side, -shift) if side in sides else side


def swapped_objective(fight: Fight, shift: int) -> Objective:
    """The objective, given to the side that takes its start. A zone to reach would else lie at its side's feet."""
    return replace(fight.objective, side=heir_of(fight, objective_side(fight), shift))


def swapped_tokens(fight: Fight, shift: int) -> tuple[Token, ...]:
    """The tokens on each other's starts: large for large, or on the nearest hex with room.

    Orders stay with the start, or an area or a route would send a token back across the map. Those that are out
    stay put, and so do empty vehicles.
    """
    sides = standing_sides(fight.tokens)
    standing = sorted(fight.manned, key=lambda token: not token.large)
    squads = {side: [token for token in standing if token.side == side] for side in sides}
    wishes = [
        (with_orders_of(token, host), host.at, place >= len(hosts))
        for side in sides
        for hosts in [squads[start_of(sides, side, shift)]]
        for place, (token, host) in enumerate(zip(squads[side], cycle(hosts)))
    ]
    placed = {token.id: token for token in fight.on_board if fight.is_empty(token)}
    # Large tokens first, as they are the hardest to fit; those beyond the number of starts last.
    for token, wish, _ in sorted(wishes, key=lambda wish: (not wish[0].large, wish[2])):
        at = nearest_free(replace(fight, tokens=tuple(placed.values())), token, wish)
        if at is None:
            raise HexfireError(msg("refusal.no_room_anywhere", name=token.mention))
        placed[token.id] = replace(token, at=at)
    tokens = tuple(placed.get(token.id, token) for token in fight.tokens)
    return with_crews_settled(replace(fight, tokens=tokens)).tokens
