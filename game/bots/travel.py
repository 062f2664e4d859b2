"""Getting nearer to a goal, through doors."""

from collections.abc import Callable

from game.bots.navigation import Route
from game.bots.outlook import Outlook
from game.engine.commands import Command, Move, UseDoor
from game.engine.resolve import check
from game.engine.walking import check_mover
from game.grid.hexes import Hex
from game.rules.doorways import doors_in_reach, hexes_by
from game.rules.movement import points_left, reach

Dread = Callable[[list[Hex]], dict[Hex, float]]


def advance(outlook: Outlook, route: Route, run: bool, dread: Dread | None = None) -> Command | None:
    """A move that shortens the route, else the door that bars it. `dread` weighs each hex, in steps."""
    me, fight = outlook.me, outlook.truth
    run = run and check_mover(fight, me, True) is None
    if not route.length or (not run and check_mover(fight, me, False)):
        return None
    costs = reach(fight, me, run).costs
    nearer = route.nearer(costs, every=dread is not None)
    if not nearer:
        return _open_door(outlook, route)
    feared = dread(list(nearer)) if dread else {}
    best = min(nearer, key=lambda cell: nearer[cell] + costs[cell] / 100 + feared.get(cell, 0) + outlook.whim(cell))
    # A walk that stops short keeps the action in hand, for whatever is behind the next door.
    return Move(best, run and costs[best] > (points_left(fight, me) or 0), actor=me.id)


def _open_door(outlook: Outlook, route: Route) -> Command | None:
    closed = [door for door in doors_in_reach(outlook.truth, outlook.me) if door.id not in outlook.layout.open_doors]
    for door in closed:
        command = UseDoor(door.id, actor=outlook.me.id)
        leads_on = outlook.me.large or route.nearer(hexes_by(outlook.grid, door))
        if leads_on and check(outlook.truth, command) is None:
            return command
    return None
