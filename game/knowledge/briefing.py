"""What a bot is given: its side's knowledge, and two privileges that a player does not have.

It has the whole deck plan, with hazards and objective, and the whole sheet of each enemy that its side knows of.
It has no other token, no enemy's orders, and nothing from which to tell a die to come.
"""

import zlib
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from game.grid.hexset import HexSet
from game.knowledge.sight import Sight, sight_of
from game.model.dice import Dice
from game.model.fight import Fight, Memory
from game.model.token import Token

_NO_DICE, _BLANK = Dice(), Memory()


class Briefing(Struct, frozen=True, gc=False):
    """For the side of the token whose turn it is."""

    fight: Fight  # a copy without the secrets, so that the rules can be asked about it
    me: Token  # whose turn it is
    sight: Sight
    last_seen: HexSet  # where each enemy is, or was until it went out of sight
    attacking: bool  # whether the side must come to the others
    salt: int  # differs from battle to battle, to break ties with
    has_seats: bool = False  # whether the side has a vehicle with seats


def attacking_side(fight: Fight) -> str:
    """The side with an objective, else the players'. If others fight on without it, the first of those."""
    wanted = (fight.objective.kind != "eliminate" and fight.objective.side) or fight.players
    if len(fight.sides) <= 2 and wanted in fight.sides:
        return wanted
    for token in fight.tokens:
        if token.side == wanted and token.fights:
            return wanted
    return fight.fighters[0].side if fight.fighters else wanted


def briefing_of(fight: Fight) -> Briefing:
    assert fight.turn is not None
    me = fight.token(fight.turn.token)
    side, ours, duties, has_seats = me.side, {}, {}, False
    for token in fight.tokens:
        if token.side == side:
            ours[token.id] = token
            if token.id in fight.duties:
                duties[token.id] = fight.duties[token.id]
            if token.seats and token.on_board:
                has_seats = True
    sight = _without_secrets(fight, sight_of(fight, side))
    memory = fight.memories.get(side, _BLANK)
    ground = fight.ground and tuple(each for each in fight.ground if each.at in memory.explored_hexes(fight.board.grid))
    # Built anew, so that a field added to Fight stays secret until it is listed here.
    known = Fight(
        fight.name,
        fight.board,
        fight.rules,
        (*ours.values(), *sight.enemies, *sight.parked),
        fight.players,
        _NO_DICE,
        fight.objective,
        fight.round_limit,
        round_limit_winner=fight.round_limit_winner,
        phase=fight.phase,
        round=fight.round,
        turn=fight.turn,
        held_rounds=fight.held_rounds,
        ground=ground,
        harmed=fight.harmed and frozenset(harm for harm in fight.harmed if harm[0] in ours),
        damage=fight.damage,  # a part of the deck plan
        memories={side: memory},
        duties=duties,
        surprise=side if fight.surprise == side else "",
        alerted=fight.alerted.intersection(ours),
    )
    last_seen = HexSet.of(fight.board.grid, memory.last_seen.values())
    return Briefing(known, me, sight, last_seen, attacking_side(fight) == side, _salt(fight.dice.seed), has_seats)


@lru_cache(maxsize=8)
def _salt(seed: int) -> int:
    """Half of the seed's bits are lost on the way, so the dice cannot be worked out from it."""
    return zlib.crc32(str(seed).encode())


def _without_secrets(fight: Fight, sight: Sight) -> Sight:
    for token in (*sight.enemies, *sight.parked):
        if token.seats or token.orders or token.group or token.area or token.route:
            enemies = [_as_known(fight, enemy) for enemy in sight.enemies]
            return replace(sight, enemies=enemies, parked=tuple(map(_without_orders, sight.parked)))
    return sight


def _as_known(fight: Fight, enemy: Token) -> Token:
    """A crewed vehicle's sheet has the skills of its best rider."""
    if enemy.seats:
        best = max(fight.riders(enemy), key=lambda rider: rider.tir, default=enemy)
        enemy = replace(enemy, tir=best.tir, combat=best.combat, unseen_crew=True)
    return _without_orders(enemy)


@lru_cache(maxsize=64)  # the same copy again, whose hash the bots' own caches have worked out
def _without_orders(token: Token) -> Token:
    return replace(token, orders=None, group="", area=frozenset(), route=())
