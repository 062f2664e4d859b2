"""Moving without attacking: toward the goal and together, or out of harm's way."""

from game.bots import weights
from game.bots.navigation import Slope
from game.bots.outlook import Outlook
from game.bots.position import Ground
from game.bots.search import CLOSE, is_scouting, on_the_scent, unexplored
from game.bots.threats import unlit
from game.bots.travel import move_to, open_door
from game.engine.commands import Command
from game.grid.hexset import hexes_in
from game.rules.movement import may_run, move_points, points_left

Step = tuple[Command | None, str]  # what to do, and the errand to tell if it is not the mission's own

_STAY: Step = None, ""
_LAGGING = 4  # steps behind the token from which a friend is waited for
_COMPANY = 16  # hexes beyond which a friend is on another errand
_BESIDE = 2  # and within which it is with the token, whatever the way


def shelter(ground: Ground, pull: float) -> Step:
    """To the cheapest hex within a walk or, from under fire, within a run."""
    outlook, me = ground.outlook, ground.outlook.me
    wary = outlook.last_seen and not me.hidden
    if outlook.turn.steps or not (wary or (ground.mission.goal and ground.slope.length)):
        return _STAY
    ways = outlook.ways()
    prices = ground.prices(ground.stops(ways), pull, bool(wary))
    exposed = wary and ground.threats.under_fire & outlook.here
    if exposed and prices[0][0] > 0 and outlook.fresh and not me.prone:
        ways = outlook.ways(run=True)
        prices = ground.prices(ground.stops(ways), pull)
    cell = ground.cheapest(ways, prices)
    return _STAY if cell == me.at else (move_to(outlook, ways, cell), "shelter" if exposed else "")


def approach(ground: Ground) -> Step:
    """Nearer to the goal, by the least dangerous hex that is."""
    outlook, mission, slope = ground.outlook, ground.mission, ground.slope
    me, fight = outlook.me, outlook.fight
    if not slope.length:
        return shelter(ground, mission.haste or weights.PULL_HOME)
    run = may_run(me, outlook.turn) and mission.errand != "patrol"
    if not points_left(fight, me, run):
        return _STAY
    wary = not outlook.enemies and _expects_contact(ground)
    if wary and outlook.fresh and _is_ahead(ground):
        return None, "gather"
    shooter = (weapon := me.weapon) is not None and not weapon.melee
    if wary and shooter and not outlook.turn.acted and (command := _lookout(ground)):
        return command, ""
    ways = outlook.ways(run)
    cells = slope.nearer(ground.stops(ways))
    if not cells:
        # A door is opened with an action in hand, for whatever is behind it.
        return _STAY if wary and outlook.turn.acted else _get_past(ground, ways.flood.walked)
    if wary and shooter and run:
        walk = 0 if outlook.turn.running else outlook.ways().stops.bits & cells
        if not (cells := walk or _without_surprise(outlook, slope, cells)):
            return _STAY
    if not (outlook.last_seen or outlook.peril):  # with nothing to fear, only the way to go counts
        return move_to(outlook, ways, next(outlook.nearest(ways, slope.nearest(cells)))), ""
    if shooter and not mission.haste and not (cells := cells & ~ground.threats.deadly):
        return shelter(ground, weights.PULL_HOME)
    prices = ground.prices(cells, 2 * mission.haste or weights.PULL, not me.hidden)
    return move_to(outlook, ways, ground.cheapest(ways, prices)), ""


def _get_past(ground: Ground, walkable: int) -> Step:
    """Through the door that bars the way. If it is not a door that does, the token takes cover meanwhile."""
    outlook, slope = ground.outlook, ground.slope
    door = open_door(outlook, slope)
    if door is None and slope.nearer(outlook.network().beside(outlook.here) & ~walkable):
        door = open_door(outlook, slope, any_door=True)
    return (door, "") if door else shelter(ground, weights.PULL_SATISFIED)


def _expects_contact(ground: Ground) -> bool:
    outlook, mission = ground.outlook, ground.mission
    if mission.haste or mission.errand == "patrol":
        return False
    if mission.errand == "search":
        return bool(on_the_scent(outlook)) or is_scouting(outlook)
    if mission.errand == "objective" and ground.slope.length <= CLOSE:
        return True
    if mission.route_end and outlook.grid.distance(outlook.me.at, mission.route_end) <= CLOSE:
        return True
    return bool(outlook.foes) and outlook.grid.distance(outlook.me.at, outlook.foes[0].at) <= CLOSE


def _is_ahead(ground: Ground) -> bool:
    """Whether most of the friends who come the same way are more than a move behind. It waits one turn at a time."""
    outlook, slope = ground.outlook, ground.slope
    if ground.mission.duty.errand == "gather":
        return False
    me, level, lead = outlook.me, slope.within(slope.length + _LAGGING - 1), 0
    for friend in outlook.friends:
        away = outlook.grid.distance(me.at, friend.at)
        if 0 < away < _COMPANY and friend.orders == me.orders and move_points(friend, outlook.rules):
            lead += -1 if away <= _BESIDE or level & outlook.bits((friend.at,)) else 1
    return lead > 0


def _lookout(ground: Ground) -> Command | None:
    """The nearest hex that sees where an enemy was last seen, so as to find it from afar and not by walking into it."""
    outlook, slope = ground.outlook, ground.slope
    if not outlook.last_seen or ground.mission.route_end is not None:
        return None
    ways, views = outlook.ways(), 0
    for at in outlook.memory.last_seen.values():
        views |= outlook.layout.visible_bits(at)
    cells = ways.stops.bits & views & slope.within(slope.length) & ~ground.threats.deadly
    cell = next(outlook.nearest(ways, cells), None)
    return None if cell is None else move_to(outlook, ways, cell)


def _without_surprise(outlook: Outlook, slope: Slope, nearer: int) -> int:
    """The nearest to the goal of those hexes that see nothing new: a token that has run cannot shoot what it finds.

    Nor does it run into the dark, unless it can see there.
    """
    unknown, visible = unexplored(outlook) | outlook.last_seen, outlook.layout.visible_bits
    dark = 0 if outlook.me.sees_in_the_dark else unlit(outlook)
    for _, cells in slope.by_steps(nearer):
        if quiet := [cell for cell in hexes_in(outlook.grid, cells & ~dark) if not visible(cell) & unknown]:
            return outlook.bits(quiet)
    return 0
