"""What a token is trying to do: from its orders, else its side's plan, else its own judgement."""

from msgspec import Struct
from msgspec.structs import replace

from game.bots.ambush import springs
from game.bots.guarding import plug_of
from game.bots.outlook import Outlook
from game.bots.plans import Plan, Stance
from game.bots.search import search_goal
from game.bots.threats import Threats, in_line, within_lunge
from game.engine.rounds import objective_side
from game.grid.hexes import Hex
from game.knowledge.reach import walk_from
from game.model.duty import Duty, duty_of
from game.rules.movement import move_points

ANYWHERE = -1
_AT_WAYPOINT = 1  # steps from it; a friend may stand on the hex itself


class Mission(Struct, frozen=True):
    errand: str
    duty: Duty
    goal: int = 0  # where it wants to be, if anywhere
    leash: int = ANYWHERE  # where it may step
    presses: bool = False  # whether it goes on toward the goal, for want of an attack, even into danger
    races: bool = False  # whether the goal counts for more than the fight
    route: tuple[Hex, ...] = ()
    idle: bool = False  # whether it neither moves nor attacks


def mission_of(outlook: Outlook, plan: Plan, threats: Threats) -> Mission:
    me = outlook.me
    duty, alerted = duty_of(me, outlook.fight.duties), me.id in outlook.fight.alerted
    if me.orders == "advance":
        return _advance(outlook, duty, me.route)
    if me.orders == "hold":
        return _hold(outlook, duty)
    if me.orders == "ambush":
        return _ambush(outlook, duty, threats)
    if me.orders == "patrol" and not alerted:
        return _patrol(outlook, duty)
    if me.orders == "wait" and not alerted:
        return Mission("wait", duty, idle=True)
    stance = _judged(outlook, duty) if plan.stance == "judge" else plan.stance
    if stance == "stand":
        return Mission("hold", duty, leash=outlook.here)
    if stance in ("advance", "rush"):
        mission = _advance(outlook, duty, plan.route)
        return replace(mission, races=True) if stance == "rush" else mission
    if stance == "guard" or _zone_is_falling(outlook):
        return _guard(outlook, duty)
    return _ambush(outlook, duty, threats) if stance == "ambush" else _defend(outlook, duty, threats)


def _judged(outlook: Outlook, duty: Duty) -> Stance:
    me, objective = outlook.me, outlook.fight.objective
    # One that waited for the alert, or walked a round, has no ground of its own to keep.
    if outlook.attacking or me.orders in ("wait", "patrol"):
        return "advance"
    if me.hidden or duty.sprung:
        return "ambush"
    return "defend" if objective.kind == "eliminate" else "guard"


def _zone(outlook: Outlook) -> int:
    objective = outlook.fight.objective
    return outlook.bits(objective.hexes) & outlook.region if objective.kind != "eliminate" else 0


def _zone_is_falling(outlook: Outlook) -> bool:
    return outlook.fight.held_rounds > 0 and not outlook.attacking


def _enemy(outlook: Outlook) -> int:
    return outlook.bits(outlook.memory.last_seen.values()) & outlook.region


def _advance(outlook: Outlook, duty: Duty, route: tuple[Hex, ...]) -> Mission:
    ours = objective_side(outlook.fight) == outlook.me.side
    zone, enemy = _zone(outlook), _enemy(outlook)
    racing = bool(zone) and ours
    if route:
        while duty.leg < len(route) and not (waypoint := _waypoint(outlook, route[duty.leg])):
            duty = replace(duty, leg=duty.leg + 1)
        if duty.leg < len(route) and (racing or not _is_intercepted(outlook, route[-1])):
            return Mission("route", duty, waypoint, presses=True, races=racing, route=route)
    if racing or (zone and outlook.fight.held_rounds):
        return Mission("keep" if zone & outlook.here else "objective", duty, zone, presses=True, races=True)
    if enemy:
        return Mission("advance", duty, enemy, presses=True)
    if zone and not zone & outlook.layout.visible_bits(outlook.me.at):
        return Mission("objective", duty, zone, presses=True)
    return Mission("search", duty, search_goal(outlook), presses=True)


def _waypoint(outlook: Outlook, cell: Hex, slack: int = _AT_WAYPOINT) -> int:
    """The hexes that count as this waypoint; none if the token is on one, or cannot get there."""
    cells = outlook.bits((cell,))
    if not cells & outlook.region:  # drawn on a crate, say
        cells = outlook.bits(outlook.grid.neighbours(cell))
    cells = outlook.network().within(cells & outlook.region, slack)
    return cells if outlook.slope_to(cells).length else 0


def _is_intercepted(outlook: Outlook, end: Hex) -> bool:
    """Whether an enemy has come to meet the side, so that the route no longer leads to the fight."""
    distance, here = outlook.grid.distance, outlook.me.at
    return any(
        distance(here, at) < distance(at, end) + 3 and distance(here, at) < 16
        for at in outlook.memory.last_seen.values()
    )


def _patrol(outlook: Outlook, duty: Duty) -> Mission:
    route = outlook.me.route if len(outlook.me.route) > 1 else (*outlook.me.route, duty.post)
    there_and_back = (*route, *route[-2:0:-1])
    for _ in there_and_back:
        if waypoint := _waypoint(outlook, there_and_back[duty.leg % len(there_and_back)], _slack(outlook, route)):
            return Mission("patrol", duty, waypoint, presses=True)
        duty = replace(duty, leg=(duty.leg + 1) % len(there_and_back))
    return Mission("hold", duty_of(outlook.me, outlook.fight.duties), leash=outlook.here)


def _slack(outlook: Outlook, route: tuple[Hex, ...]) -> int:
    """A patrol goes to the very hex, unless a friend may be on it."""
    return _AT_WAYPOINT * any(each is not outlook.me and each.at in route for each in outlook.friends)


def _near(outlook: Outlook, post: Hex) -> int:
    """Within a move of the post."""
    me = outlook.me
    walker = replace(me, at=post, id=0, side="")
    return walk_from(replace(outlook.fight, tokens=()), walker, move_points(me, outlook.rules)).flood.walked


def _hold(outlook: Outlook, duty: Duty) -> Mission:
    area = outlook.bits(outlook.me.area) if outlook.me.area else _near(outlook, duty.post)
    if not area & outlook.here:
        return Mission("back", duty, area, presses=True, races=True)
    zone = _zone(outlook) & area
    if zone and outlook.fight.objective.kind == "hold" and (outlook.attacking or outlook.fight.held_rounds):
        return Mission("keep", duty, zone, area, presses=True, races=True)
    return Mission("hold", duty, leash=area)


def _ambush(outlook: Outlook, duty: Duty, threats: Threats) -> Mission:
    if not duty.sprung and not springs(outlook):
        return Mission("lurk", duty, idle=True)
    me, sprung = outlook.me, replace(duty, sprung=True)
    if outlook.attacking:
        return _advance(outlook, sprung, ())
    if _zone_is_falling(outlook):
        return _guard(outlook, sprung)
    if not outlook.memory.last_seen and duty.errand in ("", "lurk", "spring") and me.orders:
        # Sprung by a step in its area that it could not see.
        area = outlook.bits(me.area)
        if area & ~outlook.layout.visible_bits(me.at) and not area & outlook.here:
            return Mission("spring", sprung, area, presses=True)
    mission = _defend(outlook, sprung, threats, eager=True)
    return replace(mission, errand="spring") if duty.errand in ("", "lurk") else mission


def _guard(outlook: Outlook, duty: Duty) -> Mission:
    zone = _zone(outlook)
    if not zone:
        return Mission("hold", duty, outlook.bits((duty.post,)))
    if outlook.fight.objective.kind == "hold":
        ring = outlook.network().within(zone, 3)
        contested = outlook.fight.held_rounds or zone & _enemy(outlook)
        if contested or not ring & outlook.here:
            return Mission("guard", duty, zone if contested else ring, presses=True, races=bool(contested))
        return Mission("guard", duty, zone, ring)
    plug = plug_of(outlook, zone)
    if plug & outlook.here:
        return Mission("guard", duty, leash=plug)
    return Mission("guard", duty, plug, presses=True, races=True)


def _defend(outlook: Outlook, duty: Duty, threats: Threats, eager: bool = False) -> Mission:
    """It lets the enemy come, unless waiting is no use: it cannot answer from here, or friends fight without it."""
    me, enemy = outlook.me, _enemy(outlook)
    if enemy and me.weapon is not None and ((eager and me.weapon.melee) or _friends_fight_without_me(outlook)):
        return Mission("help" if not eager else "advance", duty, enemy, presses=True)
    return Mission("hold", duty, outlook.bits((duty.post,)) if not enemy else 0)


def _friends_fight_without_me(outlook: Outlook) -> bool:
    me, distance = outlook.me, outlook.grid.distance
    assert me.weapon is not None
    for friend in outlook.friends:
        weapon = friend.weapon
        if friend.hidden or weapon is None or friend is me:
            continue
        if not me.weapon.melee and distance(me.at, friend.at) <= move_points(me, outlook.rules):
            continue
        for enemy in outlook.enemies:
            zone = (
                within_lunge(outlook, friend, weapon, enemy)
                if weapon.melee
                else in_line(outlook, friend.at, weapon.range)
            )
            if zone >> outlook.grid.index(enemy.at) & 1:
                return True
    return False
