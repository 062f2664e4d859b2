"""Where a token has room among the others."""

from collections import deque
from collections.abc import Iterable

from game.grid.hexes import Grid, Hex
from game.model.fight import Fight
from game.model.token import Token
from game.space.layout import layout_of
from game.space.room import fits, is_walled_off


def occupants(grid: Grid, tokens: Iterable[Token]) -> dict[Hex, Token]:
    """Which of these tokens fills each hex."""
    return {cell: token for token in tokens for cell in (token.hexes(grid) if token.large else (token.at,))}


def nearest_free(fight: Fight, token: Token, near: Hex) -> Hex | None:
    """The nearest hex where it has room, on the same side of the walls if there is any."""
    layout = layout_of(fight.board, fight.rules)
    grid = layout.grid
    taken = occupants(grid, (other for other in fight.on_board if other.id != token.id))
    start = grid.clamped(near)
    for through_walls in (False, True):
        queue, seen = deque([start]), {start}
        while queue:
            cell = queue.popleft()
            if fits(layout, token, cell) and taken.keys().isdisjoint(token.hexes(grid, cell)):
                return cell
            for other in grid.neighbours(cell) if through_walls else (step for step, _ in layout.steps(cell)):
                if other not in seen and grid.distance(cell, other) == 1:  # not by a lift
                    seen.add(other)
                    queue.append(other)
    return None


def can_touch(fight: Fight, token: Token, cells: Iterable[Hex]) -> bool:
    """Whether one of these hexes is the token's own, or next to it with no wall in the way."""
    layout = layout_of(fight.board, fight.rules)
    return any(
        own == cell or (layout.grid.distance(own, cell) == 1 and not is_walled_off(layout, own, cell))
        for cell in cells
        for own in token.hexes(layout.grid)
    )
