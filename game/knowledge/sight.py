"""What a side sees, which tokens it knows of, and what it remembers of them."""

from msgspec import Struct
from msgspec.structs import replace

from game.grid.hexset import HexSet
from game.model.fight import Fight, Memory
from game.model.token import Token
from game.space.layout import layout_of
from game.space.recent import keeps_until_moved

_BLANK = Memory()


class Sight(Struct, frozen=True):
    """What a side has before its eyes. Only tokens on the board are in the lists."""

    hexes: HexSet  # in line of sight of any of its tokens
    friends: list[Token]
    enemies: list[Token]  # those that it knows of
    parked: tuple[Token, ...] = ()  # the others' vehicles that look empty: in the way, but no enemy


@keeps_until_moved
def sight_of(fight: Fight, side: str) -> Sight:
    friends, eyes, others, enemies = [], [], [], []
    for token in fight.tokens:
        if token.force_vitale <= 0 or token.seat:
            continue
        if token.side != side:
            others.append(token)
            continue
        friends.append(token)
        if not token.seats or not fight.is_empty(token):
            eyes.append(token)
    hexes = layout_of(fight.board, fight.rules).visible_to(eyes)
    parked: tuple[Token, ...] = ()
    # This runs after every move. The raw bit rules out most tokens for far less than asking `knows`.
    bits, columns = hexes.bits, hexes.grid.columns
    for token in others:
        column, row = token.at
        if (bits >> row * columns + column & 1 or token.spotted_by or token.large) and knows(fight, side, token, hexes):
            if token.seats and fight.looks_empty(token):
                parked += (token,)
            else:
                enemies.append(token)
    return Sight(hexes, friends, enemies, parked)


def known_enemies(fight: Fight, side: str) -> list[Token]:
    return sight_of(fight, side).enemies


def knows(fight: Fight, side: str, token: Token, in_sight: HexSet | None = None) -> bool:
    """Whether the side knows where the token is. Pass the `hexes` of `sight_of` when asking about many."""
    if token.side == side:
        return True
    if token.hidden or token.seat:
        return False
    if side in token.spotted_by:
        return True
    if in_sight is None:
        in_sight = sight_of(fight, side).hexes
    return token.is_in(in_sight) if token.large else token.at in in_sight


def with_crew_unseen(fight: Fight, side: str, token: Token) -> Token:
    """A side is told whether somebody is inside another's vehicle, but neither who nor how many."""
    is_manned = token.seats and token.side != side and not fight.looks_empty(token)
    return replace(token, unseen_crew=True) if is_manned else token


def with_memories(fight: Fight) -> Fight:
    """Add what each side sees now to what it has seen."""
    memories = fight.memories
    for side in fight.sides:
        memory = memories.get(side)
        if (refreshed := _refreshed(fight, side, memory or _BLANK)) is not memory:
            memories = {**memories, side: refreshed}
    return fight if memories is fight.memories else replace(fight, memories=memories)


def _refreshed(fight: Fight, side: str, memory: Memory) -> Memory:
    """The same object if there is nothing new."""
    sight = sight_of(fight, side)
    hexes = sight.hexes
    last_seen = {enemy.id: enemy.at for enemy in sight.enemies} if sight.enemies else {}
    for lost in memory.last_seen.keys() - last_seen.keys() if memory.last_seen else ():
        was_at = memory.last_seen[lost]
        if was_at not in hexes and (token := fight.find(lost)) and not knows(fight, side, token, hexes):
            last_seen[lost] = was_at
    explored = memory.explored_hexes(hexes.grid)
    if not hexes <= explored:
        return Memory((explored | hexes).to_bytes(), last_seen)
    return memory if last_seen == memory.last_seen else Memory(memory.explored, last_seen)


def changes_sight(before: Fight, after: Fight) -> bool:
    """Whether an action may have changed who sees or knows of whom. Most shots do not."""
    if after.board is not before.board or len(after.tokens) != len(before.tokens):
        return True
    for old, new in zip(before.tokens, after.tokens, strict=True) if after.tokens is not before.tokens else ():
        if old is not new and (
            old.at != new.at or old.hidden != new.hidden or old.spotted_by != new.spotted_by or old.out != new.out
        ):
            return True
        if old.seat != new.seat:
            return True
    return False
