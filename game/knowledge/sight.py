"""What a side sees, which tokens it knows of, and what it remembers of them."""

from msgspec import Struct
from msgspec.structs import replace

from game.grid.hexset import HexSet
from game.model.fight import Fight, Memory
from game.model.token import Token
from game.space.layout import layout_of
from game.space.recent import keeps_until_moved

_BLANK = Memory()


class Sight(Struct, frozen=True, gc=False):
    """What a side has before its eyes. Only tokens on the board are in the lists."""

    hexes: HexSet  # in line of sight of any of its tokens
    friends: list[Token]
    enemies: list[Token]  # those that it knows of
    parked: tuple[Token, ...]  # the others' vehicles that look empty: in the way, but no enemy
    friends_fill: int  # hexes, as raw bits
    strangers_fill: int  # the enemies and the parked vehicles


@keeps_until_moved
def sight_of(fight: Fight, side: str) -> Sight:
    """This runs after every move, so a token with nothing special about it is settled by its one bit."""
    layout = layout_of(fight.board, fight.rules)
    grid, latest, doors = layout.grid, layout.space.latest_sights, layout.open_doors
    friends, others, seen, friends_fill = [], [], 0, 0
    for token in fight.tokens:
        if token.force_vitale <= 0 or token.seat:
            continue
        if token.side != side:
            others.append(token)
            continue
        friends.append(token)
        if token.large or token.seats:
            friends_fill |= token.bits(grid)
            seen |= 0 if fight.is_empty(token) else layout.visible_to((token,)).bits
        else:
            column, row = at = token.at
            friends_fill |= 1 << row * grid.columns + column
            seen |= latest.get((doors, at)) or layout.visible_bits(at)
    hexes, enemies, strangers_fill = HexSet(grid, seen), [], 0
    parked: tuple[Token, ...] = ()
    for token in others:
        if not (token.hidden or token.spotted_by or token.large or token.seats):
            column, row = token.at
            if own := 1 << row * grid.columns + column & seen:
                enemies.append(token)
                strangers_fill |= own
        elif knows(fight, side, token, hexes):
            strangers_fill |= token.bits(grid)
            if fight.looks_empty(token):
                parked += (token,)
            else:
                enemies.append(token)
    return Sight(hexes, friends, enemies, parked, friends_fill, strangers_fill)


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
    hexes, last_seen = sight.hexes, {}
    for enemy in sight.enemies:
        last_seen[enemy.id] = enemy.at
    for lost in memory.last_seen.keys() - last_seen.keys() if memory.last_seen else ():
        was_at = memory.last_seen[lost]
        if was_at not in hexes and (token := fight.find(lost)) and not knows(fight, side, token, hexes):
            last_seen[lost] = was_at
    explored = HexSet.of_bytes(hexes.grid, memory.explored).bits
    if (wider := explored | hexes.bits) != explored:
        return Memory(HexSet(hexes.grid, wider).to_bytes(), last_seen)
    return memory if last_seen == memory.last_seen else Memory(memory.explored, last_seen)


def changes_sight(before: Fight, after: Fight) -> bool:
    """Whether an action may have changed who sees or knows of whom. Most shots do not."""
    if after.tokens is before.tokens:
        return after.board is not before.board
    if after.board is not before.board or len(after.tokens) != len(before.tokens):
        return True
    for place, new in enumerate(after.tokens):
        if (old := before.tokens[place]) is not new and (
            old.at != new.at
            or old.hidden != new.hidden
            or old.spotted_by != new.spotted_by
            or old.seat != new.seat
            or old.out != new.out
        ):
            return True
    return False
