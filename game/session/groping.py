"""Walking toward a hex that is too far into the dark to be mapped: one stretch of known floor after another."""

import math
from functools import lru_cache

from game.engine.commands import Move
from game.grid.hexes import Hex
from game.model.fog import UNEXPLORED
from game.model.message import msg
from game.rules.hazards import met_on_the_way
from game.session.intent import Intent, Options
from game.space.layout import layout_of

_LONGEST_DETOUR = 2  # steps for each hex of the straight line: round a crate, but not through the next room


def or_groping(options: Options, intent: Intent | None) -> Intent | None:
    """`intent`, unless it is a walk to an unexplored hex that nothing but the dark hides."""
    if intent is None or intent.path or not isinstance(move := intent.command, Move) or options.body is None:
        return intent
    layout = layout_of(options.fight.board, options.fight.rules)
    terrain = layout.terrain_at(move.to) if move.to in layout.grid else None
    if terrain is None or terrain.name != UNEXPLORED or move.dragging is not None:
        return intent
    return (layout.sees(options.body.at, move.to) and next_stretch(options, move)) or intent


@lru_cache(maxsize=4)
def next_stretch(options: Options, wish: Move) -> Intent | None:
    """To the known hex nearest the wished one, by a way that is short and does no harm. `then` is the wish again."""
    actor, body, grid = options.actor, options.body, options.fight.board.grid
    if actor is None or body is None or actor.id != wish.actor:
        return None

    def gap(cell: Hex) -> tuple[int, float]:
        offset = (a - b for a, b in zip(grid.centre(cell), grid.centre(wish.to), strict=True))
        return grid.distance(cell, wish.to), math.hypot(*(a * b for a, b in zip(offset, grid.stretch, strict=True)))

    within, now = options.reach(actor, wish.run), grid.distance(body.at, wish.to)
    for cell in sorted((cell for cell in within.costs if grid.distance(cell, wish.to) < now), key=gap):
        path = within.path(cell)
        is_short = len(path) - 1 <= _LONGEST_DETOUR * grid.distance(body.at, cell)
        if is_short and not met_on_the_way(options.fight, body, path[1:]):
            walk, cost = Move(cell, wish.run, actor=actor.id), within.costs[cell]
            return Intent(walk, path=path, cost=cost, then=wish, caption=msg("fog.grope"), at=wish.to)
    return None
