"""Moving without attacking: toward the goal and together, or out of harm's way."""

from game.bots.position import Ground
from game.bots.search import unexplored
from game.bots.travel import move_to, open_door
from game.engine.commands import Command
from game.grid.hexset import hexes_in
from game.knowledge.reach import reach
from game.rules.movement import may_run, move_points, points_left

Step = tuple[Command | None, str]  # what to do, and the errand to tell if it is not the mission's own


def shelter(ground: Ground, pull: float) -> Step:
    outlook = ground.outlook
    if outlook.turn.steps or not (outlook.foes or (ground.mission.goal and ground.slope.length)):
        return None, ""
    if outlook.me.hidden and not ground.mission.goal:
        return None, ""
    ways = reach(outlook.fight, outlook.me)
    prices = ground.prices(ground.stops(ways), pull, outlook.w.caution * (not outlook.me.hidden))
    if prices[0][0] > 0 and ground.threats.under_fire & outlook.here and outlook.fresh and not outlook.me.prone:
        ways = reach(outlook.fight, outlook.me, run=True)
        prices = ground.prices(ground.stops(ways), pull, outlook.w.caution)
    cell = ground.cheapest(ways, prices)
    if cell == outlook.me.at:
        return None, ""
    return move_to(outlook, ways, cell), "shelter" if ground.threats.under_fire & outlook.here else ""


def approach(ground: Ground) -> Step:
    outlook, mission, slope = ground.outlook, ground.mission, ground.slope
    me, fight, w = outlook.me, outlook.fight, outlook.w
    if not slope.length:
        return shelter(ground, w.race if mission.races else w.home)
    wary = _expects_contact(ground)
    if wary and outlook.fresh and _is_ahead(ground):
        return None, "gather"
    shooter = me.weapon is not None and not me.weapon.melee
    run = may_run(me, outlook.turn) and mission.errand != "patrol"
    if not points_left(fight, me, run):
        return None, ""
    ways = reach(fight, me, run)
    stops = ground.stops(ways)
    if wary and shooter and not outlook.turn.acted and not outlook.enemies and (cell := _lookout(ground)):
        return cell, ""
    nearer = slope.nearer(stops)
    if not nearer:
        unready = w.door_care and wary and outlook.turn.acted and not outlook.enemies
        return None if unready else open_door(outlook, slope), ""
    cells = sum(both for _, both in nearer)
    if wary and shooter and run and w.creep and not outlook.enemies:
        walk = reach(fight, me).stops.bits & cells if not outlook.turn.running else 0
        cells = walk or _without_surprise(ground, nearer)
        if not cells:
            return None, ""
    caution = 0.0 if me.hidden else w.fear * w.caution
    if shooter and not mission.races:
        cells &= ~_deadly(ground)
        if not cells:
            return shelter(ground, w.home)
    prices = ground.prices(cells, 1.0 if mission.races else w.pull, caution)
    return move_to(outlook, ways, ground.cheapest(ways, prices)), ""


def _expects_contact(ground: Ground) -> bool:
    outlook, mission = ground.outlook, ground.mission
    if mission.races or mission.errand == "patrol":
        return False
    if mission.errand == "search":
        return outlook.fight.round < 12 and ground.slope.length <= outlook.w.close
    if mission.errand == "route":
        return bool(outlook.foes) or outlook.grid.distance(outlook.me.at, mission.route[-1]) <= outlook.w.close
    return outlook.grid.distance(outlook.me.at, outlook.foes[0].at) <= outlook.w.close if outlook.foes else False


def _is_ahead(ground: Ground) -> bool:
    """Whether most of the friends who come the same way are more than a move behind. It waits one turn at a time."""
    outlook, slope = ground.outlook, ground.slope
    if not outlook.w.gather or outlook.enemies or ground.mission.duty.errand == "gather":
        return False
    me, distance = outlook.me, outlook.grid.distance
    mates = [
        each
        for each in outlook.friends
        if each is not me
        and each.orders == me.orders
        and move_points(each, outlook.rules)
        and distance(me.at, each.at) < 16
    ]
    level = sum(slope.rings[: slope.length + outlook.w.gather])
    near = sum(level >> outlook.grid.index(each.at) & 1 or distance(me.at, each.at) <= 2 for each in mates)
    return 2 * near < len(mates)


def _lookout(ground: Ground) -> Command | None:
    """The nearest hex that sees where an enemy was last seen, so as to find it from afar and not by walking into it."""
    outlook = ground.outlook
    if ground.mission.errand == "route":
        return None
    ways, views = reach(outlook.fight, outlook.me), 0
    for at in outlook.memory.last_seen.values():
        views |= outlook.layout.visible_bits(at)
    cells = ways.stops.bits & views & ~_deadly(ground)
    if outlook.w.detour:
        cells &= sum(ground.slope.rings[: ground.slope.length + 1])
    cell = next(outlook.nearest(ways, cells), None)
    return None if cell is None else move_to(outlook, ways, cell)


def _without_surprise(ground: Ground, nearer: list[tuple[float, int]]) -> int:
    """Those of the hexes that see nothing new: a token that has run cannot shoot at what it finds."""
    outlook = ground.outlook
    unknown = unexplored(outlook) | outlook.bits(outlook.memory.last_seen.values())
    for _, cells in nearer:
        quiet = [cell for cell in hexes_in(outlook.grid, cells) if not outlook.layout.visible_bits(cell) & unknown]
        if quiet:
            return outlook.bits(quiet)
    return 0


def _deadly(ground: Ground) -> int:
    """Within the lunge of a brawler that could put the token out with one blow."""
    me, cells = ground.outlook.me, 0
    for threat in ground.threats.each:
        if threat.weapon.melee and threat.weapon.damage.mean - me.armour >= 0.75 * me.force_vitale:
            cells |= threat.sure
    return cells
