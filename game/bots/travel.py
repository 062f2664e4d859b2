"""Getting nearer to a goal, through doors."""

from game.bots.navigation import Slope
from game.bots.outlook import Outlook
from game.engine.commands import Command, Move, UseDoor
from game.engine.resolve import check
from game.grid.hexes import Hex
from game.knowledge.reach import Reach
from game.rules.doorways import doors_in_reach, hexes_by
from game.rules.movement import may_run, points_left


def advance(outlook: Outlook, slope: Slope, run: bool) -> Command | None:
    """The move that gets nearest to the goal, else the door that bars the way."""
    me, fight = outlook.me, outlook.fight
    run = run and may_run(me, outlook.turn)
    if not slope.length or not points_left(fight, me, run):
        return None
    ways = outlook.ways(run)
    nearer = slope.nearer(ways.stops.bits)
    if not nearer:
        return open_door(outlook, slope)
    return move_to(outlook, ways, next(outlook.nearest(ways, slope.nearest(nearer))))


def move_to(outlook: Outlook, ways: Reach, cell: Hex) -> Move:
    """A run only if it takes one: a walk keeps the action in hand, for whatever is behind the next door."""
    return Move(cell, (ways.cost(cell) or 0) > (points_left(outlook.fight, outlook.me) or 0), actor=outlook.me.id)


def open_door(outlook: Outlook, slope: Slope, any_door: bool = False) -> Command | None:
    """A closed door within reach that leads toward the goal."""
    for door in doors_in_reach(outlook.fight, outlook.me):
        if door.id not in outlook.layout.open_doors:
            command = UseDoor(door.id, actor=outlook.me.id)
            leads_on = any_door or outlook.me.large or slope.nearer(outlook.bits(hexes_by(outlook.grid, door)))
            if leads_on and check(outlook.fight, command) is None:
                return command
    return None
