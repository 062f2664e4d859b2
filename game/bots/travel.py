"""Getting nearer to a goal, through doors."""

from game.bots.ground import add_dangers
from game.bots.navigation import Route
from game.bots.outlook import Outlook
from game.engine.commands import Command, Move, UseDoor
from game.engine.resolve import check
from game.grid.hexset import bits_of
from game.knowledge.reach import reach
from game.rules.doorways import doors_in_reach, hexes_by
from game.rules.movement import may_run, points_left


def advance(outlook: Outlook, route: Route, run: bool, fear: float = 0) -> Command | None:
    """A move that shortens the route, else the door that bars it. A point of danger outweighs `fear` steps."""
    me, fight = outlook.me, outlook.truth
    run = run and may_run(me, outlook.turn)
    if not route.length or not points_left(fight, me, run):
        return None
    ways = reach(fight, me, run)
    nearer = route.nearer(ways.stops.bits)
    if not nearer:
        return _open_door(outlook, route)
    _, cells = min(add_dangers(outlook, nearer, fear), key=lambda score: score[0]) if fear else nearer[0]
    best = next(outlook.nearest(ways, cells))
    # A walk that stops short keeps the action in hand, for whatever is behind the next door.
    return Move(best, run and (ways.cost(best) or 0) > (points_left(fight, me) or 0), actor=me.id)


def _open_door(outlook: Outlook, route: Route) -> Command | None:
    closed = [door for door in doors_in_reach(outlook.truth, outlook.me) if door.id not in outlook.layout.open_doors]
    for door in closed:
        command = UseDoor(door.id, actor=outlook.me.id)
        leads_on = outlook.me.large or route.nearer(bits_of(outlook.grid, hexes_by(outlook.grid, door)))
        if leads_on and check(outlook.truth, command) is None:
            return command
    return None
