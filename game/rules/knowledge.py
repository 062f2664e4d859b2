"""What a side knows of the other tokens, and what it remembers."""

from functools import lru_cache

from msgspec.structs import replace

from game.grid.bits import bits_of
from game.grid.hexes import Hex
from game.model.fight import Fight, Memory
from game.model.token import Token
from game.rules.layout import Layout, layout_of
from game.rules.recent import keeps_last

_BLANK = Memory()


def sight_of(fight: Fight, side: str) -> int:
    """The hexes in line of sight of a side, one bit each by `Grid.index`."""
    eyes = [(token.at, token.large) for token in fight.tokens if token.side == side and token.force_vitale > 0]
    return _sight(layout_of(fight.board, fight.rules), tuple(eyes))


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


@keeps_last
def known_enemies(fight: Fight, side: str) -> list[Token]:
    """Those that are not out."""
    sight = sight_of(fight, side)
    return [
        each for each in fight.tokens if each.side != side and each.force_vitale > 0 and knows(fight, side, each, sight)
    ]


def with_memories(fight: Fight) -> Fight:
    """Add what each side sees now to what it has seen."""
    memories = {side: _looked(fight, side, fight.memories.get(side, _BLANK)) for side in fight.sides}
    return fight if memories == fight.memories else replace(fight, memories=memories)


def _looked(fight: Fight, side: str, memory: Memory) -> Memory:
    grid = fight.board.grid
    sight = sight_of(fight, side)
    last_seen = {}
    for token in fight.tokens:
        if token.side == side:
            continue
        was_at = memory.last_seen.get(token.id)
        if token.force_vitale <= 0 and was_at is None:
            continue
        if knows(fight, side, token, sight):
            if token.force_vitale > 0:
                last_seen[token.id] = token.at
        elif was_at is not None and not sight & bits_of(grid, (was_at,)):
            last_seen[token.id] = was_at
    before = memory.explored_bits
    now = before | sight
    return Memory(memory.explored if now == before else now.to_bytes((grid.size + 7) // 8, "little"), last_seen)


def changes_sight(before: Fight, after: Fight) -> bool:
    """Whether an action may have changed who sees or knows of whom. Most shots do not."""
    return after.board is not before.board or any(
        old is not new
        and (old.at, old.out, old.hidden, old.spotted_by) != (new.at, new.out, new.hidden, new.spotted_by)
        for old, new in zip(before.tokens, after.tokens, strict=True)
    )
