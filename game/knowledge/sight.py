"""What a side knows of the other tokens, and what it remembers."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from game.grid.bits import bits_of
from game.grid.hexes import Hex
from game.model.fight import Fight, Memory
from game.model.token import Token
from game.space.layout import Layout, layout_of
from game.space.recent import keeps_until_moved

_BLANK = Memory()


class Watch(Struct, frozen=True):
    """What a side has before its eyes. Tokens that are out are in neither list."""

    sight: int  # the hexes in line of sight, one bit each by `Grid.index`
    friends: list[Token]
    enemies: list[Token]  # those that it knows of


@keeps_until_moved
def watch_of(fight: Fight, side: str) -> Watch:
    friends, others, eyes = [], [], []
    for token in fight.tokens:
        if token.force_vitale <= 0:
            continue
        if token.side == side:
            friends.append(token)
            eyes.append((token.at, token.large))
        else:
            others.append(token)
    sight = _sight(layout_of(fight.board, fight.rules), tuple(eyes))
    return Watch(sight, friends, [token for token in others if knows(fight, side, token, sight)])


def sight_of(fight: Fight, side: str) -> int:
    return watch_of(fight, side).sight


def known_enemies(fight: Fight, side: str) -> list[Token]:
    return watch_of(fight, side).enemies


@lru_cache(maxsize=16)
def _sight(layout: Layout, eyes: tuple[tuple[Hex, bool], ...]) -> int:
    bits = 0
    for eye in eyes:
        bits |= _view_from(layout, *eye)
    return bits


@lru_cache(maxsize=256)
def _view_from(layout: Layout, at: Hex, large: bool) -> int:
    bits = 0
    for cell in (at, *layout.grid.around(at)) if large else (at,):
        if cell in layout.grid:
            bits |= layout.visible_bits(cell)
    return bits


def knows(fight: Fight, side: str, token: Token, sight: int | None = None) -> bool:
    """Pass `sight` from `sight_of` when asking about many tokens."""
    if token.side == side:
        return True
    if token.hidden:
        return False
    if side in token.spotted_by:
        return True
    if sight is None:
        sight = sight_of(fight, side)
    grid = fight.board.grid
    if token.large:
        return sight & bits_of(grid, token.hexes(grid)) != 0
    column, row = token.at
    return 0 <= column < grid.columns and row >= 0 and sight >> row * grid.columns + column & 1 == 1


def with_memories(fight: Fight) -> Fight:
    """Add what each side sees now to what it has seen."""
    memories = {side: _looked(fight, side, fight.memories.get(side, _BLANK)) for side in fight.sides}
    return fight if memories == fight.memories else replace(fight, memories=memories)


def _looked(fight: Fight, side: str, memory: Memory) -> Memory:
    grid, watch = fight.board.grid, watch_of(fight, side)
    last_seen = {enemy.id: enemy.at for enemy in watch.enemies}
    if lost := memory.last_seen.keys() - last_seen.keys():
        for token in fight.tokens:
            if token.id in lost and not knows(fight, side, token, watch.sight):
                was_at = memory.last_seen[token.id]
                if not watch.sight & bits_of(grid, (was_at,)):
                    last_seen[token.id] = was_at
    before = memory.explored_bits
    now = before | watch.sight
    return Memory(memory.explored if now == before else now.to_bytes((grid.size + 7) // 8, "little"), last_seen)


def changes_sight(before: Fight, after: Fight) -> bool:
    """Whether an action may have changed who sees or knows of whom. Most shots do not."""
    if after.board is not before.board:
        return True
    for old, new in zip(before.tokens, after.tokens, strict=True) if after.tokens is not before.tokens else ():
        if old is not new and (
            old.at != new.at or old.out != new.out or old.hidden != new.hidden or old.spotted_by != new.spotted_by
        ):
            return True
    return False
