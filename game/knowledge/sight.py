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
    """What a side has before its eyes. Tokens that are out are in neither list."""

    hexes: HexSet  # in line of sight of any of its tokens
    friends: list[Token]
    enemies: list[Token]  # those that it knows of


@keeps_until_moved
def sight_of(fight: Fight, side: str) -> Sight:
    friends, others = [], []
    for token in fight.on_board:
        if token.side == side:
            friends.append(token)
        else:
            others.append(token)
    hexes = layout_of(fight.board, fight.rules).visible_to(friends)
    return Sight(hexes, friends, [token for token in others if knows(fight, side, token, hexes)])


def known_enemies(fight: Fight, side: str) -> list[Token]:
    return sight_of(fight, side).enemies


def knows(fight: Fight, side: str, token: Token, in_sight: HexSet | None = None) -> bool:
    """Whether the side knows where the token is. Pass the `hexes` of `sight_of` when asking about many."""
    if token.side == side:
        return True
    if token.hidden:
        return False
    if side in token.spotted_by:
        return True
    return token.is_in(sight_of(fight, side).hexes if in_sight is None else in_sight)


def with_memories(fight: Fight) -> Fight:
    """Add what each side sees now to what it has seen."""
    memories = {side: _refreshed(fight, side, fight.memories.get(side, _BLANK)) for side in fight.sides}
    return fight if memories == fight.memories else replace(fight, memories=memories)


def _refreshed(fight: Fight, side: str, memory: Memory) -> Memory:
    sight = sight_of(fight, side)
    hexes = sight.hexes
    last_seen = {enemy.id: enemy.at for enemy in sight.enemies}
    if lost := memory.last_seen.keys() - last_seen.keys():
        for token in fight.tokens:
            if token.id in lost and memory.last_seen[token.id] not in hexes and not knows(fight, side, token, hexes):
                last_seen[token.id] = memory.last_seen[token.id]
    explored = memory.explored_hexes(hexes.grid)
    return Memory(memory.explored if hexes <= explored else (explored | hexes).to_bytes(), last_seen)


def changes_sight(before: Fight, after: Fight) -> bool:
    """Whether an action may have changed who sees or knows of whom. Most shots do not."""
    if after.board is not before.board or len(after.tokens) != len(before.tokens):
        return True
    for old, new in zip(before.tokens, after.tokens, strict=True) if after.tokens is not before.tokens else ():
        if old is not new and (
            old.at != new.at or old.out != new.out or old.hidden != new.hidden or old.spotted_by != new.spotted_by
        ):
            return True
    return False
