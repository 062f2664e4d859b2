"""Following a route from waypoint to waypoint."""

from msgspec.structs import replace

from game.bots.outlook import Outlook
from game.grid.hexes import Hex
from game.knowledge.reach import crowded
from game.model.duty import Duty

_SLACK = 1  # steps from a waypoint that count as being there: a friend may stand on the hex itself
_NEAR = 16  # hexes within which an enemy may be worth leaving a route for
_LEAD = 3  # and by which the token may be farther from that enemy than the route's end is


def next_on_route(outlook: Outlook, duty: Duty, route: tuple[Hex, ...]) -> tuple[Duty, int]:
    """The duty with the waypoints now passed, and the hexes to make for; none at the route's end."""
    while duty.leg < len(route):
        if cells := _room_at(outlook, route[duty.leg], _SLACK):
            return duty, cells
        duty = replace(duty, leg=duty.leg + 1)
    return duty, 0


def next_on_patrol(outlook: Outlook, duty: Duty) -> tuple[Duty, int]:
    """The same, there and back. A route of one waypoint is walked from the token's post."""
    route = outlook.me.route if len(outlook.me.route) > 1 else (*outlook.me.route, duty.post)
    there_and_back = (*route, *route[-2:0:-1])
    slack = _SLACK * any(each is not outlook.me and each.at in route for each in outlook.friends)
    for passed in range(len(there_and_back)):
        leg = (duty.leg + passed) % len(there_and_back)
        if cells := _room_at(outlook, there_and_back[leg], slack):
            return replace(duty, leg=leg), cells
    return duty, 0


def _room_at(outlook: Outlook, waypoint: Hex, slack: int) -> int:
    """`_still_to_reach`, with as much more slack as it takes for friends not to fill it all: they may never leave."""
    me = outlook.me
    taken = crowded(outlook.grid, me, outlook.friends) if me.large else outlook.sight.friends_fill
    while (cells := _still_to_reach(outlook, waypoint, slack)) and cells & taken == cells:
        slack += 1
    return cells


def _still_to_reach(outlook: Outlook, waypoint: Hex, slack: int) -> int:
    """The hexes that count as this waypoint; none if the token is on one, or cannot get there."""
    cells = outlook.network().near(outlook.region, waypoint, slack)
    there = not outlook.slope_to(cells).length if outlook.me.large else cells & outlook.here
    return 0 if there else cells


def is_intercepted(outlook: Outlook, route: tuple[Hex, ...], leg: int) -> bool:
    """Whether the enemy has been found on the last leg, or has come to meet the side."""
    if not outlook.last_seen:
        return False
    distance, here = outlook.grid.distance, outlook.me.at
    return leg == len(route) - 1 or any(
        distance(here, at) < min(_NEAR, distance(at, route[-1]) + _LEAD) for at in outlook.memory.last_seen.values()
    )
