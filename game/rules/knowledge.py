"""What a side knows of the other tokens, and what it remembers."""

from msgspec.structs import replace

from game.model.fight import Fight, Memory
from game.model.token import Token
from game.rules.layout import layout_of


def sight_of(fight: Fight, side: str) -> int:
    """The hexes in line of sight of a side, one bit each by `Grid.index`."""
    layout = layout_of(fight.board, fight.rules)
    grid = fight.board.grid
    bits = 0
    for token in fight.tokens:
        if token.side == side and token.force_vitale > 0:
            for cell in token.hexes(grid):
                if cell in grid:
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
    return any(cell in grid and sight >> grid.index(cell) & 1 for cell in token.hexes(grid))


def known_enemies(fight: Fight, side: str) -> list[Token]:
    """Those that are not out."""
    sight = sight_of(fight, side)
    others = (token for token in fight.tokens if token.side != side and token.force_vitale > 0)
    return [token for token in others if knows(fight, side, token, sight)]


def with_memories(fight: Fight) -> Fight:
    """Add what each side sees now to what it has seen."""
    memories = {side: _looked(fight, side, fight.memories.get(side, Memory())) for side in fight.sides}
    return fight if memories == fight.memories else replace(fight, memories=memories)


def _looked(fight: Fight, side: str, memory: Memory) -> Memory:
    grid = fight.board.grid
    sight = sight_of(fight, side)
    last_seen = {enemy: cell for enemy, cell in memory.last_seen.items() if not sight >> grid.index(cell) & 1}
    for token in fight.tokens:
        if token.side != side and knows(fight, side, token, sight):
            if token.force_vitale > 0 and token.at in grid:
                last_seen[token.id] = token.at
            else:
                last_seen.pop(token.id, None)
    before = memory.explored_bits
    explored = (before | sight).to_bytes((grid.size + 7) // 8, "little") if sight & ~before else memory.explored
    return Memory(explored, last_seen)
