"""How far a token may walk, and by which way."""

from heapq import heappop, heappush

from msgspec import Struct

from game.grid.hexes import Hex
from game.model.fight import Fight, Turn
from game.model.ruleset import Ruleset
from game.model.token import Token
from game.rules.knowledge import known_enemies
from game.rules.layout import layout_of
from game.rules.placing import fits, occupants

_UNLIMITED = 1 << 60


class Reach(Struct, frozen=True):
    costs: dict[Hex, int]  # the hexes where it may stop, its own left out
    spent: dict[Hex, int]  # those too that it may only pass through
    previous: dict[Hex, Hex]

    def path(self, to: Hex) -> tuple[Hex, ...]:
        """From the token's own hex to `to`."""
        path = [to]
        while path[-1] in self.previous:
            path.append(self.previous[path[-1]])
        return tuple(reversed(path))


def move_points(token: Token, rules: Ruleset) -> int:
    points = rules.movement.points if token.move is None else token.move
    return -(-points // rules.movement.wounded_leg_divisor) if "leg" in token.marks else points


def turn_of(fight: Fight, token: Token) -> Turn:
    """What the token has spent: nothing, if it is not its turn."""
    return fight.turn if fight.turn and fight.turn.token == token.id else Turn(token.id)


def may_run(token: Token, turn: Turn) -> bool:
    return not token.prone and (turn.running or not turn.acted)


def points_left(fight: Fight, token: Token, run: bool = False) -> int | None:
    """None outside a fight, where nothing is counted."""
    if fight.phase != "fighting":
        return None
    turn = turn_of(fight, token)
    if turn.move_over:
        return 0
    factor = fight.rules.movement.run_factor if (run or turn.running) and may_run(token, turn) else 1
    return max(0, move_points(token, fight.rules) * factor - turn.points)


def steps_left(fight: Fight, token: Token) -> int | None:
    """None unless it has to crawl."""
    if fight.phase != "fighting" or not token.prone:
        return None
    return max(0, fight.rules.movement.crawl_hexes - turn_of(fight, token).steps)


def reach(fight: Fight, token: Token, run: bool = False, goal: Hex | None = None) -> Reach:
    """As far as its side knows: a token that it has not seen is not in the way. With `goal`, stop on finding it."""
    return walk_from(fight, token, points_left(fight, token, run), steps_left(fight, token), goal)


def walk_from(fight: Fight, token: Token, points: int | None, steps: int | None, goal: Hex | None = None) -> Reach:
    layout = layout_of(fight.board, fight.rules)
    grid = layout.grid
    enemies = occupants(grid, known_enemies(fight, token.side)).keys()
    allies = occupants(grid, (other for other in fight.tokens if other.side == token.side and other.id != token.id))
    points = _UNLIMITED if points is None else points
    steps = _UNLIMITED if steps is None else steps
    large = token.large
    spent = {token.at: 0}
    previous: dict[Hex, Hex] = {}
    frontier = [(0, 0, token.at)] if token.at in grid else []
    while frontier:
        cost, walked, cell = heappop(frontier)
        if cell == goal:
            break
        if cost > spent[cell] or cost >= points or walked >= steps:
            continue
        for other, price in layout.steps(cell):
            total = cost + price
            if total > points or total >= spent.get(other, _UNLIMITED) or other in enemies:
                continue
            if large and not (enemies.isdisjoint(grid.around(other)) and fits(layout, token, other)):
                continue
            spent[other] = total
            previous[other] = cell
            heappush(frontier, (total, walked + 1, other))
    costs = dict(spent)
    crowded = [cell for filled in allies for cell in token.hexes(grid, filled)]
    for cell in (token.at, *crowded):
        costs.pop(cell, None)
    return Reach(costs, spent, previous)
