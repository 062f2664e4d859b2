"""What a token is trying to do: from its orders, else its side's plan, else its own judgement."""

from msgspec import Struct
from msgspec.structs import replace

from game.bots import weights
from game.bots.ambush import lie_in_wait
from game.bots.defence import must_come_out, plug_of
from game.bots.outlook import Outlook
from game.bots.plans import Plan, Stance
from game.bots.search import hunting_goal
from game.bots.threats import Threats
from game.bots.waypoints import is_intercepted, next_on_patrol, next_on_route
from game.engine.rounds import objective_side
from game.grid.hexes import Hex
from game.grid.hexset import bits_of_area
from game.knowledge.posts import ground_near
from game.model.duty import Duty, duty_of

ANYWHERE = -1
_ROUND_A_ZONE = 3  # steps from the enemy's objective within which its guards fight


class Mission(Struct, frozen=True):
    errand: str
    duty: Duty
    goal: int = 0  # where it wants to be, if anywhere
    leash: int = ANYWHERE  # where it may step
    presses: bool = False  # whether, for want of an attack, it goes on toward the goal even into danger
    haste: float = 0.0  # the worth of a step, if the goal counts for more than the fight
    route_end: Hex | None = None  # while it is on a route
    idle: bool = False  # whether it neither moves nor attacks


def mission_of(threats: Threats, plan: Plan) -> Mission:
    outlook = threats.outlook
    me = outlook.me
    duty, alerted = duty_of(me, outlook.fight.duties), me.id in outlook.fight.alerted
    if me.orders == "advance":
        return _advance(outlook, duty, me.route or plan.route)
    if me.orders == "hold":
        return _hold(outlook, duty)
    if me.orders == "ambush":
        return _ambush(threats, duty)
    if me.orders == "patrol" and not alerted:
        duty, waypoint = next_on_patrol(outlook, duty)
        return Mission("patrol", duty, waypoint, presses=True) if waypoint else _stand(outlook, duty)
    if me.orders == "wait" and not alerted:
        return Mission("wait", duty, idle=True)
    stance = _judged(outlook, duty) if plan.stance == "judge" else plan.stance
    if stance == "stand":
        return _stand(outlook, duty)
    if stance == "advance":
        return _advance(outlook, duty, plan.route)
    if stance == "rush":
        haste = weights.PULL_RUSHING if outlook.fight.objective.kind == "reach" else weights.PULL_RACING
        return replace(_advance(outlook, duty, plan.route), haste=haste)
    if stance == "guard" or _zone_is_falling(outlook):
        return _guard(outlook, duty)
    return _ambush(threats, duty) if stance == "ambush" else _defend(threats, duty)


def _judged(outlook: Outlook, duty: Duty) -> Stance:
    me = outlook.me
    # One that waited for the alert, or walked a round, has no ground of its own to keep.
    if outlook.attacking or me.orders in ("wait", "patrol"):
        return "advance"
    if me.hidden or duty.sprung:
        return "ambush"
    return "defend" if outlook.fight.objective.kind == "eliminate" else "guard"


def _zone(outlook: Outlook) -> int:
    objective = outlook.fight.objective
    return bits_of_area(outlook.grid, objective.hexes) & outlook.region if objective.kind != "eliminate" else 0


def _zone_is_falling(outlook: Outlook) -> bool:
    return outlook.fight.held_rounds > 0 and not outlook.attacking


def _enemy(outlook: Outlook) -> int:
    return outlook.last_seen and outlook.last_seen & outlook.region


def _race(errand: str, duty: Duty, goal: int, leash: int = ANYWHERE) -> Mission:
    return Mission(errand, duty, goal, leash, presses=True, haste=weights.PULL_RACING)


def _stand(outlook: Outlook, duty: Duty) -> Mission:
    return Mission("hold", duty, leash=outlook.here)


def _advance(outlook: Outlook, duty: Duty, route: tuple[Hex, ...]) -> Mission:
    zone = _zone(outlook)
    ours = bool(zone) and objective_side(outlook.fight) == outlook.me.side
    # A zone to hold must be kept for rounds on end, so it is no use to arrive there in disorder.
    racing = ours and outlook.fight.objective.kind == "reach"
    if duty.leg < len(route):
        duty, waypoint = next_on_route(outlook, duty, route)
        # A route in the token's own orders binds it. A plan's only stands for the way to the enemy.
        if waypoint and (ours or outlook.me.route or not is_intercepted(outlook, route, duty.leg)):
            haste = weights.PULL_RACING * racing
            return Mission("route", duty, waypoint, presses=True, haste=haste, route_end=route[-1])
    if ours and zone & outlook.here:
        return _race("keep", duty, zone)
    if racing or (zone and outlook.fight.held_rounds):
        return _race("objective", duty, zone)
    if ours:
        return Mission("objective", duty, zone, presses=True)
    if enemy := _enemy(outlook):
        return Mission("advance", duty, enemy, presses=True)
    if zone and not zone & outlook.layout.visible_bits(outlook.me.at):
        return Mission("objective", duty, zone, presses=True)
    return Mission("search", duty, hunting_goal(outlook), presses=True)


def _hold(outlook: Outlook, duty: Duty) -> Mission:
    me = outlook.me
    area = bits_of_area(outlook.grid, me.area) if me.area else ground_near(outlook.fight, me, duty.post).bits
    if not area & outlook.here:
        return _race("back", duty, area)
    zone = _zone(outlook) & area
    if zone and outlook.fight.objective.kind == "hold" and (outlook.attacking or outlook.fight.held_rounds):
        return _race("keep" if outlook.attacking else "guard", duty, zone, area)
    return Mission("hold", duty, leash=area)


def _ambush(threats: Threats, duty: Duty) -> Mission:
    outlook = threats.outlook
    me, duty = outlook.me, lie_in_wait(outlook, duty)
    if not duty.sprung:
        return Mission("lurk", duty, idle=True)
    if outlook.attacking:
        return _advance(outlook, duty, ())
    if _zone_is_falling(outlook):
        return _guard(outlook, duty)
    if not outlook.last_seen and duty.errand in ("", "lurk", "spring") and me.orders:
        # Sprung by a step in its area that it could not see.
        area = bits_of_area(outlook.grid, me.area)
        if area & ~outlook.layout.visible_bits(me.at) and not area & outlook.here:
            return Mission("spring", duty, area, presses=True)
    brawler = me.weapon is not None and me.weapon.melee
    enemy = _enemy(outlook)
    mission = Mission("advance", duty, enemy, presses=True) if brawler and enemy else _defend(threats, duty)
    return replace(mission, errand="spring") if duty.errand in ("", "lurk") else mission


def _guard(outlook: Outlook, duty: Duty) -> Mission:
    zone = _zone(outlook)
    if not zone:
        return Mission("hold", duty)
    if outlook.fight.objective.kind == "reach":
        plug = plug_of(outlook, zone) or outlook.network().within(zone, _ROUND_A_ZONE)
        return Mission("guard", duty, leash=plug) if plug & outlook.here else _race("guard", duty, plug)
    if outlook.fight.held_rounds or zone & outlook.last_seen:
        return _race("guard", duty, zone)
    around = outlook.network().within(zone, _ROUND_A_ZONE)
    return (
        Mission("guard", duty, zone, around) if around & outlook.here else Mission("guard", duty, around, presses=True)
    )


def _defend(threats: Threats, duty: Duty) -> Mission:
    outlook = threats.outlook
    if not (enemy := _enemy(outlook)):
        return Mission("hold", duty, 0 if duty.post == outlook.me.at else outlook.bits((duty.post,)))
    errand = must_come_out(threats)
    return Mission(errand, duty, enemy, presses=True) if errand else Mission("hold", duty)
